"""What must hold for every game: the two real ones, and a toy that has nothing but rules."""

import copy
import dataclasses
import json
import os
import pickle
import re
import subprocess
import sys
from functools import cache, partial
from pathlib import Path
from random import Random

import loky
import pytest

import grodby_nb as gb
from grodby_nb import games
from tests.games.grodby import test_properties as grodby_games
from tests.games.smallworld import test_properties as smallworld_games
from tests.helpers import CARDS, FOUR, PRICES, ladder, texts
from tests.table.visitor import Visitor

ROOT = Path(__file__).parents[2]
NAMES = ["grodby", "smallworld", "claim"]
# Short games. The first of each has the usual seats.
SETUPS = {
    "grodby": {"board": ladder(), "prices": PRICES, "cards": CARDS},
    "grodby-teams": {"board": ladder(), "prices": PRICES, "cards": CARDS, "players": FOUR, "teams": True},
    "smallworld": {"rounds": 2},
    "smallworld-simple": {"rounds": 2, "players": ["a", "b", "c"], "rules": "simple"},
    "claim": {},
    "claim-anywhere": {"players": ["gold", "red", "blue"], "anywhere": True},
}
# Random play that reaches each real game's rare questions and special actions.
RANDOM_PLAY = {
    **{f"grodby-{number}": partial(grodby_games.with_options, number) for number in range(0, 48, 3)},
    **{f"smallworld-{n}": partial(smallworld_games.with_options, n) for n in range(4)},
}
each_kind_of_play = pytest.mark.parametrize("setup", [*SETUPS, *RANDOM_PLAY])
each_game = pytest.mark.parametrize("name", NAMES)
each_setup = pytest.mark.parametrize("setup", SETUPS)


def begun(setup, **options):
    usual = SETUPS[setup] if setup in SETUPS else RANDOM_PLAY[setup]()[1]
    return gb.new_game(setup.partition("-")[0], **{"seed": 1, **usual, **options})


@cache
def _played(setup):
    if setup in RANDOM_PLAY:
        return RANDOM_PLAY[setup]()[0]
    game, rng = begun(setup), Random(1)
    bots = [gb.bot("greedy", 1)] * 3 + [gb.bot("random", 1)]
    while not game.is_over and game.here.depth < 200:
        game.play(rng.choice(bots).choose(game.view()))
    return game


def played(setup):
    game = _played(setup).copy()
    return game.goto(game.match.tree.main_line[-1])


def steps(setup, every=1):
    """The game at its end, and then at earlier positions."""
    game = played(setup)
    for depth in range(game.here.depth, -1, -every):
        yield game.goto(depth)


def fits(full, seen):
    if isinstance(seen, dict):
        return full.keys() == seen.keys() and all(fits(full[key], seen[key]) for key in seen)
    if isinstance(seen, list):
        return len(full) == len(seen) and all(map(fits, full, seen))
    return seen in ("?", full)


@each_game
def test_every_part_of_the_definition_loads(name):
    definition, rules = games.find(name), begun(name).match.rules
    for field in dataclasses.fields(definition):
        assert not isinstance(getattr(definition, field.name), str)
    for look in games.presenter_for(rules).looks.values():
        for kind in ("marker", "portrait", "seat"):
            assert f".gb-{kind}-{look}" in definition.stylesheet()


@each_kind_of_play
def test_every_listed_action_plays_also_as_text_and_is_undone(setup):
    for at in steps(setup, 13):
        game = begun(setup, position=at.position())
        before, listed = (game.position(), game.history), game.legal_actions()
        assert bool(listed) != game.is_over
        assert len(set(listed)) == len(listed)
        for action in listed:
            assert game.why_not(action) is None
            after = game.play(action).position()
            assert after != before[0]
            assert (game.undo().position(), game.history) == before
            assert game.play(str(action)).position() == after
            game.undo()


@each_setup
def test_an_action_that_is_not_listed_is_refused_in_both_languages(setup):
    ever = sorted({action for game in steps(setup) for action in game.legal_actions()})
    refused = 0
    for game in steps(setup, 5):
        before = game.position()
        for action in sorted(set(Random(game.here.depth).choices(ever, k=15)) - set(game.legal_actions())):
            english, danish = game.why_not(action), game.why_not(action, language="da")
            assert english.rule == danish.rule
            assert str(english) != str(danish)
            assert not re.search(r"[{}]|None", f"{english} {danish}")
            with pytest.raises(gb.IllegalAction):
                game.play(action)
            refused += 1
        assert game.position() == before
    assert refused > 5


@each_setup
def test_a_view_gives_the_same_choices_and_a_sample_fits_it(setup):
    for game in steps(setup, 3):
        for seat in game.players:
            view = game.view(seat)
            assert view.position() == game.position(view=seat)
            assert view.legal_actions() == (game.legal_actions() if seat == game.to_move else [])
            assert len(view.history) == len(game.history)
            sample = view.sample(game.here.depth)
            assert fits(sample.position(view=seat), view.position())
            assert (sample.to_move, sample.winners) == (game.to_move, game.winners)
            assert sample.view(seat).legal_actions() == view.legal_actions()


@each_kind_of_play
def test_a_position_goes_through_json_and_play_goes_on_alike(setup):
    for game in steps(setup, 2):
        reopened = begun(setup, position=json.loads(json.dumps(game.position())))
        assert (reopened.position(), reopened.winners) == (game.position(), game.winners)
        assert reopened.legal_actions() == game.legal_actions()
        for action in game.variations:
            # "?" is no draw, but a player's word that the card was not seen.
            unstated = action if action.outcome == "?" else action._replace(outcome=None)
            assert reopened.play(unstated).position() == game.play(action).position()


@each_setup
def test_a_state_that_was_let_go_comes_back_the_same(setup):
    game, rng, states = begun(setup), Random(1), []
    while len(states) < 200 and not game.is_over:
        here = game.play(rng.choice(game.legal_actions())).here
        states.append((here.events, here.state))
    assert "state" not in vars(game.here.parent)
    assert [(moment.events, moment.state) for moment in game.here.backwards()] == states[::-1]


@each_setup
def test_playing_leaves_the_states_before_as_they_were_and_every_moment_knows_its_child(setup):
    game, rng, seen = begun(setup), Random(2), []
    while len(seen) < 200 and not game.is_over:
        seen.append((game.here, game.here.state, game.position()))
        game.play(rng.choice(game.legal_actions()))
    assert [game.match.rules.position(state, None) for _, state, _ in seen] == [it[2] for it in seen]
    moments = [*(moment for moment, _, _ in seen), game.here]
    assert [moment.children for moment in moments[::-1]] == [[], *([moment] for moment in moments[:0:-1])]


@each_kind_of_play
def test_the_history_rebuilds_the_game_whatever_the_luck_and_undo_retraces_it(setup):
    positions = [game.position() for game in steps(setup)]
    game = begun(setup, seed=999, position=positions[-1]).play("\n".join(texts(played(setup).history)))
    assert game.position() == positions[0]
    for earlier in positions[1:]:
        assert game.undo().position() == earlier


@each_kind_of_play
def test_records_and_copies_hold_the_whole_game_and_are_independent(setup):
    game = played(setup).annotate("Mine")
    game.save("game.json")
    whole = game.position(), game.history, game.annotation
    for twin in (gb.load("game.json"), copy.deepcopy(game), pickle.loads(pickle.dumps(game))):
        assert (twin.position(), twin.history, twin.annotation) == whole
        twin.undo()
        assert game.history == whole[1]
    view = game.undo().view()
    assert pickle.loads(pickle.dumps(view)).legal_actions() == view.legal_actions()


@each_game
@pytest.mark.parametrize("bot", ["random", "greedy", "search"])
def test_a_bot_chooses_a_legal_action_and_repeats_it_with_its_seed(name, bot):
    for game in steps(name, played(name).here.depth // 3):
        if not game.is_over:
            action = gb.bot(bot, 1).choose(game.view())
            assert action in game.legal_actions()
            assert action == gb.bot(bot, 1).choose(game.view())


@each_game
def test_simulate_gives_the_same_in_worker_processes(name):
    bots = dict(zip(begun(name).players, ["greedy", "random"], strict=True))
    run = partial(gb.simulate, name, bots, games=4, seed=1, max_actions=80, **SETUPS[name])
    with loky.ProcessPoolExecutor(1) as pool:
        here, there = run(workers=1), run(executor=pool)
    assert here.games == 4
    assert here.rows == there.rows
    assert "<svg" in here._repr_svg_()


@each_game
@pytest.mark.parametrize("suffix", ["html", "ipynb", "gif", "svg", "csv", "txt"])
def test_every_export_is_written_with_the_players_names(name, suffix):
    game = begun(name, names={begun(name).players[0]: "Åse"}).play(played(name).history[:6])
    game.export(f"game.{suffix}", language="da")
    content = Path(f"game.{suffix}").read_bytes()
    assert content.startswith(b"GIF8") if suffix == "gif" else "Åse".encode() in content


@each_game
def test_the_start_screen_begins_a_game(name):
    visitor = Visitor(gb.Table, ruleset=name).press("Start")
    assert visitor.table.game.players == games.find(name).default_players


@each_game
def test_a_whole_game_is_played_at_the_table_and_replayed(name):
    game, person = begun(name), gb.bot("greedy", 1)
    seat, rival = game.players
    visitor = Visitor(gb.Table, game, bots={rival: "random"})
    while visitor.wait() and not game.is_over:
        depth, action = game.here.depth, person.choose(game.view(seat))
        (form,) = visitor.page.cssselect(".gb-every-action")
        visitor.send(form.get("data-to"), str(action))
        if game.here.depth == depth:
            visitor.send(visitor.page.cssselect(".gb-question button")[-1].get("data-to"))
        assert game.history[depth][:2] == action[:2]
    replay = Visitor(gb.Table, game.goto(3))
    for page in ("Charts", "Notes", "Map", "Rules", "Save"):
        assert not replay.press(page).has_error
    replay.press("One action on")
    assert game.here.depth == 4


@each_game
def test_a_seeded_game_repeats_in_any_process(name):
    code = f"""
import grodby_nb as gb
from tests.contract.toy import CLAIM
from grodby_nb import games
games.register(CLAIM)
game = gb.new_game({name!r}, games.find({name!r}).rules.usual_seats[:4], seed=5)
bots = dict(zip(game.players, [gb.bot(kind, 2) for kind in ("greedy", "random") * 2]))
while not game.is_over and game.here.depth < 400:
    game.play(bots[game.to_move].choose(game.view()))
print(game.history, game.position(), game.view(game.players[0]).sample(3).position())
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert first.count(b"<Action") >= 10
    assert first == second
