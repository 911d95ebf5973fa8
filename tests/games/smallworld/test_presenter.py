"""What the table is told about Small World: secrets, helpers, credit, standings and errands."""

import re
from random import Random

import pytest

import grodby_nb as gb
from grodby_nb.core.action import ONLOOKER
from grodby_nb.core.text import LANGUAGES, Translator, catalogue
from grodby_nb.games.smallworld.ui.bookkeeper import SmallWorldBookkeeper
from grodby_nb.games.smallworld.ui.presenter import SmallWorldPresenter
from grodby_nb.match.visibility import seat_view
from tests.games.smallworld.worlds import RACES, at, hand, markers, new_game, random_action, side, tokens

SAY = Translator("en")


def seen(game, viewer, kind=SmallWorldPresenter):
    return kind(game.match.rules), seat_view(game.match, game.here, viewer, SAY)


def offers(presenter, view):
    controls = presenter.controls(view, None)
    choices = [(each.label, each.look, each.detail) for each in controls.choices]
    return controls._replace(choices=choices, routine=bool(controls.routine)), presenter.coach.options(view)


def shown(game, viewer, kind):
    """At a real table, the panels get an onlooker's view and the controls the whole state."""
    presenter, view = seen(game, viewer or ONLOOKER, kind)
    found = [presenter.side_panel(view), presenter.narrate(view), presenter.figures(view.state)]
    found += [presenter.hand_panel(view), presenter.price_panel(view)]
    if viewer:
        found += [view.state, game.position(view=viewer), presenter.picture(view)]
    if game.to_move == viewer:
        action = game.match.rules.advise(view.state, Random(0))
        found += [presenter.coach.tip(view, action), game.match.rules.strategy.chances(view.state)]
    return [*found, offers(*seen(game, viewer, kind)) if viewer in (None, game.to_move) else None]


@pytest.mark.parametrize(("viewer", "kind"), [("north", SmallWorldPresenter), (None, SmallWorldBookkeeper)])
def test_nothing_shown_depends_on_hidden_coins_or_the_order_of_the_stack(viewer, kind):
    races, rng = list(RACES), Random(2)
    poor, rich = (
        new_game(position={"first": "north", "players": {"south": {"coins": purse}}}, races=races[:6] + rest)
        for purse, rest in ((1, races[6:]), (70, races[:5:-1]))
    )
    for _ in range(80):
        assert shown(poor, viewer, kind) == shown(rich, viewer, kind)
        rich.play(poor.play(random_action(poor, rng)).history[-1])


def spread(game):
    presenter, view = seen(game, game.to_move)
    (chore,) = [each.auto_play for each in presenter.controls(view, None).choices if each.auto_play]
    before = len(game.history)
    while action := chore(game.here.state):
        game.play(action)
    return {action.verb for action in game.history[before:]}


@pytest.mark.parametrize("power", ["diplomat", "bivouacking", "heroic", "fortified", "stout"])
def test_spreading_tokens_does_nothing_else(power):
    game = at(side(f"{power} ratmen", a1=2, a2=1), side("hill orcs", a3=5))
    assert spread(game) == {"redeploy", "deploy"}
    assert (game.to_move, hand(game), markers(game)) == ("north", 0, {})


def test_spreading_tokens_gives_up_no_region_and_pitches_no_camp():
    game = at(side("hill amazons", a1=1, a2=1))
    assert (spread(game), len(tokens(game, "amazons"))) == ({"redeploy"}, 2)
    game = at(side("stout ratmen", a3=6), side("bivouacking humans", a1=1, a2=(2, "camp")))
    assert spread(game.play("conquer a2; end")) == {"deploy"}
    assert "camps that were driven out (1 left)" in offers(*seen(game, "south"))[0].prompt


def test_ending_a_turn_without_its_heroes_is_warned_of():
    presenter, view = seen(at(side("heroic ratmen", a1=1)), "north")
    assert "Heroic" in presenter.warning(view, gb.Action("end"))


@pytest.mark.parametrize(("game", "is_ours"), [(lambda: gb.new_game("smallworld"), True), (new_game, False)])
def test_the_map_is_called_ours_only_when_it_is(game, is_ours):
    presenter, view = seen(game(), None)
    picture = str(presenter.picture(view))
    for text in presenter.credit(SAY), presenter.help_panel(SAY), presenter.side_panel(view), picture:
        assert ("our own" in re.sub("[Yy]our own", "", text), "your own" in text) == (is_ours, not is_ours)


def test_the_final_standings_are_in_order():
    sides = (
        side("hill ratmen", a1=1),
        side("swamp orcs", a2=1),
        side("stout elves", c5=1, c4=1),
        side("flying giants", c1=1),
    )
    game = at(*sides, round=9, coins=(3, 20, 2, 9)).play(["end"] * 4)
    presenter, view = seen(game, "north")
    names = r"\b(north|south|east|west)\b"
    html = presenter.side_panel(view)
    assert list(dict.fromkeys(re.findall(names, html))) == ["south", "west", "east", "north"]


def test_no_text_speaks_of_cards():
    for language, card in zip(LANGUAGES, (r"\bcards?\b", r"[Kk]ortet “"), strict=True):
        texts = [text for key, text in catalogue(language).items() if key.startswith("smallworld.")]
        assert not [text for text in texts if re.search(card, text)]


def test_an_undone_pick_says_what_to_put_back():
    game = new_game(races=list(RACES)[:7], powers=["hill", "stout"])
    start, books = game.here.state, SmallWorldBookkeeper(game.match.rules)
    assert books.label_in(start, gb.Action("pick", ("2",)), SAY) == "Pick the Stout Dwarves"
    told = " ".join(line.text for line in books.undo_errands(game.play("pick 2").here.state, start, SAY))
    for words in "north: take 1 coin back", "Humans back on top", "north no longer has the Dwarves":
        assert words in told


def test_a_pick_in_the_middle_of_a_game_has_no_preview():
    game = at(side("hill ratmen", a1=3), rules="simple")
    presenter, view = seen(game, "north")
    (pick,) = [action for action in game.legal_actions() if action.verb == "pick"]
    assert presenter.map_analysis.preview(view, pick) is None


def test_a_race_with_no_region_is_not_told_to_spread_tokens():
    game = at(side("hill ratmen") | {"hand": 0})
    presenter, view = seen(game, "north")
    assert presenter.controls(view, None).hint == "You score when the turn ends."


def test_a_decline_after_scoring_is_named_as_its_button_is():
    game = at(side("stout ratmen", a1=1, a2=1))
    presenter, decline = SmallWorldPresenter(game.match.rules), gb.Action("decline")
    assert presenter.label_in(game.here.state, decline, SAY) == "Go into decline"
    view = seen(game.play("redeploy"), "north")[1]
    [button] = [each.label for each in presenter.controls(view, None).choices if each.action == decline]
    assert presenter.label_in(view.state, decline, SAY) == presenter.coach.tip(view, decline).text == button
