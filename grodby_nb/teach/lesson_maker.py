"""Turns a moment of a recorded game into a lesson, with a goal that the recorded play reaches."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from grodby_nb import games
from grodby_nb.core.text import LANGUAGES, Message
from grodby_nb.core.tree import Moment
from grodby_nb.match.correction import CORRECT
from grodby_nb.match.match import Match
from grodby_nb.teach.lesson_file import FORMAT, VERSION, script, with_named_cards


class Goal(NamedTuple):
    """`line` is the recorded play that reaches it."""

    learner: str
    label: Message
    conditions: tuple[str, ...]
    within: str
    line: tuple[Moment, ...]

    def is_like(self, other: "Goal") -> bool:
        """Whether it asks the same, perhaps from another moment."""
        return (self.learner, self.conditions, self.within) == (other.learner, other.conditions, other.within)


def goals_from(match: Match, start: Moment) -> list[Goal]:
    """For the seat that is to move at `start`."""
    rules = match.rules
    learner, line = rules.to_move(start.state), _line(match, start)
    if learner is None or not line:
        return []
    start = line[0].earlier(1)
    goals: list[Goal] = []
    turns = [rules.turn_info(moment.state).which_turn for moment in (start, *line)]
    if turns[0][1] == learner:
        length = next((n for n, turn in enumerate(turns) if turn != turns[0]), len(line))
        goals += _in_own_turn(match, learner, start, line[:length])
    is_back = (n for n in range(1, len(turns)) if turns[n][1] == learner and turns[n] != turns[n - 1])
    if length_of_round := next(is_back, 0):
        goals += _by_next_turn(match, learner, line[:length_of_round])
    if learner in rules.winners(line[-1].state):
        goals.append(Goal(learner, Message("maker.goal.win"), (f"winners has {learner}",), "game", line))
    return goals


def lesson_text(match: Match, goal: Goal, title: str, task: str, hint: str) -> str:
    """The file that a pupil uploads. With no `task`, it has the goal's own words in every language."""
    rules = match.rules
    # The line's own start, since a real table has left cards unseen in the game's.
    learner, start = goal.learner, goal.line[0].earlier(1)
    play = script(match, learner, (start, *goal.line))
    step: dict[str, Any] = {
        "text": task or {language: match.translator(language)(goal.label) for language in LANGUAGES},
        "hints": [hint] if hint.strip() else [],
        "goal": goal.conditions,
        "within": goal.within,
        "solution": "; ".join(play["solution"]),
        "replies": "; ".join(play["replies"]),
        "draws": play["draws"],
    }
    lesson = {
        "format": FORMAT,
        "version": VERSION,
        "title": title,
        "icon": f"portrait-{games.presenter_for(rules).looks[learner]}",
        "learner": learner,
        "steps": [{key: value for key, value in step.items() if value}],
        "game": {
            "ruleset": rules.name,
            "revision": rules.revision,
            "players": rules.seats,
            "names": match.names,
            "seed": match.luck.seed,
            "start": rules.position(start.state, None),
            "options": rules.options(),
        },
    }
    return json.dumps(lesson, ensure_ascii=False, indent=1) + "\n"


def _line(match: Match, start: Moment) -> tuple[Moment, ...]:
    """The recorded play, up to any correction, which no player could choose."""
    recorded = [start]
    while (following := recorded[-1].following()) and following.action.verb != CORRECT:
        recorded.append(following)
    return tuple(with_named_cards(match, recorded)[1:])


def _in_own_turn(match: Match, learner: str, start: Moment, line: tuple[Moment, ...]) -> Iterator[Goal]:
    rules, presenter = match.rules, games.presenter_for(match.rules)

    def goal(key: str, condition: str, **facts: Any) -> Goal:
        return Goal(learner, Message(f"maker.goal.{key}", **facts), (condition,), "turn", line)

    happened = Counter(event.kind for moment in line for event in moment.events)
    for kind in presenter.key_moments:
        if count := happened[kind]:
            what = Message(f"{rules.name}.key_moment.{kind}")
            yield goal("event", f"events.{kind} >= {count}", what=what, count=count)
    owned = rules.owners(start.state)
    gained = (f for moment in line for f, seat in rules.owners(moment.state).items() if seat == learner)
    for field in dict.fromkeys(gained):
        if owned.get(field) != learner:
            yield goal("field", f"owners.{field} = {learner}", field=field)
    before, after = presenter.figures(start.state), presenter.figures(line[-1].state)
    for figure in presenter.charted:
        if (amount := after[figure].get(learner) or 0) > (before[figure].get(learner) or 0):
            what = Message(f"{rules.name}.figure.{figure}")
            yield goal("figure", f"figures.{figure}.{learner} >= {amount}", what=what, amount=amount)


def _by_next_turn(match: Match, learner: str, line: tuple[Moment, ...]) -> Iterator[Goal]:
    rules = match.rules
    held = [field for field, seat in rules.owners(line[-1].state).items() if seat == learner]

    def goal(label: Message, condition: str) -> Goal:
        return Goal(learner, label, ("turns >= 1", condition), "round", line)

    fought_over = {event.facts.get("field") for moment in line for event in moment.events}
    for field in held:
        if field in fought_over:
            yield goal(Message("maker.goal.hold", field=field), f"owners.{field} = {learner}")
    if held:
        yield goal(Message("maker.goal.keep", count=len(held)), f"held >= {len(held)}")
