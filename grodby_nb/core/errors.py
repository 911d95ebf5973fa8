"""The errors that users meet."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Refusal:
    """Why an action cannot be played. `str()` gives it in plain words."""

    rule: str
    text: str
    fields: tuple[str, ...] = ()

    def __str__(self) -> str:
        return self.text


class IllegalAction(ValueError):
    """An action that is unreadable or against the rules. The game is unchanged."""

    def __init__(self, text: str, rule: str = "notation") -> None:
        super().__init__(text)
        self.rule = rule


class InvalidData(ValueError):
    """A file, board, position or setting that cannot be used."""
