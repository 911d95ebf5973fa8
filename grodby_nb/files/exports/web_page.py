"""`.html`: one file that replays the game in a browser, with no network and no Python."""

import base64
import hashlib
import json
import re
import zlib
from functools import cache
from pathlib import Path
from typing import Any

from grodby_nb import games
from grodby_nb.contract.presenter import SeatView, Sentence
from grodby_nb.core.rulebook import citation
from grodby_nb.core.tree import Moment
from grodby_nb.draw import charts, marks
from grodby_nb.draw.layout import layout_of
from grodby_nb.draw.markup import Content, Html, div, icon, join, panel_styles, span, tag
from grodby_nb.draw.painters import svg
from grodby_nb.draw.shapes import FONT, Shape
from grodby_nb.files.exports.study import Study, evenly, printable

# Each button's step, and its sign as an SVG path.
_BACK = {
    "game": "M2 3h2v10H2zM13 3v10L5 8z",
    "round": "M0 8l5.3-5v10zM5.3 8l5.3-5v10zM10.6 8L16 3v10z",
    "turn": "M1 8l7-5v10zM8 8l7-5v10z",
    "action": "M4 8l7-5v10z",
}
_PLAY, _PAUSE = "M4 2l10 6-10 6z", "M3 2h4v12H3zM9 2h4v12H9z"
_MILLISECONDS = {"slow": 1800, "normal": 800, "fast": 250}
_CHOSEN = {"normal": {"selected": ""}}
_POINTS_IN_A_CHART = 200
_TABS = ("players", "charts", "notes")


def render(study: Study) -> bytes:
    script = _beside("web_page.js")
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    styles = _beside("web_page.css") + panel_styles() + games.find(study.rules.name).stylesheet()
    text = json.dumps(_script_data(study), ensure_ascii=False, separators=(",", ":"))
    data = base64.b64encode(zlib.compress(text.encode())).decode()
    return f"""<!doctype html>
<html lang="{study.say.language}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
{tag("title", "", study.title)}
<style>{styles}</style>
</head>
<body class="gb-table">
{_body(study)}
<script id="game" type="text/plain">{data}</script>
<script type="module">{script}</script>
</body>
</html>
""".encode()


def _beside(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def _body(study: Study) -> Html:
    say = study.say
    theme = _button("◐", id="theme", title=say("export.page.theme"), aria_label=say("export.page.theme"))
    about = div("about", tag("h1", "", study.title), div("gb-quiet", study.point_of_view))
    return join(
        tag("noscript", "", say("export.page.needs_script")),
        tag("header", "", div("", id="status", role="status"), about, theme),
        tag("main", "", _board(study), _timeline(study), _controls(study)),
        tag("aside", "", _side(study)),
        tag("footer", "gb-footnote", study.house_rules, " ", study.credit),
    )


def _board(study: Study) -> Html:
    scene = study.presenter.scene(study.view(study.root))
    width, height = scene.size
    layer = {
        "viewBox": f"0 0 {width:g} {height:g}",
        "font_family": FONT,
        "stroke_linejoin": "round",
        "stroke_linecap": "round",
    }
    ground = tag("svg", "", Html(svg.elements(scene.ground)), aria_hidden="true", **layer)
    pieces = tag("svg", "", id="board", role="img", aria_label=study.say("export.page.board"), **layer)
    overlay = div("gb-stage", id="stage", title=study.say("export.page.hide"), hidden="")
    return div("frame", div("board", ground, pieces, overlay), style=f"--shape:{width / height:.4f}")


def _timeline(study: Study) -> Html:
    label = svg.escape(study.say("export.page.timeline"))
    slider = Html(f'<input id="slider" type="range" min="0" value="0" aria-label="{label}">')
    return div("timeline", div("", id="marks"), div("", id="track"), slider)


def _controls(study: Study) -> Html:
    say = study.say

    def step(unit: str, way: str) -> Html:
        name = say(f"export.page.{way}.{unit}")
        return _button(_sign(_BACK[unit], way), data_unit=unit, data_way=way, title=name, aria_label=name)

    play = say("export.page.play")
    speeds = (
        tag("option", "", say(f"table.paces.{pace}"), value=str(ms), **_CHOSEN.get(pace, {}))
        for pace, ms in _MILLISECONDS.items()
    )
    return div(
        "controls",
        (step(unit, "back") for unit in _BACK),
        _button([_sign(_PLAY, "play"), _sign(_PAUSE, "pause")], id="play", title=play, aria_label=play),
        (step(unit, "forward") for unit in reversed(_BACK)),
        tag("select", "", speeds, id="speed", aria_label=say("export.page.speed")),
        span("gb-quiet", id="count"),
    )


def _side(study: Study) -> Html:
    say = study.say
    leave = span("gb-strong", say("export.page.in_variation")), _button(say("export.page.leave"))
    choices = div("", span("gb-quiet", say("export.page.variations")), span("", id="choices"), id="fork")
    trays = (div("card gb-tray", id=name) for name in ("hand", "prices"))
    note_words = {"data_empty": say("export.page.no_notes"), "data_variation": say("export.variation")}
    return join(
        div("card gb-strong", study.notice, role="note") if study.notice else None,
        div("", id="phase"),
        div("", leave, id="leave"),
        div("", id="note", role="note"),
        choices,
        div("tabs", (_button(say(f"export.page.tab.{name}"), data_tab=name) for name in _TABS)),
        div(
            "panes",
            div(
                "",
                div("gb-stage", id="side-stage"),
                div("", id="side"),
                div("trays", trays),
                data_pane="players",
            ),
            div("", _charts(study), data_pane="charts"),
            div("", div("", id="notes", **note_words), data_pane="notes"),
        ),
        div("card", id="log", role="log", aria_live="off", aria_label=say("table.log"), tabindex="0"),
    )


def _charts(study: Study) -> Html:
    """They follow the main line. The script moves the cursor by setting `--progress`."""
    line, seats, colours = study.main.moments, study.rules.seats, study.presenter.colours
    depths = sorted({0, *evenly(range(len(line)), _POINTS_IN_A_CHART)})
    figures = {depth: study.figures(line[depth]) for depth in depths}
    rounds = {depth: name for depth in study.main.rounds if (name := _round_number(study, line[depth]))}
    width = charts.SIZE[0]
    left, across = charts.LEFT / width, (charts.RIGHT - charts.LEFT) / width
    cursor = f"left:calc({left:.2%} + {across:.2%} * var(--progress))"
    drawn = []
    for name in study.presenter.charted:
        title = study.say(f"{study.rules.name}.figure.{name}")
        series = {seat: [(depth, now[name].get(seat)) for depth, now in figures.items()] for seat in seats}
        picture = svg.picture(charts.chart(title, series, colours, rounds), title, width)
        drawn.append(div("chart", Html(picture), div("cursor", style=cursor)))
    keys = (
        span("", Html(svg.icon(charts.key(index, colours[seat]), (30, 10), 30)), study.say.seat(seat))
        for index, seat in enumerate(seats)
    )
    return div("", drawn, div("keys", keys), id="charts")


def _button(content: Content, **attributes: str) -> Html:
    return tag("button", "", content, type="button", **attributes)


def _sign(path: str, classes: str) -> Html:
    return tag("svg", classes, tag("path", "", d=path), viewBox="0 0 16 16", aria_hidden="true")


_BEFORE_A_TAG = re.compile("(?=<[^/])")


class Fragments:
    """Markup stored so that whatever recurs, from moment to moment, is stored once.

    `numbers` has each item: a text, or the numbers of the texts that it is joined from.
    """

    def __init__(self) -> None:
        self.numbers: dict[str | tuple[int, ...], int] = {"": 0}
        self.html = cache(self._html)
        self._shape = cache(lambda shape: self._number(svg.elements([shape])))

    def _html(self, markup: str) -> int:
        return self._number(tuple(map(self._number, _BEFORE_A_TAG.split(markup))))

    def shapes(self, shapes: tuple[Shape, ...]) -> int:
        return self._number(tuple(map(self._shape, shapes)))

    def _number(self, item: str | tuple[int, ...]) -> int:
        return self.numbers.setdefault(item, len(self.numbers))


def _script_data(study: Study) -> dict[str, Any]:
    """What the page's script shows at each moment. Every text in it is finished, escaped markup.

    `moments` begins with the main line, and a parent comes before its children.
    """
    moments = list(study.main.moments)
    moments += [moment for passage in study.passages() if passage.level for moment in passage.moments]
    numbers = {moment: number for number, moment in enumerate(moments)}
    fragments = Fragments()
    described = []
    for moment in moments:
        following = moment.following()
        links = {
            "depth": moment.depth,
            "parent": numbers[moment.parent] if moment.parent else None,
            "next": numbers[following] if following else None,
            "variations": [numbers[first] for first in study.variations(moment)] or None,
        }
        parts = links | _shown(study, moment, fragments)
        described.append({key: value for key, value in parts.items() if value is not None})
    return {"moments": described, "mainLength": len(study.main.moments), "fragments": [*fragments.numbers]}


def _shown(study: Study, moment: Moment, fragments: Fragments) -> dict[str, Any]:
    presenter, view, note = study.presenter, study.view(moment), study.notes(moment)
    layout, say = layout_of(study.rules.board), study.say
    scene = marks.annotated(presenter.scene(view), layout, note)
    markup = {
        "status": _status(study, view),
        "phase": presenter.phase_panel(view),
        "hand": presenter.hand_panel(view),
        "prices": presenter.price_panel(view),
        "side": presenter.side_panel(view),
        "log": join(_log_line(study, sentence) for sentence in reversed(presenter.narrate(view))),
        "label": join(presenter.label(view.action, say) if view.action else say("export.start")),
        "note": _note(study, moment),
        "turn": join(study.turn_name(moment)) if moment in study.turn_starts else "",
        "round": join(study.round_name(moment)) if moment in study.round_starts else "",
    }
    shown: dict[str, Any] = {"board": fragments.shapes(scene.land + scene.above_land)}
    if overlay := presenter.overlay(view):
        markup["stage"] = overlay.html
        on_left = overlay.field is not None and layout.centres[overlay.field][0] > layout.size[0] / 2
        # Over the board it could hide the arrows that the note is about.
        shown["stageAt"] = "side" if note.arrows or note.highlights else "left" if on_left else "right"
    happened = {event.kind for event in moment.events}
    if kind := next((kind for kind in presenter.key_moments if kind in happened), None):
        name = say(f"{study.rules.name}.key_moment.{kind}")
        markup["key"] = tag("span", "", presenter.key_moments[kind], role="img", title=name, aria_label=name)
        shown["keyRank"] = list(presenter.key_moments).index(kind)
    if moment in study.round_starts:
        shown["roundNumber"] = _round_number(study, moment)
    return shown | {"mark": note.mark} | {key: fragments.html(html) for key, html in markup.items() if html}


def _round_number(study: Study, moment: Moment) -> str:
    info = study.rules.turn_info(moment.state)
    return "" if info.is_setup else str(info.round)


def _status(study: Study, view: SeatView[Any]) -> Html:
    seat = study.rules.to_move(view.state)
    look = seat and study.presenter.looks[seat]
    badge = icon(f"marker-{look}" if seat else "trophy")
    return div(f"gb-seat-{look}" if seat else "", badge, span("", study.presenter.status(view)))


def _note(study: Study, moment: Moment) -> Html:
    note = study.notes(moment)
    if not note:
        return Html("")
    words = div("", span("mark", note.mark) if note.mark else None, printable(note.comment))
    return join(words, div("drawn", " ".join(study.drawing_lines(moment))))


def _log_line(study: Study, sentence: Sentence) -> Html:
    marker = icon(f"marker-{study.presenter.looks[sentence.seat]}") if sentence.seat else None
    rules, rule = study.rules, sentence.rule
    cited = span("gb-rule", citation(rules.name, rule, rules.standing(rule), study.say)) if rule else None
    return div("gb-log-line", marker, sentence.text, " ", cited)
