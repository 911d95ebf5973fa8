"""What keeps seeking quick, counted rather than timed. benchmarks/replay.py has the times."""

from unittest.mock import patch

import grodby_nb as gb
from grodby_nb.table.board.canvas import BoardCanvas
from grodby_nb.table.panels import notes
from tests.table.visitor import Visitor


def spy_on(owner, method):
    return patch.object(owner, method, autospec=True, side_effect=getattr(owner, method))


def test_changes_that_come_together_are_painted_once():
    game = gb.load("two_against_two")
    visitor = Visitor(gb.Table, game)
    # A cell that holds the loop up for long is painted on the way too, so time must stand still.
    with patch("time.monotonic", return_value=0), spy_on(BoardCanvas, "render") as repaint:
        for place in range(1, 201):
            game.goto(place)
        visitor.wait()
    assert repaint.call_count == 1
    assert visitor.page.cssselect("input[type=range]")[0].value == "200"


def test_the_notes_page_lists_its_places_again_after_an_edit_but_not_after_a_seek():
    game = gb.load("the_thin_line")
    visitor = Visitor(gb.Table, game).press("Notes")
    with patch.object(notes, "key_moments", wraps=notes.key_moments) as scan:
        game.goto(5)
        visitor.wait()
        assert scan.call_count == 0
        game.annotate("A new note")
        assert any("(5): A new note" in label for label in visitor.options("Go to a key moment"))
        assert scan.call_count == 1
    game.play("place torvet")
    assert any("(6): Gustav marks Torvet" in label for label in visitor.options("Go to a key moment"))


def test_one_more_action_sends_only_the_top_of_the_log():
    def lines(visitor):
        return [line.text_content() for line in visitor.page.cssselect(".gb-log-line")]

    game = gb.load("two_against_two")
    game.goto(200)
    visitor = Visitor(gb.Table, game)
    for place in range(201, 215):
        before = dict(visitor.parts)
        game.goto(place)
        visitor.wait()
        sent = "".join(html for name, html in visitor.parts.items() if html != before.get(name))
        assert sent.count('"gb-log-line"') < len(lines(visitor)) / 3
    assert lines(visitor) == lines(Visitor(gb.Table, game))
