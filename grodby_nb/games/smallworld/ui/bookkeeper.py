"""Small World with real pieces: the table asks what happened, and says what to move."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from grodby_nb.contract.presenter import Bookkeeper, Choice, Controls, SeatView, Sentence
from grodby_nb.contract.rules import Luck
from grodby_nb.core.action import ONLOOKER, Action, Event
from grodby_nb.core.text import Translator
from grodby_nb.draw.markup import icon
from grodby_nb.games.smallworld.rules import actions, conquest, positions
from grodby_nb.games.smallworld.rules.config import Config
from grodby_nb.games.smallworld.rules.ruleset import SmallWorld
from grodby_nb.games.smallworld.rules.state import DIE, START_COINS, Pair, State
from grodby_nb.games.smallworld.ui import changes, icons, narration
from grodby_nb.games.smallworld.ui.coach import SmallWorldCoach
from grodby_nb.games.smallworld.ui.offers import PICK
from grodby_nb.games.smallworld.ui.presenter import SmallWorldPresenter
from grodby_nb.match import correction

# The selection that leaves the first column as the screen shows it.
AS_SHOWN = "as_shown"
# The selection after a press on a pair that the player cannot pay for.
_TOO_DEAR = "too_dear"
# These already say what becomes of the pieces.
_WORTH_TELLING = ("roll_lost", "driven_out", "spared", "race_left", "recruited", "set_aside")


class Question(NamedTuple):
    """What came of `action` in `state`, or with no action, the first column. `names` go race, power, race…"""

    state: State
    action: Action | None = None
    names: tuple[str, ...] = ()


def _ask_die(config: Config, state: State, action: Action, say: Translator) -> Controls:
    faces = [
        Choice(str(face), action._replace(outcome=str(face)), look="key", picture=icon(f"sw-die-{face}"))
        for face in sorted(set(DIE))
    ]
    field, scope, hint = next(iter(action.args), None), config.scope(state), ""
    if field:
        hint = say("smallworld.entry.need", field=field, count=conquest.shortfall(scope, field))
    prompt, back = say("smallworld.entry.die", seat=state.player.seat), Choice(say("smallworld.entry.back"))
    return Controls(prompt, [*faces, back], selected=field, hint=hint, back=back)


def _ask_pairs(config: Config, question: Question, say: Translator) -> Controls:
    state, action, names = question
    count = len(state.offer)
    if action:
        played, state, _ = actions.play(config, state, action, Luck(0))
        count = len((played.outcome or "").split(","))
    # The pairs that were drawn by lot only stand in for the real ones.
    first = len(state.offer) - count
    kind, stack = ("power", state.powers) if len(names) % 2 else ("race", state.races)
    possible = {*(name for part in stack for name in part), *(getattr(p, kind) for p in state.offer[first:])}
    choices = []
    for label, name in sorted((say(f"smallworld.ability.{each}"), each) for each in possible - set(names)):
        further = question._replace(names=(*names, name))
        answer = _answer(further) if len(further.names) == 2 * count else Choice(select=further)
        choices.append(answer._replace(label=label, look="chip", picture=icons.ability(say, name)))
    before = question._replace(names=names[:-1]) if names else AS_SHOWN
    back = Choice(say("smallworld.entry.back"), select=before) if names or action else None
    choices.append(back or Choice(say("smallworld.entry.as_shown"), select=AS_SHOWN))
    facts = {"number": first + len(names) // 2 + 1, "race": names[-1] if names else None}
    prompt = say(f"smallworld.entry.{'next' if action else 'column'}.{kind}", **facts)
    told = [narration.pair_name(say, *pair) for pair in _paired(names)]
    hint = say(f"smallworld.entry.{'next' if action else 'column'}.hint")
    hint = say("smallworld.entry.so_far", pairs=told) if told else hint
    return Controls(prompt, choices, hint=hint, back=back)


def _answer(question: Question) -> Choice:
    pairs = _paired(question.names)
    if question.action:
        return Choice(action=question.action._replace(outcome=",".join(map("+".join, pairs))))
    shown = [pair._asdict() for pair in question.state.offer]
    real = [Pair(*names, pair["coins"])._asdict() for pair, names in zip(shown, pairs, strict=True)]
    return Choice(action=correction.between({"offer": shown}, {"offer": real}), select=AS_SHOWN)


def _paired(names: tuple[str, ...]) -> list[tuple[str, str]]:
    return list(zip(names[::2], names[1::2], strict=False))


class SmallWorldBookkeeper(Bookkeeper[State], SmallWorldPresenter):
    """The presenter at a real table: its controls tell nobody's coins, and ask what chance brought."""

    def __init__(self, rules: SmallWorld) -> None:
        super().__init__(rules)
        self.coach = SmallWorldCoach(rules.config, tells_means=False)

    def controls(self, view: SeatView[State], selection: Any) -> Controls:
        if question := _open_question(view, selection):
            if question.action and question.action.verb not in actions.REFILLING:
                return _ask_die(self._config, question.state, question.action, view.say)
            return _ask_pairs(self._config, question, view.say)
        controls = super().controls(view, PICK if selection == _TOO_DEAR else selection)
        # The list of moves, the usual hint, the dimmed pairs and their refusal tell the player's coins.
        controls = controls._replace(unlisted=PICK)
        if not any(choice.action and choice.action.verb == PICK for choice in controls.choices):
            return controls
        choices = [
            each._replace(action=None, select=_TOO_DEAR, look="row") if each.look == "dim_row" else each
            for each in controls.choices
        ]
        hint = view.say("smallworld.entry.too_dear" if selection == _TOO_DEAR else "smallworld.entry.pick")
        return controls._replace(choices=choices, hint=hint)

    def pick(self, view: SeatView[State], selection: Any, field: str) -> Choice:
        question = _open_question(view, selection)
        if question and not (question.action and question.action.verb == "roll"):
            return Choice(select=question)
        return super().pick(view, selection, field)

    def warning(self, view: SeatView[State], action: Action) -> str | None:
        """What is entered has already happened."""
        return None

    def question(self, state: State, action: Action) -> Question | None:
        """None if chance has no part in this legal action."""
        if action.outcome or action.verb == correction.CORRECT:
            return None
        played, _, _ = actions.play(self._config, state, action, Luck(0))
        return Question(state, action) if played.outcome else None

    def first_errands(self, state: State, say: Translator) -> list[Sentence]:
        is_new = state.are_coins_traceable and not state.forces
        return [Sentence(say("smallworld.errand.first_coins", count=START_COINS))] if is_new else []

    def errands(
        self, before: State, after: State, events: Sequence[Event], say: Translator
    ) -> list[Sentence]:
        lines = []
        for event in events:
            if event.kind == "scored":
                facts = {**event.facts, "items": narration.score_sum(say, event.facts["items"])}
                lines.append(Sentence(say("smallworld.errand.scored", **facts), event.facts["seat"]))
            elif event.kind in _WORTH_TELLING:
                lines.append(narration.consequence(say, event))
        return [*lines, *changes.errands(before, after, events, say)]

    def undo_errands(self, undone: State, restored: State, say: Translator) -> list[Sentence]:
        return changes.undo_errands(positions.mask(undone, ONLOOKER), positions.mask(restored, ONLOOKER), say)


def _open_question(view: SeatView[State], selection: Any) -> Question | None:
    state = view.state
    if isinstance(selection, Question) and selection.state == state:
        return selection
    is_start = view.before is None and not state.forces
    return Question(state) if is_start and selection != AS_SHOWN else None
