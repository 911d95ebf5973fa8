"""The still picture of one moment, with its notes."""

import textwrap
from typing import Any

from grodby_nb import rulesets
from grodby_nb.core.annotation import NO_NOTES, Annotation
from grodby_nb.core.ruleset import Ruleset
from grodby_nb.files.layered import NO_LAYERS, Layering, with_layers
from grodby_nb.scene import notes, svg
from grodby_nb.scene.layout import layout_of
from grodby_nb.scene.presenter import Sight
from grodby_nb.scene.shapes import Label, Polygon, Scene, Shape, placed

_SHOWN_WIDTH = 760
# A comment is laid out at this width, and then scaled to the picture's.
_WIDTH = 1200
_LETTERS_TO_A_LINE = 108
_LINE = 27
_MOST_LINES = 12


def scene_of(rules: Ruleset[Any], sight: Sight[Any], annotation: Annotation = NO_NOTES) -> Scene:
    """The board with the players' cards under it, and the arrows and highlights on it."""
    return notes.annotated(rulesets.presenter_for(rules).picture(sight), layout_of(rules.board), annotation)


def as_svg(
    rules: Ruleset[Any], sight: Sight[Any], annotation: Annotation = NO_NOTES, layering: Layering = NO_LAYERS
) -> str:
    scene = with_comment(with_layers(scene_of(rules, sight, annotation), sight, layering), annotation)
    return svg.picture(scene, rulesets.presenter_for(rules).status(sight), _SHOWN_WIDTH)


def with_comment(scene: Scene, annotation: Annotation, least_lines: int = 0) -> Scene:
    """The scene with the mark and the comment on a band below it."""
    text = " ".join(filter(None, (annotation.mark, annotation.comment)))
    lines = textwrap.wrap(text, _LETTERS_TO_A_LINE, max_lines=least_lines or _MOST_LINES, placeholder=" …")
    if not lines and not least_lines:
        return scene
    height = _LINE * max(len(lines), least_lines) + 16
    band: list[Shape] = [Polygon(((0, 0), (_WIDTH, 0), (_WIDTH, height), (0, height)), "#dff3fc")]
    band += [
        Label((16, _LINE * row), line, 21, "#12303d", align="start") for row, line in enumerate(lines, 1)
    ]
    width, top = scene.size
    below = placed(band, (0, top), width / _WIDTH)
    return scene._replace(size=(width, top + height * width / _WIDTH), pieces=(*scene.pieces, *below))
