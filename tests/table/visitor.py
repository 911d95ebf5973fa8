"""Uses a table through its widgets, with no browser. Bots then answer at once."""

import html
import re

import ipycanvas
import ipywidgets

import grodby_nb as gb
from grodby_nb.scene.layout import layout_of


class Visitor:
    def __init__(self, table):
        self.table = table

    def shown(self, kind, widget=None):
        widget = widget or self.table
        if "gb-hidden" in widget._dom_classes:
            return []
        inside = [found for child in getattr(widget, "children", ()) for found in self.shown(kind, child)]
        return [widget, *inside] if isinstance(widget, kind) else inside

    @property
    def markup(self):
        return " ".join(widget.value for widget in self.shown(ipywidgets.HTML))

    @property
    def text(self):
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", self.markup)).split())

    @property
    def buttons(self):
        return [button.description for button in self.shown(ipywidgets.Button) if not button.disabled]

    def press(self, *labels):
        for label in labels:
            found = [
                b for b in self.shown(ipywidgets.Button) if b.description.startswith(label) and not b.disabled
            ]
            assert found, f"No button {label!r} among {self.buttons}"
            found[0].click()
        return self

    def picker(self, description, index=0):
        return [picker for picker in self.shown(ipywidgets.Dropdown) if picker.description == description][
            index
        ]

    def send(self, event, field=None, **content):
        (canvas,) = self.shown(ipycanvas.Canvas)
        if field:
            layout = layout_of((self.table.game or gb.new_game())._rules.board)
            x, y = (place * canvas.width / layout.size[0] for place in layout.centres[field])
            content |= {"x": x, "y": y, "touches": [{"x": x, "y": y}]}
        canvas._handle_custom_msg({"event": event, **content}, [])
        return self

    def click(self, *fields):
        for field in fields:
            self.send("mouse_down", field)
        return self

    def key(self, key):
        return self.send("key_down", key=key, shift_key=False, ctrl_key=False, meta_key=False)

    @property
    def played(self):
        return [str(action) for action in self.table.game.history]

    @property
    def has_error(self):
        return "gb-error" in self.table._notice.widget._dom_classes
