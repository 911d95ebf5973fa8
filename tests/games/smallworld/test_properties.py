"""What must hold in every position that seeded random play reaches."""

import ast
import re
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest

import grodby_nb as gb
from grodby_nb.core.text import LANGUAGES, catalogue
from grodby_nb.games.smallworld.rules.state import MARKERS, SYMBOLS, TERRAINS
from tests.games.smallworld.worlds import (
    FIVE,
    POWERS,
    RACES,
    TWO,
    at,
    coins,
    grid,
    hand,
    new_game,
    play_out,
    side,
)
from tests.helpers import legal

ROOT = Path(__file__).parents[3]
GRID = grid()
# Between them, these games use every verb and reach every phase.
GAMES = [
    (2, "standard", "ghouls sorcerers amazons", "stout berserk diplomat"),
    (3, "standard", "sorcerers ghouls elves skeletons", "flying spirit bivouacking heroic dragon_master"),
    (5, "standard", "halflings amazons ghouls", "fortified diplomat dragon_master heroic berserk"),
    (2, "simple", "ghouls trolls", "fortified seafaring"),
]
each_game = pytest.mark.parametrize("setup", GAMES, ids=lambda setup: f"{setup[0]}-{setup[1]}")


def start(setup):
    """With empty purses, so that the first pairs are the ones that get played."""
    count, rules, races, powers = setup
    position = {"first": "north", "players": {seat: {"coins": 0} for seat in FIVE[:count]}}
    stacks = {"races": races.split(), "powers": powers.split()}
    return new_game(FIVE[:count], rules=rules, rounds=4, position=position, **stacks)


def steps(setup):
    return play_out(start(setup), Random(1))


@cache
def with_options(number):
    """For the suite in tests/contract."""
    *_, game = steps(setup := GAMES[number])
    return game, {"players": game.players, "rules": setup[1], "rounds": 4, "board": GRID, "seed": game.seed}


def census(position):
    """The tokens of each race in play."""
    found = Counter()
    for region in position["regions"].values():
        assert bool(region["tokens"]) == bool(region["owner"]) == bool(region["race"])
        found[region["race"]] += region["tokens"]
    for entry in position["players"].values():
        found[entry["race"]] += entry.get("waiting_hand", entry["hand"]) + entry.get("aside", 0)
        for race, declined in entry["declined"].items():
            found[race] += declined["hand"]
    return {race: count for race, count in found.items() if race and count}


def check_tokens(before, action, after):
    """Works out, from the rules alone, how each race's number may change."""
    expected, found, race = Counter(census(before)), census(after), before["doing"]["race"]
    field = action.args[0] if action.verb in ("conquer", "roll", "dragon", "enchant") else None
    if field and after["regions"][field]["race"] == race:
        lost = before["regions"][field]
        is_spared = lost["race"] == "elves" == before["players"][lost["owner"]]["race"]
        expected[lost["race"]] -= bool(lost["race"]) and (action.verb == "enchant" or not is_spared)
        expected[race] += action.verb == "enchant"
    elif action.verb == "redeploy" and race == "skeletons":
        expected[race] = min(expected[race] + before["doing"]["occupied"] // 2, 20)
    elif action.verb == "pick":
        pair = before["offer"][int(action.args[0]) - 1]
        lent = 4 * (pair["race"] == "amazons")
        expected[pair["race"]] = RACES[pair["race"]][0] + POWERS[pair["power"]] + lent
    elif action.verb == "decline":
        own, kept = before["players"][before["turn"]], after["players"][before["turn"]]["declined"]
        for older, entry in own["declined"].items():
            expected[older] *= "spirit" in (entry["power"], own["power"])
        held = sum(region["race"] == race for region in before["regions"].values())
        expected[race] = expected[race] if race == "ghouls" and race in kept else held
    assert found == +expected
    assert all(count <= RACES[race][1] for race, count in found.items())


def earnings(position, seat):
    """What ending the turn here pays, from the rules alone."""
    entry, nodes, regions = position["players"][seat], GRID.nodes, position["regions"]

    def count(race, feature):
        held = (nodes[field] for field in regions if regions[field]["race"] == race)
        return sum(feature in (None, node["terrain"], *node["symbols"]) for node in held)

    race, power = entry["race"], entry["power"]
    paid_for = {"humans": "farmland", "wizards": "magic", "merchant": None} | {
        terrain: terrain for terrain in ("forest", "hill", "swamp")
    }
    total = sum(region["owner"] == seat for region in regions.values())
    total += count("dwarves", "mine") * ("dwarves" in (race, *entry["declined"]))
    if race:
        total += sum(count(race, paid_for[name]) for name in (race, power) if name in paid_for)
        total += position["doing"]["occupied"] * ((race == "orcs") + (power == "pillaging"))
        total += 2 * (power == "alchemist") + 7 * (power == "wealthy" and entry["is_new"])
        forts = sum("fortress" in region["markers"] for region in regions.values() if region["race"] == race)
        total += forts * (power == "fortified")
    return total


def check_coins(before, action, after):
    def purses(position):
        return {seat: entry["coins"] for seat, entry in position["players"].items()}

    seat, expected = before["turn"], purses(before)
    own = before["players"][seat]
    if action.verb == "pick":
        skipped = int(action.args[0]) - 1
        taken = before["offer"][skipped]["coins"]
        expected[seat] += taken - skipped
        lying = [sum(pair["coins"] for pair in position["offer"]) for position in (before, after)]
        assert lying[1] == lying[0] + skipped - taken
    elif action.verb == "decline" and not (before["doing"]["has_acted"] or own["is_new"]):
        expected[seat] += earnings(after, seat)
    elif action.verb in ("end", "decline") and before["doing"]["race"] == own["race"]:
        expected[seat] += earnings(before, seat)
    assert purses(after) == expected
    assert min(expected.values()) >= 0


def check_cards(position):
    races = [name for part in position["races"].values() for name in part]
    powers = [name for part in position["powers"].values() for name in part]
    for entry in (*position["players"].values(), *position["offer"]):
        races += [entry["race"], *entry.get("declined", ())]
        powers += [entry["power"], *(old["power"] for old in entry.get("declined", {}).values())]
    assert (sorted(filter(None, races)), sorted(filter(None, powers))) == (sorted(RACES), sorted(POWERS))


@pytest.mark.parametrize("race", RACES)
def test_every_pair_survives_random_play_with_tokens_and_coins_accounted_for(race):
    for power in POWERS:
        rng = Random(f"{race} {power}")
        game = new_game(races=[race], powers=[power], rounds=3, seed=rng.getrandbits(32)).play("pick 1")
        assert hand(game) == RACES[race][0] + POWERS[power] + 4 * (race == "amazons")
        before = game.position()
        for _ in play_out(game, rng):
            action, after = game.here.action, game.position()
            check_tokens(before, action, after)
            check_coins(before, action, after)
            before = after
        check_cards(before)


def test_the_sampled_games_reach_every_verb_and_phase():
    verbs, phases = set(), set()
    for setup in GAMES:
        for game in steps(setup):
            position = game.position()
            verbs |= {action.verb for action in game.legal_actions()}
            phases.add(position["phase"])
            if position["doing"]["race"] in position["players"][position["turn"]]["declined"]:
                phases.add("ghouls")
    assert verbs == {action.split()[0] for action in candidates(TWO)}
    assert phases == {"pick", "conquer", "rolled", "redeploy", "retreat", "over", "ghouls"}


def candidates(seats):
    verbs = ("conquer", "roll", "abandon", "enchant", "dragon", "camp", "hero", "fortify")
    return [
        *(f"{verb} {field}" for verb in verbs for field in GRID),
        *(f"deploy {field} {count}" for field in GRID for count in (0, 1, 4)),
        *(f"pick {number}" for number in range(8)),
        *(f"peace {seat}" for seat in seats),
        *("redeploy", "decline", "end", "berserk"),
    ]


ADVICE = {
    "can conquer": "conquer",
    "oll the die for": "roll",
    "can spread": "redeploy",
    "nd your turn": "end",
}


@each_game
def test_listed_actions_play_and_all_others_are_refused_in_both_languages(setup):
    rng = Random(2)
    for game in steps(setup):
        listed = legal(game)
        assert len(listed) == len(game.legal_actions())
        assert bool(listed) != game.is_over
        for action in listed:
            assert game.why_not(action) is None
        for action in set(rng.sample(candidates(game.players), 40)) - listed:
            english, danish = game.why_not(action), game.why_not(action, language="da")
            assert english.rule == danish.rule != "notation"
            assert str(english) != str(danish)
            assert not re.search(r"[{}]|None|  | \.", f"{english} {danish}")
            for words, verb in ADVICE.items():
                assert words not in str(english) or any(text.startswith(verb) for text in listed)


@each_game
def test_the_listed_conquests_and_rolls_follow_from_the_prices(setup):
    for game in steps(setup):
        position = game.position()
        if position["phase"] == "conquer":
            hand, prices = position["players"][game.to_move]["hand"], game.view().prices()
            may_roll = hand and position["doing"]["die"] is None and not game.match.rules.config.is_simple
            wanted = {f"conquer {field}" for field, price in prices.items() if price <= hand}
            wanted |= {
                f"roll {field}" for field, price in prices.items() if may_roll and 0 < price - hand <= 3
            }
            assert {text for text in legal(game) if text.startswith(("conquer", "roll"))} == wanted


def test_every_refusal_in_the_engine_has_a_text_and_every_text_is_used():
    prefix = "smallworld.refusal."
    written = {key.split(".")[2] for key in catalogue("en") if key.startswith(prefix)}
    source = "\n".join(
        path.read_text("utf-8") for path in (ROOT / "grodby_nb/games/smallworld").rglob("*.py")
    )
    raised = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "objection":
            key = node.args[1]
            options = (key.body, key.orelse) if isinstance(key, ast.IfExp) else (key,)
            raised |= {option.value for option in options if isinstance(option, ast.Constant)}
    assert len(raised) > 30
    assert raised <= written
    assert {key for key in written if f'"{key}"' not in source} == {"simple_roll", "simple_abandon"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_everything_has_a_name(language):
    topics = {"ability": RACES | POWERS, "ability_use": RACES | POWERS, "marker": [*MARKERS, "lair"]}
    topics |= {"terrain": TERRAINS, "symbol": SYMBOLS}
    wanted = {f"smallworld.{topic}.{name}" for topic, names in topics.items() for name in names}
    assert wanted <= catalogue(language).keys()


@each_game
def test_a_view_hides_other_purses_and_the_stacks_and_a_sample_fits_it(setup):
    for number, game in enumerate(steps(setup)):
        viewer = game.players[number % len(game.players)]
        view = game.view(viewer)
        seen = view.position()
        assert seen == game.position(view=viewer)
        shown = [seat for seat, entry in seen["players"].items() if "coins" in entry]
        assert shown == (game.players if game.is_over else [viewer])
        assert seen["races"]["top"] == seen["powers"]["top"] == []
        sample = view.sample(number)
        assert sample.position(view=viewer) == seen
        assert legal(sample) == legal(game) or viewer != game.to_move


def test_a_sample_has_the_true_coins_when_every_payment_was_seen():
    for number, game in enumerate(play_out(new_game(FIVE[:3], rounds=3), Random(1))):
        assert game.view("south").sample(number).position()["players"] == game.position()["players"]


@pytest.mark.parametrize(
    "make",
    [
        lambda: at(side("hill orcs", a1=2), round=6, coins=(34, 43)),
        lambda: new_game(position={"players": {"south": {"coins": 12}}}),
        lambda: new_game().play("correct south.coins = 12"),
    ],
)
def test_a_sample_draws_the_coins_that_the_viewer_cannot_know(make):
    game = make()
    drawn = {coins(game.view("north").sample(seed), "south") for seed in range(200)}
    assert coins(game, "south") in drawn
    assert len(drawn) > 10


def test_a_sample_has_at_least_the_coins_that_were_seen_to_come_and_stay():
    start = new_game(rounds=4, position={"players": {"south": {"coins": 0}, "north": {"coins": 2}}})
    low, earned = 0, 0
    for number, game in enumerate(play_out(start, Random(2))):
        for event in [event for event in game.here.events if event.facts.get("seat") == "south"]:
            earned -= event.facts["paid"] if event.kind == "picked" else 0
            low = min(low, earned)
            earned += event.facts.get({"picked": "got", "scored": "count"}.get(event.kind), 0)
        view = game.view("north")
        assert min(coins(view.sample(number * 10 + n), "south") for n in range(10)) >= earned - low
    assert earned - low > 5


def test_a_view_does_not_depend_on_the_secrets():
    def seen(purse, last):
        position = {"to_move": "north", "players": {"south": {"coins": purse}}}
        view = new_game(position=position, races=[*list(RACES)[:6], last]).view()
        return view.position(), view.sample(1).position(), gb.bot("greedy", 1).choose(view)

    assert seen(0, "orcs") == seen(77, "trolls")
