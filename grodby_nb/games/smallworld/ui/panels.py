"""The HTML around the map: the round track, the players, the costs, the pairs on offer and the results."""

from grodby_nb.contract.presenter import Overlay, SeatView
from grodby_nb.core.text import Translator
from grodby_nb.draw.markup import Content, Html, div, guide_topic, icon, join, phase_steps, span, with_tip
from grodby_nb.games.smallworld.art.palette import looks_of
from grodby_nb.games.smallworld.rules import actions, conquest, turns
from grodby_nb.games.smallworld.rules.config import Config
from grodby_nb.games.smallworld.rules.state import Force, Player, State
from grodby_nb.games.smallworld.ui import icons, narration, offers

_STEPS = ("pick", "conquer", "redeploy", "score")
_STEP_OF_PHASE = {"rolled": "redeploy", "retreat": "score"}
_GUIDE = ("goal", "pick", "conquer", "die", "redeploy", "score", "decline")
_SIMPLE_GUIDE = ("goal", "pick", "conquer", "redeploy", "score", "simple")
_LONGEST_TRACK = 15


def phase_panel(config: Config, view: SeatView[State]) -> Html:
    say, state = view.say, view.state
    look = looks_of(config.seats)[state.player.seat]
    now = None if state.winners else _STEP_OF_PHASE.get(state.phase, state.phase)
    if offers.are_conquests_over(view.legal):
        now = "redeploy"
    steps = phase_steps(say, "smallworld.phase", _STEPS, now)
    name = say("smallworld.round", round=state.round, rounds=config.rounds)
    first = max(min(state.round - _LONGEST_TRACK // 2, config.rounds - _LONGEST_TRACK + 1), 1)
    cells = (
        span("gb-step gb-here", icon(f"marker-{look}"), str(number))
        if number == state.round
        else span("gb-step gb-passed" if number < state.round else "gb-step", str(number))
        for number in range(first, min(first + _LONGEST_TRACK, config.rounds + 1))
    )
    track = div("gb-track", cells, role="img", aria_label=name)
    return div(f"gb-seat-{look}", div("gb-phases", span("gb-round", name), steps), track)


def _holder(view: SeatView[State]) -> Player:
    """Whose hand is shown."""
    return view.state.seated(view.viewer) if view.viewer else view.state.player


def hand_panel(config: Config, view: SeatView[State]) -> Html:
    """The race and its power as two tiles, the tokens in hand, the coins, and any race in decline."""
    say, player = view.say, _holder(view)
    forces, tiles = view.state.forces_of(player.seat), []
    for force in (each for each in forces if not each.declined):
        for name in filter(None, (force.power, force.race)):
            face = icon(f"sw-ability-{name}"), span("", say(f"smallworld.ability.{name}"))
            tiles.append(with_tip("gb-sw-tile", narration.uses(say, name), face))
    # A race in decline may be the one that acts.
    acting = [each for each in forces if each.race == view.state.doing.race]
    for force in acting or [each for each in forces if not each.declined]:
        key = "hand_of" if force.declined else "hand"
        tiles.append(span("gb-sw-hand", say(f"smallworld.panel.{key}", count=force.hand, race=force.race)))
    return div(
        f"gb-hand gb-seat-{looks_of(config.seats)[player.seat]}",
        _head(config, say, player),
        div("gb-cards", tiles or span("gb-no-cards", say("smallworld.panel.no_race"))),
        (_force(say, force) for force in forces if force.declined),
    )


def price_panel(config: Config, view: SeatView[State]) -> Html:
    say, pairs = view.say, []
    for skipped, (race, power, coins) in enumerate(view.state.offer):
        name = narration.pair_name(say, race, power)
        tokens = say("smallworld.panel.tokens", count=config.tokens_of(race, power))
        tip = f"{name} · {tokens}. {narration.uses(say, power, race)}"
        pictures = span("", icons.ability(say, power), icons.ability(say, race))
        price = icons.price(say, skipped, coins)
        pairs.append(with_tip("gb-sw-pair", tip, pictures, price, span("gb-sw-pair-name", name)))
    return join(
        div("gb-sw-pairs", pairs, role="group", aria_label=say("smallworld.panel.offer")),
        div("gb-sw-conquest", say("smallworld.panel.conquest", cost=config.base_cost)),
    )


def side_panel(config: Config, view: SeatView[State]) -> Html:
    """What the holder would score and pay, and a sheet for each of the others, or for all at the end."""
    say, state, holder = view.say, view.state, _holder(view)
    earning = None
    if config.scores_again(state, holder.seat) and (items := turns.score_items(config, state, holder.seat)):
        total = sum(coins for _, _, coins in items)
        text = say("smallworld.panel.would_score", count=total, items=narration.score_sum(say, items))
        earning = div("gb-panel", text)
    is_conquering = holder is state.player and not state.winners and state.phase == "conquer"
    players = [each for each in turns.players_in_order(state) if state.winners or each is not holder]
    return join(
        earning,
        (_sheet(config, view, player) for player in players),
        _costs(config, view) if is_conquering else None,
        div("gb-footnote", narration.origin(config, say)),
    )


def help_panel(config: Config, say: Translator) -> Html:
    topics = (
        guide_topic(say, f"smallworld.guide.{name}", cost=config.base_cost, rounds=config.rounds)
        for name in (_SIMPLE_GUIDE if config.is_simple else _GUIDE)
    )
    old = div("gb-footnote", say("smallworld.old_revision")) if config.revision == 1 else None
    return join(div("gb-guide", topics), old, div("gb-footnote", narration.credit(config, say)))


def _sheet(config: Config, view: SeatView[State], player: Player) -> Html:
    forces = sorted(view.state.forces_of(player.seat), key=lambda force: force.declined)
    look, races = looks_of(config.seats)[player.seat], (_force(view.say, force) for force in forces)
    return div(f"gb-sheet gb-seat-{look}", _head(config, view.say, player), races)


def _head(config: Config, say: Translator, player: Player) -> Html:
    name = span(
        "gb-name", icon(f"marker-{looks_of(config.seats)[player.seat]}"), span("", say.seat(player.seat))
    )
    peace = span("gb-quiet", say("smallworld.panel.peace", seat=player.peace)) if player.peace else None
    return div("gb-sheet-head", name, peace, icons.coins(say, "?" if player.coins is None else player.coins))


def _force(say: Translator, force: Force) -> Html:
    facts = [say("smallworld.panel.in_decline")] if force.declined else []
    facts.append(say("smallworld.panel.regions", count=len(force.regions)))
    facts += [say("smallworld.panel.hand", count=force.hand)] if force.hand else []
    look = "gb-sw-force gb-sw-declined" if force.declined else "gb-sw-force"
    return div(look, icons.pair(say, force.race, force.power), " ", span("gb-quiet", ", ".join(facts)))


def _costs(config: Config, view: SeatView[State]) -> Content:
    say, scope, rows = view.say, config.scope(view.state), []
    # An onlooker is given no actions, but costs are no secret.
    open_to = [
        action
        for action in view.legal or actions.legal(config, view.state)
        if action.verb in ("conquer", "roll")
    ]
    for verb, (field,), _ in sorted(open_to, key=lambda action: conquest.cost(scope, action.args[0])):
        die = icon("sw-die", say("smallworld.panel.needs_die")) if verb == "roll" else None
        name = span("gb-strong", say.field(field))
        rows.append(div("", name, " ", narration.cost_sum(say, scope, field), die))
    title = div("gb-strong", say("smallworld.panel.costs"))
    return div("gb-panel", title, div("gb-sw-costs", rows)) if rows else None


def overlay(view: SeatView[State]) -> Overlay | None:
    say = view.say
    roll = next((event for event in view.events if event.kind in ("roll_won", "roll_lost")), None)
    if roll is None:
        return None
    die = icon(f"sw-die-{roll.facts['die']}", str(roll.facts["die"]), "gb-sw-rolled")
    lines = (div("gb-stage-line", sentence.text) for sentence in narration.narrate(view))
    html = join(div("gb-stage-title gb-outcome", say(f"smallworld.stage.{roll.kind}")), die, lines)
    return Overlay(html, roll.facts["field"], (roll.facts["seat"],), is_result=True, reveal_seconds=1.0)
