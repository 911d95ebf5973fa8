"""A4 pages, the text on them, and the edition that they are of. Every length is in millimetres."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from grodby_nb.core.text import Translator
from grodby_nb.draw.painters.pdf import text_width
from grodby_nb.draw.pen import Drawing
from grodby_nb.draw.shapes import Label, Page, Point, Polygon, Scene, placed
from grodby_nb.games.grodby.art import INK
from grodby_nb.games.grodby.rules.ruleset import Grodby
from grodby_nb.games.grodby.rules.state import SEATS
from grodby_nb.games.grodby.ui import narration
from grodby_nb.match.match import seat_names

PORTRAIT, LANDSCAPE = (210.0, 297.0), (297.0, 210.0)
# Home printers leave up to about 6 mm blank.
MARGIN = 10
GREY = "#5c554e"
SHADE = "#f4f0e6"
_HEAD, _FOOT = 14, 6
_LEADING = 1.3

Align = Literal["start", "middle", "end"]


class Block(NamedTuple):
    """Shapes that stay on one page, drawn down from the origin."""

    height: float
    shapes: Drawing


def room(size: Point) -> Point:
    """What is left of a page inside its margins, heading and footer."""
    return size[0] - 2 * MARGIN, size[1] - 2 * MARGIN - _HEAD - _FOOT


def line(
    at: Point,
    text: str,
    size: float,
    width: float,
    bold: bool = False,
    align: Align = "start",
    fill: str = INK,
) -> Label:
    """One line, made smaller if it is wider than `width`."""
    return Label(at, text, min(size, width / (text_width(text, 1, bold) or 1)), fill, bold, align=align)


def paragraph(text: str, size: float, width: float, align: Align = "start", fill: str = INK) -> Block:
    rows = list(_wrapped(text, size, width))
    x = width / 2 if align == "middle" else 0
    tops = [size * (1 + index * _LEADING) for index in range(len(rows))]
    lines: Drawing = [line((x, tops[n]), row, size, width, False, align, fill) for n, row in enumerate(rows)]
    return Block(len(rows) * size * _LEADING, lines)


def heading(text: str, width: float) -> Block:
    return Block(7, [line((0, 4.8), text, 5, width, bold=True)])


def stacked(blocks: Iterable[Block], gap: float = 0) -> Block:
    """The blocks one under another, each followed by `gap`."""
    top = 0.0
    shapes: Drawing = []
    for block in blocks:
        shapes += placed(block.shapes, (0, top))
        top += block.height + gap
    return Block(top, shapes)


def side_by_side(drawings: Iterable[Drawing], stride: float, left: float = 0) -> Drawing:
    return [shape for n, each in enumerate(drawings) for shape in placed(each, (left + n * stride, 0))]


def frame(corner: Point, size: Point, fill: str | None = None, edge: str | None = GREY) -> Polygon:
    (x, y), (across, down) = corner, size
    return Polygon(((x, y), (x + across, y), (x + across, y + down), (x, y + down)), fill, edge, 0.25)


def columns(blocks: Iterable[Block], height: float) -> list[Block]:
    """The blocks in as many columns of that height as they need."""
    filled: list[list[Block]] = [[]]
    for block in blocks:
        if filled[-1] and sum(part.height for part in filled[-1]) + block.height > height:
            filled.append([])
        filled[-1].append(block)
    return [stacked(column) for column in filled]


def page(size: Point, title: str, advice: str, note: str, body: Drawing) -> Page:
    """`advice` goes under the title, and `note` in the footer. `body` starts at the room's corner."""
    width = room(size)[0]
    words = (
        line((MARGIN, MARGIN + 5.6), title, 6, width, bold=True),
        line((MARGIN, MARGIN + 10.6), advice, 3.2, width),
        line((MARGIN, size[1] - MARGIN - 1), note, 2.8, width - 16, fill=GREY),
    )
    ground = tuple(placed(body, on_page((0, 0))))
    return Page(title, Scene(size, ground, pieces=tuple(label for label in words if label.text)))


def flowed(size: Point, title: str, advice: str, note: str, blocks: Iterable[Block]) -> list[Page]:
    height = room(size)[1]
    return [
        page(size, title, advice, note, placed(column.shapes, (0, 0), height / max(column.height, height)))
        for column in columns(blocks, height)
    ]


def on_page(point: Point) -> Point:
    return point[0] + MARGIN, point[1] + MARGIN + _HEAD


def overprinted(sheet: Page, shapes: Drawing) -> Page:
    return sheet._replace(scene=sheet.scene._replace(pieces=(*sheet.scene.pieces, *shapes)))


def numbered(pages: Sequence[Page]) -> list[Page]:
    def number(index: int, size: Point) -> Label:
        at = (size[0] - MARGIN, size[1] - MARGIN - 1)
        return Label(at, f"{index} / {len(pages)}", 2.8, GREY, align="end")

    return [overprinted(sheet, [number(index, sheet.scene.size)]) for index, sheet in enumerate(pages, 1)]


def _wrapped(text: str, size: float, width: float) -> Iterator[str]:
    row = ""
    # Not `split()`, which would also break at a no-break space.
    for word in text.split(" "):
        if row and text_width(f"{row} {word}", size) > width:
            yield row
            row = word
        else:
            row = f"{row} {word}" if row else word
    yield row


class Edition:
    """What is printed, and in which language. It has every seat with a base, whoever is playing just now."""

    def __init__(self, rules: Grodby, language: str) -> None:
        self.config = config = rules.config
        self.standing = rules.standing
        homes = {node.get("home"): field for field, node in config.board.graph.nodes(data=True)}
        self.homes = {seat: homes[seat] for seat in SEATS if seat in homes}
        self.say = Translator(language, seat_names(SEATS, {}), config.board.names)

    def origin(self, part: str) -> str:
        return narration.origin(self.config, part, self.say)

    @property
    def credit(self) -> str:
        return " ".join([self.say("grodby.print.cover.credit"), narration.origins(self.config, self.say)])

    def footer(self, part: str | None = None) -> str:
        short = self.say("grodby.print.short_credit")
        return f"{short} {self.origin(part)}" if part else short
