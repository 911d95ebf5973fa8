"""`correct …`: the action that edits a position instead of following the rules, and its notation."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from grodby_nb.contract.rules import Rules
from grodby_nb.core import notation
from grodby_nb.core.action import UNKNOWN, Action, Objection
from grodby_nb.core.board import Board
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.notation import NOTATION
from grodby_nb.core.text import Message, fold, meant, nearest
from grodby_nb.core.tree import Moment

Path = tuple[str, ...]

CORRECT = "correct"
RULE = "correction"
_CONSTANTS = {"none": None, "null": None, "true": True, "false": False}
_SIGN = re.compile(r"(\+=|-=|[=,:\[\]{}])")
_DEEPEST = 8


class Edit(NamedTuple):
    """`=` sets a value, or with None removes it. `+=` and `-=` put items in a list and take them out."""

    path: Path
    sign: str
    value: Any


def differences(old: Mapping[str, Any], new: Mapping[str, Any], path: Path = ()) -> Iterator[Edit]:
    """The edits that make `new` of `old`, apart from the order within lists."""
    for key in {**old, **new}:
        was, now, place = old.get(key), new.get(key), (*path, key)
        if isinstance(was, Mapping) and isinstance(now, Mapping):
            yield from differences(was, now, place)
        elif _is_bag(was) and _is_bag(now):
            for sign, more, fewer in (("-=", was, now), ("+=", now, was)):
                if items := list((Counter[Any](more) - Counter(fewer)).elements()):
                    yield Edit(place, sign, items)
        elif was != now:
            yield Edit(place, "=", now)


def write(edits: Iterable[Edit]) -> str:
    return ", ".join(f"{'.'.join(map(_word, path))} {sign} {_text(value)}" for path, sign, value in edits)


def read(text: str) -> list[Edit]:
    """Numbers stay text, since a field can be called `007`. The ruleset's checks take them so."""
    tokens = [token.strip() for token in _SIGN.split(text) if token.strip()][::-1]
    edits: list[Edit] = []
    while tokens or not edits:
        path = tuple(_unquoted(key) for key in _take(tokens).split("."))
        if not all(path) or len(path) > _DEEPEST:
            raise _usage()
        edits.append(Edit(path, _take(tokens, ("=", "+=", "-=")), _value(tokens, 0)))
        if tokens:
            _take(tokens, (",",))
    return edits


def _is_bag(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(item, str | int) for item in value)


def _text(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_word(key)}: {_text(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    return _word(value) if isinstance(value, str) else str(value).lower()


def _word(word: str) -> str:
    """Anything but a plain word is quoted, with its signs spelled as in a web address."""
    if re.fullmatch(r"\w+|\?", word) and fold(word) not in _CONSTANTS:
        return word
    return '"' + quote(word, safe="").replace(".", "%2E") + '"'


def _unquoted(word: str) -> str:
    word = word.strip()
    return unquote(word[1:-1]) if len(word) > 1 and word[0] == word[-1] and word[0] in "\"'" else word


def _take(tokens: list[str], signs: Sequence[str] = ()) -> str:
    """One of `signs`, or with none given, a word."""
    if not tokens or (tokens[-1] not in signs if signs else _SIGN.fullmatch(tokens[-1])):
        raise _usage()
    return tokens.pop()


def _value(tokens: list[str], depth: int) -> Any:
    if not tokens or tokens[-1] not in ("[", "{"):
        word = _take(tokens)
        return _CONSTANTS.get(fold(word), _unquoted(word))
    if depth > _DEEPEST:
        raise _usage()
    closing = "]" if tokens.pop() == "[" else "}"
    pairs = []
    while tokens[-1:] != [closing]:
        key = ""
        if closing == "}":
            key = _unquoted(_take(tokens))
            _take(tokens, (":",))
        pairs.append((key, _value(tokens, depth + 1)))
        if tokens[-1:] != [closing]:
            _take(tokens, (",",))
    tokens.pop()
    return dict(pairs) if closing == "}" else [value for _, value in pairs]


def _usage() -> Objection:
    return Objection(NOTATION, Message("correction.usage"))


class InvalidPosition(InvalidData):
    """A position that the rules do not allow. `fields` are those to point at."""

    def __init__(self, reason: Message, fields: tuple[str, ...]) -> None:
        super().__init__(reason)
        self.reason = reason
        self.fields = fields

    def __reduce__(self) -> tuple[Any, ...]:
        return InvalidData, self.args


def is_meant(text: str, verbs: Collection[str]) -> bool:
    """Whether `text` is a correction, or a slip for one, rather than one of a ruleset's `verbs`."""
    first = next(iter(text.split(maxsplit=1)), "")
    return first not in verbs and nearest(first, [*verbs, CORRECT]) == CORRECT


def between(old: Mapping[str, Any], new: Mapping[str, Any]) -> Action | None:
    """The correction that makes one position of another. None if they are the same."""
    text = write(differences(old, new))
    return Action(CORRECT, (text,)) if text else None


def play(rules: Rules[Any], state: Any, text: str) -> tuple[Action, Any]:
    """The correction in its one proper spelling, and the state that it leads to."""
    verb, *rest = text.split(maxsplit=1)
    notation.word_among(verb, [CORRECT])
    before = rules.position(state, None)
    wanted = [edit._replace(path=_in_full(before, edit.path, rules.board)) for edit in read("".join(rest))]
    after = rules.position(_corrected(rules, state, before, wanted), None)
    action = _summary(before, after, wanted)
    if action is None:
        raise Objection(RULE, Message("correction.no_change"))
    # What is recorded is what is played, so that a replay cannot differ even in the order of a hand.
    played = _corrected(rules, state, before, read(action.args[0]))
    if between(after, rules.position(played, None)):
        # Half of what followed, such as tokens that left the board but reached no hand, is not enough.
        action = between(before, after) or action
        played = _corrected(rules, state, before, read(action.args[0]))
    return action, played


def last_move(moment: Moment) -> Moment:
    """`moment`, or the one before its corrections, since they answer nothing."""
    return next((each for each in moment.backwards() if each.action.verb != CORRECT), moment)


def seen_action(rules: Rules[Any], moment: Moment, viewer: str, latest: bool) -> Action:
    """The action that led to `moment`. Of a correction, the viewer gets what changed in their own view."""
    assert moment.parent is not None
    if moment.action.verb != CORRECT:
        return rules.mask_action(moment.parent.state, moment.action, viewer, latest)
    before, after = (rules.position(each.state, viewer) for each in (moment.parent, moment))
    return _summary(before, after, read(moment.action.args[0])) or Action(CORRECT, (UNKNOWN,))


def _summary(before: Mapping[str, Any], after: Mapping[str, Any], made: Iterable[Edit]) -> Action | None:
    """Leaves out the parts that only changed because others did."""
    named = {fold(edit.path[0]) for edit in made}
    return between(*({key: data[key] for key in data if fold(key) in named} for data in (before, after)))


def _corrected(rules: Rules[Any], state: Any, before: dict[str, Any], wanted: Sequence[Edit]) -> Any:
    data = deepcopy(before)
    for edit in wanted:
        _apply(data, edit, rules.board)
    try:
        return rules.amended(state, data)
    except InvalidPosition as error:
        raise Objection(RULE, error.reason, error.fields) from None
    except InvalidData as error:
        raise Objection(RULE, Message("correction.invalid", reason=error)) from None


def _in_full(data: Mapping[str, Any], path: Path, board: Board) -> Path:
    """`gustav.hand` is short for `players.gustav.hand`."""
    if _spelled(path[0], data, board) is not None:
        return path
    holders = [key for key, part in data.items() if isinstance(part, dict) and _spelled(path[0], part, board)]
    return (holders[0], *path) if len(holders) == 1 else path


def _spelled(word: object, known: Collection[Any], board: Board) -> Any:
    fields = board.matches(str(word))
    spellings = {fold(str(word)), *map(fold, fields if len(fields) == 1 else ())}
    spelled = next((each for each in known if fold(str(each)) in spellings), None)
    return meant(str(word), [each for each in known if isinstance(each, str)]) if spelled is None else spelled


def _apply(data: dict[str, Any], edit: Edit, board: Board) -> None:
    may_be_new = edit.sign == "=" and edit.value is not None
    holder: Any = data
    for depth, word in enumerate(edit.path, start=1):
        if not isinstance(holder, dict):
            raise Objection(RULE, Message("correction.no_parts", path=".".join(edit.path[: depth - 1])))
        key = _spelled(word, holder, board) or (word if may_be_new else _existing(word, holder))
        if depth < len(edit.path):
            holder = holder.setdefault(key, {})
    held = holder.get(key)
    items = edit.value if isinstance(edit.value, list) else [edit.value]
    if edit.sign == "=" and edit.value is None:
        del holder[key]
    elif edit.sign == "=":
        holder[key] = deepcopy(items if isinstance(held, list) else edit.value)
    elif not isinstance(held, list):
        raise Objection(RULE, Message("correction.no_list", path=".".join(edit.path)))
    elif edit.sign == "+=":
        held += items
    else:
        _take_out(held, items, edit.path, board)


def _existing(word: str, holder: Mapping[str, Any]) -> str:
    if not holder:
        raise Objection(RULE, Message("correction.not_there", word=word))
    return notation.word_among(word, holder)


def _take_out(held: list[Any], items: Sequence[Any], path: Path, board: Board) -> None:
    """`?` takes a card without looking at it: an unnamed one, or else the last."""
    for item in sorted(items, key=lambda item: item == UNKNOWN):
        if (found := _spelled(item, held, board)) is not None:
            held.remove(found)
        elif item == UNKNOWN and held:
            held.pop()
        else:
            raise Objection(RULE, Message("correction.not_in_list", word=str(item), path=".".join(path)))
