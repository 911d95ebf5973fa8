"""The greedy bot's habits, with a beginner's blind spots."""

from random import Random

from grodby_nb.core.action import Action
from grodby_nb.games.smallworld.bots import greedy
from grodby_nb.games.smallworld.rules import actions, turns
from grodby_nb.games.smallworld.rules.config import Config
from grodby_nb.games.smallworld.rules.state import State

_PAIRS_READ = 3
_REGIONS_SEEN = 2


def advise(config: Config, state: State, rng: Random) -> Action:
    """Reads only the first pairs, compares only a few regions, and keeps a race while it can conquer."""
    usual = greedy.advise(config, state._replace(offer=state.offer[:_PAIRS_READ]), rng)
    if usual == actions.END and turns.is_fresh(config.scope(state)) and state.round < config.rounds:
        # The whole turn would go by with nothing done.
        return greedy.best_pick(config, state) if config.is_simple else actions.DECLINE
    if usual.verb not in ("conquer", "decline", "pick") or state.phase == "pick":
        return usual
    conquests = [action for action in actions.legal(config, state) if action.verb == "conquer"]
    seen = rng.sample(conquests, min(len(conquests), _REGIONS_SEEN))
    return greedy.best_attack(config.scope(state), seen, rng) or usual
