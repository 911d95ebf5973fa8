"""The sample games open, and what their comments say is true."""

import nbformat
import networkx as nx
import pytest

import grodby_nb as gb
from grodby_nb import games
from grodby_nb.core.data_files import DATA, NOTEBOOKS
from grodby_nb.core.text import LANGUAGES, catalogue
from grodby_nb.match.visibility import note_for
from tests.table.visitor import Visitor

WINNERS = {
    "the_snowball": ["grisefarmen"],
    "the_thin_line": ["gustav"],
    "two_against_two": ["gustav", "stella"],
    "neck_and_neck": ["south"],
}
SAMPLES = {path.stem: path.parent.name for path in sorted(DATA.glob("games/*/*.json"))}
CREDITS = {"grodby": ("our reconstruction", "rekonstruktion"), "smallworld": ("Days of Wonder", "vores egne")}
HOMES = {"gustav": "gustavs_hus", "grisefarmen": "grisefarmen"}


def where_it_says(sample, words):
    """The sample at the one comment that has these words."""
    game = gb.load(sample)
    (moment,) = (moment for moment in game.match.tree.moments() if words in moment.annotation.comment)
    return game.goto(moment)


def player(game, seat):
    return game.position()["players"][seat]


def strengths(game, seat):
    return {letter: sum(army["cards"]) for letter, army in player(game, seat).get("armies", {}).items()}


def weak_links(game, seat):
    """The fields whose loss would cut off the seat's army A."""
    own = game.graph().subgraph(player(game, seat)["fields"])
    ends = player(game, seat)["armies"]["A"]["at"], HOMES[seat]
    return {
        field for field in set(own) - set(ends) if not nx.has_path(own.subgraph(set(own) - {field}), *ends)
    }


def unguarded_distance(game, start, goal, defender):
    board = game.graph()
    board.remove_nodes_from(army["at"] for army in player(game, defender)["armies"].values())
    return nx.shortest_path_length(board, start, goal)


def cards_bought(game):
    """In the trade phase that begins here."""
    following = game.match.tree.main_line[game.here.depth + 1 :]
    return [moment.action.verb for moment in following].index("end")


def ways_to_attack(game):
    """Goes through every position that the attacker can reach in this phase, if each defender fights."""
    yield game
    start = game.here
    for action in game.legal_actions():
        if action.verb in ("attack", "fight"):
            yield from ways_to_attack(game.play(action, at=start))


def fights(game):
    return sum(action.verb == "fight" for action in game.history)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_a_finished_game_on_the_standard_board(name):
    game = gb.load(name)
    assert game.winners == WINNERS[name]
    assert nx.utils.edges_equal(game.graph().edges, gb.new_game(SAMPLES[name]).graph().edges)


@pytest.mark.parametrize("name", [name for name in SAMPLES if SAMPLES[name] == "grodby"])
def test_a_sample_has_todays_board_prices_and_cards_and_draws_only_what_the_piles_hold(name):
    game, today = gb.load(name), gb.new_game().match.rules.options()
    assert all(game.match.rules.options()[part] == today[part] for part in ("board", "prices", "cards"))
    for moment in game.match.tree.moments():
        if moment.action.verb == "buy":
            left = game.goto(moment.parent).position()["piles"][moment.action.args[0]]["left"]
            assert left[moment.action.outcome] or not any(left.values()), moment


@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_has_short_comments_in_two_languages_and_a_commented_variation(name):
    game = gb.load(name)
    noted = [moment for moment in game.match.tree.moments() if moment.annotation]
    assert 10 <= len(noted) <= 18
    assert any(moment.branch_start() for moment in noted)
    for moment in noted:
        english, danish = (note_for(moment, None, language).comment for language in ("en", "da"))
        assert english != danish
        assert 0 < len(english) <= 200
        assert 0 < len(danish) <= 200
    english, danish = (note_for(game.match.tree.root, None, language).comment for language in ("en", "da"))
    for words in ("the computer's", "An AI model wrote", "En AI-model", *CREDITS[SAMPLES[name]]):
        assert words in english + danish


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_opens_at_its_first_comment_from_its_title_on_the_start_screen(name, language):
    visitor = Visitor(gb.Table, language=language, ruleset=SAMPLES[name])
    visitor.press(catalogue(language)[f"samples.{name}"])
    assert visitor.played == []
    assert " ".join(note_for(gb.load(name).goto(0).here, None, language).comment.split()) in visitor.text


def test_a_file_of_ones_own_comes_before_a_sample_but_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    gb.new_game().save("the_thin_line")
    (tmp_path / "the_snowball").mkdir()
    assert gb.load("the_thin_line").history == []
    assert gb.load("the_snowball").history == gb.load("The snowball").history != []


def test_a_near_miss_lists_the_samples_and_another_missing_file_does_not():
    with pytest.raises(gb.InvalidData, match=", ".join(SAMPLES)):
        gb.load("thin_line")
    with pytest.raises(gb.InvalidData, match=r"Cannot read evening\.json"):
        gb.load("evening.json")


@pytest.mark.parametrize(
    ("sample", "words", "seat", "fields"),
    [
        ("the_thin_line", "only one field wide", "gustav", "klitten strandeng noerrebro"),
        ("the_thin_line", "Siloen or Majsmarken", "grisefarmen", "smedjen mejeriet siloen majsmarken"),
        ("the_snowball", "goes through Bageren", "gustav", "bageren"),
        ("two_against_two", "goes through Majsmarken", "grisefarmen", "majsmarken"),
    ],
)
def test_the_fields_that_a_comment_calls_thin_would_cut_off_the_army(sample, words, seat, fields):
    assert weak_links(where_it_says(sample, words), seat) >= set(fields.split())


@pytest.mark.parametrize(
    ("sample", "words", "seat", "count"),
    [
        ("the_thin_line", "holds 3 Attack cards", "grisefarmen", 3),
        ("the_thin_line", "holds 9 Attack cards", "gustav", 9),
        ("the_snowball", "holds 3 Attack cards", "grisefarmen", 3),
        ("the_snowball", "and it has 6", "grisefarmen", 6),
        ("two_against_two", "begins with 4 Attack cards", "gustav", 4),
        ("two_against_two", "begins with 4 Attack cards", "stella", 4),
        ("two_against_two", "and Grisefarmen with 2", "grisefarmen", 2),
        ("two_against_two", "so it gets only 1", "syrefabrikken", 1),
        ("two_against_two", "holds 6 Attack cards", "gustav", 6),
        ("two_against_two", "holds 10 Attack cards", "gustav", 10),
    ],
)
def test_attack_cards_are_counted_right(sample, words, seat, count):
    assert player(where_it_says(sample, words), seat)["hand"].count("attack") == count


@pytest.mark.parametrize(
    ("sample", "words", "counts"),
    [
        ("the_thin_line", "Gustav has 12 fields", {"gustav": 12}),
        ("the_snowball", "2 fields become 4", {"grisefarmen": 4}),
        ("the_snowball", "His 13 fields", {"gustav": 13, "grisefarmen": 4}),
        ("the_snowball", "has 7 fields", {"grisefarmen": 7}),
        ("the_snowball", "10 fields against 9", {"grisefarmen": 10, "gustav": 9}),
        ("two_against_two", "1 field becomes 3", {"grisefarmen": 3}),
        ("two_against_two", "other fields turn free", {"grisefarmen": 0}),
    ],
)
def test_fields_are_counted_right(sample, words, counts):
    game = where_it_says(sample, words)
    assert {seat: len(player(game, seat)["fields"]) for seat in counts} == counts


@pytest.mark.parametrize(
    ("sample", "words", "strongest"),
    [
        ("the_thin_line", "from strength 1 to 4", {"gustav": 4}),
        ("the_thin_line", "Danger!", {"grisefarmen": 5, "gustav": 4}),
        ("the_thin_line", "army B has strength 10", {"gustav": 10, "grisefarmen": 8}),
        ("the_thin_line", "keep its whole army", {"grisefarmen": 8}),
        ("the_snowball", "strength 6 on Folden", {"gustav": 6}),
        ("two_against_two", "giant with strength 21", {"grisefarmen": 21}),
        ("two_against_two", "has only strength 3", {"gustav": 3}),
        ("two_against_two", "a guard with 22", {"grisefarmen": 22}),
        ("two_against_two", "strength 30 on Krateret", {"syrefabrikken": 30}),
    ],
)
def test_the_strongest_armies_are_as_strong_as_the_comment_says(sample, words, strongest):
    game = where_it_says(sample, words)
    assert {seat: max(strengths(game, seat).values()) for seat in strongest} == strongest


@pytest.mark.parametrize(
    ("words", "count"), [("means 2 cards", 2), ("buy 4 cards", 4), ("buys 20 cards", 20)]
)
def test_the_alien_buys_as_many_cards_as_the_comment_says(words, count):
    assert cards_bought(where_it_says("the_snowball", words)) == count


@pytest.mark.parametrize(
    ("sample", "words", "seat"),
    [
        ("the_thin_line", "Snip!", "grisefarmen"),
        ("the_snowball", "best army is cut off", "gustav"),
        ("two_against_two", "3 stops 21", "grisefarmen"),
        ("two_against_two", "cut off all the same", "grisefarmen"),
    ],
)
def test_the_army_is_cut_off(sample, words, seat):
    stakes = where_it_says(sample, words).position()["stakes"]
    assert [(stake["seat"], stake["army"]) for stake in stakes] == [(seat, "A")]


@pytest.mark.parametrize(
    ("sample", "words", "rest_of_turn"),
    [("the_thin_line", "defends with 8", ["end", "end"]), ("the_snowball", "cannot beat or cut off", [])],
)
def test_in_the_safer_variation_no_attack_can_cost_gustav_an_army(sample, words, rest_of_turn):
    game = where_it_says(sample, words).play(rest_of_turn)
    armies = strengths(game, "gustav")
    outcomes = [(strengths(game, "gustav"), game.why_not("throw rock") is None) for _ in ways_to_attack(game)]
    assert len(outcomes) > 10
    assert outcomes == [(armies, False)] * len(outcomes)


@pytest.mark.parametrize(
    ("sample", "words", "start", "goal"),
    [
        ("the_thin_line", "would need 4 Attack cards", "majsmarken", "klitten"),
        ("the_snowball", "needs 4 Attack cards", "fyret", "gustavs_hus"),
    ],
)
def test_the_way_round_gustavs_armies_takes_4_attacks(sample, words, start, goal):
    assert unguarded_distance(where_it_says(sample, words), start, goal, "gustav") == 4


def test_gustav_could_have_fallen_back_to_klitten():
    assert where_it_says("the_thin_line", "fallen back to Klitten").undo().why_not("retreat klitten") is None


def test_the_closing_comments_count_the_fights_right():
    assert fights(where_it_says("the_thin_line", "the only fight in the game")) == 1
    assert fights(where_it_says("the_snowball", "without a single fight")) == 0


def test_the_team_game_has_a_fair_start_a_full_hand_and_a_teammate_who_pays_double():
    game = where_it_says("two_against_two", "an eleventh card")
    assert game.match.rules.options()["fair_start"]
    assert [event.facts for event in game.here.events] == [{"seat": "syrefabrikken", "card": "half_price"}]
    game = where_it_says("two_against_two", "10 points for an event card instead of 5")
    assert game.view().prices("stella")["event"] == [{"blue": 4, "red": 6}]
    assert game.undo().view().prices("stella")["event"] == [{"blue": 2, "red": 3}]


def test_the_team_game_ends_as_its_comments_say():
    saved = player(where_it_says("two_against_two", "the giant's 4 cards"), "grisefarmen")
    assert (len(saved["reserve"]), saved["armies"]) == (4, {})
    assert strengths(where_it_says("two_against_two", "keeps that little army"), "grisefarmen") == {"B": 1}
    armies = player(where_it_says("two_against_two", "nobody guards Masten"), "syrefabrikken")["armies"]
    assert not {army["at"] for army in armies.values()} & {"masten", "heden"}
    verbs = [action.verb for action in where_it_says("two_against_two", "Eight Attack cards").history]
    assert verbs[-13:] == ["end", *["attack"] * 8, *["throw"] * 4]


def small_world(words):
    return where_it_says("neck_and_neck", words)


def figure(game, name):
    return games.presenter_for(game.match.rules).figures(game.here.state)[name]


def region(game, name):
    return game.position()["regions"][name]


@pytest.mark.parametrize(
    ("words", "name", "amounts"),
    [
        ("North pays 2 coins", "coins", {"north": 3}),
        ("6 regions pay 12", "regions", {"north": 6}),
        ("6 regions pay 12", "income", {"north": 12}),
        ("drop to 6", "income", {"north": 6}),
        ("to earn 12 a turn", "income", {"north": 12}),
        ("3 coins instead of 6", "income", {"north": 3}),
        ("still leads by 20", "coins", {"north": 52, "south": 32}),
        ("73 to 70", "coins", {"north": 70, "south": 73}),
        ("North pays 3 coins", "coins", {"north": 67}),
        ("still earns 9", "income", {"north": 10, "south": 9}),
        ("earns 7 a turn", "income", {"north": 10, "south": 7}),
        ("94 to 92", "coins", {"north": 92, "south": 94}),
    ],
)
def test_small_worlds_coins_are_counted_right(words, name, amounts):
    assert amounts.items() <= figure(small_world(words), name).items()


@pytest.mark.parametrize(
    ("words", "race", "tokens"),
    [
        ("for 3 tokens each", "elves", {"solby": 3, "knolla": 3, "glum": 3}),
        ("pay only 2", "halflings", {"dimma": 2}),
        ("stand empty", None, {"solby": 0, "glum": 0, "mudra": 0}),
        ("Amazon in Brago stays", "amazons", {"brago": 1}),
        ("Birka pays 3", "wizards", {"birka": 3}),
    ],
)
def test_small_worlds_tokens_stand_where_the_comment_says(words, race, tokens):
    game = small_world(words)
    assert {name: region(game, name)["tokens"] for name in tokens} == tokens
    assert {region(game, name)["race"] for name in tokens} == {race}


def test_both_pairs_that_north_pays_for_bring_12_tokens():
    assert [
        player(small_world(f"pays {n} coins {w}"), "north")["hand"] for n, w in ((2, "to"), (3, "for"))
    ] == [12, 12]


def test_only_a_2_or_a_3_takes_dalby():
    game = small_world("only a 2 or a 3").undo()
    start = game.here
    owners = [region(game.play(f"roll dalby = {die}", at=start), "dalby")["owner"] for die in range(4)]
    assert owners == [None, None, "north", "north"]


def test_the_elves_could_have_taken_two_regions_instead_of_declining():
    game = small_world("7 tokens still in hand").undo()
    assert player(game, "south")["hand"] == 7
    assert figure(game.play("conquer dalby; conquer rowa"), "regions")["north"] == 4


def test_the_halflings_have_holes_and_reach_vinda_only_through_the_caverns():
    assert [region(small_world("have holes"), name)["markers"] for name in ("runda", "myrk")] == [
        ["hole"]
    ] * 2
    game = small_world("Through the tunnel")
    assert "halflings" not in {region(game, name)["race"] for name in game.graph()["vinda"]}
    assert all("cavern" in game.graph().nodes[name]["symbols"] for name in ("dimma", "vinda"))


def test_south_was_27_coins_behind():
    game = gb.load("neck_and_neck").goto(30)
    assert (game.position()["round"], game.to_move) == (3, "south")
    assert figure(game, "coins") == {"north": 41, "south": 14}


def test_small_worlds_notebook_holds_its_pictures_and_its_cells_can_be_run_twice():
    notebook = nbformat.read(NOTEBOOKS / "small_world.ipynb", as_version=4)
    cells = [cell for cell in notebook.cells if cell.get("outputs")]
    assert sum("image/svg+xml" in cell.outputs[-1].get("data", ()) for cell in cells) >= 3
    names = {}
    for cell in cells:
        exec(cell.source, names)
        once = names["game"].position()
        exec(cell.source, names)
        assert names["game"].position() == once


def test_the_replay_notebook_saves_the_same_study_when_its_cells_are_run_twice(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cells = nbformat.read(NOTEBOOKS / "replay.ipynb", as_version=4).cells

    def study(runs):
        names = {}
        for cell in cells:
            if cell.cell_type == "code":
                exec("\n".join([cell.source] * runs), names)
        return (tmp_path / "my_the_thin_line.json").read_text(encoding="utf-8")

    assert study(runs=1) == study(runs=2)
    assert len(gb.load("my_the_thin_line.json").goto(31).variations) == 2
