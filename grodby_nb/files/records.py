"""A game's record: JSON with one action to a line. Reading judges every action again. See docs/records.md."""

import json
import os
import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any
from zlib import crc32

from grodby_nb import games
from grodby_nb.contract.rules import Luck, Rules
from grodby_nb.core import checks, notes
from grodby_nb.core.action import ONLOOKER, Objection
from grodby_nb.core.data_files import DATA, MAX_FILE_BYTES, decode, read_bytes
from grodby_nb.core.errors import IllegalRecord, InvalidData
from grodby_nb.core.notes import PARTS, SIGNS, Verdict
from grodby_nb.core.text import LANGUAGES, Message, fold, nearest
from grodby_nb.core.tree import Moment
from grodby_nb.files.atomic import as_path
from grodby_nb.match.correction import CORRECT
from grodby_nb.match.match import Match, seat_names

FORMAT = "grodby-nb"
VERSION = 1

MAX_NESTING = 32
MAX_ACTIONS = 100_000
MAX_ACTION_TEXT = 1_000
MAX_CORRECTION_TEXT = 100_000

_RECORD, _ACTIONS = Message("record.kind.record"), Message("record.actions")
_TOO_DEEP = Message("record.too_deep", levels=MAX_NESTING)
_TOP_KEYS = (
    *("format", "version", "ruleset", "revision", "players", "names", "bots", "real_table", "language"),
    *("tips", "seed", "summary", "options", "start", "at_start", "actions"),
)
_NOTE_KEYS = (*PARTS, "seen_by", "translations", "ends_line")
_ACTION_KEYS = (*_NOTE_KEYS, "n", "play", "verdict", "suggested", "automatic", "tried_by")
# All that can change an action's line once it has been played.
_CHANGEABLE = attrgetter("annotation", "ends_line", "verdict", "is_suggested", "is_automatic", "tried_by")
_LINE_WIDTH = 160
# Line breaks that an editor may change, and halves of characters, which UTF-8 cannot hold.
_FRAGILE = re.compile("[\x85\u2028\u2029\ud800-\udfff]")


def parse(
    raw: bytes, name: str = FORMAT, newest: int = VERSION, what: checks.Words = _RECORD
) -> dict[str, Any]:
    """The JSON of a record, or of another of our formats, that this version can read."""
    _check_size(len(raw))
    text = decode(raw)
    if not text.strip("\0 \t\r\n"):
        raise InvalidData(Message("record.empty"))
    data: dict[str, Any] = _loaded(text) if text.lstrip().startswith("{") else {}
    if data.get("format") != name:
        raise InvalidData(Message("record.foreign", what=what))
    version = checks.whole(data.get("version"), "`version`", least=1, most=10**9)
    if version > newest:
        raise InvalidData(Message("record.newer_version", version=version, newest=newest))
    _check_nesting(data)
    return data


def _check_size(byte_count: int) -> None:
    if byte_count > MAX_FILE_BYTES:
        raise InvalidData(Message("record.too_large", megabytes=MAX_FILE_BYTES // 1_000_000))


def _check_action_text(text: str) -> None:
    if text.startswith(f"{CORRECT} "):
        checks.check_limit(len(text), MAX_CORRECTION_TEXT, Message("record.correction_text"))
    else:
        checks.check_limit(len(text), MAX_ACTION_TEXT, Message("record.action_text"))


def _loaded(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except InvalidData:
        raise
    except json.JSONDecodeError as error:
        key = "record.cut_short" if _is_cut_short(text, error) else "record.not_json"
        raise InvalidData(Message(key, line=error.lineno, column=error.colno)) from None
    except RecursionError:
        raise InvalidData(_TOO_DEEP) from None
    except ValueError:
        raise InvalidData(Message("record.long_number")) from None


def _is_cut_short(text: str, error: json.JSONDecodeError) -> bool:
    rest = text[error.pos :].strip("\0 \t\n")
    ends_in_a_value = not any(sign in rest for sign in "}]\n") and error.msg != "Extra data"
    return ends_in_a_value or error.msg.startswith("Unterminated string")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise InvalidData(Message("record.key_twice", key=key[:40]))
    return table


def _check_nesting(data: dict[str, Any]) -> None:
    level: list[Any] = [data]
    for _ in range(MAX_NESTING):
        contents = (outer.values() if isinstance(outer, dict) else outer for outer in level)
        level = [inner for content in contents for inner in content if isinstance(inner, (dict, list))]
    if level:
        raise InvalidData(_TOO_DEEP)


class _Unplayable(Exception):
    """Why a recorded action cannot be played: an `Objection` or a `Message`."""


class _NoLuck(Luck):
    """Stands in while a record is read, so that a replay can never drift from the game."""

    def pick(self, source: str, nth: int, among: int) -> int:
        raise _Unplayable(Message("record.no_outcome"))


class _WithHint(Message):
    """Python's traceback gets a hint that a screen must not show."""

    def __str__(self) -> str:
        return f"{super().__str__()} Load with partial=True to open everything that does not depend on it."


def sample_or_file(source: str | os.PathLike[str]) -> str | os.PathLike[str]:
    """The sample that `source` names, or else `source` itself. A user's own file comes first."""
    if not isinstance(source, str) or os.path.isfile(as_path(source)):  # noqa: PTH113 (never raises)
        return source
    samples = {path.stem: path for path in sorted(DATA.glob("games/*/*.json"))}
    if fold(source) in samples:
        return samples[fold(source)]
    if nearest(source, samples):
        raise InvalidData(Message("record.no_sample", file=source, samples=", ".join(samples)))
    return source


def read_file(source: object, partial: bool = False, language: str = "en") -> Match:
    path = as_path(source)
    return read_record(read_bytes(path), str(path), partial, language)


def read_record(raw: bytes, name: str, partial: bool = False, language: str = "en") -> Match:
    """Opens at the end of the main line. With `partial`, an illegal action ends its line.

    `language` is that of a rule's refusal, which needs the game's names and so cannot be put in words later.
    """
    try:
        data = parse(raw)
        entries = checks.items(data.get("actions"), "`actions`")
        checks.check_limit(len(entries), MAX_ACTIONS, _ACTIONS)
        match = read_start(data)
        luck, match.luck = match.luck, _NoLuck(0)
        _replay(match, entries, partial, language)
    except IllegalRecord as error:
        error.args = (_WithHint("bad.within", where=name, reason=error.args[0]),)
        raise
    except InvalidData as error:
        raise InvalidData(Message("bad.within", where=name, reason=error)) from None
    match.luck = luck
    match.origin = f"{crc32(raw):08x}"
    match.seek(match.tree.main_line[-1])
    return match


def read_start(data: Mapping[str, Any]) -> Match:
    """The game as it was before its first action."""
    rules = _rules(data)
    seed = data.get("seed")
    if not isinstance(seed, int) or isinstance(seed, bool):
        raise checks.wrong("`seed`", Message("record.whole"), seed)
    try:
        state = rules.start(checks.mapping(data.get("start"), Message("record.position")), None, _NoLuck(0))
    except (InvalidData, _Unplayable) as error:
        raise InvalidData(Message("record.in_key", key="start", reason=error.args[0])) from None
    names = seat_names(rules.seats, _optional(data, "names", {}), may_repeat=True)
    match = Match(rules, state, Luck(seed), names)
    bots = checks.table(_optional(data, "bots", {}), rules.seats, "`bots`")
    match.bots = {seat: checks.words(bot, checks.part(seat, "`bots`")) for seat, bot in bots.items()}
    match.real_table = _flag(data, "real_table")
    match.has_tips = _flag(data, "tips")
    match.language = checks.one_of(_optional(data, "language", "en"), LANGUAGES, "`language`")
    match.unknown_keys = _unknown(data, _TOP_KEYS, summary=("round", "is_over"))
    at_start = checks.mapping(_optional(data, "at_start", {}), "`at_start`")
    match.tree.root.unknown_keys = _unknown(at_start, _NOTE_KEYS)
    with checks.explained("record.in_key", key="at_start"):
        _annotate(match, match.tree.root, at_start)
    return match


def _unknown(data: Mapping[str, Any], known: Collection[str], **inner: Collection[str]) -> dict[str, Any]:
    """The keys that are not `known`, and those of the `inner` tables."""
    found = {key: value for key, value in data.items() if key not in known}
    for key, keys in inner.items():
        if isinstance(data.get(key), Mapping) and (rest := _unknown(data[key], keys)):
            found[key] = rest
    return found


def _optional(data: Mapping[str, Any], key: str, default: Any) -> Any:
    return default if data.get(key) is None else data[key]


def _flag(data: Mapping[str, Any], key: str) -> bool:
    return checks.flag(_optional(data, key, False), f"`{key}`")


def _rules(data: Mapping[str, Any]) -> Rules[Any]:
    maker = games.find(checks.words(data.get("ruleset"), "`ruleset`")).rules
    revision = checks.whole(data.get("revision"), "`revision`", least=1, most=10**9)
    if revision > maker.revision:
        raise InvalidData(Message("record.newer_revision", revision=revision, newest=maker.revision))
    players = checks.items(data.get("players"), "`players`")
    return maker.from_record(players, checks.mapping(data.get("options"), "`options`"), revision)


def _replay(match: Match, entries: Sequence[Any], partial: bool, language: str) -> None:
    # The way to the entry last read. None stands for an illegal action and for all that follows it.
    way: list[Moment | None] = [match.tree.root]
    in_variation = False
    for index, entry in enumerate(entries, start=1):
        try:
            number, text = _number_and_text(entry, highest=len(way))
            in_variation |= number < len(way)
            del way[number:]
            parent = way[-1]
            way.append(parent and _attach(match, parent, text, entry))
        except InvalidData as error:
            raise InvalidData(Message("record.in_entry", entry=index, reason=error)) from None
        except (_Unplayable, Objection) as fault:
            if not partial:
                say = match.translator(language)
                why = str(match.refusal(fault, say)) if isinstance(fault, Objection) else fault.args[0]
                line = "variation" if in_variation else "main"
                place = {"number": number, "line": line, "entry": index}
                told = Message("record.illegal", action=text, reason=why, **place)
                raise IllegalRecord(told, text, number, str(why)) from None
            assert parent is not None
            # The line stops before the fault, rather than running on into a variation.
            parent.ends_line |= not parent.children
            way.append(None)
    for moment in match.tree.moments():
        moment.ends_line &= bool(moment.children)


def _number_and_text(entry: object, highest: int) -> tuple[int, str]:
    given = checks.mapping(entry, Message("record.entry"))
    number = checks.whole(given.get("n"), "`n`", least=1)
    if number > highest:
        raise InvalidData(Message("record.gap", number=number, missing=highest))
    text = checks.words(given.get("play"), "`play`")
    _check_action_text(text)
    return number, text


def _attach(match: Match, parent: Moment, text: str, entry: Mapping[str, Any]) -> Moment:
    moment = match.step(parent, text)
    if parent.child_by(moment.action):
        raise _Unplayable(Message("record.twice"))
    moment.unknown_keys = _unknown(entry, _ACTION_KEYS, verdict=Verdict._fields)
    _annotate(match, moment, entry)
    if entry.get("verdict") is not None:
        moment.verdict = _read_verdict(entry["verdict"], match.rules, moment)
    moment.is_suggested, moment.is_automatic = _flag(entry, "suggested"), _flag(entry, "automatic")
    moment.tried_by = _viewer(match, entry, "tried_by")
    parent.children.append(moment)
    return moment


def _viewer(match: Match, entry: Mapping[str, Any], key: str) -> str | None:
    viewer: str | None = entry.get(key)
    return viewer if viewer in (None, ONLOOKER) else checks.one_of(viewer, match.rules.seats, f"`{key}`")


def _annotate(match: Match, moment: Moment, entry: Mapping[str, Any]) -> None:
    parts = {part: entry[part] for part in PARTS if entry.get(part) is not None}
    for part in parts.keys() & {"arrows", "highlights"}:
        checks.items(parts[part], f"`{part}`")
    if parts:
        note = notes.changed(notes.NO_NOTES, parts, match.rules.board, _viewer(match, entry, "seen_by"))
        texts = checks.mapping(_optional(entry, "translations", {}), "`translations`")
        translations = tuple((key, checks.words(text, "`translations`")) for key, text in texts.items())
        moment.annotation = replace(note, translations=translations)
    moment.ends_line = _flag(entry, "ends_line")


def _read_verdict(given: object, rules: Rules[Any], moment: Moment) -> Verdict:
    data, before = checks.mapping(given, "`verdict`"), moment.earlier(1).state
    where = {key: checks.part(key, "`verdict`") for key in Verdict._fields}
    kind = checks.one_of(data.get("kind"), SIGNS, where["kind"])
    seat = checks.one_of(data.get("seat"), rules.seats, where["seat"])
    actual, otherwise = (_chance(data.get(key), where[key]) for key in ("actual", "otherwise"))
    if kind != "mistake":
        return Verdict(kind, seat, actual, otherwise)
    if seat != rules.to_move(before):
        raise checks.wrong(where["seat"], Message("record.chooser"), seat)
    legal = {str(action): action for action in rules.legal_actions(before)}
    better = checks.words(data.get("better"), where["better"])
    if better not in legal:
        raise checks.wrong(where["better"], Message("record.legal"), better)
    if (gain := data.get("gain")) is not None:
        if not isinstance(gain, list) or len(gain) != 2:
            raise checks.wrong(where["gain"], Message("record.gain"), gain)
        figure = checks.one_of(gain[0], games.presenter_for(rules).charted, where["gain"])
        gain = figure, checks.whole(gain[1], "`gain`", least=1)
    return Verdict(kind, seat, actual, otherwise, legal[better], gain)


def _chance(value: object, where: Message) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value <= 1:
        raise checks.wrong(where, Message("record.chance"), value)
    return float(value)


def record_text(match: Match) -> str:
    """Raises `InvalidData` rather than give a record that could not be loaded."""
    return RecordWriter().record(match).decode()


class RecordWriter:
    """Writes one game again and again, and does the work only for what has changed."""

    def __init__(self) -> None:
        self._setting = ""
        self._checked_seating = ""
        self._lines: dict[Moment, tuple[object, bytes]] = {}

    def record(self, match: Match) -> bytes:
        with checks.explained("record.cannot_save"):
            raw = b'%b "actions": [\n%b\n ]\n}\n' % (self._head(match), b",\n".join(self._actions(match)))
            _check_size(len(raw))
        return raw

    def _head(self, match: Match) -> bytes:
        rules, root, end = match.rules, match.tree.root, match.tree.main_line[-1].state
        seating = _members(
            format=FORMAT,
            version=VERSION,
            ruleset=rules.name,
            revision=rules.revision,
            players=list(rules.seats),
            names=match.names,
            bots=match.bots,
            **({"real_table": True} if match.real_table else {}),
            **({"tips": True} if match.has_tips else {}),
            **({"language": match.language} if match.language != "en" else {}),
            seed=match.luck.seed,
        )
        if not self._setting:
            self._setting = _members(options=rules.options(), start=rules.position(root.state, None))
        unknown = match.unknown_keys
        summary = {"round": rules.turn_info(end).round, "is_over": bool(rules.winners(end))}
        about = _members(**unknown | {"summary": summary | unknown.get("summary", {})})
        head = f"{{\n{seating}{about}{self._setting}{_members(at_start=_notes(root))}".encode()
        if seating != self._checked_seating:
            read_start(parse(head + b'"actions": []}'))
            self._checked_seating = seating
        return head

    def _actions(self, match: Match) -> list[bytes]:
        """Depth first, so that an action's parent is the nearest line above it with a lower number."""
        known, lines = self._lines, {}
        waiting = match.tree.root.children[::-1]
        while waiting:
            moment = waiting.pop()
            line = known.get(moment)
            basis = _CHANGEABLE(moment)
            if line is None or line[0] != basis:
                line = basis, _action_line(moment)
            lines[moment] = line
            waiting += moment.children[::-1]
        self._lines = lines
        checks.check_limit(len(lines), MAX_ACTIONS, _ACTIONS)
        return [line[1] for line in lines.values()]


def _action_line(moment: Moment) -> bytes:
    text = str(moment.action)
    _check_action_text(text)
    return f"  {_dumped({'n': moment.depth, 'play': text, **_notes(moment)})}".encode()


def _notes(moment: Moment) -> dict[str, Any]:
    parts = {part: getattr(moment.annotation, part) for part in PARTS} | {"ends_line": moment.ends_line}
    unknown = dict(moment.unknown_keys or {})
    if moment.parent:
        in_verdict = unknown.pop("verdict", {})
        parts["verdict"] = moment.verdict and _verdict_data(moment.verdict) | in_verdict
    parts |= {"suggested": moment.is_suggested, "automatic": moment.is_automatic}
    parts["translations"] = dict(moment.annotation.translations)
    viewers = {"seen_by": moment.annotation.viewer, "tried_by": moment.tried_by}
    viewers = {key: viewer for key, viewer in viewers.items() if viewer is not None}
    return {part: value for part, value in parts.items() if value} | viewers | unknown


def _verdict_data(verdict: Verdict) -> dict[str, Any]:
    data = verdict._asdict() | {"better": verdict.better and str(verdict.better)}
    return {key: value for key, value in data.items() if value is not None}


def _members(**members: Any) -> str:
    return "".join(f" {_dumped(key)}: {_laid_out(value, ' ')},\n" for key, value in members.items())


def _laid_out(value: Any, indent: str) -> str:
    """A long object gets a line for each key, and a long list of objects a line for each object."""
    text, inner = _dumped(value), indent + " "
    if len(text) <= _LINE_WIDTH:
        return text
    if isinstance(value, Mapping):
        lines = [f"{inner}{_dumped(str(key))}: {_laid_out(item, inner)}" for key, item in value.items()]
    elif isinstance(value, list) and isinstance(value[0], Mapping):
        lines = [inner + _dumped(item) for item in value]
    else:
        return text
    return text[0] + "\n" + ",\n".join(lines) + "\n" + indent + text[-1]


def _dumped(value: Any) -> str:
    return _FRAGILE.sub(lambda found: f"\\u{ord(found[0]):04x}", json.dumps(value, ensure_ascii=False))
