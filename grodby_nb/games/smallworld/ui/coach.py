"""What can be done now and what cannot, a first game's tips, and why a game was won."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from grodby_nb.contract.presenter import Coach, Option, SeatView, Story, Tip
from grodby_nb.core.action import Action, Objection
from grodby_nb.core.text import Message, Translator
from grodby_nb.games.smallworld.rules import actions, conquest, redeployment, turns
from grodby_nb.games.smallworld.rules.ability import Special
from grodby_nb.games.smallworld.rules.config import Config, Scope
from grodby_nb.games.smallworld.rules.races_and_powers import does_die_bar_spells
from grodby_nb.games.smallworld.rules.ruleset import SmallWorld
from grodby_nb.games.smallworld.rules.state import State
from grodby_nb.games.smallworld.ui import tips
from grodby_nb.games.smallworld.ui.contrast import contrast
from grodby_nb.games.smallworld.ui.offers import OfferContext


class SmallWorldCoach(Coach):
    def __init__(self, config: Config, tells_means: bool = True) -> None:
        """Without `tells_means`, nothing says which pairs a player can afford."""
        self._config = config
        self._tells_means = tells_means

    def options(self, view: SeatView[State]) -> list[Option]:
        ctx = self._context(view)
        if not ctx.legal:
            return []
        if ctx.state.phase == "pick":
            picking = _picking(ctx) if self._tells_means else [_can(ctx, "pick_any", "P1")]
            return [*picking, _cannot(ctx, "before_pick", "P1")]
        if ctx.state.phase == "retreat":
            force = ctx.scope.force
            waiting = ("retreat", "C4", force.hand), ("recamp", "bivouacking", force.camps)
            placing = [_can(ctx, key, rule, count=count) for key, rule, count in waiting if count]
            return [*placing, _cannot(ctx, "in_retreat", "C4")]
        if redeployment.must_abandon(ctx.scope):
            race = ctx.scope.force.race
            return [_can(ctx, "owed", race, count=ctx.state.doing.owed), _cannot(ctx, "while_owing", race)]
        return [*_conquering(ctx), *_abilities(ctx), *_moving_on(ctx), *_changing_race(ctx)]

    def tip(self, view: SeatView[State], action: Action) -> Tip | None:
        return tips.tip(self._context(view), action)

    def contrast(self, masked: State, played: Action, better: Action) -> list[Message]:
        return list(contrast(self._config, masked, played, better))

    def _context(self, view: SeatView[State]) -> OfferContext:
        return OfferContext(self._config, view.state, view.say, None, view.legal)


def _can(ctx: OfferContext, key: str, rule: str, **facts: object) -> Option:
    return Option(True, ctx.text(f"open.{key}", **facts), rule)


def _cannot(ctx: OfferContext, key: str, rule: str, **facts: object) -> Option:
    return Option(False, ctx.text(f"closed.{key}", **facts), rule)


def _refused(ctx: OfferContext, action: Action) -> Iterator[Option]:
    """The engine's own objection to an action."""
    try:
        actions.settle(ctx.config, ctx.state, action)
    except Objection as objection:
        what = ctx.text(f"doing.{action.verb}")
        yield _cannot(ctx, "because", objection.rule, what=what, reason=objection.reason)


def _picking(ctx: OfferContext) -> Iterator[Option]:
    most = len(ctx.listed("pick"))
    yield _can(ctx, "pick", "P1", count=most)
    if most < len(ctx.state.offer):
        yield from _refused(ctx, Action("pick", (str(most + 1),)))


def _conquering(ctx: OfferContext) -> Iterator[Option]:
    scope, force = ctx.scope, ctx.scope.force
    if ctx.state.phase != "conquer":
        yield _cannot(ctx, "conquests_over", "C5" if ctx.state.phase == "rolled" else "R1")
        return
    cost_rule = "X1" if ctx.config.is_simple else "C3"
    if ctx.listed("conquer"):
        yield _can(ctx, "conquer", cost_rule) if force.regions else _can(ctx, "enter", "C1")
    elif not force.hand:
        yield _cannot(ctx, "empty_hand", "C3")
    elif targets := conquest.targets(scope):
        cheapest = min(conquest.cost(scope, field) for field in targets)
        yield _cannot(ctx, "too_dear", cost_rule, cost=cheapest, hand=force.hand)
    else:
        yield _cannot(ctx, "no_target", "C2")
    if ctx.listed("roll"):
        yield _can(ctx, "roll", "C5")
    if ctx.listed("abandon"):
        yield _can(ctx, "abandon", "T2")
    elif force.regions and not ctx.config.is_simple:
        yield _cannot(ctx, "abandon", "T2")


def _abilities(ctx: OfferContext) -> Iterator[Option]:
    for ability in ctx.scope.force.abilities:
        if (special := ability.special) is None:
            continue
        what = ctx.text(f"doing.{special.verb}")
        if ctx.listed(special.verb):
            use = ctx.text(f"ability_use.{ability.name}")
            yield _can(ctx, "ability", ability.name, what=what, use=use)
        elif special.phase != ctx.state.phase:
            yield _cannot(ctx, f"only_in_{special.phase}", ability.name, what=what)
        elif special.verb == "enchant" and does_die_bar_spells(ctx.scope):
            yield _cannot(ctx, "die_waits", "berserk", what=what)
        elif special.verb == "enchant":
            # Each region may have a different objection, so no single one tells the story.
            yield _cannot(ctx, "enchant", ability.name)
        else:
            yield from _refused(ctx, Action(special.verb, _likeliest_targets(ctx.scope, special)[:1]))


def _likeliest_targets(scope: Scope, special: Special[Scope]) -> tuple[str, ...]:
    if special.target == "region":
        fields = conquest.targets(scope) if special.phase == "conquer" else scope.force.regions
        return tuple(fields or scope.config.board.fields)
    return tuple(seat for seat in scope.config.seats if special.target == "seat" and seat != scope.force.seat)


def _moving_on(ctx: OfferContext) -> Iterator[Option]:
    force = ctx.scope.force
    if ctx.listed("deploy"):
        yield _can(ctx, "deploy", "R1", count=force.hand)
    if actions.REDEPLOY in ctx.legal and (force.regions or actions.END not in ctx.legal):
        yield _can(ctx, "redeploy", "R1")
    if actions.END not in ctx.legal:
        yield _cannot(ctx, "tokens_in_hand" if ctx.listed("deploy") else "redeploy_first", "R1")
    elif force.declined:
        yield _can(ctx, "end_declined", force.race, race=force.race)
    else:
        yield _can(ctx, "end", "R2", count=turns.income(ctx.config, ctx.state, force.seat))


def _changing_race(ctx: OfferContext) -> Iterator[Option]:
    # These refusals point to the next turn.
    has_next_turn = ctx.state.round < ctx.config.rounds
    if actions.DECLINE not in ctx.legal:
        yield from _refused(ctx, actions.DECLINE) if has_next_turn else ()
    elif turns.is_fresh(ctx.scope):
        yield _can(ctx, "decline", "D1")
    else:
        yield _can(ctx, "decline_after", "stout")
    if ctx.listed("pick"):
        yield _can(ctx, "pick_anew", "X1")
    elif turns.is_fresh(ctx.scope) and has_next_turn:
        yield from _refused(ctx, Action("pick", ("1",)))


class SmallWorldStory(Story):
    figure = "coins"
    rules: SmallWorld

    def topics(self, view: SeatView[State]) -> list[str]:
        state, verbs = view.state, {action.verb for action in view.legal}
        is_midgame = 2 < state.round < self.rules.config.rounds
        comes_up = {
            "pairs": "pick" in verbs,
            "pick_anew" if "pick" in verbs else "decline": "decline" in verbs and is_midgame,
            "die": "roll" in verbs and "conquer" not in verbs,
            "coins": state.round > 1 and state.phase == "conquer",
            "conquering": "conquer" in verbs,
            "redeploying": state.phase in ("rolled", "redeploy")
            or verbs & {"redeploy", "conquer"} == {"redeploy"},
        }
        return [topic for topic, is_up in comes_up.items() if is_up]

    def scores(self, state: State, last: State) -> Mapping[str, int | None]:
        """Hidden coins are counted back from the final ones, if everyone saw every payment since."""
        scores = {player.seat: player.coins for player in state.players}
        for final in last.players:
            if last.are_coins_traceable and final.coins is not None:
                scores[final.seat] = final.coins - final.earned + state.seated(final.seat).earned
        return scores

    def standings(self, last: State) -> Sequence[str]:
        return [player.seat for player in turns.players_in_order(last)]

    def why_won(self, view: SeatView[State]) -> str:
        state = view.state
        best, second = turns.players_in_order(state)[:2]
        if lead := (best.coins or 0) - (second.coins or 0):
            return view.say("smallworld.ending.why", seat=best.seat, other=second.seat, count=lead)
        if len(state.winners) > 1:
            return view.say("smallworld.ending.shared")
        return view.say("smallworld.stage.tie", count=turns.tokens_on_board(state, best.seat))

    def praise(self, scores: Sequence[int], say: Translator) -> str:
        gain = max((after - before for before, after in pairwise(scores)), default=0)
        return say("smallworld.ending.praise", count=gain) if gain > 1 else ""
