"""Teaching a ruleset: its rulebook and its lessons."""
