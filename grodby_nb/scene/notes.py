"""A person's arrows and highlights, drawn on a scene."""

from grodby_nb.core.annotation import Annotation
from grodby_nb.scene import marks
from grodby_nb.scene.layout import Layout
from grodby_nb.scene.shapes import Polygon, Scene, Shape

# No player, point or other mark has this colour.
NOTE_COLOUR = "#00a8e8"


def annotated(scene: Scene, layout: Layout, annotation: Annotation) -> Scene:
    lit = [shape for field in annotation.highlights for shape in highlight(layout, field)]
    arrows = [
        shape for start, end in annotation.arrows for shape in marks.arrow(layout, start, end, NOTE_COLOUR)
    ]
    return scene.marked(lit, arrows)


def highlight(layout: Layout, field: str) -> list[Shape]:
    ring = layout.inset(field, 5 * layout.scale)
    return [
        Polygon(ring, NOTE_COLOUR, opacity=0.3),
        Polygon(ring, None, "#ffffff", 10 * layout.scale),
        Polygon(ring, None, NOTE_COLOUR, 6 * layout.scale),
        marks.name_tag(layout, field),
    ]
