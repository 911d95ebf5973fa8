"""Rules that are short, but enough to play from."""

from grodby_nb.draw.pen import Drawing
from grodby_nb.draw.shapes import Page, placed
from grodby_nb.games.grodby.art import cards, pieces
from grodby_nb.games.grodby.printing import paper
from grodby_nb.games.grodby.printing.paper import Block, Edition
from grodby_nb.games.grodby.rules.config import HOUSE_RULES
from grodby_nb.games.grodby.rules.state import COLOURS, LASTING

# Each paragraph is named after the rules that it tells.
SECTIONS = {
    "goal": ("W1_W3", "W2"),
    "setup": ("S1_S2_S9", "S8_S10", "S3", "S4_S5_S6", "S7"),
    "attack": ("A1", "A2_A3", "A4_A5_A6", "A7_A8", "A11_A12_A13", "A14"),
    "supply": ("A9", "A10"),
    "lasting": ("E1",),
    "trade": ("T1_T3", "T2", "T4_T5_T6", "T7"),
    "move": ("M1_M4", "M2", "M3"),
    "price": ("P1",),
    "house": ("S11",),
}
_LASTING_RULES = dict(zip(LASTING, ("E2", "E3", "E4", "E5"), strict=True))
_SIZE = 4.3
_GUTTER = 8
_COLUMN = (paper.room(paper.PORTRAIT)[0] - _GUTTER) / 2


def pages(edition: Edition) -> list[Page]:
    say = edition.say
    sections = {
        name: [_rule(edition, first), *_pictures(edition, name), *(_rule(edition, key) for key in rest)]
        for name, (first, *rest) in SECTIONS.items()
    }
    # The fair start is told as rule S11.
    sections["house"] += [
        _text(say(f"grodby.print.house.{rule}")) for rule in HOUSE_RULES if rule != "fair_start"
    ]
    sections["about"] = [_text(edition.credit), _text(say("grodby.print.rules.marks"))]
    blocks = []
    for name, (first, *rest) in sections.items():
        title = paper.heading(say(f"grodby.print.section.{name}"), _COLUMN)
        blocks += [paper.stacked([Block(2, []), title, first]), *rest]
    columns = [column.shapes for column in paper.columns(blocks, paper.room(paper.PORTRAIT)[1])]
    words = say("grodby.print.part.rules"), say("grodby.print.rules.advice"), edition.footer()
    return [
        paper.page(paper.PORTRAIT, *words, paper.side_by_side(columns[start : start + 2], _COLUMN + _GUTTER))
        for start in range(0, len(columns), 2)
    ]


def _rule(edition: Edition, key: str) -> Block:
    config = edition.config
    markers = edition.say("grodby.print.rules.markers", count=config.markers)
    text = edition.say(f"grodby.print.rule.{key}", markers=markers, step=config.prices.first_step)
    return _text(f"{text} {_cited(edition, key.split('_'))}")


def _cited(edition: Edition, rules: list[str]) -> str:
    def marked(rule: str) -> str:
        standing = edition.standing(rule)
        return rule + "°" * ("inferred" in standing) + "*" * ("invented" in standing)

    return "(" + ",\xa0".join(map(marked, rules)) + ")"


def _pictures(edition: Edition, section: str) -> list[Block]:
    say = edition.say
    blocks = []
    if section == "lasting":
        for card, rule in _LASTING_RULES.items():
            text = f"{say(f'grodby.card.{card}')}: {say(f'grodby.card_use.{card}')} {_cited(edition, [rule])}"
            blocks.append(_beside(placed(cards.event_card(card), (4, 6.4), 0.13), text, 13))
        blocks.append(_text(say("grodby.print.rules.stacking")))
    if section == "trade":
        for colour in COLOURS:
            symbol = placed(pieces.point_symbol(colour), (4, 2.7), 0.14)
            blocks.append(_beside(symbol, say(f"grodby.print.pays.{colour}"), 6))
    return blocks


def _beside(picture: Drawing, text: str, height: float) -> Block:
    words = _text(text, _COLUMN - 11)
    return Block(max(words.height, height), [*picture, *placed(words.shapes, (11, 0))])


def _text(text: str, width: float = _COLUMN) -> Block:
    return paper.stacked([paper.paragraph(text, _SIZE, width)], gap=2)
