"""The map with its races, what moves on it, and the still picture that adds the players and the pairs."""

from collections.abc import Iterator

from grodby_nb.contract.presenter import Controls, Motion, SeatView
from grodby_nb.draw import caption, land, marks
from grodby_nb.draw.caption import WIDTH, Row
from grodby_nb.draw.layout import layout_of
from grodby_nb.draw.lettering import size_to_fit
from grodby_nb.draw.shapes import INK, WHITE, Label, Scene, Shape, placed
from grodby_nb.games.smallworld.art import pieces
from grodby_nb.games.smallworld.art.abilities import emblem, face
from grodby_nb.games.smallworld.art.ground import captions, ground
from grodby_nb.games.smallworld.art.palette import SEAT_COLOURS, look_number
from grodby_nb.games.smallworld.rules import conquest, turns
from grodby_nb.games.smallworld.rules.config import Config
from grodby_nb.games.smallworld.rules.state import Player, State
from grodby_nb.games.smallworld.ui import narration

_MOST_TOKENS = 4
_SECONDS_TO_COUNT = 0.9


def scene(config: Config, view: SeatView[State], controls: Controls | None) -> Scene:
    state, layout = view.state, layout_of(config.board)
    looks: dict[str, land.Look] = {}
    standing = [*captions(config.board)]
    for field, region in state.regions.items():
        if region.lost_tribe:
            standing += pieces.lost_tribe(layout, field)
    for force in state.forces.values():
        number = look_number(config.seats, force.seat)
        lairs = ("lair",) if force.abilities.lair else ()
        for field in force.regions:
            region = state.regions[field]
            looks[field] = pieces.look(number, force.declined, force.race)
            signs = lairs + region.markers
            standing += pieces.troops(layout, field, number, force.race, region.tokens, force.declined, signs)
    note = view.say("smallworld.board_note" if config.has_our_board else "smallworld.own_board_note")
    board = Scene(layout.size, ground(config.board, note), land.areas(config.board, looks), tuple(standing))
    targets = view.action.args[:1] if view.action and view.action.verb != "pick" else ()
    changed = [mark for field in targets if field in layout.centres for mark in marks.changed(layout, field)]
    badges: list[Shape] = []
    for field, tone in controls.targets.items() if controls and controls.piece == "conquer" else ():
        cost = conquest.cost(config.scope(state), field)
        badges += pieces.cost_badge(layout, field, str(cost), needs_die=tone == "warn")
    return board.marked(changed, badges)


def picture(config: Config, view: SeatView[State]) -> Scene:
    say = view.say
    told = " ".join(sentence.text for sentence in narration.narrate(view)) or narration.origin(config, say)
    round_name = say("smallworld.round", round=view.state.round, rounds=config.rounds)
    heading = f"{round_name} · {narration.status(view)}"
    rows = [_player_row(config, view, player) for player in turns.players_in_order(view.state)]
    return caption.under(scene(config, view, None), heading, told, [*rows, _offer_row(view)])


def _player_row(config: Config, view: SeatView[State], player: Player) -> Row:
    say, number = view.say, look_number(config.seats, player.seat)
    name = say.seat(player.seat)
    shapes: list[Shape] = [
        *placed(pieces.marker(number), (32, 0), 0.9),
        Label((60, 7), name, size_to_fit(name, 150, 21), INK, bold=True, align="start"),
        Label((250, 7), "?" if player.coins is None else str(player.coins), 21, INK, bold=True, align="end"),
        *placed(pieces.coin(), (270, 0), 0.7),
    ]
    for index, force in enumerate(sorted(view.state.forces_of(player.seat), key=lambda f: f.declined)):
        left = 330 + 290 * index
        shapes += placed(face(force.race), (left, 0), 1)
        shapes += placed(emblem(force.power), (left + 38, 0), 0.85) if force.power else []
        state = say(f"smallworld.panel.{'in_decline' if force.declined else 'hand'}", count=force.hand)
        pair, start = narration.pair_name(say, force.race, force.power), left + (62 if force.power else 26)
        shapes.append(Label((start, -3), pair, 17, INK, bold=True, align="start"))
        shapes.append(Label((start, 18), state, 16, INK, align="start"))
    return Row(SEAT_COLOURS[number], shapes)


def _offer_row(view: SeatView[State]) -> Row:
    shapes: list[Shape] = []
    for index, pair in enumerate(view.state.offer):
        left = WIDTH / 6 * index
        name = narration.pair_name(view.say, pair.race, pair.power)
        shapes.append(Label((left + 10, -2), str(index + 1), 19, INK, bold=True, align="start"))
        shapes += placed(emblem(pair.power), (left + 46, -9), 0.8)
        shapes += placed(face(pair.race), (left + 82, -9), 0.85)
        shapes.append(Label((left + 10, 24), name, min(16, 360 / len(name)), INK, align="start"))
        if pair.coins:
            shapes.append(Label((left + 138, -2), f"+{pair.coins}", 18, INK, bold=True, align="end"))
            shapes += placed(pieces.coin(), (left + 154, -8), 0.6)
    return Row(INK, shapes)


def motions(config: Config, view: SeatView[State]) -> Iterator[Motion]:
    before, state = view.before, view.state
    if before is None:
        return
    for field, region in state.regions.items():
        old = before.regions[field]
        if region == old or not region.race:
            continue
        if old.race not in (None, region.race):
            yield Motion("rise", (field,), face(old.race), delay=0.35)
        # They come from the hand, which is not on the map, and so are shown to come over a border.
        near = [
            other for other in config.board.neighbours[field] if before.regions[other].race == region.race
        ]
        count = region.tokens - (old.tokens if old.race == region.race else 0)
        way = (*near[:1], field) if old.race != region.race else (field,)
        for number in range(min(count, _MOST_TOKENS)):
            yield Motion("fly", way, face(region.race), delay=0.07 * number)
    for event in view.events:
        if event.kind == "scored":
            fields = [field for force in state.forces_of(event.facts["seat"]) for field in force.regions]
            for number, field in enumerate(fields):
                yield Motion(
                    "rise", (field,), _coin(str(number + 1)), _SECONDS_TO_COUNT * number / len(fields)
                )
            total = placed(_coin(f"+{event.facts['count']}"), (0, 0), 3)
            yield Motion("pop", (), total, _SECONDS_TO_COUNT if fields else 0)


def _coin(text: str) -> list[Shape]:
    return [*placed(pieces.coin(), (0, 0), 1.4), Label((0, 9), text, 25, INK, bold=True, halo=WHITE)]
