"""`grodby simulate`: many games between bots."""

import json
import os
from argparse import BooleanOptionalAction, Namespace
from concurrent.futures import BrokenExecutor
from pathlib import Path
from typing import Any

from grodby_nb import games
from grodby_nb.bots import BOTS
from grodby_nb.cli.command import CommandError, CommandLine
from grodby_nb.core import checks
from grodby_nb.core.errors import BotError
from grodby_nb.core.text import Message
from grodby_nb.files import atomic


def run(line: CommandLine) -> None:
    """Play many games between bots, and see who wins."""
    add = line.add_argument
    names = " or ".join(games.names())
    add("ruleset", nargs="?", default=games.DEFAULT, help=f"{names} (default: %(default)s)")
    bots = f"the seats in order, each with one of {', '.join(BOTS)} (default: two greedy bots)"
    add("--bots", metavar="SEAT=BOT", nargs="+", action="extend", help=bots)
    add("--games", metavar="N", type=int, default=100, help="default: %(default)s")
    add("--seed", metavar="N", type=int, help="the same seed gives the same games")
    options = "options of the game, as new_game takes them, such as first=SEAT or board=FILE"
    add("--set", metavar="OPTION=VALUE", nargs="+", action="extend", default=[], help=options)
    add("--max-rounds", metavar="N", type=int, help="stop a game after this round")
    add("--max-actions", metavar="N", type=int, help="stop a game after this many actions")
    add("--workers", metavar="N", type=int, help="processes for a large run (default: the allowed cores)")
    add("--csv", metavar="OUT.csv", help="write a row for each game")
    add("--svg", metavar="OUT.svg", help="write the plots and the heat map")
    add("--save-game", metavar=("N", "OUT.json"), nargs=2, help="save game N, from 0, for `grodby replay`")
    line.add_language()
    add("--progress", action=BooleanOptionalAction, help="show a bar (default: in a terminal)")
    _simulate(line.read())


def _simulate(options: Namespace) -> None:
    from grodby_nb.lab.simulate.simulation import simulate

    number, record = options.save_game or (0, None)
    games = checks.whole(options.games, "`--games`", 1, 10**9)
    number = checks.whole(number, "`--save-game`", 0, games - 1)
    csv, svg, record = map(_writable, (".csv", ".svg", ".json"), (options.csv, options.svg, record))
    passed_on = ("seed", "max_rounds", "max_actions", "workers", "progress", "language")
    own = {name: getattr(options, name) for name in passed_on}
    settings = {key: _value(text) for key, text in _pairs(options.set, "--set", "first=gustav").items()}
    if clash := sorted({*own, "ruleset", "bots", "games", "executor"} & set(settings)):
        raise CommandError(Message("simulate.not_an_option", name=clash[0]))
    bots = options.bots and _pairs(options.bots, "--bots", "gustav=search")
    try:
        results = simulate(options.ruleset, bots, games, **own, **settings)
    except BotError as error:
        raise CommandError(_saved(error, record)) from error
    except BrokenExecutor as error:
        raise CommandError(*error.args) from error
    print(results)
    if csv:
        results.to_csv(csv)
    if svg:
        atomic.write(svg, str(results.plot()).encode())
    if record:
        results.game(number).save(record)
    for path in filter(None, (csv, svg, record)):
        print(options.say("simulate.wrote", file=path))


def _saved(error: BotError, record: Path | None) -> Message:
    if record is None:
        return Message("simulate.save_it", fault=error, number=error.number)
    error.game.save(record)
    return Message("simulate.open_it", fault=error, file=record)


def _writable(suffix: str, given: str | None) -> Path | None:
    """Checked first, so that a long run is not lost to a slip in a file's name."""
    if given is None:
        return None
    path = atomic.path_ending_in(suffix, given)
    may_write = os.access(path if path.exists() else path.parent, os.W_OK)
    if path.is_dir() or not path.parent.is_dir() or not may_write:
        raise CommandError(Message("simulate.unwritable", file=path))
    return path


def _pairs(words: list[str], option: str, example: str) -> dict[str, str]:
    pairs = {}
    for word in words:
        key, _, value = map(str.strip, word.partition("="))
        if not key or not value:
            raise CommandError(Message("simulate.not_a_pair", option=option, example=example, word=word))
        if key in pairs:
            raise CommandError(Message("bad.twice", where=option, key=key))
        pairs[key] = value
    return pairs


def _value(text: str) -> Any:
    try:
        return json.loads(text.lower() if text.lower() in ("true", "false") else text)
    except ValueError:
        return text
