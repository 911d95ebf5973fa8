"""Roads, which join the places of a board that has no shapes."""

import math

from grodby_nb.scene import geometry
from grodby_nb.scene.layout import Layout
from grodby_nb.scene.shapes import Point

# Below this scale there are too many roads to find a way for each.
_SMALLEST_WITH_BENDS = 0.4


def road_between(layout: Layout, one: str, other: str) -> tuple[Point, ...]:
    """A road bends round any place that it would otherwise seem to stop at."""
    straight = layout.centres[one], layout.centres[other]
    radius = math.dist(straight[0], layout.outlines[one][0])
    if math.dist(*straight) < 3 * radius or layout.scale < _SMALLEST_WITH_BENDS:
        return straight
    others = [centre for field, centre in layout.centres.items() if field not in (one, other)]
    ways = (
        straight,
        *(geometry.bow(*straight, radius * bulge) for bulge in (0.7, -0.7, 1.3, -1.3, 1.7, -1.7)),
    )
    clear = (way for way in ways if not others or geometry.clearance(way, others).min() > radius * 1.15)
    return next(clear, straight)
