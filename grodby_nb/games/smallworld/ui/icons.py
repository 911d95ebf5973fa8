"""Small World's small pictures as HTML, and the stylesheet that draws them."""

from functools import cache
from pathlib import Path

from grodby_nb.core.text import Translator
from grodby_nb.draw.markup import Html, icon, icon_frames, icon_styles, join, seat_styles, span
from grodby_nb.games.smallworld.art import pieces
from grodby_nb.games.smallworld.art.abilities import emblem, face
from grodby_nb.games.smallworld.art.ground import SYMBOL_BADGES
from grodby_nb.games.smallworld.art.palette import LOOKS, SEAT_COLOURS
from grodby_nb.games.smallworld.rules.races_and_powers import POWERS, RACES
from grodby_nb.games.smallworld.rules.state import DIE, MARKERS, SYMBOLS, TERRAINS
from grodby_nb.games.smallworld.ui import narration


@cache
def stylesheet() -> str:
    small = {f"marker-{look}": pieces.marker(number) for number, look in enumerate(LOOKS)}
    small |= {f"sw-ability-{race.name}": face(race.name) for race in RACES}
    small |= {f"sw-ability-{power.name}": emblem(power.name) for power in POWERS}
    small |= {f"sw-{name}": pieces.sign(name) for name in (*MARKERS, "lair", "lost_tribe")}
    small |= {f"sw-{name}": SYMBOL_BADGES[name] for name in SYMBOLS}
    small |= {f"sw-{name}": pieces.terrain(name) for name in TERRAINS}
    small |= {f"sw-die-{pips}": pieces.die(pips) for pips in DIE}
    small |= {"sw-die": pieces.die(None), "sw-coin": pieces.coin()}
    large = {f"portrait-{look}": pieces.portrait(number) for number, look in enumerate(LOOKS)}
    return (
        icon_styles(small, (42, 42))
        + icon_frames("die-faces", [pieces.die(pips) for pips in (2, 0, 3, 1)], (42, 42))
        + icon_styles(large | {"trophy": pieces.trophy()}, (102, 102))
        + seat_styles(zip(LOOKS, SEAT_COLOURS, strict=True))
        + Path(__file__).with_name("panels.css").read_text(encoding="utf-8")
    )


def ability(say: Translator, name: str) -> Html:
    label = f"{say(f'smallworld.ability.{name}')}: {narration.uses(say, name)}"
    return icon(f"sw-ability-{name}", label)


def coins(say: Translator, count: object) -> Html:
    return span("gb-sw-coins", span("gb-figure", str(count)), icon("sw-coin", say("smallworld.figure.coins")))


def pair(say: Translator, race: str, power: str | None) -> Html:
    pictures = (ability(say, name) for name in (power, race) if name)
    return join(pictures, span("gb-strong", narration.pair_name(say, race, power)))


def price(say: Translator, skipped: int, lying_on_it: int) -> Html:
    """What a pair costs, and the coins that come with it."""
    cost = coins(say, f"−{skipped}") if skipped else span("gb-strong", say("smallworld.panel.free"))
    return span("gb-sw-price", cost, coins(say, f"+{lying_on_it}") if lying_on_it else None)
