"""Refusals, the list of options and hints, held against the engine in positions from random games."""

from functools import cache
from random import Random

import networkx as nx
import pytest

import grodby_nb as gb
from grodby_nb.core.action import Objection
from grodby_nb.core.rulebook import rulebook
from grodby_nb.games import presenter_for
from grodby_nb.games.grodby.bots.greedy.reasons import reason_for
from grodby_nb.games.grodby.rules.actions import DECISIONS
from grodby_nb.games.grodby.rules.decisions import question
from grodby_nb.match.visibility import seat_view
from tests.helpers import FOUR, TWO, game_at, holding, lively_action, new_game

RULES = rulebook("grodby").rules


@cache
def played_games():
    games = []
    for seed in range(18):
        rng, greedy = Random(seed), gb.bot("greedy", seed)
        players = FOUR if seed % 2 else TWO
        options = {"seed": seed, "teams": seed % 4 == 3}
        game = gb.new_game("grodby", players, **options) if seed < 2 else new_game(players, **options)
        while not game.is_over and game.here.depth < 260:
            action = greedy.choose(game.view()) if seed < 6 else lively_action(game, rng)
            game.play(f"{action} = ?" if action.verb == "buy" and seed % 3 == 2 else action)
        games.append((game, game.here.depth))
    return games


def positions():
    for game, length in played_games():
        for depth in range(length):
            yield game.goto(depth)


def attempts(game, rng):
    """Any actions that can be read, half of them of the kind that is asked for."""
    board, verbs = game.match.rules.board, DECISIONS[question(game.here.state)].verbs
    field, army, card = rng.choice(board.fields), rng.choice("AABCE"), rng.choice("123")
    every = {
        "place": (field,),
        "attack": (army, field),
        "event": (rng.choice(["attack", "truce", "half_price"]),),
        "retreat": (field,),
        "reveal": (army, card),
        "throw": ("rock",),
        "winner": (rng.choice(game.players),),
        "buy": (rng.choice(["event", "combat"]),),
        "raise": (army, field, card),
        "assign": (army, card),
        "withdraw": (army, card),
        "disband": (army,),
        "move": (army, field),
        **dict.fromkeys(("end", "fight", "surrender"), ()),
    }
    return [gb.Action(verb, every[verb]) for verb in (rng.choice(verbs), rng.choice(list(every)))]


def promised(remedy):
    """The actions that a remedy says would work."""
    kind, facts = remedy.key.rpartition(".")[2], remedy.facts
    if kind == "this":
        return [" ".join([facts["action"].key.rpartition(".")[2], *facts["action"].facts.values()])]
    if kind != "anything":
        return [f"{kind} {facts.get('army', '')} {field}" for field in facts["fields"]]
    named = {thing.key.rpartition(".")[2]: thing.facts["fields"] for thing in facts["things"]}
    return [f"{verb} {field}" for verb in ("place", "retreat") for field in named.get(verb, ())] + [
        name.partition("_")[0] for name in named if name.startswith(("end", "fight", "surrender"))
    ]


def test_a_refusal_names_a_rule_lights_its_fields_and_gives_advice_that_can_be_followed():
    rng, asked = Random(0), set()
    for game in positions():
        for action in attempts(game, rng):
            english, danish = game.why_not(action), game.why_not(action, "da")
            if english is None:
                continue
            asked.add(question(game.here.state))
            assert english.rule in RULES
            assert f"(Rule {english.rule}:" in english.text
            assert f"(Regel {english.rule}:" in danish.text
            assert not set(english.fields) & set(english.instead)
            if action.verb in ("place", "attack", "move", "retreat", "raise"):
                assert english.fields, english.text
            with pytest.raises(Objection) as raised:
                game.match.rules.settle(game.here.state, action)
            if remedy := raised.value.reason.facts.get("remedy"):
                assert [text for text in promised(remedy) if game.why_not(text)] == [], english.text
            else:
                assert "Write 'buy" in english.text
    assert asked == set(DECISIONS)


@pytest.mark.parametrize(
    ("phase", "gustav", "action", "words", "lit"),
    [
        ("attack", holding("house n1", A=("n1", 1)), "attack A n4", "has none", ("n1",)),
        ("attack", holding("house n1", "attack", A=("n1", 1)), "attack A n4", "3 steps", ("n1", "n4")),
        ("move", holding("house n1", reserve=[2]), "move A n1", "can now raise an army", ("n1",)),
        ("move", holding("house n1", A=("n1", 2)), "withdraw A 2", "Disband army A", ("n1",)),
        ("move", holding("house n1", A=("n1", 2), B=("house", 1)), "move A n1", "Army B can move", ("n1",)),
        ("trade", holding("house n1"), "buy combat", "lacks 1 green. Taking n2 or s1", ()),
    ],
)
def test_a_refusal_fits_the_position(phase, gustav, action, words, lit):
    refusal = game_at(phase, gustav=gustav).why_not(action)
    assert words in refusal.text
    assert refusal.fields == lit


def test_the_options_are_those_that_the_engine_lists():
    words = {
        "attack": "Attack with",
        "event": "Play ",
        "retreat": "Retreat",
        "raise": "Raise",
        "move": "Move army",
        "buy": "Buy",
        "disband": "Take cards",
    }
    for game in positions():
        coach, verbs = presenter_for(game.match.rules).coach, {a.verb for a in game.legal_actions()}
        for language in ("da", "en"):
            sight = seat_view(game.match, game.here, game.to_move, game.match.translator(language))
            options = coach.options(sight)
        assert {option.rule for option in options} <= RULES.keys()
        offered = {v for v, start in words.items() for o in options if o.is_open and o.text.startswith(start)}
        assert offered == verbs & words.keys()


def test_every_hint_has_a_true_reason():
    seen = set()
    for game in positions():
        rules, seat, graph = game.match.rules, game.to_move, game.match.rules.board.graph
        action = gb.bot("greedy", 0).choose(game.view())
        sight = seat_view(
            game.match, game.here, seat, game.match.translator("da" if game.here.depth % 2 else "en")
        )
        tip = presenter_for(rules).coach.tip(sight, action)
        assert (tip is None) == (action.verb == "reveal")
        if tip is None:
            continue
        reason = reason_for(rules.config, sight.state, action)
        kind, facts = reason.key.removeprefix("grodby.why."), reason.facts
        seen.add(kind)
        if kind in ("road", "nearer_base", "nearer_army"):
            assert nx.shortest_path_length(graph, tip.field, facts["goal"]) == facts["count"] > 0
            assert rules.owners(sight.state)[facts["goal"]] != seat
        elif kind == "cuts_off":
            events = game.match.step(game.here, action).events
            cut = [
                e.facts["army"] for e in events if e.kind == "cut_off" and e.facts["seat"] == facts["seat"]
            ]
            assert cut == facts["armies"]
        elif kind == "needed":
            assert rules.config.colours[tip.field] == facts["colour"]
        elif kind in ("no_army", "no_card", "no_target", "leftover", "all_spent"):
            assert not {"attack", "buy"} & {legal.verb for legal in game.legal_actions()}
    assert {"road", "nearer_base", "cuts_off", "needed", "base_or_beaten", "leftover", "luck"} <= seen


@pytest.mark.parametrize(
    ("effect", "hand", "kind"),
    [(None, "attack", "trap"), ("truce", "attack", "nearer_base"), (None, "", "nearer_base")],
)
def test_a_hint_warns_of_a_cut_only_if_the_enemy_can_attack(effect, hand, kind):
    game = game_at(
        "move",
        gustav=holding("house n1 n2 n3 n4", A=("n3", 1), **({"effect": effect} if effect else {})),
        grisefarmen=holding("farm factory s4 s3", hand, A=("s3", 3, 3, 3)),
    )
    action = gb.bot("greedy", 0).choose(game.view())
    assert reason_for(game.match.rules.config, game.view().state, action).key == f"grodby.why.{kind}"
