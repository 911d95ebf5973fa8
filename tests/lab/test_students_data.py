"""What a student gets to work with: frames of turns, and a bot's view."""

import networkx as nx
import pytest

import grodby_nb as gb

PLAYERS = {
    "gustav": {
        "fields": ["house", "square"],
        "hand": ["attack"],
        "armies": {"A": {"at": "square", "cards": [3]}},
    },
    "grisefarmen": {"fields": ["mill", "bog", "farm"], "armies": {"A": {"at": "mill", "cards": [1]}}},
}


def small_game(**gustav):
    board = nx.path_graph(["house", "square", "mill", "bog", "farm"])
    nx.set_node_attributes(board, "blue", "kind")
    nx.set_node_attributes(board, {"house": "gustav", "farm": "grisefarmen"}, "home")
    players = PLAYERS | {"gustav": PLAYERS["gustav"] | gustav}
    return gb.new_game(board=board, first="gustav", position={"round": 3, "players": players})


def test_a_row_has_the_figures_after_a_turn_and_the_events_in_it():
    game = small_game().play("attack A mill; fight; end; end; end; end; buy event; buy combat")
    frame = game.goto(0).to_frame()
    columns = [
        "turn",
        "round",
        "turn_of",
        "seat",
        "fields",
        "conquests",
        "fights",
        "armies_beaten",
        "purchases",
    ]
    assert frame[columns].to_numpy().tolist() == [
        [1, 3, "gustav", "gustav", 3, 1, 1, 0, 0],
        [1, 3, "gustav", "grisefarmen", 2, 0, 1, 1, 0],
        [2, 3, "grisefarmen", "gustav", 3, 0, 0, 0, 0],
        [2, 3, "grisefarmen", "grisefarmen", 2, 0, 0, 0, 2],
    ]
    game.language = "da"
    assert game.to_frame().equals(frame)
    assert list(small_game().to_frame()) == list(frame)


@pytest.mark.parametrize(
    ("sample", "actions_for"),
    [
        ("the_thin_line", {"purchases": ("buy", 1), "throws": ("throw", 1), "fights": ("fight", 2)}),
        ("neck_and_neck", {"purchases": ("pick", 1), "declines": ("decline", 1)}),
    ],
)
def test_the_frame_of_a_whole_game_agrees_with_its_history(sample, actions_for):
    game = gb.load(sample)
    frame, verbs = game.to_frame(), [action.verb for action in game.history]
    for column, (verb, rows) in actions_for.items():
        assert frame[column].sum() == rows * verbs.count(verb)
    assert list(frame[frame.won].seat) == game.winners
    assert all(row.fields == len(game.goto(row.actions).graph(row.seat)) for row in frame.itertuples())


def test_a_cut_off_counts_for_the_army_that_was_cut_off():
    board = small_game().graph()
    board.add_edge("square", "bog")
    game = gb.new_game(board=board, first="gustav", position={"round": 3, "players": PLAYERS})
    frame = game.play("attack A bog; throw rock; throw paper").to_frame()
    assert frame[["cut_offs", "throws", "throws_won"]].to_numpy().tolist() == [[0, 1, 0], [1, 1, 1]]


@pytest.mark.parametrize(
    ("ruleset", "seats"), [("grodby", ("gustav", "grisefarmen")), ("smallworld", ("north", "south"))]
)
def test_a_run_gives_the_frames_of_its_games_and_asks_no_bot_again(ruleset, seats, capsys):
    def noisy(view):
        print("asked")
        return view.legal_actions()[-1]

    run = gb.simulate(
        ruleset, dict(zip(seats, (noisy, "greedy"), strict=True)), games=2, seed=1, max_rounds=3
    )
    assert capsys.readouterr().out
    frame = run.to_frame()
    assert not capsys.readouterr().out
    assert list(frame.groupby("game").actions.max()) == [row["actions"] for row in run.rows]
    assert frame[frame.game == 1].drop(columns="game").reset_index(drop=True).equals(run.game(1).to_frame())


def test_a_view_has_the_board_the_supply_lines_and_the_prices():
    game = small_game()
    view = game.view("grisefarmen")
    assert list(view.graph("gustav").edges) == list(game.graph("gustav").edges) == [("house", "square")]
    assert view.supply().lines == {"A": ["mill", "bog", "farm"]}
    assert view.supply("gustav") == game.supply("gustav")
    track = game.match.rules.options()["prices"]
    assert view.prices("gustav") == track["human"][str(game.position()["players"]["gustav"]["price_step"])]
    doubled = small_game(effect="double_price").view("grisefarmen").prices()
    assert doubled["event"] == [{"any": 2 * track["alien"]["event"]}]


def test_a_view_tells_the_same_whatever_the_hidden_cards():
    def told(game):
        view = game.view("grisefarmen")
        return dict(view.graph().nodes), view.supply("gustav"), view.prices("gustav")

    assert told(small_game()) == told(
        small_game(hand=["truce"], armies={"A": {"at": "square", "cards": [1]}})
    )


def test_small_worlds_prices_are_the_tokens_that_a_conquest_takes():
    game = gb.new_game("smallworld", board="smula", first="north", races=["ratmen"], powers=["commando"])
    assert game.view().prices() == {}
    prices = game.play("pick 1").view().prices()
    assert set(prices) == {action.args[0] for action in game.legal_actions() if action.verb == "conquer"}
    for region, tokens in prices.items():
        assert game.play(f"conquer {region}", at=1).position()["regions"][region]["tokens"] == tokens


@pytest.mark.parametrize("what", ["prices", "supply"])
def test_the_view_of_a_finished_game_asks_whose_figures_are_meant(what):
    game = gb.load("the_thin_line")
    with pytest.raises(gb.InvalidData, match=f"Name a seat, as in {what}"):
        getattr(game.view(), what)()
    assert getattr(game.view(), what)(game.winners[0])
