"""The game tree: every position reached, and the lines that lead to them."""

import weakref
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import takewhile
from typing import Any

from grodby_nb.core.action import ONLOOKER, Action, Event
from grodby_nb.core.notes import NO_NOTES, Verdict

# With its parent, these make a moment.
_CONTENT = (
    *("state", "action", "events", "annotation", "verdict"),
    *("is_automatic", "is_suggested", "ends_line", "tried_by", "unknown_keys"),
)
# Gives the action, the state and the events that an action with its outcome leads to.
Replay = Callable[[Any, Action], tuple[Action, Any, tuple[Event, ...]]]


class Moment:
    """A position in the tree. Users hold one as the handle `game.here`."""

    # Most moments keep these defaults, and are quicker to make without them.
    annotation = NO_NOTES
    # A review's note, and whether a review put this moment here and nobody has played it since.
    verdict: Verdict | None = None
    is_suggested = False
    # Whether the table played it for a person, as one of several that an undo takes back together.
    is_automatic = False
    # Where a variation begins: the viewer at the table when it was tried. None had all in sight.
    tried_by: str | None = None
    # The line stops here, and all the children are variations.
    ends_line = False
    # What the record held here that this release does not know, to be saved again.
    unknown_keys: Mapping[str, Any] | None = None

    def __init__(
        self,
        state: Any,
        parent: "Moment | None" = None,
        action: Action = Action(""),  # noqa: B008 (immutable)
        events: tuple[Event, ...] = (),
        replay: Replay | None = None,
    ) -> None:
        self.state = state
        self.parent = parent
        self.action = action
        self.events = events
        self.depth: int = 0 if parent is None else parent.depth + 1
        # Each viewer's history up to here, filled in when a view is asked for.
        self.seen: dict[str, Any] | None = None
        # With this, the state and the events can be let go: see `Tree.extend`.
        self.replay = replay
        # The tree that may know of a child: see `Tree.extend`.
        self.open_in: weakref.ref[Tree] | None = None

    @cached_property
    def children(self) -> "list[Moment]":
        if self.open_in and (tree := self.open_in()):
            tree.close()
            return self.children
        return []

    @cached_property
    def state(self) -> Any:
        self._work_out()
        return self.state

    @cached_property
    def events(self) -> tuple[Event, ...]:
        self._work_out()
        return self.events

    def _work_out(self) -> None:
        """Gives this moment, and those before it, what they have let go. They keep it from then on."""
        for moment in reversed([*takewhile(lambda moment: "state" not in vars(moment), self.backwards())]):
            replay, moment.replay = moment.replay, None
            assert replay is not None
            _, moment.state, moment.events = replay(moment.earlier(1).state, moment.action)

    def __repr__(self) -> str:
        return f"<Moment after {self.depth} actions>"

    def backwards(self) -> Iterator["Moment"]:
        """This moment and all before it, except the start."""
        moment = self
        while moment.parent is not None:
            yield moment
            moment = moment.parent

    def earlier(self, actions: int) -> "Moment":
        moment = self
        for _ in range(actions):
            moment = moment.parent or moment
        return moment

    def following(self) -> "Moment | None":
        """The next moment of this line."""
        return self.children[0] if self.children and not self.ends_line else None

    def branch_start(self) -> "Moment | None":
        """The first moment of the variation that this one is in. None on the main line."""
        return next((step for step in self.backwards() if step.earlier(1).following() is not step), None)

    def end_line_here(self) -> None:
        """What followed becomes a variation, for the same eyes as before."""
        if following := self.following():
            following.tried_by, self.ends_line = (self.branch_start() or self).tried_by, True

    def child_by(self, action: Action) -> "Moment | None":
        """Where this action already leads. With no outcome stated, any outcome will do."""
        for child in self.children:
            if child.action[:2] == action[:2] and action.outcome in (None, child.action.outcome):
                return child
        return None


class Tree:
    """A game's moments, from `root` on: its main line and its variations.

    The main line changes only by `enter` or `take_back` at its end, by `promote` and by `remove`.
    """

    def __init__(self, start: Any) -> None:
        self.root = Moment(start)
        self._main_line = [self.root]
        # Goes up whenever a line is added, removed or reordered, so that others know when to look again.
        self.shape = 0
        # The last of the moments that `extend` has added and that are not yet told their children.
        self.open_end: Moment | None = None
        self._weak = weakref.ref(self)

    def __getstate__(self) -> list[tuple[Any, ...]]:
        """Flat, in the order of `moments`, since a long game is nested deeper than Python can recurse."""
        numbers = {moment: number for number, moment in enumerate(self.moments())}
        return [(numbers[m.parent or m], *(getattr(m, name) for name in _CONTENT)) for m in numbers]

    def __setstate__(self, rows: list[tuple[Any, ...]]) -> None:
        moments: list[Moment] = []
        for parent, *content in rows:
            moment = Moment(None, moments[parent] if moments else None)
            for name, value in zip(_CONTENT, content, strict=True):
                setattr(moment, name, value)
            if moment.parent:
                moment.parent.children.append(moment)
            moments.append(moment)
        Tree.__init__(self, None)
        self.root, self._main_line = moments[0], moments[:1]

    def only_to(self, end: Moment) -> "Tree":
        """A tree of just the line that leads to `end`."""
        tree = Tree(self.root.state)
        last = tree.root
        last.annotation = self.root.annotation
        for step in reversed(list(end.backwards())):
            tree.enter(last := Moment(step.state, last, step.action, step.events))
            last.annotation, last.verdict = step.annotation, step.verdict
        return tree

    @property
    def main_line(self) -> list[Moment]:
        """Indexed by the number of actions played. Do not change it."""
        line = self._main_line
        while (moment := line[-1].following()) is not None:
            line.append(moment)
        return line

    def on_main_line(self, moment: Moment) -> bool:
        line = self.main_line
        return moment.depth < len(line) and line[moment.depth] is moment

    def holds(self, moment: Moment) -> bool:
        return self.on_main_line(self.fork_before(moment)[0])

    def enter(self, moment: Moment) -> None:
        """Records that `moment` was played from its parent."""
        parent = moment.parent
        assert parent is not None
        moment.is_suggested = False
        if moment.children and parent is self.main_line[-1]:
            # What was kept or suggested beyond it has not been played.
            moment.end_line_here()
        if parent.ends_line or not parent.children:
            _put_first(parent, moment)
            self.shape += 1
        else:
            self.add_variation(moment)

    def enter_variation(self, moment: Moment) -> None:
        """Like `enter`, but a new `moment` never goes on with its parent's line."""
        parent = moment.earlier(1)
        moment.is_suggested = False
        parent.ends_line |= not parent.children
        self.add_variation(moment)

    def extend(self, end: Moment, moment: Moment) -> None:
        """Like `enter`, but quick, at an `end` that has no children.

        Unless a view was taken there, `end` lets its state and events go. Keeping them all slows playouts.
        So does a link to each child, which makes a cycle for the garbage collector: it waits for `close`.
        """
        if end is not self.open_end:
            self.close()
            _put_first(end, moment)
        self.open_end, moment.open_in = moment, self._weak
        self.shape += 1
        if end.replay and end.parent and not end.parent.seen:
            del end.state, end.events

    def close(self) -> None:
        """Tells the moments that `extend` has added their children."""
        moment, child, self.open_end = self.open_end, None, None
        while moment and moment.open_in:
            moment.children, moment.open_in = [child] if child else [], None
            moment, child = moment.parent, moment

    def add_variation(self, moment: Moment) -> None:
        """Hangs `moment` on its parent, but never on to the end of the main line."""
        parent = moment.parent
        assert parent is not None
        if moment not in parent.children:
            parent.ends_line |= parent is self.main_line[-1]
            parent.children.append(moment)
            self.shape += 1

    def current(self, handle: Moment) -> Moment:
        """The moment that a handle means, even if an undo dropped it and it was played again since."""
        here, way = self.fork_before(handle)
        for step in reversed(way):
            fresh = step if step.parent is here else Moment(step.state, here, step.action, step.events)
            here = here.child_by(step.action) or fresh
        return here

    def restore(self, moment: Moment) -> None:
        """Puts back whatever an undo has dropped of the way to `moment`."""
        for step in reversed(self.fork_before(moment)[1]):
            self.add_variation(step)

    def take_back(self, moment: Moment) -> None:
        """Takes `moment` off the end of its line. If anything hangs on it, it stays as a variation."""
        parent = moment.earlier(1)
        if moment is self.main_line[-1]:
            parent.ends_line = True
            moment.ends_line = bool(moment.children) and not _may_go_on_from(moment, moment.children[0])
            self._changed_after(parent)
        if not moment.children and not moment.annotation:
            self.remove(moment)

    def promote(self, moment: Moment) -> None:
        """Makes the line through `moment` the main line."""
        for step in moment.backwards():
            step.is_suggested = False
            _put_first(step.earlier(1), step)
        self._changed_after(self.root)

    def share(self, moment: Moment) -> None:
        """Makes the way to `moment` one variation that all may see. What leaves that way stays private."""
        way = self.fork_before(moment)[1]
        for step, onward in zip(way, [None, *way], strict=False):
            if step.following() is not onward:
                step.end_line_here()
            if onward:
                _put_first(step, onward)
                onward.tried_by = None
        way[-1].tried_by = ONLOOKER
        self.shape += 1

    def remove(self, moment: Moment) -> None:
        """Drops `moment` and all that follows it. The next line takes its place, if a person played it."""
        parent = moment.earlier(1)
        was_next = moment is parent.following()
        parent.children.remove(moment)
        parent.ends_line = bool(parent.children) and (parent.ends_line or was_next)
        start = parent.branch_start() if was_next else None
        heirs = [m for m in parent.children if (_may_go_on_from(start, m) if start else not m.is_suggested)]
        if was_next and heirs:
            _put_first(parent, heirs[0])
        self._changed_after(parent)

    def moments(self) -> Iterator[Moment]:
        """Every moment, each line whole before the variations that leave it."""
        waiting = deque([self.root])
        while waiting:
            moment = waiting.popleft()
            yield moment
            waiting.extendleft(moment.children[:1])
            waiting.extend(moment.children[1:])

    def fork_before(self, moment: Moment) -> tuple[Moment, list[Moment]]:
        """Where the way to `moment` leaves the main line, and the steps since then, last first."""
        way = []
        while moment.parent is not None and not self.on_main_line(moment):
            way.append(moment)
            moment = moment.parent
        return moment, way

    def _changed_after(self, moment: Moment) -> None:
        self.shape += 1
        del self._main_line[moment.depth + 1 :]


def _may_go_on_from(start: Moment, variation: Moment) -> bool:
    """Whether all who may see the line from `start` may see the variation too."""
    return variation.tried_by in (ONLOOKER, start.tried_by)


def _put_first(parent: Moment, moment: Moment) -> None:
    if moment in parent.children:
        parent.children.remove(moment)
    parent.children = [moment, *parent.children]
    parent.ends_line = False
