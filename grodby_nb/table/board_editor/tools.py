"""What a click on the drawing does, and the way back from it."""

import math
from collections import deque

from grodby_nb.contract.tools import BoardFormat
from grodby_nb.draw import geometry
from grodby_nb.draw.shapes import Point
from grodby_nb.files.boards.draft import PAGE, Draft

TOOLS = {"draw": "pencil", "pick": "hand-pointer-o", "move": "arrows", "join": "link", "zoom": "search-plus"}
# How near a click must be to a corner, on the page as it is shown. Wide enough for a finger.
_REACH = 18
_CLOSE_UP = 2.5
_UNDO_STEPS = 200


class Tools:
    """Holds the tool in use and the `draft`. Each change makes a new draft, and the old ones are the undo.

    `view` is the top left corner and the zoom. `version` grows when a click on the same spot would now do
    something else, which is how the second half of a double tap is known.
    """

    def __init__(self, kit: BoardFormat, draft: Draft) -> None:
        self.draft = draft
        self.tool = _first_tool(draft)
        self.chosen: str | None = None
        self.held: Point | None = None
        self.view: tuple[Point, float] = ((0, 0), 1)
        self.version = 0
        self.field_word = ""
        # The key of a text that says why the last click did nothing.
        self.complaint: str | None = None
        self._main_key = kit.keys[0]
        self._last_kind: object = self._main_key.choices[0]
        self._before_zoom = self.tool
        self._pressed_at: Point = (math.inf, math.inf)
        self._is_dragging = False
        self._past: deque[Draft] = deque(maxlen=_UNDO_STEPS)
        self._typing_in: object = None

    @property
    def can_undo(self) -> bool:
        return bool(self.draft.corners or self._past)

    def use(self, tool: str) -> None:
        if tool == "zoom" and self.view[1] > 1:
            self.view = ((0, 0), 1)
            return
        if tool == "zoom" and self.tool != "zoom":
            self._before_zoom = self.tool
        self.tool, self.held = tool, None
        if tool == "join":
            self.chosen = None

    def press(self, on_screen: Point, is_late: bool) -> None:
        """It `is_late` if the user still saw an earlier `version`."""
        point, reach = self._on_page(on_screen), _REACH / self.view[1]
        apart, self._pressed_at = math.dist(on_screen, self._pressed_at), on_screen
        self._is_dragging = False
        if is_late and apart <= 2 * _REACH:
            return
        if self.tool == "draw":
            self._draw(point, reach)
        elif self.tool == "pick":
            self.chosen = self.draft.field_at(point)
        elif self.tool == "join":
            self._join(self.draft.field_at(point))
        elif self.tool == "zoom":
            self._zoom_in(point)
        elif self.held and apart > _REACH / 2:
            self._drop(self.held, point)
        else:
            self.held, self._is_dragging = self.draft.corner_near(point, reach), True

    def release(self, on_screen: Point) -> None:
        if self.held and self._is_dragging and math.dist(self._pressed_at, on_screen) > _REACH / 2:
            self._drop(self.held, self._on_page(on_screen))
        self._is_dragging = False

    def finish(self) -> None:
        shape = self.draft.corners
        if len(shape) < 3 or _is_straight(shape):
            self.complaint = "drawing.too_few_corners"
            return
        self._set_corners(())
        self.chosen = self._changed().add(shape, self.field_word, {self._main_key.name: self._last_kind})
        self.version += 1

    def put(self, field: str, key: str, value: object) -> None:
        if field in self.draft.fields:
            self._changed((field, key) if key == "name" else None).put(field, key, value)
            if key == self._main_key.name and value:
                self._last_kind = value

    def tick(self, field: str, key: str, choice: str, is_on: bool) -> None:
        others = [each for each in self.draft.fields[field].get(key, ()) if each != choice]
        self.put(field, key, [*others, choice] if is_on else others)

    def name_board(self, name: str) -> None:
        self._changed("board").top["name"] = " ".join(name.split())

    def name_file(self, name: str) -> None:
        self._changed("file").file_name = name.strip()

    def set_photo(self, photo: bytes) -> None:
        self._changed().photo = photo

    def set_source(self, source: str) -> None:
        self._changed().source = source

    def delete(self, field: str) -> None:
        self._changed().remove(field)
        self.chosen = self.held = None

    def open(self, draft: Draft) -> None:
        self._changed()
        self.draft, self.chosen, self.view = draft, None, ((0, 0), 1)
        self.use(_first_tool(draft))

    def undo(self) -> None:
        self.held = self._typing_in = None
        corners = self.draft.corners
        # Corners that were there before the last change wait until that is undone.
        if corners and not (self._past and self._past[-1].corners == corners):
            self._set_corners(corners[:-1])
        elif self._past:
            self.draft = self._past.pop()
            if self.chosen not in self.draft.fields:
                self.chosen = None

    def _changed(self, typing_in: object = None) -> Draft:
        """A text arrives in pieces as it is typed, and they make one step."""
        if typing_in is None or typing_in != self._typing_in:
            self._past.append(self.draft)
        self.draft, self._typing_in = self.draft.copy(), typing_in
        return self.draft

    def _set_corners(self, corners: geometry.Outline) -> None:
        self.draft = self.draft.copy()
        self.draft.corners = corners

    def _on_page(self, on_screen: Point) -> Point:
        (left, top), zoom = self.view
        return left + on_screen[0] / zoom, top + on_screen[1] / zoom

    def _draw(self, point: Point, reach: float) -> None:
        corner, corners = self.draft.snapped(point, reach), self.draft.corners
        if len(corners) > 2 and math.dist(point, corners[0]) <= reach:
            self.finish()
        elif corners and math.dist(point, corners[-1]) <= reach and not self.draft.corner_near(point, reach):
            # A finger's second tap lands a little beside its first.
            return
        elif all(math.dist(corner, other) > reach / 2 for other in corners):
            self._set_corners((*corners, corner))

    def _join(self, field: str | None) -> None:
        self.version += 1
        if self.chosen is None or field in (None, self.chosen):
            self.chosen = None if field == self.chosen else field
        elif field is not None:
            self._changed().toggle_neighbours(self.chosen, field)
            self.chosen = None

    def _drop(self, corner: Point, point: Point) -> None:
        self.held = None
        self.version += 1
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
        self.version += 1


def _first_tool(draft: Draft) -> str:
    return "pick" if draft.fields and not draft.corners else "draw"


def _is_straight(shape: geometry.Outline) -> bool:
    return all(abs(geometry.signed_area((*shape[:2], corner))) < 1 for corner in shape[2:])
