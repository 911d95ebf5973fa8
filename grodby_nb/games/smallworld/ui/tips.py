"""A hint for any legal action, and the preview of a conquest. Both are read off the position."""

from collections.abc import Iterator
from random import Random

from grodby_nb.contract.presenter import LayerDrawing, MapAnalysis, Preview, SeatView, Tip
from grodby_nb.core.action import Action
from grodby_nb.draw import marks
from grodby_nb.draw.layout import layout_of
from grodby_nb.games.smallworld.bots.greedy import best_attack, opened_by
from grodby_nb.games.smallworld.rules import conquest, turns
from grodby_nb.games.smallworld.rules.config import Config
from grodby_nb.games.smallworld.rules.state import State, faces_from
from grodby_nb.games.smallworld.ui import narration
from grodby_nb.games.smallworld.ui.offers import DEPLOY_ALL, PICK, OfferContext


def tip(ctx: OfferContext, action: Action) -> Tip:
    text = narration.label(action, ctx.say)
    if action.verb == "pick":
        pair = ctx.state.offer[int(action.args[0]) - 1]
        text += f": {narration.pair_name(ctx.say, pair.race, pair.power)}"
    elif action.verb == "decline":
        text = narration.label_in(ctx.config, ctx.state, action, ctx.say)
    elif action.verb == "end" and ctx.scope.force.declined:
        text = ctx.text("button.end_declined", race=ctx.scope.force.race)
    tool = _tool(ctx, action)
    field = action.args[0] if tool not in (None, PICK) else None
    is_idle = action.verb in ("deploy", "camp", "hero", "peace") and not ctx.scope.is_followed()
    reasons = [ctx.text("why.nobody_follows")] if is_idle else [*_reasons(ctx, action)]
    if tool == "deploy" and (count := int(action.args[1])) > 1:
        reasons.append(ctx.text("why.clicks", count=count))
    return Tip(text, " ".join(reasons), field, select=tool)


def _tool(ctx: OfferContext, action: Action) -> str | None:
    if action.verb == "deploy" and 1 < int(action.args[1]) == ctx.scope.force.hand:
        return DEPLOY_ALL
    tool = "conquer" if action.verb == "roll" else action.verb
    return tool if tool in ctx.tools() else None


def _reasons(ctx: OfferContext, action: Action) -> Iterator[str]:
    match action.verb:
        case "pick":
            yield from _picking(ctx, int(action.args[0]) - 1)
        case "conquer" | "dragon" | "enchant":
            yield from _taking(ctx, action)
        case "roll":
            short = conquest.shortfall(ctx.scope, action.args[0])
            yield ctx.text("why.roll", short=short, faces=faces_from(short))
            yield from (*_gain(ctx, action), *_harm(ctx, action))
        case "abandon":
            count = ctx.state.regions[action.args[0]].tokens
            yield ctx.text("why.owed" if ctx.state.doing.owed else "why.abandon", count=count)
            yield from _gain(ctx, action)
        case "redeploy":
            yield from _redeploying(ctx, action)
        case "deploy" | "camp" | "fortify":
            yield from _defending(ctx, action)
        case "hero":
            yield from (*_danger(ctx, action.args[0]), ctx.text("why.hero"))
        case "peace":
            yield ctx.text("why.peace", seat=action.args[0], race=ctx.scope.force.race)
        case "berserk":
            yield ctx.text("why.berserk", faces=faces_from(1))
        case "decline":
            yield from _declining(ctx, action)
        case "end":
            count = turns.income(ctx.config, ctx.state, ctx.scope.force.seat)
            yield ctx.text("why.active_next" if ctx.scope.force.declined else "why.scores", count=count)
        case added_verb:
            yield narration.uses(ctx.say, ctx.config.specials[added_verb].ability)


def _gain(ctx: OfferContext, action: Action) -> Iterator[str]:
    after, seat = ctx.played(action)[0], ctx.scope.force.seat
    old, new = turns.income(ctx.config, ctx.state, seat), turns.income(ctx.config, after, seat)
    if old < new and ctx.state.phase == "conquer" and ctx.cannot_keep(action):
        yield ctx.text("warning.cannot_keep", race=ctx.scope.force.race)
        if new > old + 1:
            yield ctx.text("why.bonus")
    elif old != new:
        yield ctx.text("why.roll_gain" if action.verb == "roll" else "why.score", old=old, new=new)


def _picking(ctx: OfferContext, skipped: int) -> Iterator[str]:
    race, power, coins = ctx.state.offer[skipped]
    yield ctx.text("why.pair", tokens=ctx.config.tokens_of(race, power))
    yield ctx.text("why.price" if skipped else "why.free", count=skipped)
    if coins:
        yield ctx.text("why.coins_on_it", count=coins)
    yield narration.uses(ctx.say, power, race)
    if old := ctx.state.active(ctx.state.player.seat):
        yield ctx.text("why.replaces", race=old.race)
        events = ctx.played(Action("pick", (str(skipped + 1),)))[1]
        yield from (narration.consequence(ctx.say, each).text for each in events if each.kind == "race_left")


def _taking(ctx: OfferContext, action: Action) -> Iterator[str]:
    cost = conquest.cost(ctx.scope, action.args[0])
    key = {"conquer": "cost", "enchant": "enchant", "dragon": "dragon" if cost > 1 else "dragon_guards"}
    yield ctx.text(f"why.{key[action.verb]}", count=cost, cost=cost, hand=ctx.scope.force.hand)
    yield from (*_gain(ctx, action), *_harm(ctx, action))
    if action.verb == "conquer" and (fields := opened_by(ctx.scope, action)):
        yield ctx.text("why.opens_way", fields=fields)


def _harm(ctx: OfferContext, action: Action) -> Iterator[str]:
    if (owner := ctx.state.regions[action.args[0]].owner) not in (None, ctx.scope.force.seat):
        yield ctx.text("why.roll_harm" if action.verb == "roll" else "why.harm", seat=owner)


def _redeploying(ctx: OfferContext, action: Action) -> Iterator[str]:
    force = ctx.scope.force
    if ctx.state.phase != "conquer":
        yield ctx.text("why.has_rolled")
    elif not ctx.listed("conquer"):
        yield ctx.text("why.out_of_reach" if force.hand else "why.empty_hand")
    elif not best_attack(ctx.scope, ctx.listed("conquer"), Random(0)):
        yield ctx.text("why.no_gain")
    after, events = ctx.played(action)
    yield from (narration.consequence(ctx.say, event).text for event in events)
    spare = after.forces[force.race].hand if force.regions else 0
    if after.doing.owed and force.regions:
        yield ctx.text("why.owed")
    else:
        yield ctx.text("why.spare" if spare else "why.last_step", count=spare)


def _danger(ctx: OfferContext, field: str) -> Iterator[str]:
    if foes := ctx.scope.foes_beside(field):
        yield ctx.text("why.foe", seat=foes[0].seat, race=foes[0].race)
    elif field in ctx.config.entries and field not in ctx.config.water and _can_a_race_enter(ctx):
        yield ctx.text("why.entry")


def _can_a_race_enter(ctx: OfferContext) -> bool:
    """To change race takes a turn, except under the simple rules."""
    config, state = ctx.config, ctx.state
    for index, player in enumerate(state.players):
        turns_left, force = config.rounds - state.round + (index > state.turn), state.active(player.seat)
        must_change = bool(force and force.regions) and not config.is_simple
        if player.seat != ctx.scope.force.seat and turns_left > must_change:
            return True
    return False


def _defending(ctx: OfferContext, action: Action) -> Iterator[str]:
    field, count = action.args[0], int(action.args[1]) if action.verb == "deploy" else 1
    if ctx.scope.is_safe(field):
        yield ctx.text("why.safe")
    else:
        old = conquest.plain_cost(ctx.scope, field)
        yield from (*_danger(ctx, field), ctx.text("why.defence", old=old, new=old + count))
    if action.verb == "fortify":
        yield from _gain(ctx, action)


def _declining(ctx: OfferContext, action: Action) -> Iterator[str]:
    force = ctx.scope.force
    if turns.is_fresh(ctx.scope):
        yield ctx.text("why.thin" if force.hand else "why.spent", race=force.race, count=force.hand)
    else:
        yield ctx.text("why.no_turn_lost")
    yield from (narration.uses(ctx.say, each.name) for each in force.abilities if each.works_in_decline)
    for event in ctx.played(action)[1]:
        if event.kind == "scored":
            yield ctx.text("why.scores", count=event.facts["count"])
        elif event.kind == "race_left":
            yield narration.consequence(ctx.say, event).text
    if ctx.state.round < ctx.config.rounds and (offer := ctx.state.offer):
        yield ctx.text("why.new_race", count=max(ctx.config.tokens_of(it.race, it.power) for it in offer))


class SmallWorldMapAnalysis(MapAnalysis):
    def __init__(self, config: Config) -> None:
        self._config = config

    def preview(self, view: SeatView[State], action: Action) -> Preview | None:
        """Given that a roll of the die is good enough."""
        config, say, state = self._config, view.say, view.state
        if state.phase != "conquer" or action.verb in ("abandon", "pick") or not action.args:
            return None
        ctx, field, words = OfferContext(config, state, say, None, ()), action.args[0], []
        after, events = ctx.played(action)
        if action.verb in ("conquer", "roll"):
            words.append(ctx.text("region.costs", sum=narration.cost_sum(say, ctx.scope, field)))
        losses = [event for event in events if event.kind in ("driven_out", "spared", "race_left")]
        words += [narration.consequence(say, event).text for event in losses]
        for seat in config.seats:
            old, new = turns.income(config, state, seat), turns.income(config, after, seat)
            if old < new and ctx.cannot_keep(action):
                words.append(ctx.text("warning.cannot_keep", race=ctx.scope.force.race))
            elif old != new and config.scores_again(state, seat):
                words.append(ctx.text("preview.score", seat=seat, old=old, new=new))
        overlay = LayerDrawing(land=marks.selected(layout_of(config.board), field), words=words)
        return Preview(say("smallworld.preview.title", field=field), overlay, [field])
