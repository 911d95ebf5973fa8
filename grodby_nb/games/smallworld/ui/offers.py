"""The choices offered for each decision, and what a click on a region means. The engine lists them all."""

from collections.abc import Iterator, Sequence
from functools import partial
from heapq import heappop, heappush
from itertools import pairwise
from typing import Literal, NamedTuple

from grodby_nb.contract.presenter import AutoPlay, Choice, Controls, LayerDrawing, Preview
from grodby_nb.contract.rules import Luck
from grodby_nb.core.action import Action, Event
from grodby_nb.core.text import Translator
from grodby_nb.draw import marks
from grodby_nb.draw.layout import layout_of
from grodby_nb.draw.markup import icon, join
from grodby_nb.games.smallworld.bots import greedy
from grodby_nb.games.smallworld.rules import actions, conquest, redeployment, turns
from grodby_nb.games.smallworld.rules.actions import DECLINE, END, REDEPLOY
from grodby_nb.games.smallworld.rules.config import Config, Scope
from grodby_nb.games.smallworld.rules.state import DIE, State, faces_from
from grodby_nb.games.smallworld.ui import icons, narration

_Tone = Literal["go", "warn"]
# A tool is what a click on a region does: a verb, or one of these two.
DEPLOY_ALL, PICK = "deploy_all", "pick"
_PLAIN_VERBS = {"redeploy", "deploy", "end"}
_BERSERK = Action("berserk")


def at_best(config: Config, state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """What `action` leads to, with the best roll if it has one."""
    lucky = action._replace(outcome=str(DIE[-1]) if action.verb == "roll" else None)
    return actions.play(config, state, lucky, Luck(0))[1:]


class OfferContext(NamedTuple):
    """A decision as the table sees it: the position, its legal actions, the language and the chosen tool."""

    config: Config
    state: State
    say: Translator
    selection: str | None
    legal: Sequence[Action]
    offers_shortcuts: bool = False

    @property
    def scope(self) -> Scope:
        return self.config.scope(self.state)

    def text(self, key: str, /, **facts: object) -> str:
        return self.say(f"smallworld.{key}", **facts)

    def played(self, action: Action) -> tuple[State, tuple[Event, ...]]:
        return at_best(self.config, self.state, action)

    def after(self, action: Action) -> "OfferContext":
        state = self.played(action)[0]
        return self._replace(state=state, legal=actions.legal(self.config, state))

    def listed(self, verb: str) -> list[Action]:
        return [action for action in self.legal if action.verb == verb]

    def taking_verbs(self) -> list[str]:
        """Those that take a region with no die, such as the dragon's."""
        specials = self.config.specials.values()
        return ["conquer", *(it.verb for it in specials if (it.phase, it.target) == ("conquer", "region"))]

    def sure_conquests(self) -> list[str]:
        """The taking verbs that can win a region now which is not the player's already."""
        regions, seat = self.state.regions, self.state.player.seat
        return [
            verb
            for verb in self.taking_verbs()
            if any(regions[it.args[0]].owner != seat for it in self.listed(verb))
        ]

    def tools(self) -> list[str]:
        """The usual one first."""
        usual = ["conquer"] if self.state.phase == "conquer" else ["deploy"] if self.listed("deploy") else []
        if not (self.listed("conquer") or self.listed("roll")):
            if self.sure_conquests():
                usual = []
            elif self.listed(PICK):
                usual = [PICK, *usual]
        on_regions = [verb for verb, special in self.config.specials.items() if special.target == "region"]
        all_at_once = [DEPLOY_ALL] if usual == ["deploy"] and self.scope.force.hand > 1 else []
        return [*dict.fromkeys([*usual, *all_at_once, *filter(self.listed, (*on_regions, "abandon", PICK))])]

    @property
    def tool(self) -> str | None:
        tools = self.tools()
        return self.selection if self.selection in tools else next(iter(tools), None)

    def redeploy_for_me(self, state: State) -> Action | None:
        """Only spreads tokens. Markers, peace, abandoning and ending the turn are left to the player."""
        if not self._is_same_go(state):
            return None
        if actions.REDEPLOY in actions.legal(self.config, state):
            return actions.REDEPLOY
        return greedy.spread(self.config.scope(state))

    def finish_for_me(self, state: State) -> Action | None:
        return (self.redeploy_for_me(state) or END) if self._is_same_go(state) else None

    def _is_same_go(self, state: State) -> bool:
        now, then = ((s.round, s.turn, s.doing.race, s.phase == "retreat") for s in (state, self.state))
        return now == then and not state.winners

    def cannot_keep(self, taking: Action) -> bool:
        """Whether a region would have to be given up afterwards, to hand lent tokens back."""
        is_lent = any(ability.lent_tokens for ability in self.scope.force.abilities)
        return is_lent and bool(self.after(taking).after_redeploying().state.doing.owed)

    def after_redeploying(self) -> "OfferContext":
        return self.after(REDEPLOY) if REDEPLOY in self.legal else self


def controls(ctx: OfferContext) -> Controls:
    tool, who = ctx.tool, {"seat": turns.decider(ctx.state), "race": ctx.state.doing.race}
    if tool == PICK:
        hint = ctx.text("hint.pick", coins=ctx.state.player.coins)
        if ctx.state.phase != "pick":
            hint = ctx.text("open.pick_anew") + " " + hint
        return Controls(ctx.text("prompt.pick", **who), [*_tool_chips(ctx), *_pairs(ctx)], hint=hint)
    targets = _targets(ctx, tool)
    key = _situation(ctx, tool, bool(targets))
    force = ctx.scope.force
    count = {"owed": ctx.state.doing.owed, "recamp": force.camps}.get(key, force.hand)
    if key in ("camp", "hero"):
        count = _times_left(ctx, key)
    prompt = ctx.text(f"prompt.{key}", count=count, **who)
    if tool in ctx.config.specials:
        hint = ctx.text(f"ability_use.{ctx.config.specials[tool].ability}")
    elif ctx.state.doing.die is not None:
        hint = ctx.text("hint.berserk", die=ctx.state.doing.die)
    else:
        enters_anywhere = key == "enter" and force.abilities.reaches
        has_nothing_to_spread = key == "no_conquest" and not force.regions
        told = "conquer" if enters_anywhere else "finish" if has_nothing_to_spread else key
        hint = ctx.text(f"hint.{told}")
        if key in ("conquer", "enter") and ctx.listed("roll"):
            hint += " " + ctx.text("hint.roll")
    choices = [*_tool_chips(ctx), *_specials(ctx), *_steps(ctx)]
    controls = Controls(prompt, choices, targets, None, hint, tool, draggable=_draggable(ctx))
    if not ctx.offers_shortcuts:
        return controls
    if tool == "conquer" and _dragon_at(ctx):
        hint += " " + ctx.text("hint.dragon")
    elif tool == "conquer" and controls.draggable and ctx.listed("conquer"):
        hint += " " + ctx.text("hint.march")
    if regions := _first_token_goes_to(ctx):
        controls = controls._replace(
            prompt=ctx.text("prompt.spread", **who), targets=dict.fromkeys(regions, "go"), piece=None
        )
    return controls._replace(hint=hint, automatic=_only_way(ctx), routine=_routine(ctx))


def _times_left(ctx: OfferContext, verb: str) -> int:
    listed = ctx.listed(verb)
    return 1 + _times_left(ctx.after(listed[0]), verb) if listed else 0


def _only_way(ctx: OfferContext) -> Action | None:
    """All that decides this is on the map, so the skip tells nothing of anyone's coins."""
    force, verbs = ctx.scope.force, {action.verb for action in ctx.legal}
    if verbs == {"deploy"} and len(force.regions) == 1:
        return Action("deploy", (force.regions[0], str(force.hand)))
    # Once the attacks have begun, the berserk's die can only make the next one cheaper.
    if "berserk" in verbs and "enchant" not in verbs and ctx.state.doing.has_attacked:
        return _BERSERK
    return ctx.legal[0] if verbs in ({"end"}, {"redeploy"}) else None


def _routine(ctx: OfferContext) -> AutoPlay | None:
    """Once there is nothing to do but to spread tokens, and perhaps to end the turn."""
    verbs = {action.verb for action in ctx.legal}
    if not (ctx.scope.force.regions and verbs & {"deploy", "redeploy"} and verbs <= _PLAIN_VERBS):
        return None
    if ctx.state.phase == "retreat":
        return ctx.redeploy_for_me
    return ctx.finish_for_me if _can_finish(ctx) else None


def _can_finish(ctx: OfferContext) -> bool:
    """Whether ending the turn after spreading would pass over no marker, peace or decline."""
    if not ctx.offers_shortcuts or ctx.state.phase == "retreat" or ctx.scope.force.declined:
        return False
    may_decline = any(ability.declines_after_scoring for ability in ctx.scope.force.abilities)
    return not may_decline and all(action.verb in _PLAIN_VERBS for action in ctx.after_redeploying().legal)


def click(ctx: OfferContext, field: str) -> Choice:
    """An action that is not allowed is still made, for the engine to explain."""
    tool = ctx.tool
    if tool in ("deploy", DEPLOY_ALL):
        count = ctx.scope.force.hand if tool == DEPLOY_ALL else 1
        return Choice(action=Action("deploy", (field, str(count))))
    if ctx.offers_shortcuts and (shortcut := _shortcut(ctx, field)):
        return shortcut
    if tool == "conquer" and Action("roll", (field,)) in ctx.legal:
        # A tap may be asked about. A drag has shown the odds on its way.
        return Choice(
            action=Action("roll", (field,)), if_dropped=_march(ctx, field) if ctx.offers_shortcuts else None
        )
    return Choice(action=Action("conquer" if tool is None or tool == PICK else tool, (field,)))


def _shortcut(ctx: OfferContext, field: str) -> Choice | None:
    """Picks up the dragon or the race, begins to spread the tokens, or marches."""
    if tool := _draggable(ctx).get(field):
        return Choice(select=tool)
    if field in _first_token_goes_to(ctx):
        return Choice(steps=[REDEPLOY, Action("deploy", (field, "1"))])
    return _march(ctx, field) if ctx.tool == "conquer" and field not in _targets(ctx, ctx.tool) else None


def _draggable(ctx: OfferContext) -> dict[str, str]:
    can_take = any(map(ctx.listed, ("conquer", "roll", "dragon")))
    held = ctx.scope.force.regions if ctx.tool in ("conquer", "dragon") and can_take else ()
    if not ctx.offers_shortcuts:
        return dict.fromkeys(held, ctx.tool or "conquer")
    dragon = _dragon_at(ctx)
    return {field: "dragon" if field == dragon else "conquer" for field in held}


def _dragon_at(ctx: OfferContext) -> str | None:
    """Where the race's dragon is, if it may be sent on."""
    held = ctx.scope.force.regions if ctx.listed("dragon") else ()
    return next((field for field in held if "dragon" in ctx.state.regions[field].markers), None)


def are_conquests_over(legal: Sequence[Action]) -> bool:
    """Though the spare tokens are not yet taken up."""
    return {action.verb for action in legal} - {"end"} == {"redeploy"}


def _first_token_goes_to(ctx: OfferContext) -> list[str]:
    """When the conquests are over, a tap on a region takes the spare tokens up, and puts one there."""
    if not are_conquests_over(ctx.legal):
        return []
    return [action.args[0] for action in ctx.after_redeploying().listed("deploy")]


def _march(ctx: OfferContext, goal: str) -> Choice | None:
    """The cheapest row of conquests that ends in `goal`, if the tokens in hand and the die may pay for it."""
    config = ctx.config
    # What is spent, the way, and the position before its last step.
    waiting: list[tuple[int, tuple[Action, ...], OfferContext]] = [(0, (), ctx)]
    seen = set()
    while waiting:
        spent, way, now = heappop(waiting)
        end = way[-1].args[0] if way else None
        if end == goal:
            is_berserk = _BERSERK in (*ctx.legal, *now.legal)
            preview = _march_preview(ctx, way, spent, is_berserk)
            if is_berserk:
                return Choice(auto_play=partial(_march_berserk, config, preview.fields), preview=preview)
            return Choice(steps=way, preview=preview)
        if end in seen:
            continue
        seen.add(end)
        now = now.after(way[-1]) if way else now
        for action in now.legal:
            is_step = action.verb == "conquer" or action == Action("roll", (goal,))
            if is_step and (end is None or action.args[0] in config.board.neighbours[end]):
                heappush(waiting, (spent + conquest.cost(now.scope, action.args[0]), (*way, action), now))
    return None


def _march_berserk(config: Config, way: Sequence[str], state: State) -> Action | None:
    """Rolls before each conquest, and stops at a region that is still too dear."""
    legal, held = actions.legal(config, state), config.scope(state).force.regions
    ahead = [Action("conquer", (field,)) for field in way if field not in held]
    return next((action for action in (_BERSERK, ahead[0]) if action in legal), None) if ahead else None


def _march_preview(ctx: OfferContext, way: Sequence[Action], cost: int, is_berserk: bool) -> Preview:
    """It tells all that the steps would have been asked about one by one."""
    layout, fields = layout_of(ctx.config.board), [step.args[0] for step in way]
    arrows = [shape for ends in pairwise(fields) for shape in marks.arrow(layout, *ends)]
    rims = [shape for field in fields for shape in marks.highlight(layout, field)]
    words = [ctx.text("march.berserk" if is_berserk else "march.way", count=cost, fields=fields)]
    for step in way:
        words += filter(None, [_idle_conquest(ctx, step)])
        if step.verb == "roll" and not is_berserk:
            words.append(_odds(ctx, step.args[0]))
        ctx = ctx.after(step)
    return Preview(ctx.text("march.title", field=fields[-1]), LayerDrawing(rims, arrows, words), fields)


def _odds(ctx: OfferContext, field: str) -> str:
    short = conquest.shortfall(ctx.scope, field)
    return ctx.text("warning.roll", field=field, count=short, faces=faces_from(short))


def warning(ctx: OfferContext, action: Action) -> str | None:
    is_last = ctx.state.round == ctx.config.rounds
    # A roll that rules out no conquest, power or useful decline costs nothing.
    harmless = (*_PLAIN_VERBS, "roll", "abandon", *(["decline"] if is_last else []))
    if action.verb == "roll" and not (ctx.offers_shortcuts and all(a.verb in harmless for a in ctx.legal)):
        return _odds(ctx, action.args[0])
    if action.verb == "decline" and turns.is_fresh(ctx.scope):
        if ctx.listed("pick"):
            return ctx.text("warning.can_pick")
        return ctx.text("warning.last_decline", race=ctx.state.doing.race) if is_last else None
    if action.verb in ("roll", *ctx.taking_verbs()):
        return _idle_conquest(ctx, action)
    if action.verb not in ("redeploy", "end", "decline"):
        return None
    if "conquer" in (verbs := ctx.sure_conquests()):
        return ctx.text("warning.can_conquer")
    if action.verb == "end":
        # A turn can end without redeploying, and so without camps, heroes, a fortress or peace.
        verbs += filter(ctx.after_redeploying().listed, ctx.config.specials)
    return ctx.text("warning.unused", ability=ctx.config.specials[verbs[0]].ability) if verbs else None


def _idle_conquest(ctx: OfferContext, action: Action) -> str | None:
    """Why the conquest would leave its player with no more regions."""
    (field,), force = action.args, ctx.scope.force
    if (region := ctx.state.regions[field]).owner == force.seat:
        return ctx.text("warning.own_region", field=field, race=region.race)
    is_first_in_vain = ctx.cannot_keep(action) and not ctx.after_redeploying().state.doing.owed
    return ctx.text("warning.cannot_keep", race=force.race) if is_first_in_vain else None


def _situation(ctx: OfferContext, tool: str | None, has_targets: bool) -> str:
    if tool == "conquer":
        return "no_conquest" if not has_targets else "conquer" if ctx.scope.force.regions else "enter"
    if ctx.state.phase == "retreat":
        return "recamp" if tool == "camp" else "retreat"
    if redeployment.must_abandon(ctx.scope):
        return "owed"
    return tool or ("no_conquest" if REDEPLOY in ctx.legal or END not in ctx.legal else "finish")


def _targets(ctx: OfferContext, tool: str | None) -> dict[str, _Tone]:
    listed = ctx.listed("deploy" if tool == DEPLOY_ALL else tool or "")
    targets: dict[str, _Tone] = {action.args[0]: "go" for action in listed}
    if tool == "conquer":
        targets |= dict.fromkeys((action.args[0] for action in ctx.listed("roll")), "warn")
    return targets


def _tool_chips(ctx: OfferContext) -> Iterator[Choice]:
    if len(tools := ctx.tools()) > 1:
        for tool in tools:
            yield Choice(ctx.text(f"tool.{tool}"), select=tool, look="chosen" if tool == ctx.tool else "chip")


def _pairs(ctx: OfferContext) -> Iterator[Choice]:
    say = ctx.say
    for skipped, (race, power, coins) in enumerate(ctx.state.offer):
        action = Action("pick", (str(skipped + 1),))
        tokens = ctx.text("panel.tokens", count=ctx.config.tokens_of(race, power))
        yield Choice(
            f"{narration.pair_name(say, race, power)} · {tokens}\n{narration.uses(say, power, race)}",
            action,
            look="row" if action in ctx.legal else "dim_row",
            picture=join(icons.ability(say, power), icons.ability(say, race)),
            detail=icons.price(say, skipped, coins),
        )


def _specials(ctx: OfferContext) -> Iterator[Choice]:
    """The abilities that need no region."""
    for verb, special in ctx.config.specials.items():
        for action in ctx.listed(verb) if special.target != "region" else ():
            picture = icons.ability(ctx.say, special.ability)
            yield Choice(narration.label(action, ctx.say), action, look="main", picture=picture)


def _steps(ctx: OfferContext) -> Iterator[Choice]:
    """Only the step that is most likely next stands out."""
    force, can_conquer = ctx.scope.force, bool(ctx.sure_conquests())
    if force.regions and not can_conquer and (ctx.listed("deploy") or REDEPLOY in ctx.legal):
        key, work = ("finish", ctx.finish_for_me) if _can_finish(ctx) else ("spread", ctx.redeploy_for_me)
        picture = icon(f"sw-ability-{force.race}")
        yield Choice(ctx.text(f"button.{key}"), auto_play=work, look="main", picture=picture)
    if DECLINE in ctx.legal:
        if turns.is_fresh(ctx.scope) and ctx.state.round != ctx.config.rounds:
            yield Choice(ctx.text("button.decline"), DECLINE)
        else:
            yield Choice(narration.label_in(ctx.config, ctx.state, DECLINE, ctx.say), DECLINE)
    if REDEPLOY in ctx.legal and (force.regions or END not in ctx.legal):
        yield Choice(ctx.text("button.stop" if can_conquer else "button.redeploy"), REDEPLOY)
    if END in ctx.legal:
        label = ctx.text("button.end_declined" if force.declined else "button.end", race=force.race)
        yield Choice(label, END, look="chip" if can_conquer else "next")
