"""What keeps seeking quick, counted rather than timed. benchmarks/replay.py has the times."""

import asyncio
import time
from unittest.mock import patch

import ipywidgets

import grodby_nb as gb
from grodby_nb.core.tree import Tree
from grodby_nb.table.board_view import BoardView
from tests.table.visitor import Visitor


def spy_on(owner, method):
    return patch.object(owner, method, autospec=True, side_effect=getattr(owner, method))


def test_a_drag_repaints_now_and_then_and_ends_on_the_last_place(monkeypatch):
    # The event loop reads this clock too, so the test sets the pace of the drag.
    now = [1000.0]
    monkeypatch.setattr(time, "monotonic", lambda: now[0])

    async def let_pass(seconds):
        now[0] += seconds
        for _ in range(3):
            await asyncio.sleep(0)

    async def drag():
        visitor = Visitor(gb.Table(gb.load("two_against_two")))
        (slider,) = visitor.shown(ipywidgets.IntSlider)
        with spy_on(BoardView, "show") as repaint:
            for place in range(1, 201):
                slider.value = place
                await let_pass(0.001)
            await let_pass(1)
        return repaint.call_count, len(visitor.played), slider.value

    repaints, place, slider_place = asyncio.run(drag())
    assert 3 <= repaints <= 10
    assert place == slider_place == 200


def test_the_notes_page_lists_its_places_again_after_an_edit_but_not_after_a_seek():
    game = gb.load("the_thin_line")
    visitor = Visitor(gb.Table(game, autosave=False)).press("Notes")
    with spy_on(Tree, "moments") as scan:
        game.goto(5)
    assert scan.call_count == 0

    def places():
        return [label for label, _ in visitor.picker("Go to a key moment or a variation…").options]

    game.annotate("A new note")
    assert any("(5): A new note" in label for label in places())
    game.play("place torvet")
    assert any("(6): Gustav marks Torvet" in label for label in places())
