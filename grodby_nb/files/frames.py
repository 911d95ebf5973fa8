"""A game's turns as rows for pandas. The names of the columns are the same in every language."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from grodby_nb import games
from grodby_nb.match.match import Match
from grodby_nb.match.timeline import Timeline

if TYPE_CHECKING:
    import pandas as pd

_WHEN_AND_WHO = ("turn", "round", "turn_of", "actions", "seat", "fields", "won")


def rows(match: Match) -> Iterator[list[Any]]:
    """One for each seat after each turn of the main line. A set-up is a turn of its own, in round 0."""
    rules, presenter = match.rules, games.presenter_for(match.rules)
    timeline = Timeline(rules, match.tree)
    for turn, (start, end) in enumerate(timeline.spans(), start=1):
        info, state = rules.turn_info(timeline.moments[start].state), timeline.moments[end].state
        when = [turn, 0, None, end] if info.is_setup else [turn, info.round, info.turn, end]
        figures = [values for name, values in presenter.figures(state).items() if name != "fields"]
        fields = Counter(rules.owners(state).values())
        counts = Counter(
            each for step in timeline.moments[start + 1 : end + 1] for each in presenter.counts(step)
        )
        for seat in rules.seats:
            standing = [fields[seat], seat in rules.winners(state), *(values.get(seat) for values in figures)]
            yield [*when, seat, *standing, *(counts[seat, name] for name in presenter.counted)]


def columns(match: Match) -> list[str]:
    presenter = games.presenter_for(match.rules)
    figures = [name for name in presenter.figures(match.here.state) if name != "fields"]
    return [*_WHEN_AND_WHO, *figures, *presenter.counted]


def frame(rows: list[list[Any]], columns: list[str]) -> "pd.DataFrame":
    import pandas as pd

    return pd.DataFrame(rows, columns=columns)
