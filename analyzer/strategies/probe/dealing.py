"""Gives a seat the hand of a position in the middle of a game, by changing as little as it can."""

from analyzer.engine.draws import SHUFFLE
from analyzer.engine.game import GameState
from analyzer.engine.hands import Hand, excess, lowest
from analyzer.lanes import I16, I32, Lanes, Local, Value, bit_count, only, steps, where
from analyzer.strategies.counting import ShownItems
from analyzer.strategies.probe.seen import SeenItems
from analyzer.strategies.probe.words import Condition

# The purposes of its draws begin after those of the seating.
_NEW_VALUE, _TAKE_BACK, _EXCHANGE = 16, 32, 96


def deal_hand(game: GameState, seat: Lanes, value: Lanes, seen: SeenItems) -> Lanes:
    """Make a seat's hand that of the position, whose value is `value` in this game.

    Dice are turned over. Cards are exchanged with those of other hands, so the deck stays whole,
    and one that was ever shown stays where it is. Returns whether that was possible.
    """
    if not game.has.pile:
        _resize(game, seat, value, seen)
    held, pack, shown = game.hand[seat], game.pack, seen.shown
    offered = Local(pack)
    if game.has.deck:
        for other in game.context.seats():
            offered.value += _unshown(game, other, shown).where(other != seat)
    else:
        offered.value = pack.one((1 << pack.values) - 1)
    wanted = _nearest_hand(game, held, value, offered.value)
    lost, gained = excess(held, wanted), excess(wanted, held)
    possible = wanted.size() == game.size[seat]
    if game.has.deck:
        possible &= excess(gained, offered.value).held == 0
        possible &= excess(lost, _unshown(game, seat, shown)).held == 0
    with only(possible & (gained.held != 0), skip=True):
        game.exchange(seat, lost, gained)
        if game.has.deck:
            _exchange_with_others(game, seat, lost, gained, offered.value, shown)
    return possible


def _resize(game: GameState, seat: Lanes, value: Lanes, seen: SeenItems) -> None:
    """Bring a hand to the position's size, as if more or fewer of its cards had been laid."""
    size, pack = game.context.arrays.conditions[Condition.SIZE], game.pack
    for number in steps(size):
        over = game.size[seat] - size
        with only(over != 0, skip=True):
            laid = excess(seen.gone, seen.shown.shown[seat]).without(value)
            back = laid.nth(_below(game, laid.size(), _TAKE_BACK + number)) & laid.held
            back = where(over < 0, back, 0)
            spare = where(
                over > 0, _unshown(game, seat, seen.shown).without(value).fewest_held(), 0
            )
            change = pack.one(back) - pack.one(spare)
            game.hand[seat] += change
            game.size[seat] += I16(back != 0) - I16(spare != 0)
            seen.gone -= change


def _nearest_hand(game: GameState, held: Hand, value: Lanes, offered: Hand) -> Hand:
    """The hand of the position's shape that has most in common with `held`.

    The largest groups go to the values that are held most, and any more to random `offered` ones.
    """
    pack, conditions = game.pack, game.context.arrays.conditions
    wanted = Local(pack, pack.of(value, conditions[Condition.TRUE]))
    for pair in steps(conditions[Condition.COUNTS]):
        count, values = (conditions[Condition.SHAPE + 2 * pair + n] for n in (0, 1))
        for _ in steps(values):
            used = wanted.value.held | value
            own, others = held.without(used).most_held(), offered.without(used)
            place = _below(game, others.size(), _NEW_VALUE + I32(bit_count(used)))
            wanted.value |= pack.of(where(own != 0, own, others.nth(place) & others.held), count)
    return wanted.value


def _exchange_with_others(
    game: GameState, seat: Lanes, lost: Hand, gained: Hand, offered: Hand, shown: ShownItems
) -> None:
    """Take each card that a seat has `gained` from a random holder, who gets one that it `lost`."""
    pack, context = game.pack, game.context
    to_give, to_take, left = Local(pack, lost), Local(pack, gained), Local(pack, offered)
    for number in steps(context.arrays.conditions[Condition.SIZE]):
        card, purpose = lowest(to_take.value.held), _EXCHANGE + 2 * number
        with only(card != 0, skip=True):
            back = to_give.value.nth(_below(game, to_give.value.size(), purpose))
            ahead = Local(card.kind, _below(game, left.value.count(card), purpose + 1))
            for other in context.seats():
                with only(other != seat):
                    copies = _unshown(game, other, shown).count(card)
                    with only((ahead.value >= 0) & (ahead.value < copies), skip=True):
                        game.exchange(other, pack.one(card), pack.one(back))
                    ahead.value -= copies
            to_give.value -= pack.one(back)
            to_take.value -= pack.one(card)
            left.value -= pack.one(card)


def _unshown(game: GameState, seat: Lanes, shown: ShownItems) -> Hand:
    return excess(game.hand[seat], shown.took_back[seat])


def _below(game: GameState, bound: Lanes, purpose: Value) -> Lanes:
    return game.key.draw(game.turns, SHUFFLE, purpose).below(bound)
