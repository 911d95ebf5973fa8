"""A state as plain data: written, read and corrected. Keys that are left out take their start values."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

from grodby_nb.contract.rules import Luck, playing_order
from grodby_nb.core import checks
from grodby_nb.core.action import UNKNOWN
from grodby_nb.core.errors import InvalidData
from grodby_nb.core.text import Message
from grodby_nb.games.grodby.rules import attacking, decisions, memory, piles, placing, trading
from grodby_nb.games.grodby.rules.config import Config
from grodby_nb.games.grodby.rules.prices import points_from_data
from grodby_nb.games.grodby.rules.state import (
    ATTACK,
    CARDS,
    COLOURS,
    EVENTS,
    HUMANS,
    LASTING,
    LETTERS,
    PHASES,
    THROWS,
    Army,
    Battle,
    Cards,
    Pile,
    Player,
    Stake,
    State,
)
from grodby_nb.match.correction import InvalidPosition

_PHASE_OF_KEY = {"points": "trade", "moved": "move", "battle": "attack", "stakes": "attack"}
_OF_ONE_PHASE = ("first_throw", *_PHASE_OF_KEY)
_KEYS = ("round", "to_move", "phase", "turn", "first", "players", "spent", "piles", *_OF_ONE_PHASE)
_PLAYER_KEYS = ("fields", "armies", "hand", "reserve", "price_step", "effect", "markers")
_MOST_CARDS = 10_000

_Data = Mapping[str, Any]


def position(config: Config, state: State, with_piles: bool) -> dict[str, Any]:
    data: dict[str, Any] = {
        "round": state.round,
        "to_move": None if state.winners else decisions.decider(state),
        "phase": state.phase,
        "turn": state.player.seat,
        "first": state.players[0].seat,
        "players": {seat: _player_data(config, state.seated(seat)) for seat in config.seats},
        "spent": {card: state.spent.count(card) for card in EVENTS},
    }
    if state.phase == "trade":
        data["points"] = dict(zip(COLOURS, state.points, strict=True))
    if state.phase == "move":
        data["moved"] = list(state.moved)
    if state.battle:
        data["battle"] = state.battle._asdict()
    if state.stakes:
        data["stakes"] = [{**stake._asdict(), "cards": _strengths(stake.cards)} for stake in state.stakes]
    if state.first_throw:
        data["first_throw"] = state.first_throw
    if with_piles:
        data["piles"] = {
            kind: {"left": dict(zip(config.cards[kind], pile.left, strict=True)), "drawn": pile.drawn}
            for kind, pile in (("event", state.event_pile), ("combat", state.combat_pile))
        }
    return data


def _player_data(config: Config, player: Player) -> dict[str, Any]:
    return {
        "fields": [field for field in config.board.fields if field in player.fields],
        "armies": {army.letter: {"at": army.at, "cards": _strengths(army.cards)} for army in player.armies},
        "hand": list(player.hand),
        "reserve": _strengths(player.reserve),
        "price_step": player.price_step,
        "effect": player.lasting_card,
        "markers": player.markers,
    }


def _strengths(cards: Cards) -> list[int | str]:
    return [int(card) if card.isdigit() else card for card in cards]


def read_position(config: Config, given: object, first: str | None, luck: Luck) -> State:
    data = checks.given(given, _KEYS, Message("grodby.place.position"))
    described = checks.given(data.get("players", {}), config.seats, "`players`")
    entries = {
        seat: checks.given(described.get(seat, {}), _PLAYER_KEYS, checks.part(seat, "`players`"))
        for seat in config.seats
    }
    round_number = checks.whole(data.get("round", 1), "`round`", least=1)
    has_cards = any(entry.get(key) for entry in entries.values() for key in ("armies", "hand", "reserve"))
    default_phase = "attack" if round_number > 1 or has_cards else "setup"
    phase = checks.one_of(data.get("phase", default_phase), PHASES, "`phase`")
    for key, only_in in _PHASE_OF_KEY.items():
        if data.get(key) and phase != only_in:
            raise InvalidData(Message("grodby.bad.other_phase", key=key, only_in=only_in, phase=phase))

    order = playing_order(config.seats, data, first, luck)
    fields = _fields(config, entries)
    players = tuple(_player(config, seat, fields[seat], entries[seat], phase) for seat in order)
    if config.fair_start and phase == "setup":
        players = tuple(_with_fair_hand(p, order, "hand" in entries[p.seat]) for p in players)
    in_game = next((player.seat for player in players if player.fields), order[0])
    turn = checks.one_of(data.get("turn", data.get("to_move", in_game)), order, "`turn`")
    state = State(players, round=round_number, turn=order.index(turn), phase=phase)
    _check_players(config, state)
    state = _with_piles(config, _with_question(config, _with_turn(config, state, data), data), data)
    state = state._replace(winners=attacking.find_winners(config, state))
    if "to_move" in data and not state.winners:
        said, found = checks.one_of(data["to_move"], order, "`to_move`"), decisions.decider(state)
        if said != found and (phase != "setup" or "turn" in data):
            raise InvalidData(Message("grodby.bad.to_move", said=said, found=found))
    return state


def _with_fair_hand(player: Player, order: Sequence[str], is_given: bool) -> Player:
    """S11: the attack cards that are dealt."""
    for_a_human = 6 if len(order) == 3 and sum(seat in HUMANS for seat in order) == 1 else 4
    count = for_a_human if player.is_human else 1 if player.seat == order[0] else 2
    dealt = (ATTACK,) * count
    # A record gives the hand that was dealt, and a position may give another.
    is_dealt = player.hand == dealt if is_given else player.fields
    return player._replace(hand=dealt, known_attacks=count) if is_dealt else player


def _fault(key: str, **facts: Any) -> InvalidPosition:
    fields = (facts["field"],) if "field" in facts else ()
    return InvalidPosition(Message(f"grodby.invalid.{key}", **facts), fields)


def _of(seat: str, key: str) -> Message:
    return Message("grodby.place.of_seat", key=key, seat=seat)


def _fields(config: Config, entries: Mapping[str, _Data]) -> dict[str, frozenset[str]]:
    owners: dict[str, str] = {}
    for seat, entry in entries.items():
        given = entry.get("fields", ())
        listed = list(given) if isinstance(given, set | frozenset) else given
        for name in checks.items(listed, _of(seat, "fields")):
            field = config.board.field(name, Message("grodby.place.a_field", seat=seat))
            if owners.setdefault(field, seat) != seat:
                raise _fault("owned_twice", field=field, seats=[owners[field], seat])
    for seat, entry in entries.items():
        if "fields" not in entry:
            owners.setdefault(config.homes[seat], seat)
    return {seat: frozenset(field for field, owner in owners.items() if owner == seat) for seat in entries}


def _player(config: Config, seat: str, fields: frozenset[str], entry: _Data, phase: str) -> Player:
    armies = checks.table(entry.get("armies", {}), LETTERS, _of(seat, "armies"))
    player = Player(
        seat,
        fields,
        armies=tuple(_army(config, seat, letter, armies[letter]) for letter in sorted(armies)),
        hand=_cards(entry.get("hand", ()), EVENTS, _of(seat, "hand")),
        reserve=_cards(entry.get("reserve", ()), config.strengths, _of(seat, "reserve")),
    )
    if "effect" in entry:
        player = player._replace(lasting_card=checks.one_of(entry["effect"], LASTING, _of(seat, "effect")))
    top = config.prices.first_step
    step = checks.whole(entry.get("price_step", top), _of(seat, "price_step"), least=1, most=top)
    unplaced = max(config.markers - len(fields), 0)
    markers = checks.whole(entry.get("markers", unplaced), _of(seat, "markers"))
    if not player.is_human:
        return player
    return player._replace(price_step=step, markers=markers if phase == "setup" else 0)


def _army(config: Config, seat: str, letter: str, given: object) -> Army:
    where = Message("grodby.place.army", army=letter, seat=seat)
    entry = checks.table(given, ("at", "cards"), where)
    cards = _cards(entry.get("cards", ()), config.strengths, where)
    if not cards:
        raise _fault("empty_army", seat=seat, army=letter)
    return Army(letter, config.board.field(entry.get("at"), checks.part("at", where)), cards)


def _cards(given: object, names: Cards, where: checks.Words) -> Cards:
    listed = checks.items(given, Message("grodby.place.the_cards", where=where))
    checks.check_limit(len(listed), _MOST_CARDS, Message("grodby.limit.cards", where=where))
    place = Message("grodby.place.a_card", where=where)
    return tuple(checks.one_of(checks.as_word(card), (*names, UNKNOWN), place) for card in listed)


def _check_players(config: Config, state: State) -> None:
    for player in state.players:
        for army in player.armies:
            if army.at not in player.fields:
                raise _fault("army_abroad", seat=player.seat, army=army.letter, field=army.at)
        if len(player.hand) > config.hand_limit:
            raise _fault("big_hand", seat=player.seat, count=len(player.hand), most=config.hand_limit)
        has_anything = player.fields or player.hand or player.reserve or player.lasting_card
        if has_anything and not config.bases_of(player):
            raise _fault("no_base", seat=player.seat, field=config.homes[player.seat])
    if not any(config.homes[player.seat] in player.fields for player in state.players):
        raise _fault("nobody_home")
    if not state.player.fields:
        raise _fault("turn_of_loser", seat=state.player.seat)


def _with_turn(config: Config, state: State, data: _Data) -> State:
    if state.phase == "setup":
        return placing.pass_to_placer(config, state, state.turn, [])
    if "points" in data:
        # No field pays more than two points.
        most = max(1000, 2 * len(config.board.fields))
        state = state._replace(points=points_from_data(data["points"], "`points`", most))
    elif state.phase == "trade":
        state = trading.begin(config, state)
    letters = [army.letter for army in state.player.armies]
    moved = checks.items(data.get("moved", ()), "`moved`")
    where = Message("grodby.place.moved")
    return state._replace(moved=tuple(checks.one_of(letter, letters, where) for letter in moved))


def _with_question(config: Config, state: State, data: _Data) -> State:
    stakes = checks.items(data.get("stakes", ()), "`stakes`")
    checks.check_limit(len(stakes), len(LETTERS) * len(config.seats), Message("grodby.limit.stakes"))
    state = state._replace(stakes=tuple(_stake(config, state, stake) for stake in stakes))
    if "battle" in data:
        battle = _battle(config, state, data["battle"])
        state = state._replace(battle=battle)
        if _is_outdated(config, state, battle.stage):
            # Its throw goes with it.
            return state._replace(battle=battle._replace(stage="defend"))
        if battle.stage in ("reveal", "tie"):
            state = memory.with_fight_shown(state)
    if "first_throw" not in data:
        return state
    if decisions.question(state) != "throw":
        raise InvalidData(Message("grodby.bad.no_throw"))
    if data["first_throw"] == UNKNOWN:
        raise InvalidData(Message("grodby.bad.hidden_throw"))
    return state._replace(first_throw=checks.one_of(data["first_throw"], THROWS, "`first_throw`"))


def _stake(config: Config, state: State, given: object) -> Stake:
    entry = checks.table(given, Stake._fields, "`stakes`")
    enemies = [enemy.seat for enemy in config.enemies(state, state.player)]
    if entry.get("seat") in config.seats and entry["seat"] not in enemies:
        raise _fault("stakes")
    stake = Stake(
        checks.one_of(entry.get("seat"), enemies, checks.part("seat", "`stakes`")),
        checks.one_of(entry.get("army"), LETTERS, checks.part("army", "`stakes`")),
        _cards(entry.get("cards"), config.strengths, "`stakes`"),
        checks.flag(entry.get("won", False), checks.part("won", "`stakes`")),
    )
    if not stake.cards or (stake.won and not state.seated(stake.seat).armies):
        raise _fault("stakes")
    return stake


def _battle(config: Config, state: State, given: object) -> Battle:
    entry = checks.table(given, Battle._fields, "`battle`")
    field = config.board.field(entry.get("field"), checks.part("field", "`battle`"))
    stages = ("base",) if field in config.bases else ("defend", "reveal", "tie")
    stage = checks.one_of(entry.get("stage", stages[0]), stages, Message("grodby.place.stage", field=field))
    near = [army.letter for army in state.player.armies if field in config.board.neighbours[army.at]]
    owner = state.owner(field)
    is_enemy = owner and config.are_enemies(state.player, owner)
    is_defended = stage == "base" or (owner and owner.armies_at(field))
    is_too_far = not near or (entry.get("army") in LETTERS and entry["army"] not in near)
    if is_too_far or not is_enemy or not is_defended or state.stakes:
        raise _fault("battle", field=field)
    letter = checks.one_of(entry.get("army"), near, checks.part("army", "`battle`"))
    return Battle(stage, letter, field)


def _is_outdated(config: Config, state: State, stage: str) -> bool:
    """Whether the armies' cards no longer fit the fight's stage."""
    if stage == "reveal":
        return not decisions.face_down(state)
    # In revision 1, a tie was thrown for whatever had become of the armies.
    if stage != "tie" or config.revision == 1:
        return False
    sides = decisions.sides(state)
    return bool(decisions.face_down(state)) or sides.army.strength != sides.defence


def _with_piles(config: Config, state: State, data: _Data) -> State:
    in_force = Counter(player.lasting_card for player in state.players if player.lasting_card)
    played = _counts(data.get("spent", in_force), EVENTS, "`spent`", _MOST_CARDS)
    state = state._replace(spent=tuple(Counter(played).elements()))
    out = _named_cards(state)
    given = checks.table(data.get("piles", {}), CARDS, "`piles`")
    made = {}
    for kind, names in config.cards.items():
        if kind in given:
            where = checks.part(kind, "`piles`")
            entry = checks.table(given[kind], ("left", "drawn"), where)
            left = tuple(_counts(entry.get("left"), names, where).values())
            made[kind] = Pile(left, checks.whole(entry.get("drawn", 0), checks.part("drawn", where)))
        else:
            made[kind] = _what_is_left(config.mix[kind], [out[name] for name in names])
    return state._replace(event_pile=made["event"], combat_pile=made["combat"])


def _counts(given: object, names: Cards, where: checks.Words, most: int = 10**9) -> dict[str, int]:
    counts = checks.table(given, names, where)
    return {name: checks.whole(counts.get(name, 0), checks.part(name, where), most=most) for name in names}


def _what_is_left(mix: tuple[int, ...], out: list[int]) -> Pile:
    """The rest of the fewest whole sets that hold the cards that are `out`."""
    pairs = list(zip(mix, out, strict=True))
    sets = max(1, *(-(-used // per_set) for per_set, used in pairs if per_set))
    return Pile(tuple(max(sets * per_set - used, 0) for per_set, used in pairs))


def amended(config: Config, before: State, edited: _Data) -> State:
    old = position(config, before, with_piles=True)
    kept = {key for key in old if edited.get(key) == old[key]}
    data = _without_leftovers(config, old, edited, kept)
    state = read_position(config, data, None, Luck(0))
    is_same_phase = (before.phase, before.player.seat) == (state.phase, state.player.seat)
    if "moved" in kept and "moved" not in data and is_same_phase:
        state = state._replace(moved=tuple(letter for letter in before.moved if state.player.army(letter)))
    if "points" in kept and "points" in data:
        state = _with_new_income(config, before, state)
    if "spent" in kept:
        new = [p.lasting_card for p in state.players if p.lasting_card != before.seated(p.seat).lasting_card]
        state = state._replace(spent=(*state.spent, *filter(None, new)))
    return memory.corrected(before, _with_cards_booked(config, before, state) if "piles" in kept else state)


def _without_leftovers(config: Config, old: _Data, edited: _Data, kept: set[str]) -> dict[str, Any]:
    """Drops what was not edited and no longer holds, so that it is worked out afresh."""
    stale = {"to_move", "moved"} if "to_move" in kept else {"turn", "moved"}
    phase = checks.one_of(edited.get("phase", old["phase"]), PHASES, "`phase`")
    if phase != old["phase"] or not {"turn", "to_move"} <= kept:
        stale.update(_OF_ONE_PHASE)
    if "battle" in old and "battle" not in edited:
        stale.add("first_throw")
    data = {key: value for key, value in edited.items() if key not in stale & kept}
    if phase == "setup":
        players = data["players"] = checks.table(data.get("players", {}), config.seats, "`players`")
        for seat, given in players.items():
            entry, was = dict(checks.mapping(given, checks.part(seat, "`players`"))), old["players"][seat]
            recount = phase != old["phase"] or entry.get("fields") != was["fields"]
            if recount and entry.get("markers") == was["markers"]:
                players[seat] = entry | {"markers": None}
    return data


def _with_new_income(config: Config, before: State, state: State) -> State:
    """What was spent in this trade phase stays spent."""
    had, has = (trading.points_to_spend(config, each, each.player) for each in (before, state))
    points = (max(left + new - old, 0) for left, old, new in zip(state.points, had, has, strict=True))
    return state._replace(points=tuple(points))


def _with_cards_booked(config: Config, before: State, state: State) -> State:
    """Cards that left play go back in their pile, and new ones come out of it."""
    was, now = _named_cards(before), _named_cards(state)
    state = piles.put_back(config, state, tuple((was - now).elements()))
    for card in (now - was).elements():
        state = piles.identify(config, state, card)
    return state


def _named_cards(state: State) -> Counter[str]:
    """The known cards that are out of their piles."""
    held = (player.hand + player.combat_cards for player in state.players)
    cards = Counter(chain(state.spent, *(stake.cards for stake in state.stakes), *held))
    del cards[UNKNOWN]
    return cards
