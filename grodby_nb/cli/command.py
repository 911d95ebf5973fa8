"""The command line that each command of `grodby` is given."""

import re
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterable
from importlib import metadata
from typing import NoReturn

from grodby_nb import games
from grodby_nb.core.text import LANGUAGES, Translator
from grodby_nb.files import own_set


class CommandError(Exception):
    """A failure that the user can mend. It is shown as one line, in their language if it holds a Message."""


class CommandLine(ArgumentParser):
    """A command adds its options to this and then reads them. Wrong ones are refused in their language."""

    def __init__(self, name: str, summary: str | None, words: list[str], commands: Iterable[str]) -> None:
        super().__init__(name, description=summary, allow_abbrev=False)
        self.formatter_class = RawDescriptionHelpFormatter
        self.add_argument("--version", action="version", version=f"grodby-nb {_version()}")
        self._words, self._commands = words, [f"`grodby {command}`" for command in commands]
        # The language is needed before the parser has run, for the parser's own errors.
        chosen = re.findall(rf"--language[= ]({'|'.join(LANGUAGES)})\b", " ".join(words))
        self.say = Translator(chosen[-1] if chosen else "en")

    def add_language(self) -> None:
        self.add_argument("--language", choices=sorted(LANGUAGES), default="en", help="default: %(default)s")

    def add_ruleset(self, default: str | None = None) -> None:
        about = f"the game: {' or '.join(games.names())}"
        self.add_argument("--ruleset", metavar="NAME", default=default, help=about)

    def add_data_files(self, about: str = "your own {}, as TOML") -> None:
        for option in games.data_options():
            self.add_argument(f"--{option}", metavar="FILE", help=about.format(option))

    def read(self, for_jupyter: bool = False) -> Namespace:
        """The options, with a translator as `say`, and the words that are left as `jupyter_options`."""
        if for_jupyter:
            self.epilog = f"Any other option is passed on to Jupyter.\n\n{self.epilog or ''}"
        options, rest = self.parse_known_args(self._words)
        if rest and not for_jupyter:
            self._refuse("command.unknown_option", option=" ".join(rest))
        for before, word in zip(["", *rest], rest, strict=False):
            is_value_of_option = before.startswith("-") and "=" not in before
            if not word.startswith("-") and not is_value_of_option:
                self._refuse("command.stray", word=word, commands=self._commands)
        return Namespace(**vars(options), say=self.say, jupyter_options=rest)

    def error(self, message: str) -> NoReturn:
        """argparse speaks only English, so other languages name just the options that it names."""
        if self.say.language == "en":
            super().error(message)
        self._refuse("command.bad_option", options=re.findall(r"--[\w-]+|\b[A-Z]{3,}[.\w]*", message))

    def _refuse(self, key: str, **facts: object) -> NoReturn:
        self.exit(2, f"{self.prog}: {self.say(key, **facts)}\n")


def data_files(options: Namespace) -> dict[str, str]:
    return {name: file for name in games.data_options() if (file := getattr(options, name)) is not None}


def warn_of_doubts(ruleset: str, data: dict[str, object], say: Translator) -> None:
    for doubt in own_set.doubts(ruleset, data):
        print(f"{say('check.level.warning')}: {say(doubt)}")


def _version() -> str:
    try:
        return metadata.version("grodby-nb")
    except metadata.PackageNotFoundError:
        return "(not installed)"
