"""Small samples of what benchmarks/balance.py measures, with bounds widened to suit them."""

from statistics import fmean, median

import pytest

from benchmarks import balance
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.state import ALIENS, CARDS, HUMANS, SEATS


@pytest.mark.parametrize(("greedy", "at_random"), [(HUMANS, ALIENS), (ALIENS, HUMANS)])
def test_greedy_beats_random(greedy, at_random):
    results = balance.series(balance.PAIRINGS, range(40), at_random=at_random)
    assert fmean(result.won_by(greedy) for result in results) >= 0.95


@pytest.mark.parametrize(
    ("tables", "games", "leeway", "fair_start"),
    [(balance.PAIRINGS, 80, 0.17, False), (balance.FOUR, 24, 0.3, False), (balance.FOUR, 24, 0.3, True)],
    ids=["two", "four", "four with a fair start"],
)
def test_games_between_greedy_bots_are_even_and_eventful(tables, games, leeway, fair_start):
    results = balance.series(tables, range(games), fair_start=fair_start)
    assert all(result.winners for result in results)
    assert fmean(result.won_by(HUMANS) for result in results) == pytest.approx(0.5, abs=leeway)
    assert 9 <= median(result.rounds for result in results) <= 17
    for kind in ("attack", "fight", "retreat", "cut_off"):
        assert fmean(result.happenings[kind] > 0 for result in results) > 0.45, kind


def test_a_fair_start_evens_out_the_first_turn_and_gives_an_alien_something_to_do():
    results = balance.series(balance.PAIRINGS, range(120), fair_start=True)
    assert fmean(result.starter in result.winners for result in results) == pytest.approx(0.5, abs=0.12)
    assert median(result.busy_turns for result in results) >= 3
    assert max(result.largest_hand for result in results) == 7


def test_a_fair_start_makes_good_players_fight():
    results = balance.series(balance.PAIRINGS, range(16), bot="search", fair_start=True)
    assert fmean(result.happenings["fight"] > 0 for result in results) >= 0.65


def test_prices_never_rise():
    prices = Config(SEATS, {}).prices.human
    for step in range(2, len(prices) + 1):
        for kind in CARDS:
            for before in prices[step][kind]:
                assert any(all(map(int.__le__, way, before)) for way in prices[step - 1][kind]), (step, kind)


def test_the_prices_from_the_rule_sheets_are_kept():
    prices = Config(SEATS, {}).prices.human
    assert prices[10] == {"event": ((2, 4, 0),), "combat": ((0, 4, 2),)}
    assert prices[2]["combat"] == ((0, 1, 1), (1, 0, 0))


def test_a_share_is_printed_with_its_wilson_interval():
    assert balance.share(50, 100) == "50.0% (40.4–59.6)"
    assert balance.share(0, 10) == "0.0% (0.0–27.8)"
