"""Controls as HTML. Each one's name says which view it is part of, and its messages carry that name."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any, Generic, Literal, NamedTuple, TypeVar
from zlib import crc32

from grodby_nb.contract.presenter import Choice
from grodby_nb.core.text import LANGUAGES, Translator
from grodby_nb.draw.markup import Content, Html, div, join, span, tag

T = TypeVar("T")
Work = Callable[[], object]
Offer = tuple[Choice, Work]


class Handler(NamedTuple):
    """One that `outlives_view` takes late messages too. One that `is_quiet` asks for its own redraws."""

    work: Callable[[Any], object]
    outlives_view: bool = False
    is_quiet: bool = False


def offer(label: str, work: Work, look: Literal["plain", "main", "chip", "chosen"] = "plain") -> Offer:
    return Choice(label, look=look), work


def chip(label: str, work: Work, is_chosen: bool = False) -> Offer:
    return offer(label, work, "chosen" if is_chosen else "chip")


def box(classes: str, *content: Content, **attributes: str | None) -> Html:
    return div(f"gb-box {classes}".rstrip(), *content, **attributes)


def warning(*content: Content) -> Html:
    """The page scrolls a new one into view."""
    return div("gb-warning", *content, role="alert", data_reveal="".join(map(str, content)))


class Ui:
    """Collects the handlers and parts of one drawing. A control that is not drawn again is dead."""

    def __init__(self, say: Translator) -> None:
        self.say = say
        self.handlers: dict[str, Handler] = {}
        self.parts: dict[str, str] = {}
        self._view = ""

    def within(self, *view: object) -> "Ui":
        """For controls that must stop working as soon as any of `view` is different."""
        inner = copy(self)
        inner._view += "".join(f"{name}/" for name in view)  # noqa: SLF001
        return inner

    def on(self, key: str, handler: Handler) -> str:
        """Gives the name for an element's `data-to`."""
        name = self._view + key
        while name in self.handlers:
            name += "'"
        self.handlers[name] = handler
        return name

    def part(self, name: str, classes: str, *content: Content, **attributes: str) -> Html:
        """A `div` whose content is sent to the browser only when it has changed."""
        self.parts[name] = join(*content)
        return div(classes, data_part=name, **attributes)

    def button(
        self, label: Content, work: Work | None, classes: str = "", icon: str = "", key: str = "", **more: str
    ) -> Html:
        """With no `work` it is disabled. Its `key`, by default its label, must change with its meaning."""
        name = self.on(key or str(label), Handler(lambda _: work())) if work else None
        state = {"data_to": name} if name else {"disabled": ""}
        return tag("button", f"gb-button {classes}", _icon(icon), label, type="button", **state, **more)

    def choice(self, choice: Choice, work: Work, key: str = "") -> Html:
        """The label alone is the button's name, and the detail is its description."""
        face = [span("gb-picture", Html(choice.picture))] if choice.picture else []
        title, _, rest = choice.label.partition("\n")
        face.append(span("gb-words", title, rest and (" ", span("gb-small-print", rest))))
        more = {"aria_label": choice.label} if choice.picture or choice.detail else {}
        if choice.look == "chosen":
            more["aria_current"] = "true"
        if choice.detail:
            more["aria_describedby"] = f"gb-{crc32(choice.detail.encode())}"
            face.append(span("gb-detail", Html(choice.detail), id=more["aria_describedby"]))
        button = self.button(face, work, key=key or f"{choice.label} {choice.action or ''}", **more)
        return box(f"gb-choice gb-{choice.look}", button)

    def choices(self, offers: Iterable[Offer], classes: str = "") -> Html:
        return box(f"gb-choices {classes}", [self.choice(*each) for each in offers])

    def select(
        self,
        label: str,
        options: Iterable[tuple[str, T]],
        value: T,
        work: Callable[[T], object],
        classes: str = "",
    ) -> Html:
        listed = {f"{number} {text}": (text, item) for number, (text, item) in enumerate(options)}
        name = self.on(label, Handler(lambda picked: picked in listed and work(listed[picked][1])))
        entries = (
            tag("option", "", text, value=key, **_flags(selected=item == value))
            for key, (text, item) in listed.items()
        )
        picker = tag("select", "", entries, data_to=name, aria_label=label)
        return _labelled(label, f"gb-picker {classes}", picker)

    def language_select(self, work: Callable[[str], object]) -> Html:
        names = ((name, code) for code, name in LANGUAGES.items())
        return self.select(self.say("table.language"), names, self.say.language, work)

    def checkbox(self, label: str, value: bool, work: Callable[[bool], object]) -> Html:
        name = self.on(label, Handler(lambda is_on: work(bool(is_on))))
        tick = input_tag(type="checkbox", data_to=name, **_flags(checked=value))
        return tag("label", "gb-checkbox", tick, label)

    def text(
        self,
        label: str,
        value: str,
        work: Callable[[str], object],
        *,
        most: int,
        rows: int = 0,
        classes: str = "",
        **more: str,
    ) -> Html:
        """The text reaches the `work` of the view that it was typed in, even if that view is gone."""
        name = self.on(label, Handler(lambda typed: work(str(typed)[:most]), outlives_view=True))
        more |= {"data_to": name, "maxlength": str(most), "aria_label": label}
        # HTML drops a line break that comes first in a text area.
        area = tag("textarea", "", "\n", value, rows=str(rows), **more)
        return _labelled(label, f"gb-text {classes}", area if rows else input_tag(value=value, **more))

    def form(self, label: str, field: Content, work: Callable[[str], object], classes: str = "") -> Html:
        """`field` is one plain input or list, whose value is sent only by the button or by Enter."""
        name = self.on(label, Handler(lambda value: work(str(value))))
        return tag("form", f"gb-box {classes}", field, tag("button", "gb-button", label), data_to=name)

    def slider(self, label: str, value: int, most: int, work: Callable[[int], object]) -> Html:
        name = self.on(label, Handler(lambda place: work(int(place))))
        return input_tag(type="range", max=str(most), value=str(value), data_to=name, aria_label=label)

    def upload(self, label: str, work: Callable[[bytes, str], object], accept: str, most_mb: int) -> Html:
        """A file over the limit is refused before it is sent."""
        name = self.on(label, Handler(lambda file: work(*file), outlives_view=True))
        chooser = input_tag(type="file", accept=accept, data_to=name, data_most_mb=str(most_mb), hidden="")
        return span("gb-upload", tag("button", "gb-button", _icon("upload"), label, type="button"), chooser)


def _icon(name: str) -> Html | None:
    return tag("i", f"fa fa-{name}", aria_hidden="true") if name else None


def input_tag(**attributes: str) -> Html:
    return Html(tag("input", "", **attributes).removesuffix("</input>"))


def _flags(**flags: bool) -> dict[str, str]:
    return {name: "" for name, is_set in flags.items() if is_set}


def _labelled(label: str, classes: str, control: Html) -> Html:
    return tag("label", classes, span("gb-label", label), control)


class LastResult(Generic[T]):
    """Keeps something that is slow to make for as long as its `basis` stays the same."""

    def __init__(self) -> None:
        self._kept: tuple[object, T] | None = None

    def get(self, basis: object, make: Callable[[], T]) -> T:
        if self._kept is None or self._kept[0] != basis:
            self._kept = basis, make()
        return self._kept[1]
