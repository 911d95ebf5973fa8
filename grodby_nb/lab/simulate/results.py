"""What a run of games showed, as figures and pictures."""

import os
import textwrap
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil, sqrt
from statistics import median
from typing import TYPE_CHECKING, Any, NamedTuple

from grodby_nb import games
from grodby_nb.bots import name_of
from grodby_nb.core import checks
from grodby_nb.core.board import Board
from grodby_nb.core.text import Translator
from grodby_nb.draw import diagram
from grodby_nb.draw.pen import box
from grodby_nb.draw.shapes import Label, Line, Scene, Shape, placed
from grodby_nb.files import atomic, frames
from grodby_nb.files.exports.spreadsheet import as_csv
from grodby_nb.files.pictures import Picture
from grodby_nb.game import Game
from grodby_nb.lab.simulate.trial import Tally, Trial

if TYPE_CHECKING:
    import pandas as pd

Z_95 = 1.96
_INK, _FAINT, _GRID, _PAPER, _BLUE = "#2b2622", "#6b6257", "#e6dfcd", "#ffffff", "#3f7cac"
_WIDTH, _LEFT, _RIGHT = 400.0, 18.0, 382.0
_MOST_COLUMNS = 30
_MAP_WIDTH = 560.0
_LETTERS_TO_A_LINE = 100
_LONGEST_NAME = 30


class Bar(NamedTuple):
    """One seat in the chart of win rates, with the ends of its interval."""

    name: str
    figures: str
    colour: str
    rate: float
    low: float
    high: float


class Results:
    """The outcome of `simulate`. A cell shows it as a picture, and `print` as text."""

    def __init__(self, trial: Trial, tally: Tally, say: Translator) -> None:
        self._trial, self._tally, self._say = trial, tally, say
        self._seats = trial.setup.seats

    def __repr__(self) -> str:
        bars = self._bars()
        width = max(len(bar.name) for bar in bars)
        lines = [f"  {bar.name:<{width}}  {bar.figures}" for bar in bars]
        return "\n".join([self._heading(), self._say("simulate.wins"), *lines, self._lengths()])

    def _repr_svg_(self) -> str:
        return str(self.plot())

    @property
    def games(self) -> int:
        return len(self._tally.rows)

    @property
    def seed(self) -> int:
        """Give it to `simulate` to get the same games."""
        return self._trial.seed

    @property
    def wins(self) -> dict[str, int]:
        """The games won by each seat. A shared win counts for each winner."""
        return {seat: sum(seat in row.winners for row in self._tally.rows) for seat in self._seats}

    @property
    def win_rates(self) -> dict[str, float]:
        """As shares of all games, finished or not."""
        return {seat: wins / self.games for seat, wins in self.wins.items()}

    @property
    def intervals(self) -> dict[str, tuple[float, float]]:
        """The 95% Wilson interval of each win rate."""
        return {seat: wilson(wins, self.games) for seat, wins in self.wins.items()}

    @property
    def rounds(self) -> list[int]:
        return [row.rounds for row in self._tally.rows]

    @property
    def unfinished(self) -> int:
        """How many games `max_rounds` or `max_actions` stopped."""
        return sum(not row.winners for row in self._tally.rows)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """One for each game, as `pandas.DataFrame` takes them."""
        return [
            {
                "game": number,
                "seed": self._trial.seed_of(number),
                "first": row.first,
                "winners": "+".join(row.winners),
                "finished": bool(row.winners),
                "rounds": row.rounds,
                "actions": row.actions,
                **{f"{seat}_won": seat in row.winners for seat in self._seats},
                **{f"{seat}_fields": count for seat, count in zip(self._seats, row.fields, strict=True)},
            }
            for number, row in enumerate(self._tally.rows)
        ]

    @property
    def options(self) -> dict[str, Any]:
        """A copy of the options of `new_game` that were played with, to change and pass to another run."""
        return self._trial.setup.as_arguments()

    def game(self, number: int) -> Game:
        """A game of the run. Games count from 0, like `rows`."""
        number = checks.whole(number, "The number of the game", 0, self.games - 1)
        history = zlib.decompress(self._tally.rows[number].history).decode()
        game = self._trial.replay(number, history.splitlines())
        game.language = self._say.language
        return game

    def to_frame(self) -> "pd.DataFrame":
        """`Game.to_frame` of all the games, with the number of each in the column `game`."""
        rows = [
            [number, *row] for number in range(self.games) for row in frames.rows(self.game(number).match)
        ]
        return frames.frame(rows, ["game", *frames.columns(self._trial.setup.new_game(0).match)])

    def heat(self, seat: str | None = None) -> dict[str, float]:
        """For each field: how often in a game it changed hands, or the share of turns that `seat` held it."""
        tally, fields = self._tally, self._trial.setup.rules.board.fields
        if seat is None:
            return {field: tally.taken[field] / self.games for field in fields}
        seat = checks.one_of(seat, self._seats, "The seat")
        return {field: tally.held[field, seat] / max(tally.turns, 1) for field in fields}

    def heatmap(self, seat: str | None = None) -> Picture:
        """`heat` drawn on the board."""
        return self._picture(self._heatmap(seat), 720)

    def plot(self, what: str = "summary") -> Picture:
        """The "wins", the "rounds", or a "summary" with both and the heat map."""
        what = checks.one_of(what, ("summary", "wins", "rounds"), "The plot")
        wins = _win_rate_chart(self._say("simulate.wins"), self._bars())
        rounds = _histogram(self._lengths(), self._say("simulate.axis"), self.rounds)
        if what == "summary":
            return self._picture(_summary(self._heading(), [wins, rounds], self._heatmap(None)), 960)
        return self._picture(wins if what == "wins" else rounds, 480)

    def to_csv(self, path: str | os.PathLike[str]) -> None:
        rows = self.rows
        atomic.write(path, as_csv([[*rows[0]], *([*row.values()] for row in rows)], ","))

    def _heading(self) -> str:
        text = self._say("simulate.heading", count=self.games, seed=self.seed)
        if self.unfinished:
            text += " " + self._say("simulate.unfinished", count=self.unfinished)
        return text

    def _lengths(self) -> str:
        rounds = self.rounds
        middle = self._number(median(rounds), "g")
        return self._say("simulate.lengths", median=middle, least=min(rounds), most=max(rounds))

    def _bars(self) -> list[Bar]:
        colours, bars = games.presenter_for(self._trial.setup.rules).colours, []
        for seat, wins in self.wins.items():
            bot, rate, (low, high) = self._trial.bots[seat], wins / self.games, wilson(wins, self.games)
            ours = name_of(bot)
            name = self._say(f"bot.name.{ours}") if ours else getattr(bot, "__name__", type(bot).__name__)
            shares = {"rate": rate, "low": low, "high": high}
            percents = {key: self._number(100 * share, ".1f") for key, share in shares.items()}
            figures = self._say("simulate.rate", wins=wins, **percents)
            bars.append(Bar(f"{self._say.seat(seat)} ({name})", figures, colours[seat], rate, low, high))
        return bars

    def _heatmap(self, seat: str | None) -> Scene:
        rules, heat = self._trial.setup.rules, self.heat(seat)
        if seat is None:
            title, top = self._say("simulate.taken"), max(heat.values())
            labels = {field: self._number(value, ".1f") for field, value in heat.items()}
        else:
            title, top = self._say("simulate.held", seat=checks.one_of(seat, self._seats, "The seat")), 1
            labels = {field: f"{value:.0%}" for field, value in heat.items()}
        shares = {field: value / (top or 1) for field, value in heat.items()}
        return _board_chart(title, games.presenter_for(rules).credit(self._say), rules.board, shares, labels)

    def _number(self, value: float, form: str) -> str:
        return format(value, form).replace(".", self._say("simulate.decimal"))

    def _picture(self, scene: Scene, width: int) -> Picture:
        return Picture(scene, repr(self), width)


def wilson(hits: int, tries: int) -> tuple[float, float]:
    """The 95% interval of a share. Unlike the normal one, it holds near 0 and 1 and for few tries."""
    centre = (hits + Z_95**2 / 2) / (tries + Z_95**2)
    spread = Z_95 * sqrt(hits * (tries - hits) / tries + Z_95**2 / 4) / (tries + Z_95**2)
    return centre - spread if hits else 0.0, centre + spread if hits < tries else 1.0


def _win_rate_chart(title: str, bars: Sequence[Bar]) -> Scene:
    def x(share: float) -> float:
        return _LEFT + (_RIGHT - _LEFT) * share

    shapes: list[Shape] = []
    for index, bar in enumerate(bars):
        y = 58 + 46 * index
        name = bar.name if len(bar.name) <= _LONGEST_NAME else bar.name[: _LONGEST_NAME - 1] + "…"
        shapes += [
            Label((_LEFT, y - 6), name, 12, _INK, bold=True, align="start"),
            Label((_RIGHT, y - 6), bar.figures, 12, _INK, align="end"),
            box(x(0), y, x(1) - x(0), 20, _GRID),
            box(x(0), y, x(bar.rate) - x(0), 20, bar.colour),
            Line(((x(0.5), y), (x(0.5), y + 20)), _FAINT, 1, dash=(2, 3)),
        ]
        low, high = x(bar.low), x(bar.high)
        whisker = (low, y + 5), (low, y + 15), (low, y + 10), (high, y + 10), (high, y + 5), (high, y + 15)
        shapes += [Line(whisker, _PAPER, 4), Line(whisker, _INK, 1.8)]
    bottom = 48 + 46 * len(bars)
    shapes += [
        Label((x(0), bottom), "0%", 11, _FAINT, align="start"),
        Label((x(0.5), bottom), "50%", 11, _FAINT),
        Label((x(1), bottom), "100%", 11, _FAINT, align="end"),
    ]
    return _sheet(title, _WIDTH, bottom + 12, shapes)


def _histogram(title: str, axis: str, values: Sequence[int]) -> Scene:
    least = min(values)
    step = ceil((max(values) - least + 1) / _MOST_COLUMNS)
    counts = Counter((value - least) // step for value in values)
    columns, tallest = max(counts) + 1, max(counts.values())
    left, top, bottom = _LEFT + 8 + 6 * len(str(tallest)), 46, 176
    width = min((_RIGHT - left) / columns, 60)
    shapes: list[Shape] = [Label(((left + _RIGHT) / 2, bottom + 32), axis, 11, _FAINT)]
    for count, y in ((0, bottom), (tallest, top)):
        shapes.append(Line(((left, y), (_RIGHT, y)), _GRID))
        shapes.append(Label((left - 6, y + 4), str(count), 11, _FAINT, align="end"))
    for column in range(columns):
        x = (left + _RIGHT - columns * width) / 2 + column * width
        height = (bottom - top) * counts[column] / tallest
        shapes.append(box(x + 1, bottom - height, width - 2, height, _BLUE))
        if column % ceil(24 / width) == 0:
            shapes.append(Label((x + width / 2, bottom + 15), str(least + column * step), 11, _INK))
    return _sheet(title, _WIDTH, bottom + 44, shapes)


def _board_chart(
    title: str, credit: str, board: Board, heat: Mapping[str, float], labels: Mapping[str, str]
) -> Scene:
    """`heat` runs from 0 to 1. Each field also shows its figure, so the colour never stands alone."""
    scene = diagram.board_alone(board, {field: diagram.heat_colour(it) for field, it in heat.items()}, labels)
    scale = min((_MAP_WIDTH - 2 * _LEFT) / scene.size[0], _MAP_WIDTH / scene.size[1])
    bottom = 36 + scene.size[1] * scale
    shapes = placed(scene.ground + scene.pieces, (_LEFT, 36), scale)
    lines = textwrap.wrap(credit, _LETTERS_TO_A_LINE)
    for number, line in enumerate(lines):
        shapes.append(Label((_LEFT, bottom + 14 + 12 * number), line, 10, _FAINT, align="start"))
    return _sheet(title, _MAP_WIDTH, bottom + 12 * len(lines) + 12, shapes)


def _summary(title: str, charts: Sequence[Scene], board: Scene) -> Scene:
    shapes = placed(board.ground, (_WIDTH, 34))
    y = 34.0
    for chart in charts:
        shapes += placed(chart.ground, (0, y))
        y += chart.size[1]
    return _sheet(title, _WIDTH + board.size[0], max(y, 34 + board.size[1]), shapes, 18)


def _sheet(title: str, width: float, height: float, shapes: Sequence[Shape], size: float = 13.5) -> Scene:
    """Each plot has its own background, so it reads in a dark theme."""
    heading = Label((_LEFT, 26), title, size, _INK, bold=True, align="start")
    return Scene((width, height), (box(0, 0, width, height, _PAPER), heading, *shapes))
