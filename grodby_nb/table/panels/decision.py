"""What the one to move can do: the choices, the list of all moves, the help, and the table's questions."""

from functools import partial
from typing import Literal

from grodby_nb import games
from grodby_nb.contract.presenter import Choice, Controls, Option
from grodby_nb.core.rulebook import short_name
from grodby_nb.draw.markup import Content, Html, div, join, span, tag
from grodby_nb.table.control.controller import Controller
from grodby_nb.table.kit.ui import Ui, box, offer, warning
from grodby_nb.table.panels.rules import rule_link

_HELP_ICONS: dict[Literal["options", "hint"], str] = {"options": "question", "hint": "lightbulb-o"}


def right_column(controller: Controller) -> str:
    """The classes of the column that holds the choices. A long list of them needs more room."""
    controls = controller.controls() if controller.view.panel == "play" else None
    has_rows = controls and any(choice.look == "row" for choice in controls.choices)
    return "gb-right gb-with-rows" if has_rows else "gb-right"


def question(ui: Ui, controller: Controller) -> Html | None:
    asked, say = controller.view.pending.question, controller.say
    if asked is None:
        return None
    text = asked.text if isinstance(asked.text, str) else say(asked.text)
    answers = [offer(say(label), partial(controller.answer, work)) for label, work in asked.answers]
    offers = [offer(say("table.cancel"), controller.cancel, "main"), *answers]
    buttons = ui.within(controller.view_name, text).choices(offers)
    return box("gb-question gb-card-box", warning(text), buttons)


def decision(ui: Ui, controller: Controller, controls: Controls) -> Content:
    once, repeatedly = ui.within(controller.view_name), ui.within(controller.phase_name)
    repeated = games.find(controller.rules.name).repeated_verbs
    buttons = []
    for choice in controls.choices:
        within = repeatedly if choice.action and choice.action.verb in repeated else once
        if choice.look == "key":
            # The same figure answers the next question too.
            within = within.within(controls.prompt)
        buttons.append(within.choice(choice, partial(controller.choose, choice)))
    hint = div("gb-hint", controls.hint)
    routine, is_on = None, controller.mover in controller.view.preferences.routines
    if controls.routine or is_on:
        routine = once.checkbox(
            controller.say(f"{controller.rules.name}.routine"), is_on, controller.set_routine
        )
    listed = _every_action(once, controller, controls.unlisted)
    return hint, box("gb-choices", buttons), routine, listed, _help(once, controller)


def _every_action(ui: Ui, controller: Controller, unlisted: str | None) -> Html | None:
    """The list that reaches every legal action without the canvas."""
    say, label = controller.say, controller.presenter.label
    actions = controller.match.legal_actions(controller.view.moment)
    if not (legal := {str(action): action for action in actions if action.verb != unlisted}):
        return None
    options = [tag("option", "", label(action, say), value=text) for text, action in legal.items()]
    first = tag("option", "", say("table.choose_action"), value="")
    return ui.form(
        say("table.play_action"),
        tag("select", "", first, options, aria_label=say("table.all_actions"), required=""),
        lambda text: controller.choose(Choice(action=legal[text])) if text in legal else None,
        "gb-every-action",
    )


def _help(ui: Ui, controller: Controller) -> Html:
    say, pending = controller.say, controller.view.pending
    buttons = [
        ui.within(pending.help == kind).button(
            say(f"help.{kind}"),
            partial(controller.ask_for_help, None if pending.help == kind else kind),
            icon=icon,
        )
        for kind, icon in _HELP_ICONS.items()
        if kind == "options" or controller.hooks.gives_hints
    ]
    answer: Content = None
    if pending.help == "options":
        options = controller.presenter.coach.options(controller.movers_view())
        answer = div("", [_options(controller, options, is_open) for is_open in (True, False)], role="alert")
    elif pending.hint:
        action, tip = pending.hint
        do_it = partial(controller.choose, Choice(action=action), is_confirmed=True)
        answer = [
            div("", div("gb-strong", tip.text), tip.reason, role="alert"),
            ui.button(say("help.play"), do_it, "gb-do-it"),
        ]
    elif pending.help:
        answer = div("", say("help.no_hint"), role="alert")
    shown = box("gb-answer", answer, data_reveal=pending.help) if pending.help else None
    return box("gb-help", box("gb-ask", buttons), shown)


def _options(controller: Controller, options: list[Option], is_open: bool) -> Html | None:
    say, key, items = controller.say, "can" if is_open else "cannot", []
    for option in options:
        if option.is_open == is_open:
            link = rule_link(controller, option.rule, short_name(controller.rules.name, option.rule, say))
            items.append(tag("li", "", option.text, " ", link))
    return join(span("gb-strong", say(f"help.{key}")), tag("ul", f"gb-{key}", items)) if items else None
