"""`simulate`, however its work is split, and the `grodby simulate` command."""

import contextlib
import functools
import gc
import itertools
import multiprocessing
import os
import random
import signal
import subprocess
import sys
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor, ThreadPoolExecutor
from xml.etree import ElementTree

import networkx as nx
import pandas as pd
import psutil
import pytest
from distributed import Client, LocalCluster

import grodby_nb as gb
from grodby_nb.cli import main
from grodby_nb.core.data_files import DATA
from grodby_nb.core.tree import Moment
from grodby_nb.lab.simulate import simulation

BOTS = {
    "grodby": {"gustav": "greedy", "grisefarmen": "greedy"},
    "smallworld": {"north": "greedy", "south": "random"},
}
both = pytest.mark.parametrize("ruleset", BOTS)


def with_state(shared_chance=random, **options):
    """A run between every kind of bot that remembers something."""

    class Counting:
        calls = 0

        def choose(self, view):
            self.calls += 1
            return str(view.legal_actions()[self.calls % len(view.legal_actions())])

    rng = random.Random(5)
    bots = {
        "gustav": Counting(),
        "stella": gb.bot("greedy"),
        "grisefarmen": lambda view: rng.choice(view.legal_actions()),
        "syrefabrikken": lambda view: shared_chance.choice(view.legal_actions()),
    }
    result = gb.simulate("grodby", bots, games=6, seed=3, max_actions=150, **options)
    return result.rows, result.heat(), [result.heat(seat) for seat in bots]


@both
def test_the_figures_are_those_of_the_games_that_can_be_played_again(ruleset, tmp_path):
    result = gb.simulate(ruleset, BOTS[ruleset], games=4, seed=1)
    games = [result.game(number) for number in range(4)]
    assert result.wins == {seat: sum(seat in game.winners for game in games) for seat in BOTS[ruleset]}
    assert result.rounds == [game.position()["round"] for game in games]
    assert result.unfinished == 0
    frame = pd.DataFrame(result.rows)
    assert list(frame.seed) == [game.seed for game in games]
    assert list(frame.actions) == [len(game.history) for game in games]
    result.to_csv(tmp_path / "run.csv")
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "run.csv"), frame)
    assert gb.new_game(ruleset, seed=games[0].seed).play(games[0].history).position() == games[0].position()
    games[0].save(tmp_path / "game.json")
    assert gb.load(tmp_path / "game.json").position() == games[0].position()
    for seat, (low, high) in result.intervals.items():
        assert 0 <= low <= result.win_rates[seat] <= high <= 1
        ElementTree.fromstring(str(result.heatmap(seat)))
    assert "4 games, seed 1" in "".join(ElementTree.fromstring(result._repr_svg_()).itertext())


def test_limits_stop_passive_players_and_their_homes_stay_theirs():
    bots = dict.fromkeys(
        BOTS["grodby"], lambda view: view.legal_actions()[0] if view.position()["phase"] == "setup" else "end"
    )
    result = gb.simulate("grodby", bots, games=2, seed=1, max_rounds=3)
    assert (result.unfinished, result.rounds, set(result.wins.values())) == (2, [3, 3], {0})
    assert (result.heat("gustav")["gustavs_hus"], result.heat("gustav")["grisefarmen"]) == (1, 0)
    assert set(result.heat().values()) == {0}
    assert gb.simulate(games=1, max_actions=7).rows[0]["actions"] == 7


def test_options_reach_the_games_and_outlive_their_files(tmp_path):
    prices = tmp_path / "prices.toml"
    prices.write_text((DATA / "prices" / "grodby.toml").read_text().replace("combat = 1\n", "combat = 9\n"))
    result = gb.simulate(games=2, seed=1, prices=prices, first="grisefarmen", board="holmen", max_rounds=5)
    prices.unlink()
    assert result.options["prices"]["alien"]["combat"] == 9
    assert {row["first"] for row in result.rows} == {"grisefarmen"}
    assert set(result.game(1).graph()) == set(gb.new_game(board="holmen").graph())
    stacked = gb.simulate("smallworld", games=1, races=["trolls"], rounds=1).game(0).goto(0)
    assert stacked.position()["offer"][0]["race"] == "trolls"


def test_no_game_is_kept():
    def moments():
        gc.collect()
        return sum(type(each) is Moment for each in gc.get_objects())

    before, result = moments(), gb.simulate(games=3, seed=1, max_rounds=2)
    assert (result.games, moments() <= before) == (3, True)


@pytest.mark.parametrize("kind", ["threads", "processes", "dask"])
def test_results_are_the_same_on_any_executor(kind):
    with contextlib.ExitStack() as stack:
        if kind == "dask":
            cluster = LocalCluster(
                n_workers=2,
                processes=False,
                host="127.0.0.1",
                protocol="tcp://",
                dashboard_address=None,
                scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            )
            executor = stack.enter_context(Client(stack.enter_context(cluster))).get_executor()
        elif kind == "threads":
            executor = stack.enter_context(ThreadPoolExecutor(3))
        else:
            executor = stack.enter_context(ProcessPoolExecutor(2, multiprocessing.get_context("spawn")))
        # Dask's own threads draw from `random`, and could do so in the middle of a choice.
        chance = random.Random(1) if kind == "dask" else random
        assert with_state(chance, executor=executor) == with_state(chance)


def test_a_small_run_starts_no_process_and_leaves_global_chance_alone():
    before, seen, state = set(psutil.Process().children()), set(), random.getstate()
    with_state(progress=lambda done, games: seen.update(psutil.Process().children()))
    assert seen <= before
    assert random.getstate() == state


def test_a_bot_that_cannot_be_sent_plays_on_one_core(monkeypatch):
    monkeypatch.setattr(simulation, "LARGE_RUN_SECONDS", 0)
    monkeypatch.setattr(simulation, "TRY_ALONE_SECONDS", 0)
    lock = threading.Lock()
    bots = dict.fromkeys(BOTS["grodby"], lambda view: lock and view.legal_actions()[0])
    with pytest.warns(UserWarning, match="one core"):
        assert gb.simulate("grodby", bots, games=3, workers=2, max_actions=5).games == 3


SCRIPT = """
import os, random, threading
import grodby_nb as gb
from grodby_nb.lab.simulate import simulation

simulation.LARGE_RUN_SECONDS = simulation.TRY_ALONE_SECONDS = 0
bots = {"north": "greedy", "south": lambda view: random.choice(view.legal_actions())}
alone, shared = (gb.simulate("smallworld", bots, 8, 1, rounds=2, workers=n) for n in (1, 2))
print((alone.rows, alone.heat()) == (shared.rows, shared.heat()), flush=True)
parent = os.getpid()

def stuck_in_a_worker(view):
    if os.getpid() != parent:
        os.write(1, b"%d\\n" % os.getpid())
        while True:
            __import__("time").sleep(1)
    return view.legal_actions()[0]

try:
    gb.simulate("smallworld", dict.fromkeys(bots, stuck_in_a_worker), 50, max_actions=2, workers=2)
except KeyboardInterrupt:
    print("stopped", *(each.name for each in threading.enumerate() if "Feeder" in each.name))
"""


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
def test_a_script_with_no_main_guard_shares_its_work_and_stops_at_ctrl_c(tmp_path):
    (tmp_path / "run.py").write_text(f"import signal; signal.signal(2, signal.default_int_handler){SCRIPT}")
    environment = os.environ | {"PYTHONPATH": os.path.dirname(gb.__path__[0])}  # noqa: PTH120
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(
        [sys.executable, tmp_path / "run.py"], env=environment, start_new_session=True, **pipes
    ) as script:
        try:
            assert script.stdout.readline() == "True\n"
            workers = {int(script.stdout.readline()) for _ in range(2)}
            os.killpg(script.pid, signal.SIGINT)
            assert script.communicate(timeout=60) == ("stopped\n", "")
            assert len(workers) == 2
            assert not any(map(psutil.pid_exists, workers))
        finally:
            if script.poll() is None:
                os.killpg(script.pid, signal.SIGKILL)


@pytest.mark.parametrize(
    ("choose", "cause"),
    [
        (lambda view: 1 / 0, "ZeroDivisionError"),
        (lambda view: "fight", "It chose 'fight'"),
        (lambda view: None, "neither an action"),
        (lambda view: [], "neither an action"),
        (lambda view: "end; end; end; end", "one action at a time"),
        (lambda view: "correct round=3", "It chose 'correct"),
        (lambda view: "buy combat = 3", "how chance falls"),
    ],
)
def test_a_failing_bot_is_reported_with_its_game(choose, cause):
    greedy = gb.bot("greedy")
    bots = {
        "gustav": "greedy",
        "grisefarmen": lambda view: (choose if view.position()["phase"] == "trade" else greedy.choose)(view),
    }
    with ThreadPoolExecutor(2) as pool, pytest.raises(gb.BotError, match=cause) as caught:
        gb.simulate("grodby", bots, games=5, seed=1, executor=pool)
    error = caught.value
    assert f"game 0 (seed {error.seed})" in str(error)
    assert (error.game.to_move, error.game.position()["phase"]) == ("grisefarmen", "trade")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": 0}, "`games`"),
        ({"seed": "x"}, "seed"),
        ({"bots": ["greedy"]}, "`bots`"),
        ({"bots": {"gustav": "gredy", "grisefarmen": "random"}}, "Did you mean 'greedy'"),
        ({"bots": {"gustav": "greedy"}, "players": ["gustav", "grisefarmen"]}, "none for grisefarmen"),
        ({"executor": 4}, "`executor`"),
        ({"progress": "yes"}, "`progress`"),
        ({"teems": True}, "Did you mean 'teams'"),
    ],
)
def test_bad_input_is_named(options, cause):
    with pytest.raises(gb.InvalidData, match=cause):
        gb.simulate(**options)


def test_the_command_prints_and_writes(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    words = (
        "simulate smallworld --bots a=greedy b=random --games 3 --seed 2 --set rounds=2 first=b --progress"
    )
    assert main(f"{words} --csv r.csv --svg r.svg --save-game 2 g.json --language da".split()) == 0
    printed = capsys.readouterr()
    assert "3 spil" in printed.out
    assert "3 af 3 spil" in printed.err
    assert list(pd.read_csv("r.csv")["first"]) == ["b"] * 3
    assert gb.load("g.json").seed == pd.read_csv("r.csv").seed[2]
    ElementTree.parse("r.svg")
    for wrong in ("--bots greedy", "--csv no/r.csv", "--save-game 100 g.json", "--set seed=1"):
        assert main(["simulate", *wrong.split()]) == 1
        assert capsys.readouterr().err.startswith("grodby: ")


def test_the_command_speaks_only_danish(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    common = ["simulate", "--language", "da", "--games", "1", "--max-actions", "5"]
    assert main([*common, "--csv", "r.csv"]) == 0
    assert "Gustav (grådig)" in (printed := capsys.readouterr().out)
    assert printed.endswith("r.csv er gemt\n")
    faults = {
        "--bots greedy": "skal have par",
        "--bots gustav=x grisefarmen=greedy": "Computerspilleren skal være",
        "--csv no/r.csv": "Kan ikke skrive",
        "--save-game 7 g.json": "skal være",
        "--set seed=1": "ikke en af spillets",
        "--workers 0": "skal være",
        "--csv board.toml": "skal ende på .csv",
        "--svg r.csv": "skal ende på .svg",
        "--save-game 0 g.html": "skal ende på .json",
    }
    for wrong, cause in faults.items():
        assert main([*common, *wrong.split()]) == 1
        assert cause in capsys.readouterr().err


def own_board():
    return nx.relabel_nodes(gb.new_game(board="holmen").graph(), "my_{}".format)


@pytest.mark.parametrize(
    ("run", "options"),
    [
        ({"language": "da"}, lambda: {"board": "holmen", "first": "grisefarmen", "names": {"gustav": "Åse"}}),
        ({"bots": {"grisefarmen": "random", "gustav": gb.bot("greedy")}}, lambda: {"board": own_board()}),
        ({}, lambda: {"position": gb.load("the_thin_line").goto(60).position(), "teams": True}),
        (
            {"ruleset": "smallworld", "players": ["a", "b", "c"], "max_rounds": 1},
            lambda: {"races": ["trolls"]},
        ),
    ],
)
def test_options_repeat_the_run_and_a_rows_seed_repeats_its_game(run, options):
    simulate = functools.partial(gb.simulate, max_actions=60, **run)
    result = simulate(games=2, **options())
    again, played = simulate(games=2, seed=result.seed, **result.options), result.game(1)
    assert (again.rows, str(again.plot())) == (result.rows, str(result.plot()))
    alone = simulate(games=1, seed=played.seed, **result.options).game(0)
    by_hand = gb.new_game(run.get("ruleset", "grodby"), list(result.wins), seed=played.seed, **result.options)
    assert played.seed == result.rows[1]["seed"]
    for game in (again.game(1), alone, by_hand.play(played.history)):
        assert (game.history, game.position()) == (played.history, played.position())


def test_options_go_to_a_run_with_other_bots_and_seats():
    options = gb.simulate(games=2, seed=1, max_actions=5).options
    other = gb.simulate(
        "grodby", {"stella": "random", "grisefarmen": "random"}, 3, 2, max_actions=5, **options
    )
    assert (other.games, other.seed, list(other.wins)) == (3, 2, ["stella", "grisefarmen"])
    assert gb.simulate(games=1, max_actions=5, **options).seed != 1


def test_a_game_of_a_run_keeps_its_bots_and_language(tmp_path):
    bots = {"gustav": "Greedy", "grisefarmen": gb.bot("random")}
    game = gb.simulate(bots=bots, games=1, max_actions=5, language="da").game(0)
    game.save(tmp_path / "game.json")
    assert gb.load(tmp_path / "game.json").match.bots == {"gustav": "greedy", "grisefarmen": "random"}
    assert game.language == "da"


CALLS = 0


def nth(view, number):
    return view.legal_actions()[number % len(view.legal_actions())]


def count_in_a_global():
    global CALLS
    CALLS += 1
    return CALLS


def bots_that_remember():
    seen, counter, calls = [], itertools.count(), 0

    def in_a_closure(view):
        nonlocal calls
        calls += 1
        return nth(view, calls)

    def in_an_attribute(view):
        in_an_attribute.calls += 1
        return nth(view, in_an_attribute.calls)

    def in_a_list(view, memory):
        memory.append(view.seat)
        return nth(view, len(memory))

    in_an_attribute.calls = 0
    choice = random.choice
    return [
        in_a_closure,
        in_an_attribute,
        functools.partial(in_a_list, memory=[]),
        lambda view: in_a_list(view, seen),
        lambda view: nth(view, next(counter)),
        lambda view: nth(view, count_in_a_global()),
        lambda view: choice(view.legal_actions()),
    ]


@pytest.mark.parametrize("bot", bots_that_remember())
def test_a_function_that_remembers_starts_each_game_afresh(bot):
    bots = {"gustav": bot, "grisefarmen": "greedy"}
    result = gb.simulate(bots=bots, games=3, seed=1, max_actions=11)
    last = result.game(2).history
    assert (
        gb.simulate(bots=bots, games=1, seed=result.rows[2]["seed"], max_actions=11).game(0).history == last
    )


def test_a_start_that_is_past_the_last_round_is_refused():
    with pytest.raises(gb.InvalidData, match=r"`max_rounds` must be .* 30"):
        gb.simulate(games=1, position={"round": 30}, max_rounds=5)


def test_a_function_that_draws_on_a_generator_is_refused():
    numbers = (number for number in itertools.count())
    with pytest.raises(gb.InvalidData, match="own copy"):
        gb.simulate(bots={"gustav": lambda view: nth(view, next(numbers)), "grisefarmen": "greedy"})


def test_a_dead_worker_is_reported_in_plain_words(monkeypatch):
    monkeypatch.setattr(simulation, "LARGE_RUN_SECONDS", 0)
    monkeypatch.setattr(simulation, "TRY_ALONE_SECONDS", 0)
    parent = os.getpid()
    bots = dict.fromkeys(
        BOTS["grodby"], lambda view: view.legal_actions()[0] if os.getpid() == parent else os._exit(1)
    )
    with pytest.raises(
        BrokenExecutor, match="A worker process died in game 1 or later of the run with seed 4"
    ):
        gb.simulate(bots=bots, games=3, seed=4, workers=2, max_actions=2)


def test_the_heat_counts_the_same_turns_as_the_frame():
    bots = dict.fromkeys(["gustav", "grisefarmen", "stella"], "greedy")
    result = gb.simulate("grodby", bots, 1, 1, max_rounds=3)
    fields = result.to_frame().query("seat == 'gustav'")["fields"]
    assert sum(result.heat("gustav").values()) == pytest.approx(fields.mean())
