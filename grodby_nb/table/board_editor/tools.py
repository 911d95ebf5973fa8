"""What a click on the drawing does, and the way back from it."""

import math
from collections import deque

from grodby_nb.files.boards.draft import PAGE, Draft
from grodby_nb.scene import geometry
from grodby_nb.scene.board_kit import BoardKit
from grodby_nb.scene.shapes import Point

TOOLS = {"draw": "pencil", "pick": "hand-pointer-o", "move": "arrows", "join": "link", "zoom": "search-plus"}
# How near a click must be to a corner, on the page as it is shown. Wide enough for a finger.
_REACH = 18
_CLOSE_UP = 2.5
_UNDO_STEPS = 200


class Tools:
    """Each change makes a new `draft`. `corners` are those of the field that is being drawn."""

    def __init__(self, kit: BoardKit, draft: Draft) -> None:
        self.draft = draft
        self.tool = "pick" if draft.fields else "draw"
        self.corners: list[Point] = []
        self.chosen: str | None = None
        self.held: Point | None = None
        self.view: tuple[Point, float] = ((0, 0), 1)
        self.field_word = ""
        # The key of a text that says why the last click did nothing.
        self.complaint: str | None = None
        self._main_key = kit.keys[0]
        self._last_kind: object = self._main_key.choices[0]
        self._before_zoom = self.tool
        self._pressed_at: Point | None = None
        self._past: deque[Draft] = deque(maxlen=_UNDO_STEPS)

    @property
    def can_undo(self) -> bool:
        return bool(self.corners or self._past)

    def use(self, tool: str) -> None:
        if tool == "zoom" and self.view[1] > 1:
            self.view = ((0, 0), 1)
            return
        if tool == "zoom" and self.tool != "zoom":
            self._before_zoom = self.tool
        self.tool, self.held = tool, None
        if tool == "join":
            self.chosen = None

    def press(self, on_screen: Point) -> None:
        point, reach = self._on_page(on_screen), _REACH / self.view[1]
        self._pressed_at = None
        if self.tool == "draw":
            self._draw(point, reach)
        elif self.tool == "pick":
            self.chosen = self.draft.field_at(point)
        elif self.tool == "join":
            self._join(self.draft.field_at(point))
        elif self.tool == "zoom":
            self._zoom_in(point)
        elif self.held:
            self._drop(self.held, point)
        else:
            self.held, self._pressed_at = self.draft.corner_near(point, reach), on_screen

    def release(self, on_screen: Point) -> bool:
        """Whether this ended a drag of a corner."""
        start, self._pressed_at = self._pressed_at, None
        if not (self.held and start and math.dist(start, on_screen) > _REACH / 2):
            return False
        self._drop(self.held, self._on_page(on_screen))
        return True

    def finish(self) -> None:
        shape = tuple(self.corners)
        if len(shape) < 3 or _is_straight(shape):
            self.complaint = "drawing.too_few_corners"
            return
        self.corners = []
        self.chosen = self._changed().add(shape, self.field_word, {self._main_key.name: self._last_kind})

    def put(self, key: str, value: object) -> None:
        if self.chosen is not None:
            self._changed().put(self.chosen, key, value)
            if key == self._main_key.name and value:
                self._last_kind = value

    def name_board(self, name: str) -> None:
        self._changed().top["name"] = name

    def delete(self) -> None:
        if self.chosen is not None:
            self._changed().remove(self.chosen)
            self.chosen = self.held = None

    def open(self, draft: Draft) -> None:
        self._past.append(self.draft)
        self.draft, self.corners, self.chosen = draft, [], None
        self.use("pick")

    def undo(self) -> None:
        self.held = None
        if self.corners:
            self.corners.pop()
        elif self._past:
            self.draft = self._past.pop()
            if self.chosen not in self.draft.fields:
                self.chosen = None

    def _changed(self) -> Draft:
        self._past.append(self.draft)
        self.draft = self.draft.copy()
        return self.draft

    def _on_page(self, on_screen: Point) -> Point:
        (left, top), zoom = self.view
        return left + on_screen[0] / zoom, top + on_screen[1] / zoom

    def _draw(self, point: Point, reach: float) -> None:
        corner = self.draft.snapped(point, reach)
        if len(self.corners) > 2 and math.dist(point, self.corners[0]) <= reach:
            self.finish()
        elif all(math.dist(corner, other) > reach / 3 for other in self.corners):
            self.corners.append(corner)

    def _join(self, field: str | None) -> None:
        if self.chosen is None or field in (None, self.chosen):
            self.chosen = None if field == self.chosen else field
        elif field is not None:
            self._changed().toggle_neighbours(self.chosen, field)
            self.chosen = None

    def _drop(self, corner: Point, point: Point) -> None:
        self.held = None
        # Less reach than when drawing, or a corner could not be nudged beside its neighbours.
        to = self.draft.snapped(point, _REACH / 2 / self.view[1], but=corner)
        if not self._changed().move_corner(corner, to):
            self.draft = self._past.pop()
            self.complaint = "drawing.too_few_corners"

    def _zoom_in(self, point: Point) -> None:
        left, top = (
            min(max(middle - side / _CLOSE_UP / 2, 0), side - side / _CLOSE_UP)
            for middle, side in zip(point, PAGE, strict=True)
        )
        self.view, self.tool = ((left, top), _CLOSE_UP), self._before_zoom


def _is_straight(shape: geometry.Outline) -> bool:
    return all(abs(geometry.signed_area((*shape[:2], corner))) < 1 for corner in shape[2:])
