"""Exact chances of a win at the small table."""

from collections import defaultdict

from tests.exact import TURNS
from tests.exact.game import PASS, Play, State, rolls

_ROUNDING = 1e-12


def first_seat_wins(*players):
    """The chance that the first of two players wins."""

    def from_here(state, seen):
        if state.over:
            return state.winner == 0
        total = 0
        for move, chance in players[state.seat](state, seen[state.seat]).items():
            later, events = state.after(move)
            total += chance * from_here(later, (seen[0] + events[0], seen[1] + events[1]))
        return total

    deals = [(State((one, other)), a * b) for one, a in rolls() for other, b in rolls()]
    return sum(chance * from_here(state, ((), ())) for state, chance in deals)


def best_reply(player):
    """The most that any strategy wins against `player`, as the mean of the two seats."""
    total = 0
    for seat in (0, 1):
        for own, a in rolls():
            hands = [((own, other) if seat == 0 else (other, own), b) for other, b in rolls()]
            total += _most_won(player, seat, [(State(both), (), a * b) for both, b in hands])
    return total / 2


def _most_won(player, seat, worlds, floor=0):
    """The chance of reaching some worlds that `seat` cannot tell apart, and then of winning.

    A world is a state, the events that `player` has seen, and its chance. As in Ballard's *-minimax
    (1983), the search stops once the answer is sure to be no more than `floor`, and returns that.
    """
    state = worlds[0][0]
    if state.over:
        return _chance_of(worlds) if state.winner == seat else 0
    last_turn = state.turns == TURNS - 1 and not state.laid
    if state.seat != seat:
        return 0 if last_turn else _onwards(player, seat, worlds, player, floor)
    # On the last turn, it can win only by laying all that it has.
    hand, best = state.hands[seat], floor
    moves = [m for m in state.moves() if not last_turn or (m != PASS and m.dice == hand)]
    for move in sorted(moves, key=_is_lie):
        best = max(best, _onwards(player, seat, worlds, lambda *_, m=move: {m: 1}, best))
    return best


def _onwards(player, seat, worlds, mover, floor):
    """Make a move in each world, and go on separately for each thing that `seat` may then see."""
    by_sight = defaultdict(list)
    for state, seen, chance in worlds:
        for move, share in mover(state, seen).items():
            later, events = state.after(move)
            by_sight[events[seat]].append((later, seen + events[1 - seat], chance * share))
    most = _chance_of(worlds)
    for some in sorted(by_sight.values(), key=_chance_of, reverse=True):
        if most <= floor + _ROUNDING * floor:
            return floor
        others = most - _chance_of(some)
        most = others + _most_won(player, seat, some, max(0, floor - others))
    return most


def _chance_of(worlds):
    return sum(chance for *_, chance in worlds)


def _is_lie(move):
    return isinstance(move, Play) and set(move.dice) != {move.face}
