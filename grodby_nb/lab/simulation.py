"""`simulate`: many games between bots."""

import secrets
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing
from typing import Any

from grodby_nb.bots import Player
from grodby_nb.core import checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Translator
from grodby_nb.lab import sharing
from grodby_nb.lab.cores import allowed_cores
from grodby_nb.lab.fresh_bots import kept
from grodby_nb.lab.progress_bar import ProgressBar, Report
from grodby_nb.lab.results import Results
from grodby_nb.lab.setup import Setup
from grodby_nb.lab.trial import Tally, Trial


def simulate(
    ruleset: str = "grodby",
    bots: Mapping[str, Player] | None = None,
    games: int = 100,
    seed: int | None = None,
    executor: Executor | None = None,
    *,
    players: Sequence[str] | None = None,
    max_rounds: int | None = None,
    max_actions: int | None = None,
    workers: int | None = None,
    progress: bool | Report | None = None,
    language: str = "en",
    **options: Any,
) -> Results:
    """Plays `games` games between `bots`, which are greedy if left out. `options` are those of `new_game`.

    A large run uses the cores that it may, or at most `workers`, unless it is given an `executor`.
    The results depend on the seed, and not on how the work is split.
    """
    if bots is not None:
        checks.mapping(bots, "`bots`")
    setup = Setup(
        ruleset, list(bots) if bots and players is None else players, max_rounds, max_actions, options
    )
    games = checks.whole(games, "`games`", 1, 10**9)
    if seed is not None and not hasattr(seed, "__index__"):
        raise checks.wrong("The seed", "a whole number", seed)
    trial = Trial(setup, _seated(bots, setup.seats), secrets.randbelow(2**32) if seed is None else int(seed))
    say = Translator(language, setup.names, setup.rules.board.names)
    tally = Tally()
    with (
        closing(_tallies(trial, games, executor, workers)) as parts,
        closing(ProgressBar(progress, games, say)) as bar,
    ):
        for part in parts:
            if part.failure:
                raise trial.error(part.failure)
            tally.add(part)
            bar.show(len(tally.rows))
    return Results(trial, tally, say)


def _seated(bots: Mapping[str, Player] | None, seats: Sequence[str]) -> dict[str, Player]:
    given = dict.fromkeys(seats, "greedy") if bots is None else checks.table(bots, seats, "`bots`")
    if missing := [seat for seat in seats if seat not in given]:
        raise InvalidData(f"Every seat needs a bot, but `bots` has none for {', '.join(missing)}.")
    return {seat: kept(given[seat], seat) for seat in seats}


def _tallies(trial: Trial, games: int, executor: Executor | None, workers: int | None) -> sharing.Tallies:
    if executor is None:
        cores = allowed_cores() if workers is None else checks.whole(workers, "`workers`", 1, 1024)
        return sharing.on_own_cores(trial, games, cores)
    if workers is not None:
        raise InvalidData("Give `executor` or `workers`, not both: an executor has its own workers.")
    if hasattr(executor, "get_executor"):  # a Dask client, whose own futures are of another kind
        executor = executor.get_executor()
    if isinstance(executor, type) or not hasattr(executor, "submit"):
        raise checks.wrong("`executor`", "a concurrent.futures executor", executor)
    return sharing.on_executor(trial, games, executor)
