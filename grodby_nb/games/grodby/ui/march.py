"""A march: the attacks that lead an army towards a far field, and how they are shown beforehand."""

from itertools import pairwise
from typing import NamedTuple

from grodby_nb.contract.presenter import Choice, LayerDrawing, Preview
from grodby_nb.core.action import Action, Event
from grodby_nb.core.text import Translator
from grodby_nb.draw import marks
from grodby_nb.draw.layout import layout_of
from grodby_nb.games.grodby.rules import attacking
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.decisions import question
from grodby_nb.games.grodby.rules.state import Army, State


class _Way(NamedTuple):
    """Of equally long ways, the least is the best."""

    defended: int
    own: int
    free: int
    fields: tuple[str, ...]


def march(config: Config, state: State, say: Translator, army: Army, goal: str) -> Choice | None:
    """Ends at the first answer, or when the engine lists no next attack. None if that is within one step."""
    steps, events, losing = [], list[Event](), attacking.losing_bases(config, state, state.player)
    for field in _way(config, state, army.at, goal):
        action = Action("attack", (army.letter, field))
        if (
            question(state) != "attack"
            or state.winners
            or field in losing
            or action not in attacking.legal_attacks(config, state)
        ):
            break
        state = attacking.play_attack(config, state, action, events)
        steps.append(action)
    if len(steps) < 2:
        return None
    fields, layout = [army.at, *(step.args[1] for step in steps)], layout_of(config.board)
    arrows = [shape for ends in pairwise(fields) for shape in marks.arrow(layout, *ends)]
    rims = [shape for field in fields[1:] for shape in marks.highlight(layout, field)]
    words = [say("grodby.march.way", count=len(steps), fields=fields[1:])]
    words += [say("grodby.preview.cut_off", **event.facts) for event in events if event.kind == "cut_off"]
    if question(state) != "attack":
        words.append(say("grodby.march.answered", field=fields[-1]))
        words += base_risk(config, say, army.letter) if fields[-1] in config.bases else []
    elif fields[-1] != goal and field not in losing:
        words.append(say("grodby.march.short", field=fields[-1]))
    title = say("grodby.march.title", army=army.letter, field=goal)
    return Choice(steps=steps, preview=Preview(title, LayerDrawing(rims, arrows, words), [*fields, goal]))


def base_risk(config: Config, say: Translator, letter: str) -> list[str]:
    return [] if config.failed_base_attack == "stays" else [say("grodby.hint.base_risk", army=letter)]


def _way(config: Config, state: State, start: str, goal: str) -> tuple[str, ...]:
    """A shortest way. It goes round defenders and through others' land where that is no longer."""
    player = state.player
    seen = {start, *attacking.closed_fields(config, player, state.players)}
    ways = {start: _Way(0, 0, 0, ())}
    while ways and goal not in ways:
        longer: dict[str, _Way] = {}
        for end, way in ways.items():
            for field in set(config.board.neighbours[end]) - seen:
                owner, is_own = state.owner(field), field in player.fields
                is_defended = bool(owner and not is_own and attacking.battle_for(config, owner, field))
                new = _Way(
                    way.defended + is_defended, way.own + is_own, way.free + (not owner), (*way.fields, field)
                )
                longer[field] = min(new, longer.get(field, new))
        seen.update(ways := longer)
    return ways[goal].fields if ways else ()
