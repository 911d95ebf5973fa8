from random import Random

import pytest

import grodby_nb as gb
from tests.games.smallworld import worlds
from tests.games.smallworld.worlds import at, hand, side, tokens
from tests.table.test_real_table import Family

COLUMN = "Ratmen Stout Elves Flying Orcs Hill Trolls Swamp Giants Forest Humans Berserk".split()  # noqa: SIM905


def midgame(**options):
    north = side("stout ratmen", a1=3, a2=2)
    south = side("hill orcs", a4=4, old={"elves": {"b4": 1}})
    return at(north, south, coins=(7, 41), races=["giants", "humans", "trolls", "wizards"], **options)


def test_the_column_takes_twelve_clicks_and_a_pick_three(tmp_path):
    family = Family(gb.Table, worlds.new_game(), real_table=True).press(*COLUMN)
    game = family.table.game
    assert [name.title() for pair in worlds.offer(game) for name in pair[:2]] == COLUMN
    assert family.clicks == 12
    family.press("Flying Elves", "Wizards", "Mounted")
    assert (family.clicks, family.played[-1]) == (12 + 3, "pick 2 = wizards+mounted")
    assert "put 1 coin on the pair you skipped. North: take 11 Elves from the box." in family.text
    family.click("b1", "c3", "b3")
    assert "Take the lost tribe off b3. North: put 3 of your Elves on b3." in family.text
    family.press("Stop", "Spread my tokens for me", "End my turn")
    assert "North: take 3 coins" in family.text
    game.save(tmp_path / "game.json")
    assert gb.load(tmp_path / "game.json").position() == game.position()


def test_undo_takes_back_a_slip_in_the_first_column():
    family = Family(gb.Table, worlds.new_game(), real_table=True).press("Orcs", "Undo", *COLUMN)
    assert [name.title() for pair in worlds.offer(family.table.game) for name in pair[:2]] == COLUMN


def test_a_copied_column_is_not_asked_for_again_when_the_first_pick_is_taken_back():
    family = Family(gb.Table, worlds.new_game(), real_table=True).press("We will copy")
    family.send(family.page.cssselect(".gb-row button")[0].get("data-to")).press("Undo")
    assert "pick a race and a power" in family.text_of(".gb-status")


def test_a_turn_of_three_conquests_takes_five_clicks_and_moves_the_round_marker():
    game = at(side("hill orcs", a4=2), side("stout ratmen", a1=8)).play("decline")
    family = Family(gb.Table, game, real_table=True).click("a2", "a3", "b2")
    family.press("Spread my tokens for me", "End my turn")
    assert (family.clicks, game.to_move) == (5, "north")
    assert "Move the round marker to 3." in family.text


def test_the_die_is_asked_for_also_from_the_list_of_moves():
    family = Family(gb.Table, midgame(), real_table=True).click("a3", "b2")
    assert "You need 2 or more for b2." in family.text
    assert family.press("2").played == ["conquer a3", "roll b2 = 2"]
    family.press("Undo")
    family.choose("All moves", "Roll the die for b1")
    assert family.press("0").played[-1] == "roll b1 = 0"
    assert "41" not in family.text


def test_the_editor_makes_one_correction_and_tells_faults_in_danish():
    game = midgame()
    family = Family(gb.Table, game, real_table=True).press("Correct the position")
    assert "More: North, Coins" not in family.buttons
    family.press("Cancel", "Menu").choose("Show", "Everything").press(
        "Show them anyway", "Game", "Correct the position"
    )
    family.click("b2", "b4").press("+1 token").click("b2").press("Fortress").click("b2")
    family.press("More: Pair 1, Coins", "More: North, Coins", "Apply")
    assert tokens(game, "ratmen") == {"a1": 1, "a2": 1, "b2": 2, "b4": 1}
    assert (worlds.markers(game), worlds.coins(game)) == ({"b2": ["fortress"]}, 8)
    assert (worlds.offer(game)[0][2], worlds.seat(game, "south")["declined"]) == (1, {})
    assert len(family.played) == 1
    assert "South no longer has the Elves." in family.text
    assert "8 coins" in family.text
    assert "8 coins" not in family.choose("Show", family.options("Show")[0]).text
    danes = Family(gb.Table, midgame(), real_table=True, language="da").press("Ret stillingen", "+1 brik")
    assert "der er kun 13 i æsken" in danes.click(*["a1"] * 9).text
    assert "Brug rettelsen" not in danes.buttons


def test_a_tap_that_changes_nothing_leaves_the_editor_nothing_to_undo():
    visitor = Family(gb.Table, worlds.new_game(), real_table=True).press("Correct the position").click("a1")
    assert visitor.page.xpath("//button[contains(., 'Undo')]/@disabled")


def test_the_editor_swaps_a_race_in_decline():
    game = at(side("stout ratmen", a1=1, old={"elves": {"b4": 1}}))
    spare = game.position()["races"]["unseen"][0]
    family = Family(gb.Table, game, real_table=True).press("Correct the position")
    family.choose("In decline", spare.title()).press("In decline").click("b5").press("Apply")
    assert tokens(game, spare) == {"b4": 1, "b5": 1}


@pytest.mark.parametrize("also", ["", ", regions.b2.lost_tribe = false", ", north.coins = 3"])
def test_giving_the_turn_away_loses_no_token(also):
    game = midgame().play(f"correct turn = south{also}")
    assert (game.to_move, hand(game), hand(game, "south")) == ("south", 0, 3)
    assert (tokens(game, "ratmen"), tokens(game, "orcs")) == ({"a1": 3, "a2": 2}, {"a4": 1})
    assert midgame().play(str(game.history[-1])).position() == game.position()


def test_regions_and_the_phase_follow_an_edit():
    assert tokens(midgame().play("correct regions.a1.owner = south"), "orcs") == {"a1": 1, "a4": 4}
    position = midgame().play("correct north.race = none").position()
    assert (position["phase"], position["regions"]["a1"]["owner"]) == ("pick", None)
    assert "ratmen" in position["races"]["unseen"]
    assert "cannot pick" in str(midgame().why_not("correct phase = pick"))
    assert "two places" in str(midgame().why_not("correct north.race = orcs"))
    on_offer = worlds.offer(midgame())[2][0]
    assert "one is pair 3" in str(midgame().why_not(f"correct north.race = {on_offer}"))


def test_a_real_table_that_shows_everything_says_so():
    family = Family(gb.Table, midgame(), real_table=True)
    assert "Everything" not in family.markup
    family.press("Menu").choose("Show", "Everything").press("Show them", "Game")
    assert family.value("Show") == "Everything"


def test_coins_can_be_followed_after_the_first_column_is_entered_but_not_after_a_change_of_coins():
    game = gb.new_game("smallworld", ["north", "south"], seed=1)
    family = Family(gb.Table, game, real_table=True)
    while not family.played:
        family.send(family.page.cssselect(".gb-decision button[data-to]")[0].get("data-to"))
    assert game.here.state.are_coins_traceable
    assert not game.play("correct north.coins = 9").here.state.are_coins_traceable


def test_undo_first_takes_back_an_action_whose_outcome_is_being_asked():
    game = gb.new_game("smallworld", ["north", "south"], seed=1, first="north")
    game.play("pick 1; conquer granly; redeploy")
    family = Family(gb.Table, game, real_table=True).press("Spread my tokens for", "End my turn")
    played, asked = family.played, []
    for _ in ("the pair", "the new race"):
        asked.append(family.text_of(".gb-decision"))
        family.send(family.page.cssselect(".gb-decision button[data-to]")[0].get("data-to"))
    for choices in reversed(asked):
        assert (family.press("Undo").played, family.text_of(".gb-decision")) == (played, choices)
    assert len(family.press("Undo").played) < len(played)


def test_a_correction_of_coins_changes_nothing_else_and_shows_nothing_to_others():
    game, rng = worlds.new_game(races=["ghouls", "amazons"], powers=["spirit"]), Random(3)
    for _ in worlds.play_out(game, rng):
        if not game.is_over:
            before = game.match.rules.mask(game.match.here.state, "north")
            game.play("correct south.coins = 777")
            after = game.match.rules.mask(game.match.here.state, "north")
            assert after.players == tuple(player._replace(least=0) for player in before.players)
            assert game.match.rules.position(after, "north") == game.match.rules.position(before, "north")
            game.undo()


def test_picking_a_pair_does_not_tell_how_thin_the_purse_is():
    seen = set()
    for coins in (1, 3):
        game = worlds.new_game()
        game.play(f"correct north.coins = {coins}")
        family = Family(gb.Table, game, real_table=True)
        shown = family.text
        family.press("Dragon Master Skeletons")
        assert "too few coins" in family.text
        assert len(game.history) == 1
        seen.add((shown, family.text))
    assert len(seen) == 1


def test_the_list_of_moves_has_the_conquests_but_no_pairs_under_the_simple_rules():
    listed = Family(gb.Table, midgame(rules="simple"), real_table=True).options("All moves")
    assert any("Conquer" in each for each in listed)
    assert not any("pair" in each.lower() for each in listed)


def test_the_box_says_where_a_sorcerer_comes_from_and_where_spare_tokens_go():
    game = at(side("hill sorcerers", a1=5), side("stout ratmen", a2=1, a3=4))
    family = Family(gb.Table, game, real_table=True).choose("All moves", "Enchant a2")
    assert "North: take 1 of your Sorcerers from the box." in family.text
    family.press("Undo").choose("All moves", "Go into decline")
    assert "put any that are not on the map in the box" in family.text


@pytest.mark.parametrize(
    ("north", "actions", "lines"),
    [
        (side("hill ghouls", a1=4), "decline", ["make it 4 tokens in a1.", "turn your Ghouls over"]),
        (side("hill orcs"), "decline", ["Orcs at the bottom of the stack", "put Hill with the used powers"]),
        (side("hill trolls", a1=4), "conquer a2", ["Put on a2: 1 × lair."]),
        (
            side("hill amazons", a1=5),
            "redeploy; end; redeploy; end",
            ["North: take the Amazons that you set aside: 4."],
        ),
        (
            side("hill orcs", b4=1, old={"ghouls": {"a1": 4, "a2": 1}}),
            "conquer a3; redeploy",
            ["leave 1 token in a3, and pick up the rest"],
        ),
    ],
)
def test_the_box_tells_of_every_piece_in_an_order_that_works(north, actions, lines):
    game = at(north, side("stout ratmen", a4=1)).play(actions)
    told = Family(gb.Table, game, real_table=True).text_of(".gb-errand-lines")
    places = [told.index(line) for line in lines]
    assert places == sorted(places)


def test_the_coins_are_charted_only_when_everything_is_shown():
    family = Family(gb.Table, midgame(), real_table=True).press("Charts")
    assert "41" not in family.text
    family.press("Menu").choose("Show", "Everything").press("Show them", "Charts")
    assert family.text_of(".gb-readout").startswith("7 41")


def test_the_ending_charts_the_coins_of_a_corrected_game():
    game = worlds.new_game().play("pick 1; correct north.hand = 9")
    for _ in worlds.play_out(game, Random(1)):
        pass
    family = Family(gb.Table, game, real_table=True, replay=False)
    signs = [sign.get("style") for sign in family.page.cssselect(".gb-ending-chart .gb-ending-sign")]
    assert len({style.split(";")[1] for style in signs}) > 2
