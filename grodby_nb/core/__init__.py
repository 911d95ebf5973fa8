"""What every ruleset shares: boards, actions, the game tree, views, errors and translation."""
