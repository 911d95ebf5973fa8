"""The Game panel: what can be done now, also while watching or waiting, and everyone's holdings."""

from collections.abc import Sequence
from functools import partial

from grodby_nb.contract.presenter import Bookkeeper, Choice, Sentence
from grodby_nb.core.action import ONLOOKER
from grodby_nb.core.text import Message
from grodby_nb.core.tree import Moment
from grodby_nb.draw.markup import Content, Html, div, icon
from grodby_nb.match.correction import CORRECT
from grodby_nb.table.control.controller import Controller
from grodby_nb.table.control.view_state import ALL_SECRETS, OWN_SECRETS, Mode
from grodby_nb.table.kit.ui import Offer, Ui, Work, box, chip, offer
from grodby_nb.table.panels.decision import decision


def game_panel(ui: Ui, controller: Controller, when_over: Sequence[Offer]) -> Content:
    view, controls = controller.view, controller.controls()
    if view.pending.question:
        choices: Content = None
    elif controls:
        choices = decision(ui, controller, controls)
    else:
        hint = controller.say("table.pass_hint") if view.mode is Mode.HANDOVER else ""
        choices = div("gb-hint", hint), _without_a_move(ui, controller, when_over)
    is_widened = view.mode.is_watching or (
        view.shown == ALL_SECRETS and not controller.presenter.has_open_books
    )
    return holdings(ui, controller, choices, secrets_select(ui, controller) if is_widened else None)


def holdings(ui: Ui, controller: Controller, *choices: Content) -> Content:
    others = Html(controller.presenter.side_panel(controller.seat_view()))
    return box("gb-card-box gb-decision", *choices), ui.part("side", "gb-side", others)


def always_in_sight(ui: Ui, controller: Controller) -> Content:
    """Phase, hand and prices, which stay beside every panel."""
    presenter, seat_view = controller.presenter, controller.seat_view()

    def region(name: str, classes: str, html: str) -> Html | None:
        label = controller.say(f"table.region.{name}")
        return ui.part(name, classes, Html(html), role="region", aria_label=label) if html else None

    hand = region("hand", "gb-tray gb-hand-tray", presenter.hand_panel(seat_view))
    prices = region("prices", "gb-tray gb-price-tray", presenter.price_panel(seat_view))
    return region("phase", "gb-phase-bar", presenter.phase_panel(seat_view)), box("gb-dock", hand, prices)


def secrets_select(ui: Ui, controller: Controller) -> Html:
    say, shown = controller.say, controller.view.shown
    options = [(say("replay.show.own"), OWN_SECRETS), (say("replay.show.all"), ALL_SECRETS)]
    options += [(say("replay.show.seat", seat=seat), seat) for seat in controller.rules.seats]
    options += [(say("replay.show.nobody"), ONLOOKER)] if shown == ONLOOKER else []

    def show(chosen: str) -> None:
        """A list is easily slipped on, and Chromium takes the entry under the cursor even on Escape."""
        work = partial(controller.show_secrets, chosen)
        is_played = controller.view.people and not controller.is_game_over
        if is_played and controller.viewer is not None and chosen not in (OWN_SECRETS, controller.viewer):
            controller.ask(Message("replay.show.sure"), (Message("replay.show.anyway"), work))
        else:
            work()

    return ui.select(say("replay.show.label"), options, shown, show)


def variation_banner(ui: Ui, controller: Controller) -> Html | None:
    """Shown beside every panel, for as long as the table is off the game that is being played."""
    say, here, tree = controller.say, controller.view.moment, controller.tree
    end = tree.main_line[-1]
    back = partial(controller.seek, end)
    if not tree.on_main_line(here):
        fork = next(moment.earlier(1) for moment in here.backwards() if tree.on_main_line(moment.earlier(1)))
        leave = chip(say("replay.leave_variation"), partial(controller.leave_trial, fork))
        text, offers = "replay.in_variation", [leave, chip(say("notes.promote"), controller.promote)]
    elif controller.view.trial or (here is not end and not controller.view.mode.is_watching):
        text, offers = "replay.trying", [chip(say("table.close"), back)]
    elif controller.view.mode is Mode.LOOKING_BACK and not controller.is_game_over:
        text, offers = "replay.looking_back", [offer(say("table.close"), back, "main")]
    else:
        return None
    return box("gb-variation", div("", say(text)), ui.within(text).choices(offers))


def line_buttons(ui: Ui, controller: Controller, moments: Sequence[Moment]) -> Content:
    def button(moment: Moment) -> Html:
        is_next = moment is moment.earlier(1).following()
        choice = Choice(name_of_move(controller, moment), look="next" if is_next else "plain")
        return ui.choice(choice, partial(controller.seek, moment), key=f"line {controller.number_of(moment)}")

    return [*map(button, moments)]


def name_of_move(controller: Controller, moment: Moment) -> str:
    """The action that led to `moment`, as the viewer saw it."""
    seat_view = controller.seat_view(moment)
    assert seat_view.action is not None
    told = controller.presenter.narrate(seat_view)
    text = told[0].text if told else controller.presenter.label(seat_view.action, controller.say)
    return " ".join(filter(None, (text.removesuffix("."), controller.note(moment).mark)))


def errands(ui: Ui, controller: Controller, bookkeeper: Bookkeeper[object], correct: Work | None) -> Html:
    """What to move on the real board after the last entry."""
    say, looks = controller.say, controller.presenter.looks
    lead, found = _errands(controller, bookkeeper)
    lead = lead or (None if found else "real.nothing")
    lines = [
        div("gb-errand", icon(f"marker-{looks[errand.seat]}") if errand.seat else None, errand.text)
        for errand in found
    ]
    return box(
        "gb-errands",
        div("gb-errands-title", say("real.errands")),
        div("gb-errand-lines", lead and div("gb-quiet", say(lead)), lines, aria_live="polite"),
        correct and ui.button(say("editor.open"), correct, icon="wrench"),
    )


def _errands(controller: Controller, bookkeeper: Bookkeeper[object]) -> tuple[str | None, list[Sentence]]:
    """The key of a line to begin with, and the errands."""
    here, undone = controller.view.moment, controller.view.pending.undone
    # A correction tells of what is already so, but a new turn or phase may move pieces too.
    if (undone or here).action.verb == CORRECT:
        return "real.compare", []
    if undone:
        return None, bookkeeper.undo_errands(undone.state, here.state, controller.say)
    if not here.parent:
        return "real.set_up", bookkeeper.first_errands(here.state, controller.say)
    count = controller.undo_count()
    events = [event for back in reversed(range(count)) for event in here.earlier(back).events]
    lines = bookkeeper.errands(here.earlier(count).state, here.state, events, controller.say)
    if controller.has_just_played:
        return None, lines
    # After Resume, a jump or a cell, nobody knows what has been moved.
    return "real.compare_last" if lines else "real.compare", lines


def take_screen_button(ui: Ui, controller: Controller) -> Html:
    label = controller.say("table.i_am", seat=controller.mover)
    return ui.choices([offer(label, controller.take_screen, "main")], "gb-handover")


def _without_a_move(ui: Ui, controller: Controller, when_over: Sequence[Offer]) -> Html:
    say, view, once = controller.say, controller.view, ui.within(controller.view_name)
    if controller.mover is None:
        return once.choices(when_over)
    if view.mode is Mode.HANDOVER:
        return take_screen_button(once, controller)
    if not view.mode.is_watching:
        if controller.runs_bots:
            return ui.choices([chip(say("table.pause_bots"), partial(controller.pause_bots, True))])
        return ui.choices([offer(say("table.resume_bots"), partial(controller.pause_bots, False), "main")])
    lines = controller.lines_from(view.moment)
    offers = [chip(say("replay.play_on"), controller.play_on)] if controller.may_play_on else []
    if offers and not view.bots and not controller.match.real_table:
        answers = [
            (Message("replay.play_as", seat=seat), partial(controller.play_on, seat))
            for seat in view.seats
            if not controller.rules.is_out(view.moment.state, seat)
        ]
        ask = partial(controller.ask, Message("replay.which_seat"), *answers)
        offers.append(chip(say("replay.play_on_against"), ask))
    branches = line_buttons(once, controller, lines) if lines != [view.moment.following()] else None
    return box("gb-choices", branches, [once.choice(*each) for each in offers])
