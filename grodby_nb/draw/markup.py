"""HTML for panels. Text is escaped unless it is already `Html`."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from urllib.parse import quote

from grodby_nb.core.text import Translator
from grodby_nb.draw.painters import svg
from grodby_nb.draw.shapes import Point, Shape


class Html(str):
    """Markup that is safe as it stands."""


Content = str | None | Iterable["Content"]


def join(*content: Content) -> Html:
    parts: list[str] = []
    for item in content:
        if isinstance(item, str):
            parts.append(item if isinstance(item, Html) else svg.escape(item))
        elif item is not None:
            parts.append(join(*item))
    return Html("".join(parts))


def tag(name: str, classes: str, *content: Content, **attributes: str | None) -> Html:
    """An attribute that is None is left out, as such content is."""
    if classes:
        attributes["class"] = classes
    opening = "".join(
        [
            f' {key.replace("_", "-")}="{svg.escape(text)}"'
            for key, text in attributes.items()
            if text is not None
        ]
    )
    return Html(f"<{name}{opening}>{join(*content)}</{name}>")


def div(classes: str, *content: Content, **attributes: str | None) -> Html:
    return tag("div", classes, *content, **attributes)


def span(classes: str, *content: Content, **attributes: str) -> Html:
    return tag("span", classes, *content, **attributes)


@lru_cache(1024)
def icon(name: str, label: str = "", classes: str = "") -> Html:
    """A picture that `icon_styles` has defined. With no label it is decoration."""
    described = {"role": "img", "aria_label": label, "title": label} if label else {"aria_hidden": "true"}
    return span(f"gb-icon gb-{name} {classes}".rstrip(), **described)


def with_tip(classes: str, tip: str, *content: Content, **attributes: str) -> Html:
    """Shows `tip` when it is pointed at, tapped or reached by Tab. A `title` does only the first."""
    told = span("gb-tooltip", tip, role="tooltip")
    return span(f"gb-has-tip {classes}", *content, told, tabindex="0", **attributes)


def phase_steps(say: Translator, topic: str, phases: Iterable[str], now: str | None) -> Iterator[Html]:
    """The phases of a turn, named by the texts `<topic>.<phase>`."""
    for phase in phases:
        name = say(f"{topic}.{phase}")
        yield span("gb-phase gb-here", name, aria_current="step") if phase == now else span("gb-phase", name)


def guide_topic(say: Translator, key: str, **facts: object) -> Html:
    return tag("p", "", span("gb-strong", say(f"{key}.title")), " ", say(f"{key}.text", **facts))


def seat_styles(looks_and_colours: Iterable[tuple[str, str]]) -> str:
    return "".join(f".gb-seat-{look}{{--gb-seat:{colour}}}" for look, colour in looks_and_colours)


def panel_styles() -> str:
    return Path(__file__).with_name("panels.css").read_text(encoding="utf-8")


def icon_styles(icons: Mapping[str, Iterable[Shape]], size: Point) -> str:
    """CSS that holds each picture once, so that panels stay small."""
    ratio = f"aspect-ratio:{size[0]}/{size[1]}"
    return "".join(f".gb-{name}{{{ratio};{_background(shapes, size)}}}" for name, shapes in icons.items())


def icon_frames(name: str, frames: Sequence[Iterable[Shape]], size: Point) -> str:
    """A CSS animation in which an icon shows these pictures in turn, in place of its own."""
    # WebKit draws an SVG picture too small while it fades to another, even to itself.
    steps = (
        f"{number / len(frames):.0%}{{{_background(shapes, size)};animation-timing-function:step-end}}"
        for number, shapes in enumerate(frames)
    )
    return f"@keyframes gb-{name}{{{''.join(steps)}}}"


def _background(shapes: Iterable[Shape], size: Point) -> str:
    picture = quote(svg.icon(shapes, size, size[0]), safe=" =,./:")
    return f'background-image:url("data:image/svg+xml,{picture}")'
