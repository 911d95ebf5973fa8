"""The panels beside the board: phase, cards, prices and the guide."""

from functools import lru_cache

from grodby_nb.contract.presenter import SeatView
from grodby_nb.core.action import UNKNOWN
from grodby_nb.core.text import Translator
from grodby_nb.draw.markup import Content, Html, div, guide_topic, icon, join, phase_steps, span, with_tip
from grodby_nb.games.grodby.rules import reach, trading
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.state import ATTACK, CARDS, EVENTS, LASTING, Cards, Player, Points, State
from grodby_nb.games.grodby.ui import icons, narration

_GUIDE = ("setup", "attack", "trade", "move", "price", "fight", "supply", "base")


def phase_panel(view: SeatView[State]) -> Html:
    say, state = view.say, view.state
    player = state.player
    phases = ("attack", "trade", "move", "price") if player.is_human else ("attack", "trade", "move")
    steps = phase_steps(say, "grodby.phase", phases, None if state.winners else state.phase)
    turn = icon(f"marker-{player.seat}", say("grodby.panel.turn", seat=player.seat))
    round_name = span("gb-round", narration.round_name(state, say))
    return div(f"gb-phases gb-seat-{player.seat}", round_name, turn, steps)


def help_panel(config: Config, say: Translator, credit: str) -> Html:
    own_set = ("own_set",) if config.chosen_data().keys() & {"prices", "cards"} else ()
    goal = "team_goal" if config.teams else "goal"
    topics = (guide_topic(say, f"grodby.guide.{topic}") for topic in (goal, *_GUIDE, *own_set))
    cards = (
        div("gb-group", icons.event_card(say, card), span("gb-strong", say(f"grodby.card.{card}")), use)
        for card in (ATTACK, *LASTING)
        for use in [say(f"grodby.card_use.{card}")]
    )
    return join(div("gb-guide", topics, cards), div("gb-footnote", credit))


def _holder(view: SeatView[State]) -> Player:
    """Whose hand and prices are shown."""
    return view.state.seated(view.viewer) if view.viewer else view.state.player


def hand_panel(view: SeatView[State]) -> Html:
    """The event cards as a fan, and under them the armies' combat cards."""
    say, action, player = view.say, view.action, _holder(view)
    is_buyer = player is view.state.player
    bought = action.outcome if action and is_buyer and action.args[:1] == ("event",) else None
    cards = [_held(say, card, count, card == bought) for card, count in _heaps(player)]
    empty = span("gb-no-cards", say("grodby.panel.no_cards" if player.fields else "grodby.panel.out"))
    return div(
        f"gb-hand gb-seat-{player.seat}",
        div("gb-sheet-head", _name(say, player), _markers(say, player)),
        div("gb-cards", cards or empty),
        div("gb-holdings", _forces(say, player)),
    )


@lru_cache(64)
def _held(say: Translator, card: str, count: int, is_new: bool) -> Html:
    heap = icons.heap(icons.event_card(say, card, "gb-new" if is_new else ""), count)
    return with_tip(
        "gb-held", say(f"grodby.card_use.{card}"), heap, span("gb-caption", say(f"grodby.card.{card}"))
    )


def side_panel(config: Config, view: SeatView[State]) -> Html:
    """A sheet for each of the others."""
    holder = _holder(view)
    others = (player for player in view.state.players if player is not holder)
    sheets = (_sheet(config, view.say, each, not config.are_enemies(holder, each)) for each in others)
    return join(sheets, div("gb-footnote", narration.origins(config, view.say)))


@lru_cache(8)
def _sheet(config: Config, say: Translator, player: Player, is_teammate: bool) -> Html:
    classes, name = f"gb-sheet gb-seat-{player.seat}", _name(say, player)
    if not player.fields:
        return div(classes + " gb-out", div("gb-sheet-head", name, span("", say("grodby.panel.out"))))
    earned = icons.points(say, config.income(player.fields), with_zeros=True)
    income = span("", earned, title=say("grodby.panel.income"))
    hand = [icons.heap(icons.event_card(say, card), count) for card, count in _heaps(player)]
    team = span("gb-force gb-strong", say("grodby.panel.teammate")) if is_teammate else None
    held = div("gb-holdings", team, _markers(say, player), hand, _forces(say, player))
    return div(classes, div("gb-sheet-head", name, income), held)


def _name(say: Translator, player: Player) -> Html:
    return span("gb-name", icon(f"marker-{player.seat}"), span("", say.seat(player.seat)))


def _markers(say: Translator, player: Player) -> Html | None:
    return span("gb-quiet", say("grodby.panel.markers", count=player.markers)) if player.markers else None


def _heaps(player: Player) -> list[tuple[str, int]]:
    return [(card, player.hand.count(card)) for card in (*EVENTS, UNKNOWN) if card in player.hand]


def _forces(say: Translator, player: Player) -> list[Content]:
    groups: list[Content] = []
    if card := player.lasting_card:
        label = span("", say("grodby.panel.effect", card=card))
        groups.append(span("gb-group gb-effect", icons.event_card(say, card), label))
    groups += (_army(say, player.seat, army.letter, army.cards) for army in player.armies)
    if player.reserve:
        label = span("gb-quiet", say("grodby.panel.reserve"))
        groups.append(span("gb-group gb-force", label, icons.combat_cards(say, player.reserve)))
    return groups


@lru_cache(64)
def _army(say: Translator, seat: str, letter: str, cards: Cards) -> Html:
    piece = icon(f"army-{seat}-{letter}", say("grodby.army", army=letter), "gb-piece")
    total = None if UNKNOWN in cards else span("gb-strong", f"={sum(map(int, cards))}")
    return span("gb-group gb-force", piece, icons.combat_cards(say, cards), total)


def price_panel(config: Config, view: SeatView[State]) -> Html:
    say, state, player = view.say, view.state, _holder(view)
    track = _track(config, say, tuple((each.seat, each.price_step) for each in state.players if each.fields))
    origin = div("gb-footnote", narration.origin(config, "prices", say))
    if not player.fields:
        return div("gb-prices", track, origin)
    spending = state.phase == "trade" and player is state.player
    if not spending:
        state = reach.when_attacking(state, player)
        player = state.seated(player.seat)
    points = state.points if spending else trading.points_to_spend(config, state, player)
    label = say("grodby.panel.points_left" if spending else "grodby.panel.income")
    tags = (
        div(
            "gb-price-tag",
            icon(f"{kind}-hidden", classes="gb-card"),
            div("", div("gb-caption", say(f"grodby.cards.{kind}")), icons.price(say, ways)),
            _verdict(say, points, ways),
        )
        for kind in CARDS
        for ways in [trading.ways_to_pay(config, state, player, kind)]
    )
    card = trading.price_card(state, player)
    return div(
        "gb-prices",
        div("gb-sheet-head", span("gb-strong", label), icons.points(say, points, with_zeros=True)),
        div("gb-effect-note", say(f"grodby.panel.{card}")) if card else None,
        div("gb-price-tags", tags),
        track,
        origin,
    )


def _verdict(say: Translator, points: Points, ways: tuple[Points, ...] | int) -> Html:
    if count := trading.most_cards(points, ways):
        return span("gb-yes", "✓ ", say("grodby.panel.cards", count=count))
    if isinstance(ways, int):
        return span("gb-no", say("grodby.panel.short"), f" {ways - sum(points)}")
    return span("gb-no", say("grodby.panel.short"), " ", icons.points(say, trading.shortfall(points, ways)))


@lru_cache(8)
def _track(config: Config, say: Translator, steps: tuple[tuple[str, int | None], ...]) -> Html:
    first, humans = config.prices.first_step, [(seat, step) for seat, step in steps if step]

    def cell(step: int) -> Html:
        prices = {kind: [trading.describe(way) for way in config.prices.human[step][kind]] for kind in CARDS}
        return with_tip("gb-step", say("grodby.panel.step_prices", step=step, **prices), str(step))

    def marker(number: int, seat: str, step: int) -> Html:
        # Each has its own place within a step, so that none hides another.
        place = (first - step + (number + 0.5) / len(humans)) / first
        piece = icon(f"marker-{seat}", say("grodby.panel.track", seat=seat, step=step))
        return span("gb-price-marker", piece, style=f"left:{100 * place:.1f}%")

    markers = (marker(number, *human) for number, human in enumerate(humans))
    return div("gb-track gb-price-track", map(cell, range(first, 0, -1)), markers)
