"""How long a bot waits before it acts, so that people can follow."""

from collections.abc import Collection

from grodby_nb.core.match import Match
from grodby_nb.scene.presenter import Stage

PACES = {"slow": 2.0, "normal": 1.0, "fast": 0.15}


def pause(match: Match, stage: Stage | None, people: Collection[str], was_dismissed: bool) -> float:
    """Seconds for which the current moment stays on screen."""
    moment = match.here
    if was_dismissed:
        return 0.2
    if stage and stage.is_result:
        return 6.0 if any(seat in people for seat in stage.seats) else 3.0
    if stage:
        return 1.2
    if any(argument in match.rules.board.neighbours for argument in moment.action.args):
        return 0.7
    repeats = moment.parent is not None and moment.parent.action.verb == moment.action.verb
    return 0.1 if repeats else 0.35
