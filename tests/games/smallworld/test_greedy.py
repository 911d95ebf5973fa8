"""The greedy bot."""

import pytest

import grodby_nb as gb
from grodby_nb.games.smallworld.bots.greedy import worth_of_pair
from grodby_nb.games.smallworld.rules.state import Pair
from tests.games.smallworld.worlds import FIVE, POWERS, RACES, TWO, at, new_game, side, tokens


def choice(game):
    return str(gb.bot("greedy", 1).choose(game.view()))


def play_out(game, bots):
    for _ in range(2000):
        if game.is_over:
            return game
        action = bots[game.to_move].choose(game.view())
        assert action in game.legal_actions()
        game.play(action)
    raise AssertionError("The game does not end.")


@pytest.mark.parametrize("greedy", TWO)
def test_greedy_beats_random_from_either_seat(greedy):
    wins = 0
    for seed in range(20):
        bots = {seat: gb.bot("greedy" if seat == greedy else "random", seed) for seat in TWO}
        wins += play_out(gb.new_game("smallworld", TWO, first="north", seed=seed), bots).winners == [greedy]
    assert wins >= 19


def test_greedy_plays_every_race_and_power_to_the_end_and_uses_every_verb():
    verbs = set()
    for seed, power in enumerate(POWERS):
        seats, rules = FIVE[: 2 + seed % 4], "simple" if seed % 5 == 0 else "standard"
        race = list(RACES)[seed % len(RACES)]
        game = new_game(seats, races=[race], powers=[power], rules=rules, rounds=5, seed=seed).play("pick 1")
        play_out(game, dict.fromkeys(seats, gb.bot("greedy", seed)))
        verbs |= {action.verb for action in game.history}
    general = {"pick", "conquer", "roll", "redeploy", "deploy", "decline", "end", "abandon"}
    assert verbs == general | {"enchant", "dragon", "berserk", "camp", "hero", "fortify", "peace"}


def test_it_takes_what_pays_and_spares_its_own():
    def last_round(*sides):
        return choice(at(*sides, round=10))

    assert last_round(side("hill ratmen", a2=5)) == "conquer a3"
    assert last_round(side("stout humans", a2=9)) == "conquer a1"
    assert last_round(side("hill ratmen", a1=9, old={"orcs": {"a2": 1}})) == "conquer b1"
    assert last_round(side("dragon_master ratmen", a2=5), side("hill orcs", a1=1, a3=6)) == "dragon a3"


def test_it_declines_a_spent_race_but_not_in_the_last_round():
    spent = {"a1": 1, "a2": 1, "a3": 2}
    assert choice(at(side("flying ratmen", **spent))) == "decline"
    assert choice(at(side("flying ratmen", **spent), rules="simple")) == "pick 1"
    assert choice(at(side("flying ratmen", **spent), round=10)).startswith("roll")


def test_a_spent_stout_race_declines_after_scoring():
    assert choice(at(side("stout ratmen", a1=1, a2=1)).play("redeploy")) == "decline"
    assert choice(at(side("stout ratmen", a1=1, a2=1), round=10).play("redeploy")) == "end"


def test_it_puts_several_tokens_at_a_time_where_the_foe_is():
    game = at(side("hill ratmen", a2=1, c1=1, c5=7), side("stout orcs", a3=5)).play("redeploy")
    game.play(choice(game))
    assert tokens(game, "ratmen")["a2"] >= 5


def test_a_pair_is_worth_more_with_coins_tokens_and_time():
    game = new_game()
    config, state = game.view().rules.config, game.here.state
    plain = worth_of_pair(config, state, Pair("ratmen", "hill"))
    assert worth_of_pair(config, state, Pair("ratmen", "hill", 3)) == pytest.approx(plain + 3)
    assert worth_of_pair(config, state, Pair("dwarves", "hill")) < plain
    assert worth_of_pair(config, state._replace(round=10), Pair("ratmen", "hill")) < plain


def test_a_race_that_is_shut_in_goes_through_its_owners_declined_race():
    def shut_in(hand):
        return at(side("hill ratmen", hand, {"trolls": {"a2": 1, "b1": 1}}, a1=1), round=10)

    assert choice(shut_in(6)) == "conquer a2"
    assert choice(shut_in(5)) == "redeploy"


def test_amazons_take_a_region_that_they_cannot_hold_only_for_a_bonus_or_from_another():
    assert choice(at(side("wealthy amazons", 5, a1=1), round=10)).startswith("conquer")
    assert choice(at(side("wealthy amazons", 4, a1=1), round=10)) == "redeploy"
    assert choice(at(side("hill amazons", 4, a2=1), round=10)) == "conquer a3"
    shut_in = side("commando amazons", 4, {"orcs": {"a2": 1, "b1": 1}}, a1=1)
    assert choice(at(shut_in, side("swamp ratmen", a3=1), round=10)) == "redeploy"
    assert choice(at(side("hill amazons", 4, a1=1), side("swamp orcs", a2=1), round=10)) == "conquer a2"
