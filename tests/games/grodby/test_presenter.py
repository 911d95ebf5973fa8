"""What Grødby's presenter tells: no secrets, true credits, and errands that can be carried out."""

from random import Random

import pytest

import grodby_nb as gb
from grodby_nb import games
from grodby_nb.contract.presenter import Focus
from grodby_nb.contract.rules import Luck
from grodby_nb.core.action import ONLOOKER
from grodby_nb.core.tree import Moment
from grodby_nb.games.grodby.rules import piles
from grodby_nb.games.grodby.rules.state import EVENTS, THROWS
from grodby_nb.games.grodby.ui.bookkeeper import GrodbyBookkeeper
from grodby_nb.games.grodby.ui.calculator import GrodbyCalculator
from grodby_nb.games.grodby.ui.editor import GrodbyEditor
from grodby_nb.match.visibility import seat_view
from tests.helpers import CARDS, FOUR, PRICES, TWO, new_game

OWN_CARDS = CARDS | {"combat": {"2": 4, "5": 3, "7": 1, "10": 2}}
OTHER = {
    card: kind[index - 1] for kind in (EVENTS, THROWS, ("1", "2", "3")) for index, card in enumerate(kind)
}


def with_other_secrets(config, state, seat):
    def swap(cards):
        nonlocal state
        state = piles.put_back(config, state, cards)
        for card in cards:
            state = piles.identify(config, state, OTHER[card])
        return tuple(OTHER[card] for card in cards)

    was = state.seated(seat)
    armies = tuple(army._replace(cards=swap(army.cards)) for army in was.armies)
    player = was._replace(armies=armies, hand=swap(was.hand), reserve=swap(was.reserve))
    stakes = tuple(s._replace(cards=swap(s.cards)) if s.seat == seat else s for s in state.stakes)
    throw = OTHER.get(state.first_throw) if state.player.seat == seat else state.first_throw
    return state.with_player(player)._replace(stakes=stakes, first_throw=throw)


def twin_of(rules, moment, seat):
    """The same step with other secrets for `seat`, or None if the step shows them by the rules."""
    before, action = moment.parent.state, moment.action
    is_own = rules.to_move(before) == seat
    if action.verb == "fight" or (action.verb == "throw" and before.first_throw):
        return None
    other = with_other_secrets(rules.config, before, seat)
    if is_own and action.verb in ("attack", "event"):
        other = other.with_player(other.player._replace(hand=before.player.hand))
    elif is_own:
        args = tuple(OTHER.get(arg, arg) for arg in action.args)
        action = action._replace(args=args, outcome=OTHER.get(action.outcome))
    played, state, events = rules.play(other, action, Luck(0))
    return Moment(state, Moment(other), played, events)


def all_shown(match, moment, viewer, say):
    rules = match.rules
    presenter, sight = games.presenter_for(rules), seat_view(match, moment, viewer, say)
    parts = (
        "picture",
        "status",
        "narrate",
        "overlay",
        "phase_panel",
        "hand_panel",
        "price_panel",
        "side_panel",
    )
    shown = {part: getattr(presenter, part)(sight) for part in parts}
    shown |= {name: layer.draw(sight, Focus()) for name, layer in presenter.map_analysis.layers.items()}
    shown["fields"] = [presenter.describe(sight, field) for field in rules.board.fields]
    shown["figures"] = presenter.figures(sight.state)
    shown["label"] = presenter.label(sight.action, say)
    shown["pass screen"] = presenter.has_secrets(moment.state)
    if mover := rules.to_move(moment.state):
        # All can see whether the table plays for somebody.
        automatic = presenter.controls(seat_view(match, moment, mover, say), None).automatic
        shown["automatic"] = callable(automatic) or automatic
    if viewer == mover:
        controls, legal = presenter.controls(sight, None), rules.legal_actions(sight.state)
        choices = [choice._replace(auto_play=None, skips=None) for choice in controls.choices]
        shown["controls"] = controls._replace(choices=choices, routine=bool(controls.routine), automatic=None)
        shown["coach"] = presenter.coach.options(sight)
        shown["tip"] = presenter.coach.tip(sight, rules.advise(sight.state, Random(0)))
        shown["actions"] = [
            (presenter.warning(sight, a), presenter.map_analysis.preview(sight, a)) for a in legal
        ]
    return shown


def played_out(players, seed, **options):
    game, rng = new_game(players, seed=seed, **options), Random(seed)
    bots = [gb.bot("greedy", seed)] * 4 + [gb.bot("random", seed)]
    while not game.is_over and game.here.depth < 220:
        game.play(rng.choice(bots).choose(game.view()))
    return game


def test_games_that_differ_in_one_seats_secrets_look_the_same_to_the_others():
    verbs = set()
    for seed, players in enumerate([TWO, FOUR, TWO, FOUR]):
        game, rng = played_out(players, seed), Random(seed)
        rules, say = game.match.rules, game.match.translator("en")
        for moment in game.here.backwards():
            seat = rng.choice([rules.to_move(moment.parent.state), moment.state.player.seat, *players])
            twin = twin_of(rules, moment, seat)
            # Cards that a fight has shown are no secrets to swap.
            if twin and twin.state != moment.state and not moment.parent.state.seated(seat).trail:
                verbs.add(moment.action.verb)
                for viewer in {ONLOOKER, rules.to_move(moment.state) or ONLOOKER, rng.choice(players)} - {
                    seat
                }:
                    assert all_shown(game.match, moment, viewer, say) == all_shown(
                        game.match, twin, viewer, say
                    )
    assert verbs >= {"attack", "event", "buy", "raise", "assign", "move", "end", "throw", "retreat"}


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({}, "The board, most prices and the card mix are our reconstruction.", "is your own"),
        ({"prices": PRICES}, "The prices are your own. The card mix is our reconstruction.", "ost prices"),
        (
            {"cards": OWN_CARDS},
            "Most prices are our reconstruction. The card mix is your own.",
            "mix are our",
        ),
        ({"board": "holmen"}, "The board is one that we made up.", "board is our"),
    ],
)
def test_only_what_is_ours_is_called_our_reconstruction(options, said, unsaid, tmp_path):
    gb.new_game(**options).save(tmp_path / "game.json")
    game = gb.load(tmp_path / "game.json")
    rules, say = game.match.rules, game.match.translator("en")
    presenter, sight = games.presenter_for(rules), seat_view(game.match, game.here, None, say)
    calculator = GrodbyCalculator(rules)
    for text in (
        presenter.credit(say),
        presenter.help_panel(say),
        presenter.side_panel(sight),
        calculator.credit(say),
    ):
        assert said in text
        assert unsaid not in text


def at_a_real_table(phase="attack", **options):
    gustav = {"fields": ["house", "n1", "n2"], "hand": ["attack", "truce"], "reserve": [], "price_step": 1}
    gustav["armies"] = {"A": {"at": "n2", "cards": options.pop("army", [3])}}
    alien = {
        "fields": ["farm", "n4", "n3"],
        "armies": {"B": {"at": "n3", "cards": options.pop("enemy", [1, 1])}},
    }
    position = {"phase": phase, "turn": "gustav", "players": {"gustav": gustav, "grisefarmen": alien}}
    return new_game(position=position, **options)


@pytest.mark.parametrize(
    ("before", "entry", "errands"),
    [
        (
            [],
            "end; buy event = ?; buy combat = ?; end",
            [
                "Gustav: put the last event card that you bought back on top of its pile.",
                "Gustav: put the last combat card that you bought back on top of its pile.",
            ],
        ),
        ([], "event truce", ["Gustav: take Truce back into your hand."]),
        ([], "attack A n3", ["Gustav: take back the attack card that you handed in."]),
        (
            ["attack A n3"],
            "fight",
            [
                "Gustav: move army A to N2.",
                "Gustav: take your marker off N3.",
                "Grisefarmen: put army B on N3.",
                "Grisefarmen: put a marker on N3.",
                "Grisefarmen: take back the 2 combat cards that you lost.",
                "Grisefarmen: put 2 cards in army B.",
                "Grisefarmen: see that army B has cards of strength 1 and 1.",
            ],
        ),
        (
            ["end; buy combat = 2; end"],
            "assign A 2",
            [
                "Gustav: take 1 card out of army A.",
                "Gustav: put 1 card in your reserve.",
                "Gustav: see that army A has cards of strength 3.",
            ],
        ),
    ],
)
def test_after_an_undo_the_errands_say_what_to_put_back(before, entry, errands):
    game = at_a_real_table().play(before)
    restored, undone = game.here.state, game.play(entry).here.state
    told = GrodbyBookkeeper(game.match.rules).undo_errands(undone, restored, game.match.translator("en"))
    assert [sentence.text.lower() for sentence in told] == [errand.lower() for errand in errands]


@pytest.mark.parametrize("seed", range(3))
def test_an_undo_never_asks_for_a_draw_and_is_silent_only_if_nothing_moved(seed):
    game = played_out(FOUR, seed)
    bookkeeper, say = GrodbyBookkeeper(game.match.rules), game.match.translator("en")
    for moment in game.here.backwards():
        told = [line.text for line in bookkeeper.undo_errands(moment.state, moment.parent.state, say)]
        assert not any("draw" in text for text in told)
        assert told or not bookkeeper.errands(moment.parent.state, moment.state, (), say)


def test_an_army_of_an_owners_cards_is_counted_strength_by_strength():
    game = at_a_real_table(cards=OWN_CARDS, army=["?"] * 4, enemy=[5]).play("attack A n3; fight")
    rules, say = game.match.rules, game.match.translator("en")
    bookkeeper, selection = GrodbyBookkeeper(rules), None
    for strength, count in ((10, 1), (7, 0), (5, 1)):
        controls = bookkeeper.controls(seat_view(game.match, game.here, None, say), selection)
        assert f"many {strength}s" in controls.prompt
        choice = controls.choices[count]
        selection = choice.select
    for action in choice.steps:
        game.play(action)
    assert sorted(game.position()["players"]["gustav"]["armies"]["A"]["cards"]) == [2, 2, 5, 10]
    panel = bookkeeper.hand_panel(seat_view(game.match, game.here, None, say))
    assert panel.index("strength 10") < panel.index("strength 5") < panel.index("strength 2")
    assert "data:image/svg+xml" in panel
    reserve = GrodbyEditor(rules).form(game.position(), "gustav", say)[1]
    assert [count.item for count in reserve[0]] == ["?", 2, 5, 7, 10]


def test_the_defenders_hint_gives_the_strengths_of_an_owners_cards():
    game = at_a_real_table(cards=OWN_CARDS, army=[2], enemy=[5]).play("attack A n3")
    sight = seat_view(game.match, game.here, "grisefarmen", game.match.translator("en"))
    assert "worth 2, 5, 7 or 10" in games.presenter_for(game.match.rules).controls(sight, None).hint


def test_helpers_play_only_what_their_labels_say():
    allowed = {"Place my": {"place"}, "Buy": {"buy"}, "Put them all": {"assign"}, "Raise": {"raise"}}
    allowed |= {"Put the card": {"assign"}, "All in": {"assign"}, "Into": {"assign"}}
    game, pressed = played_out(TWO, 0), set()
    rules, say = game.match.rules, game.match.translator("en")
    for moment in game.here.backwards():
        if (seat := rules.to_move(state := moment.state)) is None:
            continue
        for choice in (
            games.presenter_for(rules).controls(seat_view(game.match, moment, seat, say), None).choices
        ):
            state, played = moment.state, []
            for action in choice.steps:
                listed = action if action in rules.legal_actions(state) else rules.settle(state, action)
                state = rules.play(state, listed, Luck(0))[1]
                played.append(action.verb)
            while (
                choice.auto_play
                and rules.to_move(state) == seat
                and (action := choice.auto_play(rules.mask(state, seat)))
            ):
                state = rules.play(state, action, Luck(0))[1]
                played.append(action.verb)
            if played and "for me" in choice.label and "end my turn" in choice.label:
                assert played.index("end") == len(played) - 1
                assert "Arrange" in choice.label or set(played) <= {"move", "end"}
            elif played:
                (start,) = (start for start in allowed if choice.label.startswith(start))
                pressed.add(start)
                more = {"assign"} if "whole reserve" in choice.label else set()
                if start == "Put the card":
                    assert (played.count("assign") > 1) == choice.label.startswith("Put the cards")
                    more = {"end"} if "end my turn" in choice.label else set()
                if start == "Buy" and moment.state.phase == "attack":
                    assert played.pop(0) == "end"
                if start == "Buy" and "raise army" in choice.label:
                    more = {"end", "raise", *(["assign"] if len(state.player.armies[0].cards) > 1 else [])}
                assert set(played) == allowed[start] | more
                counts = [int(word) for word in choice.label.split() if word.isdigit()]
                assert start != "Buy" or played.count("buy") == (sum(counts) or 1)
    assert pressed == set(allowed)


def test_keeping_a_reserve_is_called_a_departure_and_armies_answer_to_numbers():
    game = at_a_real_table("move")
    assert list(game.match.rules.standing("M4")) == ["invented", "departure"]
    assert str(game.play("move 1 n1").history[-1]) == "move A n1"


@pytest.mark.parametrize(("hand", "is_skipped"), [([], True), (["attack"], False), (["truce"], False)])
def test_only_an_empty_hand_skips_the_attack_phase(hand, is_skipped):
    players = {"gustav": {"fields": ["house"], "hand": hand}, "grisefarmen": {"fields": ["farm"]}}
    game = new_game(position={"phase": "attack", "turn": "gustav", "players": players})
    sight = seat_view(game.match, game.here, "gustav", game.match.translator("en"))
    assert bool(games.presenter_for(game.match.rules).controls(sight, None).automatic) == is_skipped
