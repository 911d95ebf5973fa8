"""`check_board`: every mistake in a board, price or card file."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

import networkx as nx

from grodby_nb import games
from grodby_nb.contract.tools import BoardFormat, Mistake, error, warning
from grodby_nb.core import checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message, Translator, fold
from grodby_nb.draw import geometry
from grodby_nb.files.boards import borders
from grodby_nb.files.boards.reading import Reading, data_of


@dataclass(frozen=True)
class Finding:
    """`code` names the kind of mistake in any language, and `fields` are the ids that it concerns."""

    level: Literal["error", "warning"]
    code: str
    text: str
    fields: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Report:
    """A file with errors cannot be played. One with warnings can, but may not be what was meant."""

    errors: tuple[Finding, ...]
    warnings: tuple[Finding, ...]
    language: str

    @property
    def ok(self) -> bool:
        return not self.errors

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.errors + self.warnings

    def __repr__(self) -> str:
        say = Translator(self.language)
        lines = [f"{say(f'check.level.{finding.level}')}: {finding}" for finding in self.findings]
        return "\n".join(lines) or say("check.clean")


def check_board(
    source: object, ruleset: str = games.DEFAULT, language: str = "en", **options: object
) -> Report:
    """Names each mistake in anything that `board=` takes, or in a price or card file.

    It is judged together with the `board=`, `prices=` and `cards=` that are given, and else with ours.
    """
    board_format, say = format_of(ruleset), Translator(language)
    known = ["board", *(other.option for other in board_format.other_files)]
    options = checks.given(options, known, Message("place.options"))
    try:
        data = data_of(source, board_format)
    except InvalidData as fault:
        return report([error("check.unreadable", reason=fault)], say)
    keys = {fold(str(key)) for key in data}
    for other in board_format.other_files:
        if "fields" not in keys and keys.intersection(other.keys):
            faults = [error("check.refused", reason=fault) for fault in other.faults(data)]
            return report(faults or _tried(board_format, options | {other.option: data}), say)
    return report(mistakes_in(Reading(data, board_format), ruleset, options | {"board": source}), say)


def _tried(board_format: BoardFormat, options: Mapping[str, object]) -> list[Mistake]:
    try:
        return list(board_format.trial(options))
    except InvalidData as fault:
        return [error("check.refused", reason=fault)]


def format_of(ruleset: str) -> BoardFormat:
    if (board_format := games.find(ruleset).board_format) is None:
        raise InvalidData(f"The ruleset {ruleset} has no boards to check or draw.")
    return board_format


def trial_players(ruleset: str, graph: "nx.Graph[str]") -> list[str]:
    players = format_of(ruleset).players
    return list(players(graph)) if players else games.find(ruleset).default_players


def mistakes_in(reading: Reading, ruleset: str, options: Mapping[str, object]) -> list[Mistake]:
    """`options` are those of a game, with the board that was read."""
    board_format = format_of(ruleset)
    if not (graph := reading.graph):
        return [*reading.mistakes, error("check.no_fields")]
    mistakes = [*reading.mistakes, *_out_of_reach(graph), *board_format.mistakes(graph)]
    # A board that does not load has findings of its own.
    with suppress(InvalidData):
        mistakes += board_format.trial({**options, "board": graph})
    if not any(mistake.is_error for mistake in mistakes):
        mistakes += _refusal(ruleset, graph, options)
    return [*mistakes, *_in_shapes(graph), *_one_way(reading.lists)]


def report(mistakes: list[Mistake], say: Translator) -> Report:
    def findings(level: Literal["error", "warning"]) -> tuple[Finding, ...]:
        return tuple(
            Finding(level, each.message.key.rpartition(".")[2], say(each.message), each.fields)
            for each in mistakes
            if each.is_error == (level == "error")
        )

    return Report(findings("error"), findings("warning"), say.language)


def _refusal(ruleset: str, graph: "nx.Graph[str]", options: Mapping[str, Any]) -> Iterator[Mistake]:
    """The game's own loader has the last word, so that a board without errors always loads."""
    try:
        games.find(ruleset).rules(trial_players(ruleset, graph), options)
    except InvalidData as fault:
        yield error("check.refused", reason=fault)


def _out_of_reach(graph: "nx.Graph[str]") -> Iterator[Mistake]:
    for part in sorted(nx.connected_components(graph), key=len, reverse=True)[1:]:
        fields = [field for field in graph if field in part]
        yield error("check.unreachable", fields, fields=fields)


def _one_way(lists: Mapping[str, list[str]]) -> Iterator[Mistake]:
    pairs = dict.fromkeys((field, other) for field, listed in lists.items() for other in listed)
    one_way = [(field, other) for field, other in pairs if (other, field) not in pairs]
    # A file that gives every border just once has done so on purpose.
    if len(one_way) < len(pairs):
        yield from (warning("check.one_way", pair, one=pair[0], other=pair[1]) for pair in one_way)


def _in_shapes(graph: "nx.Graph[str]") -> Iterator[Mistake]:
    shapes = {}
    bare = [field for field, node in graph.nodes(data=True) if "shape" not in node]
    if 0 < len(bare) < len(graph):
        yield warning("check.no_shape", bare, fields=bare)
    for field, node in graph.nodes(data=True):
        if "shape" not in node:
            continue
        if fault := borders.shape_fault(node["shape"]):
            yield warning(f"check.{fault}", [field], field=field)
            continue
        shapes[field] = node["shape"]
        if "at" in node and not geometry.contains(node["shape"], node["at"]):
            yield warning("check.at_outside", [field], field=field)
    meeting = set()
    for one, other, overlaps in borders.contacts(shapes):
        meeting.add(frozenset((one, other)))
        if overlaps:
            yield warning("check.overlap", (one, other), one=one, other=other)
        elif not graph.has_edge(one, other):
            yield warning("check.unlisted_border", (one, other), one=one, other=other)
    for one, other in graph.edges:
        if one in shapes and other in shapes and frozenset((one, other)) not in meeting:
            yield warning("check.no_border", (one, other), one=one, other=other)
