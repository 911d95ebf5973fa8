"""The board with its pieces, what moves on it, and the still picture that adds each player's cards."""

from collections import Counter
from collections.abc import Iterator

from grodby_nb.contract.presenter import Motion, SeatView
from grodby_nb.core.action import UNKNOWN
from grodby_nb.core.text import Translator
from grodby_nb.draw import caption, land, marks
from grodby_nb.draw.geometry import star
from grodby_nb.draw.layout import Layout, layout_of
from grodby_nb.draw.lettering import size_to_fit
from grodby_nb.draw.shapes import Label, Polygon, Scene, Shape, placed
from grodby_nb.games.grodby.art import GOLD, INK, SEAT_COLOURS, WHITE, cards, pieces
from grodby_nb.games.grodby.art.ground import captions, ground
from grodby_nb.games.grodby.rules import supply
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.state import COLOURS, Army, Player, State, rank
from grodby_nb.games.grodby.ui import narration

_BURST = [Polygon(star((0, 0), 34, 17, 9), GOLD, INK, 2), Polygon(star((0, 0), 18, 9, 9), WHITE)]
_HOLDINGS_AT = 390


def scene(config: Config, view: SeatView[State], chosen: str | None) -> Scene:
    """`chosen` is an army of the player in turn."""
    board, state = config.board, view.state
    layout = layout_of(board)
    looks = {field: pieces.look(player.seat) for player in state.players for field in player.fields}
    standing = [*_last_action(layout, view), *captions(board)]
    for player in state.players:
        for field in sorted(player.fields):
            standing += pieces.marker_on(layout, field, player.seat)
    for player in state.players:
        for field in dict.fromkeys(army.at for army in player.armies):
            badges = tuple((army.letter, badge(army)) for army in player.armies_at(field))
            ringed = chosen if player is state.player else None
            standing += pieces.armies(layout, field, player.seat, badges, ringed)
    note = view.say(config.board_note)
    return Scene(layout.size, ground(board, note), land.areas(board, looks), tuple(standing))


def badge(army: Army) -> str:
    return f"?×{len(army.cards)}" if UNKNOWN in army.cards else str(army.strength)


def _last_action(layout: Layout, view: SeatView[State]) -> list[Shape]:
    shapes: list[Shape] = []
    before, action = view.before, view.action
    if before is None or action is None:
        return shapes
    if action.verb in ("place", "raise"):
        shapes += marks.changed(layout, action.args[1 if action.verb == "raise" else 0])
    for event in view.events:
        if event.kind in ("cut_off", "beaten"):
            shapes += marks.problem(layout, event.facts["field"])
    if battle := view.state.battle or before.battle:
        letter, field = battle.army, battle.field
    elif action.verb in ("attack", "move"):
        letter, field = action.args
    else:
        return shapes
    if army := before.player.army(letter):
        shapes += marks.arrow(layout, army.at, field, SEAT_COLOURS[before.player.seat])
        if action.verb == "retreat" and (defender := before.owner(field)):
            shapes += marks.arrow(layout, field, action.args[0], SEAT_COLOURS[defender.seat])
    return shapes


def picture(config: Config, view: SeatView[State]) -> Scene:
    told = " ".join(line.text for line in narration.narrate(view)) or narration.origins(config, view.say)
    heading = f"{narration.round_name(view.state, view.say)} · {narration.status(view)}"
    rows = [caption.Row(SEAT_COLOURS[p.seat], _player_row(config, view, p)) for p in view.state.players]
    return caption.under(scene(config, view, None), heading, told, rows)


def _player_row(config: Config, view: SeatView[State], player: Player) -> list[Shape]:
    say, state = view.say, view.state
    name = say.seat(player.seat)
    row: list[Shape] = [
        *placed(pieces.marker(player.seat), (32, 0), 0.9),
        Label((60, -2), name, size_to_fit(name, 156, 21), INK, bold=True, align="start"),
    ]
    if not player.fields:
        return [*row, Label((60, 20), say("grodby.panel.out"), 16, INK, align="start")]
    if player.price_step:
        row.append(Label((60, 20), say("grodby.panel.step", step=player.price_step), 16, INK, align="start"))
    spending = state.phase == "trade" and player is state.player
    amounts = state.points if spending else config.income(player.fields)
    heading = say("grodby.panel.points_left" if spending else "grodby.panel.income")
    row.append(Label((300, 24), heading, 15, INK))
    for index, (colour, amount) in enumerate(zip(COLOURS, amounts, strict=True)):
        row.append(Label((244 + 54 * index, 2), str(amount), 21, INK, bold=True, align="end"))
        row += placed(pieces.point_symbol(colour), (258 + 54 * index, -5), 0.55)
    return row + _holdings(say, player)


def _holdings(say: Translator, player: Player) -> list[Shape]:
    in_play = (player.lasting_card,) if player.lasting_card else ()
    groups = [
        (say("grodby.panel.hand"), player.hand, cards.event_card),
        *((say("grodby.army", army=army.letter), army.cards, cards.combat_card) for army in player.armies),
        (say("grodby.panel.reserve"), player.reserve, cards.combat_card),
        (say("grodby.panel.in_play"), in_play, cards.event_card),
    ]
    shapes: list[Shape] = []
    left = 0.0
    for label, held, face in groups:
        if held:
            left += 16 + 8.5 * len(label)
            shapes.append(Label((left - 5, 6), label, 16, INK, align="end"))
        for card, count in Counter(sorted(held, key=rank if face is cards.combat_card else None)).items():
            shapes += placed(face(card), (left + 18, 0), 0.56)
            left += 37
            if count > 1:
                shapes.append(Label((left, 6), f"×{count}", 17, INK, bold=True, align="start"))
                left += 20 + 12 * len(str(count))
    return placed(shapes, (_HOLDINGS_AT, 0), min(1, (caption.WIDTH - _HOLDINGS_AT - 10) / max(left, 1)))


def motions(config: Config, view: SeatView[State]) -> Iterator[Motion]:
    before, state = view.before, view.state
    if before is None or view.action is None:
        return
    if view.action.verb == "event":
        yield Motion("pop", (), placed(cards.event_card(view.action.args[0]), (0, 0), 2.6))
    for player in state.players:
        for army in player.armies:
            old = before.seated(player.seat).army(army.letter)
            if old is None or old.at != army.at:
                figure = placed(pieces.army_piece(player.seat, army.letter), (0, 0), 1.55)
                yield Motion("march", (old.at, army.at), figure) if old else Motion("fly", (army.at,), figure)
    taken = [event.facts["field"] for event in view.events if event.kind in ("taken", "base_taken")]
    for event in view.events:
        if event.kind == "beaten":
            yield Motion("pop", (event.facts["field"],), _BURST)
        elif event.kind == "cut_off":
            seat = event.facts["seat"]
            line = supply.survey(config, before.seated(seat)).lines.get(event.facts["army"], [])
            for cut in (place for place, field in enumerate(line) if field in taken):
                # Each half springs back from the cut.
                yield Motion("snap", line[: cut + 1], delay=0.5)
                yield Motion("snap", line[cut:][::-1], delay=0.5)
                yield Motion("rise", (line[cut],), _BURST, delay=1)
