"""The one object that holds all that a game supplies."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from grodby_nb.contract.rules import Encoding, Rules
from grodby_nb.core.text import Translator

if TYPE_CHECKING:
    from grodby_nb.contract.presenter import Bookkeeper, Presenter
    from grodby_nb.contract.tools import BoardFormat, Calculator, Editor, PrintSet, SetForm

T = TypeVar("T")
_DEFAULT_TEXTS = ("lobby_needs", "figure.fields", "own_set")


class Lazy(Generic[T]):
    """A field that may be given as `"module:name"`, and is then imported when it is first read."""

    def __init__(self, default: str | None = None) -> None:
        self._default = default

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __set__(self, holder: object, value: T | str) -> None:
        vars(holder)[self._name] = value

    def __get__(self, holder: object, owner: type) -> T:
        # `dataclass` reads the default from the class.
        value: Any = self._default if holder is None else vars(holder)[self._name]
        found: T = resolve_name(value) if holder is not None and isinstance(value, str) else value
        return found


@dataclass(eq=False, repr=False)
class GameDefinition:
    """A game's rules, and whatever it supplies in place of the defaults. Give it to `games.register`."""

    rules: type[Rules[Any]]
    # By language, with keys such as "title". They are looked up as `<the rules' name>.<key>`.
    texts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    # The options that take a data file, each with the folder under `data/` that holds ours.
    data_options: Mapping[str, str] = field(default_factory=dict)
    # Actions that people play several times running, so that a quick second tap is meant.
    repeated_verbs: tuple[str, ...] = ()
    presenter: "Lazy[type[Presenter[Any]]]" = Lazy("grodby_nb.contract.presenter:Presenter")
    # For play with real pieces.
    bookkeeper: "Lazy[Callable[[Any], Bookkeeper[Any]] | None]" = Lazy()
    editor: "Lazy[Callable[[Any], Editor] | None]" = Lazy()
    calculator: "Lazy[Callable[[Any], Calculator] | None]" = Lazy()
    encoding: "Lazy[Callable[[Any], Encoding] | None]" = Lazy()
    board_format: "Lazy[BoardFormat | None]" = Lazy()
    set_form: "Lazy[SetForm | None]" = Lazy()
    print_set: "Lazy[PrintSet | None]" = Lazy()

    @property
    def default_players(self) -> list[str]:
        return list(self.rules.usual_seats[:2])

    @property
    def default_roles(self) -> dict[str, str]:
        """Who plays each seat when the start screen opens."""
        first, second, *others = self.rules.usual_seats
        return {first: "person", second: "greedy", **dict.fromkeys(others, "nobody")}

    def stylesheet(self) -> str:
        return self.presenter.stylesheet(self.rules)

    def texts_in(self, language: str) -> dict[str, str]:
        """A text that `language` lacks is taken in English, or else made from the name that it is for."""
        rules = self.rules
        texts = {
            "title": rules.name.capitalize(),
            "tagline": "",
            "story": "",
            "credit": "",
            **{f"seat.{seat}": "" for seat in rules.usual_seats},
            **{f"seat_name.{seat}": seat.capitalize() for seat in rules.usual_seats},
            **{f"house_rule.{rule}": rule for rule in rules.house_rules},
            **{key: Translator(language)(f"default.game.{key}") for key in _DEFAULT_TEXTS},
            **self.texts.get("en", {}),
            **self.texts.get(language, {}),
        }
        return {f"{rules.name}.{key}": text for key, text in texts.items()}
