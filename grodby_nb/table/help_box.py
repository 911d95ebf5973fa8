"""The two small buttons that help whoever must decide: "What can I do now?" and "Hint"."""

from typing import Any

from grodby_nb.bots import bot
from grodby_nb.core.action import Action
from grodby_nb.core.citations import short_name
from grodby_nb.scene.coach import Option
from grodby_nb.scene.markup import Html, div, join, span, tag
from grodby_nb.scene.presenter import Choice, Controls, Sight, sight_of
from grodby_nb.table import rule_links, widgets
from grodby_nb.table.clock import Clock
from grodby_nb.table.host import Host


class HelpBox:
    """Nothing is worked out until it is asked for. The host forgets the answer at the next choice."""

    def __init__(self, host: Host, clock: Clock) -> None:
        self._host = host
        self._advised: Action | None = None
        self._options = widgets.button(clock, self._toggle_options, icon="question")
        self._hint = widgets.button(clock, self._toggle_hint, icon="lightbulb-o")
        self._play = widgets.button(clock, self._play_advised, "gb-do-it")
        self._text = widgets.html()
        self._answer = widgets.box("gb-answer", self._text, self._play)
        self.widget = widgets.box("gb-help", widgets.box("gb-ask", self._options, self._hint), self._answer)

    def refresh(self, controls: Controls | None) -> None:
        host, say = self._host, self._host.say
        is_offered = controls is not None and not host.unconfirmed
        widgets.show(self.widget, is_offered)
        self._options.description, self._hint.description = say("help.options"), say("help.hint")
        self._play.description = say("help.play")
        asked = host.asked if is_offered else None
        widgets.show(self._hint, host.offers_hints)
        widgets.show(self._answer, asked is not None)
        widgets.show(self._play, asked == "hint" and host.tip is not None)
        if asked == "options":
            self._text.value = self._listed(host.presenter.coach.options(self._own_sight()))
        elif asked == "hint":
            tip = host.tip
            words = (div("gb-strong", tip.text), tip.reason) if tip else say("help.no_hint")
            self._text.value = div("", words, role="alert")

    def _own_sight(self) -> Sight[Any]:
        """Even with all cards on show, help uses only what the one who decides may know."""
        host = self._host
        return sight_of(host.match.rules, host.match.here, host.game.to_move, host.say)

    def _listed(self, options: list[Option]) -> Html:
        say, ruleset = self._host.say, self._host.match.rules.name

        def link(rule: str) -> Html | None:
            return rule_links.link(ruleset, rule, say, short_name(ruleset, rule, say))

        def group(key: str, members: list[Option]) -> Html | None:
            items = [tag("li", "", each.text, " ", link(each.rule)) for each in members]
            return (
                join(span("gb-strong", say(f"help.{key}")), tag("ul", f"gb-{key}", items)) if items else None
            )

        can = group("can", [option for option in options if option.is_open])
        return div(
            "", can, group("cannot", [option for option in options if not option.is_open]), role="alert"
        )

    def _toggle_options(self) -> None:
        host = self._host
        host.asked, host.tip, host.refusal = None if host.asked == "options" else "options", None, None
        host.changed()

    def _toggle_hint(self) -> None:
        host = self._host
        is_wanted = host.asked != "hint" and host.offers_hints and host.person_to_move is not None
        host.asked, host.tip, host.refusal = None, None, None
        if is_wanted:
            # Seeded by the position's place in the game, so that asking again gives the same hint.
            action = bot("greedy", host.match.here.depth).choose(host.game.view())
            assert isinstance(action, Action)
            self._advised, host.asked = action, "hint"
            host.tip = host.presenter.coach.tip(self._own_sight(), action)
            if host.tip and host.tip.select is not None:
                host.selection = host.tip.select
        host.changed()

    def _play_advised(self) -> None:
        if self._host.tip:
            self._host.choose(Choice(action=self._advised))
