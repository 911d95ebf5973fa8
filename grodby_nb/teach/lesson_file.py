"""Reading lessons, ours and a teacher's, from TOML or JSON. See docs/lessons.md."""

import json
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

from grodby_nb import games
from grodby_nb.contract.rules import Luck
from grodby_nb.core import checks, notation
from grodby_nb.core.action import Objection
from grodby_nb.core.data_files import DATA, decode, our_names, parse_toml, read_bytes, read_toml
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import LANGUAGES, Message, catalogue, fold
from grodby_nb.core.tree import Moment
from grodby_nb.files import atomic, records
from grodby_nb.files.pictures import all_layers
from grodby_nb.match.match import Match, seat_names
from grodby_nb.teach.judge import solved
from grodby_nb.teach.lesson import SOURCES, Clause, Condition, Lesson, LessonText, Limit, Mistake, Step
from grodby_nb.teach.progress import teachers_number

FORMAT = "grodby-nb-lesson"
VERSION = 1
KINDS = ("lesson", "puzzle")
TEACHERS_KIND = "teachers"
MAX_NUMBER = 200
MAX_TEXT = 1_000

_MAX_STEPS = 30
_MAX_ENTRIES = 200
_MAX_ACTIONS = 2_000
_MAX_TOML_BYTES = 1_000_000
_KEYS = (
    *("format", "version", "number", "kind", "icon", "title", "learner", "game"),
    *("open_cards", "quiet", "board_only", "layers", "hide", "steps"),
)
# A teacher's, which `grodby site` has put in the package that its pages load.
SITE_LESSONS = sorted(DATA.glob("teacher/*"))
_GAME_KEYS = ("ruleset", "revision", "players", "names", "options", "start", "seed")
_LIMIT = re.compile(r"(?:([1-9][0-9]{0,3}) ?)?(action|turn)s?|(?:1 ?)?(phase|round|game)")
_SIGN_OF_A_LESSON = re.compile(rf'{FORMAT}|\[\[ *steps *\]\]|"steps" *:', re.IGNORECASE)
_CLAUSE = re.compile(r"(.+?)( has | lacks |>=|<=|!=|==?)(.+)")


def has_lessons(ruleset: str) -> bool:
    return bool(_files(ruleset))


@cache
def shipped(ruleset: str) -> tuple[Lesson, ...]:
    """In the order of their files' names."""
    return tuple(_lesson(read_toml(path)) for path in _files(ruleset))


def is_lesson(text: str) -> bool:
    """Whether a file is meant as a lesson, though it may be a faulty one."""
    return bool(_SIGN_OF_A_LESSON.search(text))


def read_lessons(files: str | os.PathLike[str] | Iterable[str | os.PathLike[str]]) -> list[Lesson]:
    paths = map(atomic.as_path, [files] if isinstance(files, str | os.PathLike) else files)
    return [read_lesson(read_bytes(path), str(path)) for path in dict.fromkeys(paths)]


def read_lesson(raw: bytes, name: str) -> Lesson:
    """A teacher's lesson. It makes us read no file but our own, and it must be solvable."""
    is_json = name.lower().endswith(".json") or decode(raw).lstrip().startswith("{")
    if not is_json:
        checks.check_limit(len(raw), _MAX_TOML_BYTES, Message("lesson_file.many.bytes"))
    data = None if is_json else parse_toml(raw, name)
    with checks.explained("bad.within", where=name):
        data = data or records.parse(raw, FORMAT, VERSION, Message("record.kind.lesson"))
        lesson = _lesson(data)
        # A misspelt layer is refused here, not on the pupil's screen.
        known = all_layers(lesson.rules.board, games.presenter_for(lesson.rules).map_analysis)
        layers = tuple(checks.one_of(name, known, "`layers`") for name in lesson.layers)
        number = teachers_number(_identity(lesson, data))
        return _made_playable(lesson)._replace(layers=layers, number=number, kind=TEACHERS_KIND)


def with_named_cards(match: Match, line: Sequence[Moment]) -> Sequence[Moment]:
    """A start and the play after it. Play from a real table is retold as it would go on screen."""
    if not (retold := match.rules.retold(line)):
        return line
    position, actions = retold
    try:
        moments = [Moment(match.rules.start(position, None, match.luck))]
        for action in actions:
            moments.append(match.step(moments[-1], action))
    except (InvalidData, Objection):
        # The start is in the middle of turning cards over.
        return line[:1]
    return moments


def script(match: Match, learner: str, line: Sequence[Moment]) -> dict[str, Any]:
    """The `solution`, `replies` and `draws` of a step that repeats `line` from its first moment."""
    own, replies = [], []
    draws: dict[str, list[str]] = {}
    for before, moment in pairwise(line):
        action = moment.action
        if match.rules.to_move(before.state) != learner:
            replies.append(str(action))
            continue
        own.append(str(action._replace(outcome=None)))
        # An action may draw only now and then, so a blank keeps the later outcomes in their places.
        draws.setdefault(" ".join((action.verb, *action.args[:1])), []).append(action.outcome or "")
    stated = {words: tuple(outcomes) for words, outcomes in draws.items() if any(outcomes)}
    return {"solution": tuple(own), "replies": tuple(replies), "draws": stated}


def _identity(lesson: Lesson, data: Mapping[str, Any]) -> str:
    """What stars are won for. Stored stars depend on it, so the game is taken as the file has it."""
    game = checks.given(data, _KEYS, "")["game"]
    goals = [
        (sorted(" or ".join(map(str, each)) for each in step.goal), step.within) for step in lesson.steps
    ]
    title = fold(next(iter(lesson.title.values())))
    return json.dumps([title, lesson.learner, game, goals], sort_keys=True, default=str)


def _made_playable(lesson: Lesson) -> Lesson:
    """A pupil can neither choose a draw nor know an unseen card, so the lesson does that for them."""
    match = lesson.new_match()
    ends = solved(lesson, match)
    whole = [ends[0], *reversed([*ends[-1].backwards()])]
    steps = []
    for step, (start, end) in zip(lesson.steps, pairwise(ends), strict=True):
        states_draws = any("=" in action for action in step.solution)
        draws = script(match, lesson.learner, whole[start.depth : end.depth + 1])["draws"]
        steps.append(step._replace(draws={**step.draws, **draws}) if states_draws else step)
    if len(steps) == 1 and (named := with_named_cards(match, whole)) is not whole:
        with suppress(InvalidData):
            step = steps[0]._replace(**script(match, lesson.learner, named))
            retold = lesson._replace(start=named[0].state, steps=(step,))
            solved(retold, retold.new_match())
            return retold
    return lesson._replace(steps=tuple(steps))


def _files(ruleset: str) -> list[Path]:
    return sorted((DATA / "lessons" / ruleset).glob("*.toml"))


def _game(given: object) -> Match:
    """The head of a record, which holds its whole board, or the arguments of `new_game`."""
    game = {key: value for key, value in checks.mapping(given, "`game`").items() if value is not None}
    options = game.get("options")
    board = options.get("board") if isinstance(options, Mapping) else None
    is_record = isinstance(board, Mapping) and isinstance(board.get("fields"), list)
    game = game if is_record else checks.table(game, _GAME_KEYS, "`game`")
    entry = games.find(checks.words(game.get("ruleset"), "`ruleset`"))
    game = {"revision": entry.rules.revision, "seed": 0, **game}
    if is_record:
        return records.read_start(game)
    options = dict(checks.mapping(game.get("options", {}), "`options`"))
    for key, value in options.items():
        if isinstance(value, str) and (folder := entry.data_options.get(fold(key))):
            options[key] = checks.one_of(value, sorted(our_names(folder)), checks.part(key, "`options`"))
    rules = entry.rules(checks.items(game.get("players", entry.default_players), "`players`"), options)
    luck = Luck(checks.whole(game["seed"], "`seed`", most=2**64))
    state = rules.start(game.get("start", {}), None, luck)
    if checks.whole(game["revision"], "`revision`", least=1) != rules.revision:
        head = {"players": rules.seats, "options": rules.options(), "start": rules.position(state, None)}
        return records.read_start({**game, **head, "seed": luck.seed})
    return Match(rules, state, luck, seat_names(rules.seats, game.get("names", {})))


def _lesson(given: Mapping[str, Any]) -> Lesson:
    checks.one_of(given.get("format"), [FORMAT], "`format`")
    if checks.whole(given.get("version"), "`version`", least=1) > VERSION:
        raise InvalidData(Message("lesson_file.newer"))
    data = checks.given(given, _KEYS, Message("lesson_file.the_lesson"))
    if not (steps := _listed(data, "steps")):
        raise InvalidData(Message("lesson_file.no_steps"))
    checks.check_limit(len(steps), _MAX_STEPS, Message("lesson_file.many.steps"))
    match = _game(data.get("game"))
    labels = [key for key, text in catalogue("en").items() if "{" not in text] if "hide" in data else []
    return Lesson(
        number=checks.whole(data.get("number", 0), "`number`", most=MAX_NUMBER),
        kind=checks.one_of(data.get("kind", "puzzle"), KINDS, "`kind`"),
        icon=checks.words(data.get("icon", "trophy"), "`icon`"),
        title=_words(data.get("title"), "`title`"),
        learner=checks.one_of(data.get("learner"), match.rules.seats, "`learner`"),
        rules=match.rules,
        start=match.here.state,
        seed=match.luck.seed,
        names=match.names,
        open_cards=checks.flag(data.get("open_cards", False), "`open_cards`"),
        quiet=checks.flag(data.get("quiet", False), "`quiet`"),
        board_only=checks.flag(data.get("board_only", False), "`board_only`"),
        layers=_texts(data, "layers"),
        hide=tuple(checks.one_of(key, labels, "`hide`") for key in _texts(data, "hide")),
        steps=tuple(_step(step, number, match) for number, step in enumerate(steps, start=1)),
    )


def _step(given: object, number: int, match: Match) -> Step:
    with checks.explained("lesson_file.in_step", step=number):
        data = checks.given(given, Step._fields, Message("lesson_file.the_step"))
        draws = checks.mapping(data.get("draws", {}), "`draws`")
        return Step(
            text=_words(data.get("text"), "`text`"),
            done=_words(data["done"], "`done`") if data.get("done") else LessonText(),
            missed=_words(data["missed"], "`missed`") if data.get("missed") else LessonText(),
            hints=tuple(_words(hint, "`hints`") for hint in _listed(data, "hints") if hint),
            goal=_conditions(data, "goal", match),
            within=_limit(data.get("within")),
            mistakes=tuple(_mistake(mistake, match) for mistake in _listed(data, "mistakes")),
            replies=_actions(data, "replies"),
            opponent=_actions(data, "opponent", _MAX_ENTRIES),
            draws={
                " ".join(words.split()): tuple("" if card is None else str(card) for card in outcomes)
                for words in draws
                if (outcomes := _listed(draws, words, _MAX_ACTIONS))
            },
            solution=_actions(data, "solution"),
            also=_actions(data, "also"),
            wrong=_actions(data, "wrong"),
        )


def _listed(data: Mapping[str, Any], key: str, most: int = _MAX_ENTRIES) -> Sequence[Any]:
    """A list of one may be written without its brackets."""
    given = data.get(key, ())
    entries = given if isinstance(given, list | tuple) else [given]
    checks.check_limit(len(entries), most, Message("lesson_file.many.entries", key=key))
    return entries


def _text(given: object, where: str) -> str:
    text = checks.words(given, where)
    checks.check_limit(len(text), MAX_TEXT, Message("lesson_file.many.characters", where=where))
    return text


def _texts(data: Mapping[str, Any], key: str) -> tuple[str, ...]:
    return tuple(_text(text, f"`{key}`") for text in _listed(data, key))


def _words(given: object, where: str) -> LessonText:
    texts = checks.table(given, LANGUAGES, where) if isinstance(given, Mapping) and given else {"en": given}
    return LessonText({language: _text(text, where) for language, text in texts.items()})


def _actions(data: Mapping[str, Any], key: str, most: int = _MAX_ACTIONS) -> tuple[str, ...]:
    texts = (checks.words(text, f"`{key}`") for text in _listed(data, key, most) if text != "")
    actions = [action for text in texts for action in notation.split(text)]
    checks.check_limit(len(actions), most, Message("lesson_file.many.entries", key=key))
    return tuple(_text(action, f"`{key}`") for action in actions)


def _mistake(given: object, match: Match) -> Mistake:
    data = checks.given(given, Mistake._fields, "`mistakes`")
    return Mistake(_conditions(data, "when", match), _words(data.get("reason"), "`reason`"))


def _limit(given: object) -> Limit:
    if not (isinstance(given, str) and (found := _LIMIT.fullmatch(" ".join(given.lower().split())))):
        raise checks.wrong("`within`", Message("lesson_file.a_limit"), given)
    return Limit(found[2] or found[3], int(found[1] or 1))


def _conditions(data: Mapping[str, Any], key: str, match: Match) -> tuple[Condition, ...]:
    if not (texts := _texts(data, key)):
        raise checks.wrong(f"`{key}`", Message("lesson_file.a_condition"), data.get(key))
    alternatives = (" ".join(text.split()).split(" or ") for text in texts)
    return tuple(tuple(_clause(part, f"`{key}`", match) for part in parts) for parts in alternatives)


def _clause(text: str, where: str, match: Match) -> Clause:
    if not (found := _CLAUSE.fullmatch(text.replace("≥", ">=").replace("≤", "<="))):
        raise checks.wrong(where, Message("lesson_file.a_condition"), text)
    subject, test, wanted = (part.strip() for part in found.groups())
    source, _, path = subject.partition(".")
    source = checks.one_of(source, SOURCES, Message("lesson_file.first_word", text=text))
    if test in (">=", "<="):
        wanted = str(checks.whole(wanted, Message("lesson_file.the_number", text=text)))
    elif source == "held":
        wanted = _field(wanted, match)
    elif source in ("owners", "winners"):
        wanted = next((seat for seat in match.rules.seats if fold(seat) == fold(wanted)), wanted)
    path = _field(path, match) if source == "owners" else path
    return Clause(source, path, test.replace("==", "="), wanted)


def _field(word: str, match: Match) -> str:
    """A field may be spelled as on the board."""
    board = match.rules.board
    return word if word in board.neighbours else next(iter(board.matches(word)), word)
