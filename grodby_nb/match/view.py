"""What one seat may know. A view holds nothing else, so a bot cannot peek."""

from typing import Any

from grodby_nb.contract.rules import Rules
from grodby_nb.core.action import Action
from grodby_nb.core.tree import Moment
from grodby_nb.match.correction import last_move, seen_action
from grodby_nb.match.match import packed, unpacked

# A history as nested (earlier, action) pairs, so that views of one game share it.
_Trail = tuple[Any, Action] | None


class BotView:
    """What a bot decides from: the `rules`, the `state` masked for its `seat`, and the actions it saw."""

    def __init__(self, rules: Rules[Any], moment: Moment, seat: str) -> None:
        self.seat = seat
        self.to_move = rules.to_move(moment.state)
        self.rules = rules
        self.depth = moment.depth
        self.state = rules.mask(moment.state, seat)
        self._trail: _Trail = None
        if moment.parent is not None:
            before = last_move(moment).earlier(1)
            self._trail = _trail(rules, before, seat)
            for back in reversed(range(moment.depth - before.depth)):
                self._trail = (self._trail, seen_action(rules, moment.earlier(back), seat, latest=True))

    def __repr__(self) -> str:
        return f"<View of {self.seat}>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"rules": packed(self.rules), "_trail": self.history}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, rules=unpacked(state["rules"]), _trail=None)
        for action in state["_trail"]:
            self._trail = (self._trail, action)

    def position(self) -> dict[str, Any]:
        """Plain data, with `?` for each card that this seat cannot see."""
        return self.rules.position(self.state, self.seat)

    @property
    def history(self) -> list[Action]:
        """The actions so far, with `?` for what this seat did not see."""
        actions = []
        trail = self._trail
        while trail is not None:
            trail, action = trail
            actions.append(action)
        return actions[::-1]

    def legal_actions(self) -> list[Action]:
        """Empty when another seat is to move, as their choices would give their cards away."""
        return list(self.rules.legal_actions(self.state)) if self.to_move == self.seat else []


def _trail(rules: Rules[Any], moment: Moment, seat: str) -> _Trail:
    trail: _Trail = None
    missing = []
    for earlier in moment.backwards():
        if earlier.seen and seat in earlier.seen:
            trail = earlier.seen[seat]
            break
        missing.append(earlier)
    for later in reversed(missing):
        trail = (trail, seen_action(rules, later, seat, latest=False))
        later.seen = {**(later.seen or {}), seat: trail}
    return trail
