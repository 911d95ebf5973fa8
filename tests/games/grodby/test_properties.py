"""What must hold at every step of random play, on boards so small that the players collide."""

from collections import Counter
from functools import cache
from itertools import product
from random import Random

import networkx as nx
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import grodby_nb as gb
from tests.helpers import CARDS, FOUR, HOMES, PRICES, TWO, TWO_ALIENS, TWO_HUMANS, legal, play_on, texts

GAME_COUNT = 48
FIRST_WITH_UNSEEN_CARDS = 32
MAX_ACTIONS = 260

seeded = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
game_numbers = st.integers(0, GAME_COUNT - 1)


def options_of(number):
    """Numbers run through every mix of seats and house rules, each on a board of its own."""
    rng = Random(number)
    board = nx.grid_2d_graph(3, 4)
    for edge in rng.sample(sorted(board.edges), 4):
        if edge not in set(nx.bridges(board)):
            board.remove_edge(*edge)
    for node in board:
        board.nodes[node]["kind"] = rng.choice(["blue", "red", "green"])
    for seat, corner in zip(HOMES, [(0, 0), (2, 0), (2, 3), (0, 3)], strict=True):
        board.nodes[corner].update(home=seat, kind="blue")
    return {
        "players": [TWO, TWO_HUMANS, TWO_ALIENS, FOUR][number % 4],
        "teams": number // 4 % 2 == 1,
        "failed_base_attack": ["beaten", "stays"][number // 8 % 2],
        "fair_start": number % 3 == 0,
        "board": board,
        "prices": PRICES,
        "cards": CARDS,
        "seed": number,
    }


@cache
def played(number):
    """A game, and a handle on each of its positions. In the last games, half the cards are bought unseen."""
    game = gb.new_game(**options_of(number))
    face_down = 0.5 if number >= FIRST_WITH_UNSEEN_CARDS else 0
    rng = Random(100 + number)
    return game, [game.here, *(step.here for step in play_on(game, rng, MAX_ACTIONS, face_down))]


def with_options(number):
    """For the suite in tests/contract."""
    return played(number)[0], options_of(number)


def walk(number):
    game, handles = played(number)
    for handle in handles:
        yield game.goto(handle)


def question(position):
    if "battle" in position:
        return position["battle"]["stage"]
    if "stakes" in position:
        return "share" if position["stakes"][0]["won"] else "stake"
    return position["phase"]


@cache
def positions_by_question():
    found = {}
    for number in range(GAME_COUNT):
        for game in walk(number):
            found.setdefault("over" if game.is_over else question(game.position()), []).append(
                (number, game.here)
            )
    return found


@st.composite
def moments(draw):
    """A game's number and a handle. Rare questions are drawn as often as common phases."""
    found = positions_by_question()
    return draw(st.sampled_from(found[draw(st.sampled_from(sorted(found)))]))


def game_at(moment):
    number, handle = moment
    return played(number)[0].goto(handle)


def copy_of(moment):
    """A game of its own, which a test may play on."""
    return gb.new_game(**options_of(moment[0])).play(game_at(moment).history)


def every_action(game):
    """All that the notation can say on this board, but for outcomes and the colours of a purchase."""
    fields, letters, cards = list(game.graph()), "ABCDE", "123?"
    shapes = [
        (["end", "fight", "surrender"],),
        (["place", "retreat"], fields),
        (["attack", "move"], letters, fields),
        (["event"], CARDS["event"]),
        (["throw"], ["rock", "paper", "scissors"]),
        (["buy"], ["event", "combat"]),
        (["raise"], letters, ["0_0", "2_0", "2_3", "0_3", "1_1"], cards),
        (["assign", "withdraw", "reveal"], letters, cards),
        (["disband"], letters),
    ]
    return [" ".join(words) for shape in shapes for words in product(*shape)]


def cards_in(position):
    cards = [card for stake in position.get("stakes", []) for card in stake["cards"]]
    for player in position["players"].values():
        cards += player["hand"] + player["reserve"]
        cards += [card for army in player["armies"].values() for card in army["cards"]]
    return Counter(map(str, cards))


def census(position):
    """Every card that is known, wherever it is. One that nobody has seen is still counted in its pile."""
    piles = position["piles"]
    counted = cards_in(position)
    del counted["?"]
    return counted + Counter(position["spent"]) + Counter(piles["event"]["left"] | piles["combat"]["left"])


def test_random_play_reaches_every_kind_of_conflict():
    handles = [handle for number in range(GAME_COUNT) for handle in played(number)[1]]
    events = Counter(event.kind for handle in handles for event in handle.events)
    verbs = Counter(handle.action.verb for handle in handles)
    for kind in ("fight", "cut_off", "out", "won", "cards_saved", "cards_lost", "cards_to_reserve"):
        assert events[kind] >= 3, kind
    assert min(verbs["retreat"], verbs["reveal"], verbs["event"]) >= 3
    assert set(positions_by_question()) == {
        *("setup", "attack", "trade", "move", "over"),
        *("defend", "reveal", "tie", "base", "stake", "share"),
    }


def test_games_with_unseen_cards_are_played_to_the_end():
    ended = [game_at(moment).history for moment in positions_by_question()["over"]]
    assert sum(any(action.outcome == "?" for action in history) for history in ended) >= 3


@settings(seeded, max_examples=60)
@given(moments())
def test_no_other_action_plays_and_a_refusal_changes_nothing(moment):
    game = copy_of(moment)
    before, listed = game.position(), legal(game)
    for text in every_action(game):
        ways_to_pay = [other for other in listed if text.startswith("buy") and other.startswith(f"{text} ")]
        if text in listed or len(ways_to_pay) == 1:
            assert game.why_not(text) is None
            continue
        english, danish = game.why_not(text), game.why_not(text, language="da")
        assert english is not None, text
        assert english.rule == danish.rule
        assert english.rule == "notation" or f"(Rule {english.rule}:" in str(english)
        assert str(english) != str(danish)
        assert "{" not in f"{english}{danish}"
        with pytest.raises(gb.IllegalAction) as raised:
            game.play(text)
        assert (raised.value.rule, str(raised.value)) == (english.rule, str(english))
    assert (game.position(), game.variations) == (before, [])


@settings(seeded, max_examples=GAME_COUNT)
@given(game_numbers)
def test_every_army_is_supplied_and_no_field_has_two_owners(number):
    graph = played(number)[0].graph()
    bases = {field for field, home in graph.nodes(data="home") if home in options_of(number)["players"]}
    for game in walk(number):
        players = game.position()["players"].values()
        owned = [field for player in players for field in player["fields"]]
        assert len(owned) == len(set(owned))
        for player in players:
            held = bases.intersection(player["fields"])
            assert bool(held) == bool(player["fields"])
            for army in player["armies"].values():
                assert army["cards"]
                # A9 does not follow the conquest that ends the game.
                reach = nx.node_connected_component(graph.subgraph(player["fields"]), army["at"])
                assert reach & held or game.is_over


@settings(seeded, max_examples=GAME_COUNT)
@given(game_numbers)
def test_no_card_appears_or_vanishes_but_for_a_fresh_set(number):
    sets = {"event": Counter(CARDS["event"]), "combat": Counter(CARDS["combat"])}
    expected, left = sets["event"] + sets["combat"], sets["event"] + sets["combat"]
    for game in walk(number):
        position = game.position()
        counted = census(position)
        for fresh in sets.values():
            if counted == expected + fresh:
                # Only a card that was named, and not drawn, can be missing from a pile that holds others.
                ran_out = all if number < FIRST_WITH_UNSEEN_CARDS else any
                assert ran_out(not left[card] for card in fresh)
                expected += fresh
        assert counted == expected
        left = Counter(position["piles"]["event"]["left"] | position["piles"]["combat"]["left"])


def heaps_of(position, seat):
    player = position["players"][seat]
    stakes = [stake for stake in position.get("stakes", []) if stake["seat"] == seat]
    return [player["reserve"], *(heap["cards"] for heap in (*player["armies"].values(), *stakes))]


@settings(seeded, max_examples=150)
@given(moments())
def test_a_view_shows_all_that_is_open_and_nothing_else(moment):
    game = game_at(moment)
    for seat in game.players:
        expected = game.position()
        del expected["piles"]
        view = game.view(seat)
        shown = view.position()
        has_fought = any(action.verb == "fight" for action in game.history)
        for other in set(game.players) - {seat}:
            for cards, seen in zip(heaps_of(expected, other), heaps_of(shown, other), strict=True):
                known = [card for card in seen if card != "?"] if has_fought else []
                assert Counter(known) <= Counter(cards)
                cards[:] = known + ["?"] * (len(cards) - len(known))
            expected["players"][other]["hand"] = ["?"] * len(expected["players"][other]["hand"])
        if "first_throw" in expected and expected["turn"] != seat:
            expected["first_throw"] = "?"
        assert shown == game.position(view=seat) == expected
        assert view.legal_actions() == (game.legal_actions() if seat == game.to_move else [])


@settings(seeded, max_examples=15)
@given(game_numbers)
def test_a_views_history_names_no_card_that_another_player_handled(number):
    deciders = [game.to_move for game in walk(number)]
    game = played(number)[0]
    for seat in game.players:
        seen = game.view(seat).history
        assert len(seen) == len(game.history)
        for decider, action, shown in zip(deciders, texts(game.history), texts(seen), strict=False):
            if decider != seat and action.startswith(("buy", "raise", "assign", "withdraw")):
                assert shown == action.rsplit(" ", 1)[0] + " ?"
            else:
                assert shown in (action, "throw ?")


@settings(seeded, max_examples=150)
@given(moments(), st.integers(0, 1000))
def test_a_sample_fits_the_view(moment, seed):
    game = game_at(moment)
    for seat in game.players:
        view = game.view(seat)
        sample = view.sample(seed)
        assert fits(sample.position(view=seat), view.position())
        assert (sample.to_move, sample.winners) == (game.to_move, game.winners)
        assert "?" not in cards_in(sample.position()) or question(game.position()) == "reveal"
        if moment[0] < FIRST_WITH_UNSEEN_CARDS:
            assert census(sample.position()) == census(game.position())
            assert sample.view(seat).legal_actions() == view.legal_actions()
        assert list(play_on(sample, Random(seed), 3)) or game.is_over


def fits(full, seen):
    if isinstance(seen, dict):
        return full.keys() == seen.keys() and all(fits(full[key], seen[key]) for key in seen)
    if isinstance(seen, list):
        return len(full) == len(seen) and all(map(fits, full, seen))
    return seen in ("?", full)
