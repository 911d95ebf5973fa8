"""`simulate`: many games between bots, shared among processes or handed to an executor."""

import multiprocessing
import signal
import sys
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import closing
from functools import lru_cache, partial
from typing import Any

import cloudpickle
from tqdm import tqdm

from grodby_nb import games
from grodby_nb.bots import Player
from grodby_nb.core import IN_BROWSER, checks
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message, Translator
from grodby_nb.lab.setup import Setup
from grodby_nb.lab.simulate.results import Results
from grodby_nb.lab.simulate.trial import Tally, Trial, copy_bot

Tallies = Generator[Tally, None, None]

# Starting the workers takes about a second, so only a run with this much left gains by it.
LARGE_RUN_SECONDS = 4.0
# The first games fill caches, and say little about the rest.
TRY_ALONE_SECONDS = 0.5
# Time off the core may be a bot that waits, which workers help, or a busy machine, which they do not.
_WORTH_OF_WAITING = 1 / 3
_BATCH_SECONDS = 0.2
_LARGEST_BATCH = 25
_MOST_WAITING = 1024
_IDLE_SECONDS = 120


def simulate(
    ruleset: str = games.DEFAULT,
    bots: Mapping[str, Player] | None = None,
    games: int = 100,
    seed: int | None = None,
    executor: Executor | None = None,
    *,
    players: Sequence[str] | None = None,
    max_rounds: int | None = None,
    max_actions: int | None = None,
    workers: int | None = None,
    progress: bool | Callable[[int, int], object] | None = None,
    language: str = "en",
    **options: Any,
) -> Results:
    """Plays `games` games between `bots`, which are greedy if left out. `options` are those of `new_game`.

    A large run uses the cores that it may, or at most `workers`, unless it is given an `executor`.
    The results depend on the seed, and not on how the work is split.
    """
    if bots is not None:
        checks.mapping(bots, "`bots`")
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise checks.wrong("`progress`", "True, False or a function of (done, games)", progress)
    seed = checks.seed(seed)
    seats = list(bots) if players is None and bots else players
    setup = Setup(ruleset, seats, max_rounds, max_actions, options)
    trial = Trial(setup, _seated(bots, setup.seats), checks.whole(games, "`games`", 1, 10**9), seed)
    say = setup.new_game(0).match.translator(language)
    tally = Tally()
    try:
        with closing(_tallies(trial, executor, workers)) as parts, _bar(progress, trial.games, say) as bar:
            for part in parts:
                if part.failure:
                    raise trial.error(part.failure)
                tally.add(part)
                bar.update(len(part.rows))
                if callable(progress):
                    progress(len(tally.rows), trial.games)
    except BrokenExecutor as error:
        done = len(tally.rows)
        raise BrokenExecutor(Message("simulate.dead_worker", number=done, seed=trial.seed)) from error
    return Results(trial, tally, say)


def _bar(wanted: object, games: int, say: Translator) -> "tqdm[Any]":
    """Plain text, which a terminal and a notebook both redraw. By default it shows if someone waits."""
    if IN_BROWSER:
        # There are no threads, and tqdm would warn of it.
        tqdm.monitor_interval = 0
    in_notebook = IN_BROWSER or type(sys.stdout).__module__.startswith("ipykernel")
    # A notebook shows stderr as a warning.
    stream = sys.stdout if in_notebook else sys.stderr
    is_watched = in_notebook or bool(stream and stream.isatty())
    return tqdm(
        total=games,
        file=stream,
        disable=not (wanted is True or (wanted is None and is_watched)),
        delay=0 if wanted is True else 0.5,
        mininterval=0.5,
        bar_format="|{bar:24}| " + say("simulate.progress", done="{n}", games="{total}", time="{remaining}"),
    )


def _seated(bots: Mapping[str, Player] | None, seats: Sequence[str]) -> dict[str, Player]:
    given = dict.fromkeys(seats, "greedy") if bots is None else checks.table(bots, seats, "`bots`")
    if missing := [seat for seat in seats if seat not in given]:
        raise InvalidData(Message("simulate.no_bot", seats=missing))
    return {seat: copy_bot(given[seat], seat) for seat in seats}


def _tallies(trial: Trial, executor: Executor | None, workers: int | None) -> Tallies:
    if executor is None:
        return _on_own_cores(trial, None if workers is None else checks.whole(workers, "`workers`", 1, 1024))
    if workers is not None:
        raise InvalidData("Give `executor` or `workers`, not both: an executor has its own workers.")
    if hasattr(executor, "get_executor"):  # a Dask client, whose own futures are of another kind
        executor = executor.get_executor()
    if isinstance(executor, type) or not hasattr(executor, "submit"):
        raise checks.wrong("`executor`", "a concurrent.futures executor", executor)
    job = trial.tally if isinstance(executor, ThreadPoolExecutor) else _job_for_another_process(trial)
    return _in_batches(executor, job, range(trial.games), max(1, min(trial.games // 256, _LARGEST_BATCH)))


def _on_own_cores(trial: Trial, workers: int | None) -> Tallies:
    """Starts alone, and calls in workers once the rest looks long."""
    games = trial.games
    may_share = workers != 1 and not IN_BROWSER and not multiprocessing.current_process().daemon
    started, worked = time.perf_counter(), time.process_time()
    for done in range(1, games + 1):
        yield trial.tally(range(done - 1, done))
        spent, left = time.perf_counter() - started, range(done, games)
        work = max(time.process_time() - worked, spent * _WORTH_OF_WAITING)
        is_large = work >= TRY_ALONE_SECONDS and work / done * len(left) >= LARGE_RUN_SECONDS
        if may_share and is_large and len(left) > 1:
            import loky

            cores = workers or loky.cpu_count()
            may_share = False
            if cores == 1:
                continue
            try:
                job = _job_for_another_process(trial)
            except InvalidData as error:
                warnings.warn(f"{error} Playing on one core.", stacklevel=3)
                continue
            size = max(1, min(int(_BATCH_SECONDS * done / spent), _LARGEST_BATCH))
            yield from _on_workers(job, left, size, min(cores, len(left)))
            return


def _on_workers(job: Callable[[range], Tally], numbers: range, size: int, workers: int) -> Tallies:
    # Unlike the standard pool, loky neither forks a kernel's threads nor runs the user's script again.
    import loky

    # Ctrl-C reaches the workers too. They leave it to this process, which ends them.
    pool = loky.ProcessPoolExecutor(
        workers, timeout=_IDLE_SECONDS, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )
    earlier, has_ended = set(threading.enumerate()), False
    try:
        yield from _in_batches(pool, job, numbers, size, cancel=False)
        has_ended = True
    finally:
        pool.shutdown(kill_workers=not has_ended)
        # Loky leaves its locks for this thread to free. A script that ends first is warned of a leak.
        for thread in set(threading.enumerate()) - earlier:
            if thread.name == "QueueFeederThread":
                thread.join(timeout=1)


def _in_batches(
    executor: Executor, job: Callable[[range], Tally], numbers: range, size: int, cancel: bool = True
) -> Tallies:
    """Loky fails the waiting batches itself when its workers are ended, and trips over cancelled ones."""
    waiting: deque[Future[Tally]] = deque()
    try:
        for start in range(0, len(numbers), size):
            waiting.append(executor.submit(job, numbers[start : start + size]))
            is_last = start + size >= len(numbers)
            while waiting and (is_last or len(waiting) >= _MOST_WAITING or waiting[0].done()):
                yield waiting[0].result()
                waiting.popleft()
    finally:
        for future in reversed(waiting) if cancel else ():
            future.cancel()


def _job_for_another_process(trial: Trial) -> Callable[[range], Tally]:
    """Cloudpickle also packs lambdas and what a cell defines, which the standard pickle cannot."""
    try:
        return partial(_tally, cloudpickle.dumps(trial))
    except Exception as error:
        raise InvalidData(f"The bots cannot be sent to another process: {error}.") from error


def _tally(packed: bytes, numbers: range) -> Tally:
    return _unpacked(packed).tally(numbers)


# Only ever given what `simulate` has just packed; never a file.
_unpacked: Callable[[bytes], Trial] = lru_cache(maxsize=1)(cloudpickle.loads)
