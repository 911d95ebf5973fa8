"""One game being played: its tree, the current moment, and those who follow it."""

import copy
import unicodedata
import weakref
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any, Literal, Protocol

from grodby_nb.contract.rules import Luck, Rules
from grodby_nb.core import checks, notation, notes
from grodby_nb.core.action import Action, Objection
from grodby_nb.core.errors import IllegalAction, InvalidData, Refusal
from grodby_nb.core.rulebook import is_numbered, short_name
from grodby_nb.core.text import Message, Translator, catalogue
from grodby_nb.core.tree import Moment, Tree
from grodby_nb.match import correction

# "play" goes forward by actions, "seek" goes to another moment, and "edit" changes notes or lines in place.
Change = Literal["play", "seek", "edit"]
Playable = Action | str | Iterable[Action | str]

MAX_NAME = 40
# What a copy takes along, besides the rules, the tree and the position.
_SETTINGS = ("luck", "names", "bots", "real_table", "has_tips", "origin", "language", "unknown_keys")


class Follower(Protocol):
    def match_changed(self, change: Change) -> None: ...


class Match:
    """Holds the rules, the luck, the tree of moments, the current one, and what else a record stores."""

    def __init__(self, rules: Rules[Any], start: Any, luck: Luck, names: Mapping[str, str]) -> None:
        self.rules = rules
        self.luck = luck
        self.names = dict(names)
        # The name of the bot in each seat that has one, so that a resumed game gets its opponents back.
        self.bots: dict[str, str] = {}
        # Whether people move real pieces, and the table only keeps the books.
        self.real_table = False
        # Whether it was begun as a first game, in which a table gives tips.
        self.has_tips = False
        # A checksum of the record that it was loaded from, if any.
        self.origin = ""
        self.tree = Tree(start)
        self.here = self.tree.root
        # What the record held at its top that this release does not know, to be saved again.
        self.unknown_keys: dict[str, Any] = {}
        # The start of a variation that `play(at=)` has passed over, as after editing a notebook's cell.
        self.passed_over: Moment | None = None
        # Of pictures and errors, when no table is asked.
        self.language = "en"
        # Goes up whenever notes change; `tree.shape` does the same for lines.
        self.edits = 0
        self._followers: list[weakref.ref[Follower]] = []
        # The one follower that may play the bots' moves.
        self.driver: weakref.ref[object] | None = None
        self._replay = partial(rules.play, luck=luck)
        self._listed: tuple[Moment | None, Sequence[Action]] = (None, ())

    @property
    def was_loaded(self) -> bool:
        return bool(self.origin)

    def __getstate__(self) -> tuple[Any, ...]:
        return packed(self.rules), self.tree, *self._rest()

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._become(unpacked(state[0]), *state[1:])

    def __deepcopy__(self, memo: object = None) -> "Match":
        """Rules and states never change, so a copy shares them. No table follows the copy."""
        twin = Match.__new__(Match)
        twin._become(self.rules, copy.copy(self.tree), *copy.deepcopy(self._rest()))  # noqa: SLF001
        return twin

    __copy__ = __deepcopy__

    def _rest(self) -> tuple[int, dict[str, Any]]:
        return list(self.tree.moments()).index(self.here), {name: getattr(self, name) for name in _SETTINGS}

    def _become(self, rules: Rules[Any], tree: Tree, here: int, settings: dict[str, Any]) -> None:
        Match.__init__(self, rules, None, settings["luck"], {})
        vars(self).update(settings, tree=tree, here=list(tree.moments())[here])

    def translator(self, language: str) -> Translator:
        names = shown_names(self.rules.name, self.names, language)
        return Translator(language, names, self.rules.board.names)

    def legal_actions(self, moment: Moment) -> Sequence[Action]:
        listed = self._listed
        if listed[0] is not moment:
            listed = self._listed = (moment, self.rules.legal_actions(moment.state))
        return listed[1]

    def hint(self, moment: Moment) -> Action:
        """The greedy bot's action, from only what the one to move may know. Asking again gives the same."""
        seen = self.rules.mask(moment.state, self.rules.to_move(moment.state) or "")
        return self.rules.advise(seen, Random(moment.depth))

    def play(self, actions: Playable, at: int | Moment | None = None, variation: bool = False) -> None:
        """Plays all of `actions` or none."""
        here, (listed_at, listed) = self.here, self._listed
        # The common case, kept short: one listed action at the end of a line.
        if (
            at is None
            and not variation
            and (here is self.tree.open_end or not here.children)
            and type(actions) is Action
            and actions in (listed if listed_at is here else self.legal_actions(here))
        ):
            played, state, events = self.rules.play(here.state, actions, self.luck)
            self.here = moment = Moment(state, here, played, events, self._replay)
            self.tree.extend(here, moment)
            if self._followers:
                self._arrive(moment, "play")
            return
        start = here if at is None else self._find(at)
        reached = self._steps(start, _each(actions))
        if isinstance(at, Moment):
            self.tree.restore(start)
        elif at is not None:
            way = self.tree.fork_before(self.here)[1]
            left = way[-1] if way else self.passed_over
            self.passed_over = left if left and left.depth <= start.depth else None
        for step in reached:
            if variation and step.parent in (start, self.tree.main_line[-1]):
                self.tree.enter_variation(step)
            else:
                self.tree.enter(step)
        self._arrive(reached[-1] if reached else start, "play")

    def step(self, moment: Moment, wanted: Action | str) -> Moment:
        """Where an action leads. A new moment is not yet in the tree."""
        rules = self.rules
        if isinstance(wanted, Action) and wanted in self.legal_actions(moment):
            action = wanted
        elif correction.is_meant(str(wanted), rules.grammar):
            action, state = correction.play(rules, moment.state, str(wanted))
            return moment.child_by(action) or Moment(state, moment, action)
        else:
            action = notation.read(str(wanted), rules.grammar)
            if action not in self.legal_actions(moment):
                action = rules.settle(moment.state, action)
        if moment.children and (known := moment.child_by(action)):
            return known
        action, state, events = rules.play(moment.state, action, self.luck)
        return Moment(state, moment, action, events)

    def why_not(self, actions: Playable, language: str) -> Refusal | None:
        say, moment = self.translator(language), self.here
        try:
            for action in _each(actions):
                moment = self.step(moment, action)
        except Objection as objection:
            return self.refusal(objection, say)
        return None

    def refusal(self, objection: Objection, say: Translator) -> Refusal:
        text = say(objection.reason)
        if standing := self.rules.standing(objection.rule):
            key = "cite" if is_numbered(objection.rule) else "cite_title"
            text += " " + say(key, rule=short_name(self.rules.name, objection.rule, say), standing=standing)
        return Refusal(objection.rule, text, objection.fields, objection.instead)

    def goto(self, where: int | Moment) -> None:
        moment = self._find(where)
        if isinstance(where, Moment):
            self.tree.restore(moment)
        self.seek(moment)

    def undo(self, count: int = 1) -> None:
        """Shortens the main line only from its very end. Elsewhere on it, this just steps back."""
        if count > self.here.depth:
            raise IllegalAction(self.translator(self.language)("game.nothing_to_undo"), "undo")
        moment = self.here
        from_the_end = moment is self.tree.main_line[-1]
        for _ in range(count):
            if from_the_end or not self.tree.on_main_line(moment):
                self.tree.take_back(moment)
            moment = moment.earlier(1)
        self.seek(moment)

    def seek(self, moment: Moment) -> None:
        """Like `goto`, but quick, for a moment that is known to be in the tree."""
        self.passed_over = None
        self._arrive(moment, "seek")

    def annotate(
        self, parts: Mapping[str, Any], moment: Moment | None = None, viewer: str | None = None
    ) -> None:
        """`viewer` is whose cards the writer had in sight: a seat's, nobody's (ONLOOKER) or all (None)."""
        moment = moment or self.here
        moment.annotation = notes.changed(moment.annotation, parts, self.rules.board, viewer)
        self.edited()

    def clear_annotations(self, everywhere: bool) -> None:
        for moment in self.tree.moments() if everywhere else [self.here]:
            moment.annotation = notes.NO_NOTES
        self.edited()

    def promote(self, moment: Moment) -> None:
        self.tree.promote(moment)
        self.passed_over = None
        self.edited()

    def remove(self, moment: Moment) -> None:
        assert moment.parent is not None
        self.tree.remove(moment)
        self.passed_over = None
        if moment in self.here.backwards():
            self.seek(moment.parent)
        else:
            self.edited()

    def recorded(self, action: Action | str) -> Moment:
        """The moment that `action` is recorded to lead to from here."""
        (moment,) = self._steps(self.here, [action])
        if moment not in self.here.children:
            known = ", ".join(repr(str(child.action)) for child in self.here.children) or "none"
            raise InvalidData(f"{str(action)!r} is not recorded here. The variations here are: {known}.")
        return moment

    def edited(self) -> None:
        self.edits += 1
        self._arrive(self.here, "edit")

    def follow(self, follower: Follower) -> None:
        self.unfollow(follower)
        self._followers.append(weakref.ref(follower))

    def unfollow(self, follower: Follower) -> None:
        self._followers = [known for known in self._followers if known() not in (None, follower)]

    def _arrive(self, moment: Moment, change: Change) -> None:
        self.here = moment
        for known in self._followers:
            if follower := known():
                follower.match_changed(change)

    def _find(self, where: int | Moment) -> Moment:
        if isinstance(where, Moment):
            if not self.tree.holds(where):
                raise InvalidData("That position belongs to another game.")
            return self.tree.current(where)
        line = self.tree.main_line
        if isinstance(where, bool) or not hasattr(where, "__index__") or not 0 <= where < len(line):
            raise InvalidData(
                f"Cannot go to {where!r}: give a number of actions from 0 to {len(line) - 1}, "
                "or a `game.here`. In a notebook, run the earlier cells first."
            )
        return line[where]

    def _steps(self, moment: Moment, actions: Sequence[Action | str]) -> list[Moment]:
        """Where each action leads in turn, or else an error in the game's language."""
        reached = []
        for number, action in enumerate(actions, start=1):
            try:
                reached.append(moment := self.step(moment, action))
            except Objection as objection:
                say = self.translator(self.language)
                text, total, typed = str(self.refusal(objection, say)), len(actions), repr(str(action))
                if total > 1:
                    text = say("game.one_of_several", number=number, total=total, action=typed, reason=text)
                raise IllegalAction(text, objection.rule) from None
        return reached


def packed(rules: Rules[Any]) -> tuple[Any, ...]:
    """Rules as a record has them: they pickle, and their caches, which can hold secrets, stay behind."""
    return type(rules), rules.seats, rules.options(), rules.revision


def unpacked(pack: tuple[Any, ...]) -> Rules[Any]:
    rules: Rules[Any] = pack[0].from_record(*pack[1:])
    return rules


def seat_names(seats: Sequence[str], given: Mapping[str, str], may_repeat: bool = False) -> dict[str, str]:
    """Stored games `may_repeat` a name."""
    names = {seat: _default_name(seat) for seat in seats}
    for seat, name in checks.table(given, seats, "`names`").items():
        where = Message("game.name_of", seat=seat)
        names[seat] = " ".join(checks.words(name, where).split())
        if len(names[seat]) > MAX_NAME:
            raise checks.wrong(where, Message("game.short_name", most=MAX_NAME), name)
    if not may_repeat and (name := repeated_name(names)):
        raise InvalidData(Message("game.same_name", name=name))
    return names


def repeated_name(names: Mapping[str, str]) -> str | None:
    """A name that two seats have, whatever its case and spacing."""
    plain = ["".join(unicodedata.normalize("NFKC", name).casefold().split()) for name in names.values()]
    return next((name for name, key in zip(names.values(), plain, strict=True) if plain.count(key) > 1), None)


def shown_names(ruleset: str, names: Mapping[str, str], language: str) -> Mapping[str, str]:
    """A seat that nobody has named gets the language's word for it, unless another seat is called that."""
    texts = catalogue(Translator(language).language)
    shown = {
        seat: texts.get(f"{ruleset}.seat_name.{seat}", name) if name == _default_name(seat) else name
        for seat, name in names.items()
    }
    return names if shown == names or repeated_name(shown) else shown


def _default_name(seat: str) -> str:
    return seat[:1].upper() + seat[1:]


def _each(actions: Playable) -> Sequence[Action | str]:
    """A blank text stays as one item, for the reader to refuse."""
    if isinstance(actions, Action):
        return (actions,)
    if isinstance(actions, str) or not isinstance(actions, Iterable):
        return notation.split(str(actions)) or [""]
    listed = (item if isinstance(item, Action) else str(item) for item in actions)
    return [action for item in listed for action in _each(item)]
