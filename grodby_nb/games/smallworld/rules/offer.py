"""The column of pairs: the stacks that fill it, and picking from it (P1, P2)."""

from grodby_nb.contract.rules import Luck
from grodby_nb.core.action import Action, Event, Objection
from grodby_nb.core.notation import unreadable, word_among
from grodby_nb.games.smallworld.rules import decline
from grodby_nb.games.smallworld.rules.config import Config, objection
from grodby_nb.games.smallworld.rules.state import Doing, Force, Pair, Stack, State

_PICKS = [Action("pick", (str(number),)) for number in range(1, 7)]


def refill(config: Config, state: State, stated: str | None, luck: Luck) -> str | None:
    """Fills the column, and gives the new pairs as an outcome: `elves+flying,trolls+hill`."""
    named = [pair.split("+") for pair in stated.split(",")] if stated else []
    added: list[str] = []
    while len(state.offer) < config.pairs_on_offer and any(state.races) and any(state.powers):
        race, power = named[len(added)] if len(added) < len(named) else (None, None)
        if not (state.powers.top or state.powers.unseen):
            state.powers = Stack(unseen=tuple(sorted(state.powers.returned)))
        race, state.races = _draw(state.races, race, luck, "race", state.draws)
        power, state.powers = _draw(state.powers, power, luck, "power", state.draws)
        state.offer += (Pair(race, power),)
        state.draws += 1
        added.append(f"{race}+{power}")
    if len(named) > len(added):
        raise objection("P2", "no_room_on_offer", count=len(added))
    return ",".join(added) or None


def read_outcome(config: Config, action: Action) -> Action:
    """The action with its stated pairs spelled as `refill` wants them."""
    pairs = []
    for text in (action.outcome or "").split(","):
        names = [name.strip("_") for name in text.split("+")]
        if len(names) != 2:
            raise unreadable("usage", usage=f"{action._replace(outcome=None)} = RACE+POWER")
        pairs.append(f"{word_among(names[0], config.races)}+{word_among(names[1], config.powers)}")
    return action._replace(outcome=",".join(pairs))


def _draw(stack: Stack, name: str | None, luck: Luck, source: str, nth: int) -> tuple[str, Stack]:
    top, unseen, returned = stack
    if name is None and not top and unseen:
        index = luck.pick(source, nth, len(unseen))
        return unseen[index], Stack(top, unseen[:index] + unseen[index + 1 :], returned)
    name = (top or returned)[0] if name is None else name
    if not any(name in part for part in stack):
        raise objection("P2", "not_in_stack", name=name)
    return name, Stack(*[tuple([other for other in part if other != name]) for part in stack])


def within_means(state: State, coins: int | None) -> tuple[Pair, ...]:
    """P1: each pair that is skipped costs a coin."""
    return state.offer[: (coins or 0) + 1]


def picks(state: State) -> list[Action]:
    return _PICKS[: len(within_means(state, state.player.coins))]


def refuse_pick(state: State, action: Action) -> Objection:
    number, most = int(action.args[0]), len(picks(state))
    if not 1 <= number <= len(state.offer):
        return objection("P1", "no_such_pair", number=number, most=most)
    return objection("P1", "too_dear", number=number, count=number - 1, coins=state.player.coins, most=most)


def pick(config: Config, state: State, action: Action, events: list[Event]) -> None:
    seat, skipped = state.player.seat, int(action.args[0]) - 1
    if state.active(seat):
        decline.decline(config, state, events)
    race, power, coins = state.offer[skipped]
    passed = [Pair(pair.race, pair.power, pair.coins + 1) for pair in state.offer[:skipped]]
    state.offer = (*passed, *state.offer[skipped + 1 :])
    force = state.forces[race] = Force(seat, race, power, hand=config.tokens_of(race, power), is_new=True)
    events.append(force.event("picked", "P1", power=power, tokens=force.hand, paid=skipped, got=coins))
    state.edit_player().receive(coins, skipped)
    state.phase, state.doing = "conquer", Doing(race, victims=state.doing.victims)
