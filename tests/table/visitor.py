"""Uses a page as its script would, with no browser: reads the HTML that is sent, and sends messages back."""

import asyncio
import heapq
import weakref
from typing import ClassVar
from unittest.mock import patch

import lxml.html

import grodby_nb as gb
from grodby_nb.draw.layout import layout_of


class SkippingLoop(asyncio.SelectorEventLoop):
    """An event loop whose clock moves only when a test waits."""

    def __init__(self):
        super().__init__()
        self._now, self._due = 0.0, []

    def time(self):
        return self._now

    def call_at(self, when, callback, *args, **options):
        handle = super().call_at(when, callback, *args, **options)
        heapq.heappush(self._due, handle)
        return handle

    def run_for(self, seconds):
        until = self._now + seconds
        while True:
            self.run_until_complete(asyncio.sleep(0))
            while self._due and self._due[0].cancelled():
                heapq.heappop(self._due)
            if not self._due or self._due[0].when() > until:
                break
            self._now = max(self._now, heapq.heappop(self._due).when())
        self._now = until


class Visitor:
    """`Visitor(gb.Table, game, bots=...)` makes the widget inside a running loop, as a cell does."""

    # An open page holds on to its visitor. A closed one must be free to go.
    open: ClassVar = weakref.WeakSet()
    _loops: ClassVar = set()

    def __init__(self, make, *args, loop=None, **options):
        async def cell():
            return make(*args, **options)

        self.loop = loop or SkippingLoop()
        Visitor._loops.add(self.loop)
        self.table = self.loop.run_until_complete(cell())
        Visitor.open.add(self)
        self.parts, self.downloads, self._sent, self._page = dict(self.table.parts), [], 0, None
        self.table.comm.publish_msg = self._receive
        self.send("hello")

    @staticmethod
    def close_all():
        while Visitor.open:
            Visitor.open.pop().table.close()
        while Visitor._loops:
            Visitor._loops.pop().close()

    # Looking

    @property
    def page(self):
        """The whole page as an lxml element."""
        self.loop.run_for(0)
        if self._page is None:
            self._page = lxml.html.fromstring('<div data-part="page"></div>')
            waiting = [self._page]
            for holder in waiting:
                content = lxml.html.fromstring(f"<div>{self.parts[holder.get('data-part')]}</div>")
                waiting += content.cssselect("[data-part]")
                holder.text = content.text
                holder.extend(content)
        return self._page

    @property
    def markup(self):
        return lxml.html.tostring(self.page, encoding="unicode")

    @property
    def text(self):
        return self.text_of("[data-part=screen], .gb-notice")

    def text_of(self, selector):
        """What can be read there. The entries of a closed list cannot."""
        texts = (found.xpath(".//text()[not(parent::option)]") for found in self.page.cssselect(selector))
        return " ".join(" ".join(map(" ".join, texts)).split())

    @property
    def buttons(self):
        return [_label(button) for button in self.page.cssselect("button[data-to]")]

    def options(self, label, index=0):
        return [option.text for option in self._input(label, index).iter("option")]

    def value(self, label, index=0):
        found = self._input(label, index)
        if found.tag == "select":
            return next(iter(found.cssselect("[selected]")), found[0]).text
        if found.get("type") == "checkbox":
            return "checked" in found.attrib
        return found.text.removeprefix("\n") if found.tag == "textarea" else found.get("value")

    @property
    def scene(self):
        """What the canvas is given to paint."""
        with patch.object(self.table.canvas, "render", wraps=self.table.canvas.render) as render:
            self.table.draw_now()
        return render.call_args.args[1]

    @property
    def played(self):
        return [str(action) for action in self.table.game.history]

    @property
    def has_error(self):
        return bool(self.page.cssselect(".gb-error"))

    # Doing. Each of these lets no time pass, so bots move only in `wait`.

    def wait(self, seconds=3600):
        self.loop.run_for(seconds)
        return self

    def send(self, to, value=None, buffers=(), **more):
        self._sent += 1
        content = {"tab": "test", "number": self._sent, "to": to, "value": value, **more}
        message = {"content": {"data": {"method": "custom", "content": content}}, "buffers": list(buffers)}
        self.table.comm.handle_msg(message)
        return self.wait(0)

    def name_of(self, label):
        """What a press on the first button whose label begins so would send. Keep it to press too late."""
        found = [b for b in self.page.cssselect("button[data-to]") if _label(b).startswith(label)]
        assert found, f"No button {label!r} among {self.buttons}\n{self.text_of('.gb-notice')}"
        return found[0].get("data-to")

    def press(self, *labels):
        for label in labels:
            self.send(self.name_of(label))
        return self

    def choose(self, label, option, index=0):
        """Picks the first entry of a list that begins so. In a form, its button is pressed too."""
        select = self._input(label, index)
        entry = next(each for each in select.iter("option") if each.text.startswith(option))
        return self.send(select.get("data-to") or select.getparent().get("data-to"), entry.get("value"))

    def fill(self, label, value, index=0):
        """Types a text, sets a tick box or moves a slider. In a form, its button is pressed too."""
        found = self._input(label, index)
        return self.send(found.get("data-to") or found.getparent().get("data-to"), value)

    def upload(self, name, content, index=0):
        chooser = self.page.cssselect("input[type=file]")[index]
        return self.send("piece", 0, [content]).send(chooser.get("data-to"), name, file=True)

    def follow_rule(self, rule):
        assert self.page.cssselect(f"[data-rule='{rule}']")
        return self.send(self.page.cssselect("[data-rules-to]")[0].get("data-rules-to"), rule)

    def on_board(self, kind, x=0, y=0):
        """`x` and `y` are shares of the board's width and height."""
        (board,) = self.page.cssselect("[data-canvas]")
        return self.send(
            board.get("data-to"), {"kind": kind, "x": x, "y": y, "version": board.get("data-version")}
        )

    def on_field(self, kind, field, board=None):
        layout = layout_of(board or (self.table.game or gb.new_game()).match.rules.board)
        return self.on_board(
            kind, *(place / side for place, side in zip(layout.centres[field], layout.size, strict=True))
        )

    def click(self, *fields, board=None):
        for field in fields:
            self.drag(field, field, board)
        return self

    def drag(self, start, end, board=None):
        return self.on_field("press", start, board).on_field("release", end, board)

    def _input(self, label, index):
        def is_named(found):
            names = (found.get("aria-label"), found.get("placeholder"), found.getparent().text_content())
            return any(name and name.startswith(label) for name in names)

        found = list(filter(is_named, self.page.cssselect("input, select, textarea")))
        assert found, f"No input {label!r}"
        return found[index]

    def _receive(self, kind, data=None, buffers=None, **_):
        content = (data or {}).get("content", {})
        if "download" in content:
            self.downloads.append((content["download"], bytes(buffers[0])))
        elif content.get("parts"):
            self.parts |= content["parts"]
            self._page = None


def _label(button):
    return button.get("aria-label") or button.text_content() or button.get("title")
