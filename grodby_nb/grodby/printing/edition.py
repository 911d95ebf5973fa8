"""What is being printed, and for whom."""

from grodby_nb.core.match import seat_names
from grodby_nb.core.text import Translator
from grodby_nb.grodby.rules import Grodby
from grodby_nb.grodby.setting import Setting
from grodby_nb.grodby.state import SEATS


class Edition:
    """It has every seat with a base on the board, whoever is playing just now."""

    def __init__(self, rules: Grodby, language: str) -> None:
        self.setting = setting = rules.setting
        self.standing = rules.standing
        homes = {node.get("home"): field for field, node in setting.board.graph.nodes(data=True)}
        self.homes = {seat: homes[seat] for seat in SEATS if seat in homes}
        self.say = Translator(language, seat_names(SEATS, {}), setting.board.names)
        ours = Setting(SEATS, {})
        self._is_ours = {
            "board": setting.has_our_board,
            "prices": setting.prices == ours.prices,
            "cards": setting.mix == ours.mix,
        }

    def origin(self, part: str) -> str:
        """Says whether the board, the prices or the cards are our reconstruction or the user's own."""
        return self.say(f"grodby.print.{'ours' if self._is_ours[part] else 'yours'}.{part}")

    @property
    def credit(self) -> str:
        return " ".join([self.say("grodby.print.cover.credit"), *map(self.origin, self._is_ours)])

    def footer(self, part: str | None = None) -> str:
        credit = self.say("grodby.print.short_credit")
        return f"{credit} {self.origin(part)}" if part else credit
