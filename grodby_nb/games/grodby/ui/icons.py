"""Grødby's small pictures as HTML, and the stylesheet that draws them."""

from functools import cache
from pathlib import Path

from grodby_nb.core.action import UNKNOWN
from grodby_nb.core.text import Translator
from grodby_nb.draw.markup import Html, icon, icon_frames, icon_styles, seat_styles, span
from grodby_nb.games.grodby.art import SEAT_COLOURS, cards, pieces
from grodby_nb.games.grodby.art.bases import BASES
from grodby_nb.games.grodby.rules.state import COLOURS, EVENTS, LETTERS, Cards, Points, rank

# Larger heaps are drawn as one card and a count.
_MOST_CARDS_SHOWN = 5
_CARD = (62, 86)
_OUR_STRENGTHS = ("1", "2", "3", "8")


@cache
def stylesheet() -> str:
    small = {f"marker-{seat}": pieces.marker(seat) for seat in BASES}
    small |= {f"army-{seat}-{army}": pieces.army_icon(seat, army) for seat in BASES for army in LETTERS}
    small |= {f"point-{colour}": pieces.point_symbol(colour) for colour in COLOURS}
    faces = {f"event-{_word(card)}": cards.event_card(card) for card in (*EVENTS, UNKNOWN)}
    faces |= {f"combat-{_word(card)}": cards.combat_card(card) for card in (*_OUR_STRENGTHS, UNKNOWN)}
    large = {f"throw-{_word(throw)}": drawing for throw, drawing in cards.THROWS.items()}
    return (
        icon_styles(small, (42, 42))
        + icon_styles(faces, _CARD)
        + icon_frames("card-back", [faces["combat-hidden"]], _CARD)
        + icon_frames("throw-back", [large["throw-rock"]], (82, 82))
        + icon_styles(large | {"trophy": cards.trophy()}, (82, 82))
        + icon_styles({f"portrait-{seat}": base for seat, base in BASES.items()}, (102, 102))
        + seat_styles(SEAT_COLOURS.items())
        + Path(__file__).with_name("panels.css").read_text(encoding="utf-8")
    )


def event_card(say: Translator, card: str, classes: str = "") -> Html:
    label = f"{say(f'grodby.card.{card}')}: {say(f'grodby.card_use.{card}')}"
    return icon(f"event-{_word(card)}", label, f"gb-card {classes}")


def combat_name(say: Translator, card: str) -> str:
    return say("grodby.card.?") if card == UNKNOWN else say("grodby.combat_card", card=card)


def combat_card(say: Translator, card: str) -> Html:
    label = combat_name(say, card)
    if card == UNKNOWN or card in _OUR_STRENGTHS:
        return icon(f"combat-{_word(card)}", label, "gb-card")
    return span("gb-icon gb-card", role="img", aria_label=label, title=label, style=_face(card))


@cache
def _face(card: str) -> str:
    """The stylesheet has only our own strengths, so a card of any other carries its picture along."""
    rule = icon_styles({card: cards.combat_card(card)}, _CARD)
    return rule[rule.index("{") + 1 : -1]


def combat_cards(say: Translator, held: Cards, spread: bool = False) -> Html:
    """Hidden cards are one heap, unless they are to be `spread` out."""
    if len(held) <= _MOST_CARDS_SHOWN and (spread or UNKNOWN not in held):
        return span("gb-fan", (combat_card(say, card) for card in sorted(held, key=rank, reverse=True)))
    # A reserve grows all through a long game, so only its kinds are sorted.
    kinds = sorted(set(held), key=rank, reverse=True)
    return span("gb-fan", (heap(combat_card(say, card), held.count(card)) for card in kinds))


def heap(card: Html, count: int) -> Html:
    return span("gb-heap", card, span("gb-count", f"×{count}") if count > 1 else None)


def throw(say: Translator, thrown: str) -> Html:
    return icon(f"throw-{_word(thrown)}", say(f"grodby.throw.{thrown}"), "gb-throw")


def points(say: Translator, amounts: Points, with_zeros: bool = False) -> Html:
    shown = [(colour, count) for colour, count in zip(COLOURS, amounts, strict=True) if count or with_zeros]
    each = (
        span("gb-amount", span("gb-figure", str(n)), icon(f"point-{c}", say(f"grodby.colour.{c}")))
        for c, n in shown
    )
    return span("gb-points", each)


def price(say: Translator, ways: tuple[Points, ...] | int) -> Html:
    """A human's ways to pay, or an alien's number of points."""
    if isinstance(ways, int):
        return span("gb-points", say("grodby.panel.any_colour", count=ways))
    return Html(span("gb-or", say("or")).join(points(say, way) for way in ways))


def _word(card: str) -> str:
    return "hidden" if card == UNKNOWN else card
