"""Counts the presses that whole games against the computer need at the table.

Greedy bots first play each game. A person then makes one seat's decisions again, with the fewest presses that
the table offers for them, and must reach the same end. Needs the extra `test`.
"""

import argparse
import copy
import sys
from collections import Counter
from dataclasses import replace
from functools import partial
from heapq import heappop, heappush
from itertools import count, groupby
from pathlib import Path
from random import Random
from statistics import mean
from types import SimpleNamespace
from typing import NamedTuple

import grodby_nb as gb
from grodby_nb import games
from grodby_nb.contract.presenter import Choice
from grodby_nb.table.control.controller import Controller
from grodby_nb.table.control.reader import Hooks
from grodby_nb.table.kit.scheduler import Scheduler

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "table"))
from visitor import Visitor

GRODBY = ["gustav", "grisefarmen"]
# The card mix with which the presses of version 0.1.0 were counted, and the start screen's game.
OLD_CARDS, FAIR_START = {"cards": "grodby_1"}, {"fair_start": True}
SETS = {
    "Grødby with the old cards, as a human": ("grodby", GRODBY, OLD_CARDS, "gustav"),
    "Grødby with the old cards, as an alien": ("grodby", GRODBY, OLD_CARDS, "grisefarmen"),
    "Grødby with a fair start, as a human": ("grodby", GRODBY, FAIR_START, "gustav"),
    "Grødby with a fair start, as an alien": ("grodby", GRODBY, FAIR_START, "grisefarmen"),
    "Small World": ("smallworld", ["north", "south"], {}, "north"),
}
# A press that plays one of these is counted apart too: early rounds have few to decide on.
WARFARE = {"attack", "event", "fight", "retreat", "surrender", "throw"}
# Neighbouring decisions of one kind come to the same in any order.
KINDS = {"buy": "buy", "assign": "fill", "raise": "fill", "deploy": "deploy", "move": "move"}


class Press(NamedTuple):
    """`rehearse` does to a controller what `perform` does through the page."""

    name: str
    rehearse: object
    perform: object
    cost: int = 1


def parts(action):
    """The decisions in an action. Taking tokens up is none, and nor is the colour that pays for a card."""
    verb, args = action.verb, action.args
    if verb == "deploy":
        return [(verb, args[0])] * int(args[1])
    if verb == "buy":
        return [(verb, args[0])]
    if verb == "raise":
        return [(verb, *args[:2]), ("assign", args[0], args[2])]
    return [] if verb == "redeploy" else [(verb, *args)]


def grouped(actions):
    decisions = [part for action in actions for part in parts(action)]
    kinds = groupby(enumerate(decisions), lambda each: KINDS.get(each[1][0], each[0]))
    return tuple(tuple(sorted(part for _, part in group)) for _, group in kinds)


def left_after(wanted, actions):
    """What is still to decide, or None if `actions` decide something else."""
    for part in (part for action in actions for part in parts(action)):
        if not wanted or part not in wanted[0]:
            return None
        group = list(wanted[0])
        group.remove(part)
        wanted = (tuple(group), *wanted[1:]) if group else wanted[1:]
    return wanted


def played_since(earlier, later):
    return [later.earlier(back).action for back in reversed(range(later.depth - earlier.depth))]


def presses(controller, wanted, banned):
    """Every button, and the taps, drags and entries of "All my moves" that name what is wanted soon."""
    controls, moment = controller.controls(), controller.view.moment
    if question := controller.view.pending.question:
        label, work = question.answers[0]
        text = controller.say(label)
        yield Press(text, partial(controller.answer, work), lambda visitor: visitor.press(text))
        return
    # First, so that it wins a tie: it also saves presses in later turns. Version 0.1.0 has no such box.
    if getattr(controls, "routine", None):
        label = controller.say(f"{controller.rules.name}.routine")
        if not label.startswith(banned):
            yield Press(
                label, partial(controller.set_routine, True), lambda visitor: visitor.fill(label, True)
            )
    for index, choice in enumerate(controls.choices):
        if not choice.label.startswith(banned):
            yield Press(choice.label, partial(controller.choose, choice), partial(press_choice, index))
    fields = controller.rules.board.neighbours
    named = {word for group in wanted[:12] for part in group for word in part if word in fields}
    pieces = {army.at for army in getattr(moment.state.player, "armies", ())}
    for field in sorted(named | pieces):
        yield Press("tap", partial(drag, controller, field, field), lambda v, field=field: v.click(field))
    for start in getattr(controls, "draggable", ()):
        for end in sorted(named - {start}):
            yield Press("drag", partial(drag, controller, start, end), lambda v, s=start, e=end: v.drag(s, e))
    for action in controller.match.legal_actions(moment):
        if left_after(wanted, [action]) is not None:
            play = partial(controller.choose, Choice(action=action))
            yield Press(f"List: {action.verb}", play, partial(pick_from_list, str(action)), cost=2)


def press_choice(index, visitor):
    visitor.send(visitor.page.cssselect(".gb-play-page .gb-choices button")[index].get("data-to"))


def drag(controller, start, end):
    controller.press_field(start)
    controller.release_field(end)


def pick_from_list(text, visitor):
    visitor.send(visitor.page.cssselect(".gb-every-action")[0].get("data-to"), text)


def fewest_presses(controller, wanted, banned):
    """Dijkstra's search on a controller that nobody sees, until the computer must move."""
    match, start, order = controller.match, controller.view, count()
    waiting, seen = [(0, next(order), start, wanted, ())], set()
    while waiting:
        cost, _, view, left, way = heappop(waiting)
        controller._view, match.here = view, view.moment  # noqa: SLF001
        if not left:
            return way
        asked = view.pending.question
        key = left, view.moment.state.phase, view.pending.selection, view.pending.previewed, view.preferences
        if (key, asked and way) in seen or not controller.person_to_move:
            continue
        seen.add((key, asked and way))
        for press in list(presses(controller, left, banned)):
            controller._view, match.here = view, view.moment  # noqa: SLF001
            press.rehearse()
            if getattr(controller, "is_waiting_to_go_on", False):
                controller.dismiss_result()
            if (rest := left_after(left, played_since(view.moment, match.here))) is not None:
                heappush(waiting, (cost + press.cost, next(order), controller.view, rest, (*way, press)))
    raise AssertionError(f"The table offers no way to {wanted}.")


def greedy_game(ruleset, players, options, seed):
    game = gb.new_game(ruleset, players=players, seed=seed, **options)
    rules, bot = game.match.rules, gb.bot("greedy", seed)
    while seat := game.to_move:
        state = game.here.state
        # As "Place my markers for me" does, so that the set-up is one press.
        is_placing = state.phase == "setup"
        placed = is_placing and rules.advise(rules.mask(state, seat), Random(state.player.markers))
        game.play(placed or bot.choose(game.view()))
    return game


def count_presses(ruleset, players, options, person, seed, banned):
    """The presses of each round, those of them that were warfare, and how often each was used."""
    model = greedy_game(ruleset, players, options, seed)
    rules, line = model.match.rules, model.match.tree.main_line
    moves = [(rules.to_move(each.parent.state), each.action._replace(outcome=None)) for each in line[1:]]
    replies = (action for seat, action in moves if seat != person)
    bots = {seat: lambda view: next(replies) for seat in players if seat != person}
    game = gb.new_game(ruleset, players=players, seed=seed, **options)
    visitor = Visitor(gb.Table, game, bots=bots, autosave=False)
    by_round, warfare, used = Counter(), Counter(), Counter()
    while visitor.wait() and game.to_move:
        others = sum(rules.to_move(each.parent.state) != person for each in game.match.tree.main_line[1:])
        at = [-1, *(index for index, (seat, _) in enumerate(moves) if seat != person), len(moves)]
        since = game.here
        while since.parent and rules.to_move(since.parent.state) == person:
            since = since.parent
        wanted = grouped(action for _, action in moves[at[others] + 1 : at[others + 1]])
        wanted = left_after(wanted, played_since(since, game.here))
        assert wanted, "The table has made a decision that was not wanted."
        number = rules.turn_info(game.here.state).round
        for press in fewest_presses(unseen_copy(game), wanted, banned):
            before = game.here
            press.perform(visitor)
            # As in the rehearsal, a result goes away by itself.
            visitor.wait()
            warfare[number] += any(action.verb in WARFARE for action in played_since(before, game.here)[:1])
            by_round[number] += press.cost
            used["".join(c for c in press.name if not c.isdigit())[:16]] += press.cost
    assert not visitor.has_error
    figures = games.presenter_for(rules).figures
    assert (game.winners, figures(game.here.state)) == (model.winners, figures(model.here.state))
    Visitor.close_all()
    numbers = range(min(by_round), max(by_round) + 1)
    return [by_round[number] for number in numbers], [warfare[number] for number in numbers], used


def early_and_late(games):
    early = mean(n for rounds in games for n in rounds[: len(rounds) // 3])
    late = mean(n for rounds in games for n in rounds[-(len(rounds) // 3) :])
    return f"{early:.1f} early, {late:.1f} late"


def unseen_copy(game):
    """A controller in the state of the visitor's, on a copy of the game, with no loop to run bots."""
    real = next(each() for each in game.match._followers if isinstance(each(), Controller))  # noqa: SLF001
    match = copy.copy(game.match)
    page = SimpleNamespace(redraw=lambda: None, scheduler=Scheduler(print))
    twin = Controller(page, match, real.presenter, real.view.bots, Hooks(), real.view.shown)
    twin.wake()
    twin._view = replace(real.view, moment=match.here)  # noqa: SLF001
    return twin


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=6, help="for each seat, with seeds from 1")
    parser.add_argument("--without", nargs="*", default=[], help="leave out buttons whose labels begin so")
    parser.add_argument("--detail", action="store_true", help="list what was pressed")
    options = parser.parse_args()
    for title, table in SETS.items():
        seeds = range(1, options.games + 1)
        counted = [count_presses(*table, seed, tuple(options.without)) for seed in seeds]
        rounds, warfare, used = zip(*counted, strict=True)
        totals = [sum(each) for each in rounds]
        print(f"{title}: {mean(totals):.1f} a game {totals}; a round: {early_and_late(rounds)}")
        if any(map(any, warfare)):
            print(f"  of which attacks, answers, throws and lasting cards: {early_and_late(warfare)}")
        if options.detail:
            print(dict(sum(used, Counter()).most_common()), *rounds, sep="\n")


if __name__ == "__main__":
    main()
