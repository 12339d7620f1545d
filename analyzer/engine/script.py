"""Plays games from the rows of a record, and checks each row against the rules.

script_layout.py describes the rows. Items that a record does not show need no guess, as the turn
goes only by how many there are and by the outcome of each call.
"""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from analyzer.engine.context import KernelContext
from analyzer.engine.family import Family
from analyzer.engine.game import GameState
from analyzer.engine.hands import Hand, excess
from analyzer.engine.known import KnownItems
from analyzer.engine.moves import Call, Event, EventKind, Play
from analyzer.engine.players import SeatedPlayers
from analyzer.engine.script_layout import NOT_GIVEN, Breach, Given, Move, Result, Word
from analyzer.engine.state import Field, items
from analyzer.engine.view import PublicView, View
from analyzer.lanes import (
    BOOL,
    I16,
    I32,
    Lanes,
    Value,
    active,
    active_lanes,
    bit_count,
    maximum,
    minimum,
    only,
    steps,
    where,
)


@dataclass(frozen=True, eq=False)
class _Row:
    move: Lanes
    seat: Lanes
    count: Lanes
    value: Lanes
    stake: Lanes
    top: Lanes
    result: Lanes
    items: Hand

    @property
    def is_call(self) -> Lanes:
        return (self.move == Move.CHALLENGE) | (self.move == Move.FORCE)

    @property
    def has_items(self) -> Lanes:
        return self.items.held != 0


class Follower(Family):
    """A family that is shown each question of a record's game, with the answer in the record.

    `given` is false in the lanes where the rows have run out. Such a family has all of the seats.
    """

    @abstractmethod
    def follow_call(self, view: View, call: Call, given: Lanes) -> None:
        """See whether this seat challenged. Letting a play go out of turn is always `given`."""

    @abstractmethod
    def follow_play(self, view: View, play: Play, given: Lanes) -> None:
        """See this seat's play or pass. The play has only the items that the record shows."""

    def challenge(self, view: View) -> Call:
        raise TypeError("A follower makes no moves of its own.")

    def play(self, view: View) -> Play:
        raise TypeError("A follower makes no moves of its own.")


class ScriptedPlayers(SeatedPlayers):
    """Answers each of a game's questions from its next row. The seated families only watch."""

    accepted = Field(I32)  # rows
    breach, turns, detail, second_detail = Field(I16), Field(I32), Field(I32), Field(I32)
    top = Field(I16)  # of the last play, if it is known
    shown = Field(items)  # by the last call

    def __init__(self, context: KernelContext, families: Sequence[type[Family]]) -> None:
        super().__init__(context, families)
        self._known = KnownItems(context)
        self._followers = [one for one in self._families if isinstance(one, Follower)]

    def forget(self) -> None:
        super().forget()
        self.clear()
        self._known.clear()

    def play(self, game: GameState, seat: Lanes, leads: Lanes) -> Play:
        with only(self.accepted == 0, skip=True):
            self._check_deal(game)
        view, row = View(game, seat, leads), self._next_row(game)
        self._refuse(game, row.is_call, Breach.NOTHING_OPEN)
        self._check_turn(game, row, seat)
        self._refuse(game, (row.move == Move.PASS) & ~view.legal.may_pass, Breach.NO_PASS, leads)
        plays = row.move == Move.PLAY
        with only(plays):
            play = self._checked_play(game, view, row)
        self._conclude(game, accepts=plays)
        count = where(active() & plays & (self.breach == 0), play.count, 0)
        play = Play(play.value, play.items, count, play.top, play.stake)
        for follower in self._followers:
            with only(active(), skip=True):
                follower.of(seat).follow_play(view, play, self.breach == 0)
        return play

    def challenge(self, game: GameState, seat: Lanes) -> Call:
        row = self._next_row(game)
        self._check_turn(game, row, seat)
        call = self._call(game, row)
        for follower in self._followers:
            with only(active(), skip=True):
                follower.of(seat).follow_call(View(game, seat), call, self.breach == 0)
        return call

    def first_to_challenge(self, game: GameState, after: Lanes) -> tuple[Lanes, Call]:
        row = self._next_row(game)
        caller = where(row.is_call, row.seat, after)
        may = (caller != after) & game.is_asked(caller)
        self._refuse(game, row.is_call & ~may, Breach.NOT_ASKED, after)
        call, context = self._call(game, row), self.context
        for follower in self._followers:
            last = context.wrapped(caller + context.players - after)
            for distance in steps(context.players, start=1):
                seat = context.wrapped(after + distance)
                with only(game.is_asked(seat) & (~call.challenges | (distance <= last)), skip=True):
                    own = Call(call.challenges & (seat == caller), call.force)
                    follower.of(seat).follow_call(View(game, seat), own, BOOL(True))
        return caller, call

    def turned_up(self, shown: Hand) -> Hand:
        return self.shown

    def observe(self, game: GameState, event: Event) -> None:
        if event.kind is EventKind.PASS:
            # A seat that cannot play is not asked, so its pass has a row only if one was written.
            row, view = self._next_row(game), View(game, I16(event.seat))
            own, chips = row.seat == event.seat, view.chips + event.amount
            self._refuse(game, own & (row.move == Move.PLAY), Breach.CANNOT_PAY, view.price, chips)
            self._conclude(game, accepts=own & (row.move == Move.PASS))
        elif event.kind is EventKind.PICK_UP:
            with only(active(), skip=True):
                self._pick_up(game, I16(event.seat), event.count)
        elif event.kind is EventKind.DISCARD:
            self._known.discard_pile()
        super().observe(game, event)

    def _check_deal(self, game: GameState) -> None:
        """Take the first rows, which the caller has seen to be a deal for each seat in order."""
        for seat in self.context.seats():
            row, size = self._next_row(game), game.size[seat]
            self._refuse(game, (row.count != 0) & (row.count != size), Breach.HAND_SIZE, size)
            self._known.held[seat] = row.items
            self._check_deck(game)
            self._conclude(game, accepts=BOOL(True))

    def _check_turn(self, game: GameState, row: _Row, seat: Lanes) -> None:
        self._refuse(game, row.move == Move.END, Breach.STOPPED, seat)
        self._refuse(game, row.move == Move.PICK_UP, Breach.NO_PICK_UP)
        self._refuse(game, (row.seat != seat) & (row.seat != NOT_GIVEN), Breach.OUT_OF_TURN, seat)

    def _checked_play(self, game: GameState, view: View, row: _Row) -> Play:
        """The play in a row, with what follows from the rules filled in."""
        legal, (least, most) = view.legal, view.legal.stake_range
        # A play over someone's last items is never laid, so it may be written with no details.
        unlaid = ~view.leads & ~view.safe_to_follow
        count, limit = maximum(row.count, I16(unlaid)), minimum(legal.limit, view.size)
        self._refuse(game, (count == 0) | (count > limit), Breach.COUNT, limit)
        value = where((row.value == 0) & (bit_count(legal.values) == 1), legal.values, row.value)
        self._refuse(game, value & legal.values == 0, Breach.VALUE, legal.values)
        stake = where((row.stake == NOT_GIVEN) & ((least == most) | unlaid), least, row.stake)
        self._refuse(game, (stake < least) | (stake > most), Breach.STAKE, least, most)

        self.top = row.top
        self._known.begin_play(view.seat, view.size)
        self._check_laid(game, view.seat, _union(row.items, game.pack.one(row.top)), count)
        return Play(value, row.items, count, row.top, self.context.amount(stake))

    def _check_laid(self, game: GameState, seat: Lanes, seen: Hand, count: Lanes) -> None:
        lacking = self._known.lay(seat, seen, count)
        self._refuse(game, lacking != 0, Breach.NOT_HELD, lacking, seat)
        self._check_deck(game)

    def _call(self, game: GameState, row: _Row) -> Call:
        """Take the row if it is a call, and leave what it turns up in `shown`."""
        force = row.move == Move.FORCE
        self._refuse(game, force & ~PublicView(game).legal.may_force, Breach.NO_FORCE)
        if game.has.force:
            with only(force, skip=True):
                self._check_force(game, row)
        with only(row.move == Move.CHALLENGE, skip=True):
            self._check_challenge(game, row)
        self._conclude(game, accepts=row.is_call)
        return Call(active() & row.is_call & (self.breach == 0), force)

    def _check_challenge(self, game: GameState, row: _Row) -> None:
        known, pack, value = self._known, game.pack, game.claimed_value
        laid, is_known = known.laid, known.laid.size() == game.claim
        whole = self.context.chosen("reveal", "play") | (not game.has.top)
        count = where(whole, game.claim, 1)
        top = where(self.context.chosen("reveal", "top"), self.top, 0)
        # The values that could be turned up.
        possible = where(top != 0, top, where(is_known, laid.held, (1 << pack.values) - 1))
        with only(row.has_items):
            self._refuse(game, row.items.size() != count, Breach.SHOWN_COUNT, count)
            others = row.items.held & ~possible != 0
            self._refuse(
                game, others | (_union(laid, row.items).size() > game.claim), Breach.NOT_LAID
            )
        possible = where(row.has_items, row.items.held, possible)
        may_be_true = where(whole, (laid.held | row.items.held) & ~value, ~possible & value) == 0
        caught = self._outcome(game, row, possible & ~value != 0, may_be_true)

        # A wrong challenge proves its items. One that was right and is forgotten shows none.
        proved = pack.of(value, minimum(count, pack.most)).where(~caught)
        self.shown = _union(_union(row.items, proved), laid.where(whole))
        self._check_laid(game, game.claimant, _union(laid, self.shown), game.claim)
        with only(~is_known):
            game.laid, game.lie = self.shown, caught
            with only(caught & (self.shown.held == value)):  # only its true top die is known
                self.shown = 0
        if not game.has.pile:
            with only(caught):
                known.take_back(game.claimant)

    def _check_force(self, game: GameState, row: _Row) -> None:
        value, claimant = game.claimed_value, game.claimant
        held, one = self._known.held[claimant], game.pack.one(value)
        self._refuse(game, excess(row.items, one).held != 0, Breach.NOT_FORCED, value)
        holds = held.held & value != 0
        may_hold = holds | (held.size() < game.claimant_size)
        self._refuse(game, row.has_items & ~may_hold, Breach.NOT_HELD, value, claimant)
        self.shown = one.where(~self._outcome(game, row, ~holds & ~row.has_items, may_hold))
        self._known.show(claimant, self.shown)

    def _outcome(self, game: GameState, row: _Row, may_catch: Lanes, may_fail: Lanes) -> Lanes:
        """Whether a call was right, given which outcomes its items allow and its row's result."""
        may_catch &= row.result != Result.WRONG
        may_fail &= row.result != Result.CAUGHT
        self._refuse(game, ~may_catch & ~may_fail, Breach.WRONG_RESULT)
        self._refuse(game, may_catch & may_fail, Breach.NO_RESULT)
        return may_catch

    def _pick_up(self, game: GameState, taker: Lanes, size: Value) -> None:
        known, row = self._known, self._next_row(game)
        written = row.move == Move.PICK_UP
        pile = known.whole_pile.where(~self.context.switched_on("reroll"))
        with only(written):
            self._refuse(game, row.seat != taker, Breach.OTHER_TAKER, taker)
            self._refuse(game, (row.count != 0) & (row.count != size), Breach.PILE_SIZE, size)
            missing = excess(pile, row.items).held
            self._refuse(game, row.has_items & (missing != 0), Breach.NOT_IN_PILE, missing)
        known.lift_pile(_union(pile, row.items.where(written)))
        self._check_deck(game)
        known.give_pile(taker)
        # The engine's own pile lacks the items that were laid unseen.
        game.hand[taker] = known.held[taker]
        self._conclude(game, accepts=written)

    def _check_deck(self, game: GameState) -> None:
        if game.has.deck:
            over = self._known.too_many(I16(self.context.given(game.slot, Given.COPIES)))
            self._refuse(game, over != 0, Breach.TOO_MANY, over)

    def _next_row(self, game: GameState) -> _Row:
        first, rows = (self.context.given(game.slot, word) for word in (Given.FIRST, Given.ROWS))
        exists = active() & (self.accepted < rows)
        start = where(exists, (first + self.accepted) * Word.WORDS, 0)
        words = [self.context.arrays.conditions[start + n] for n in range(Word.WORDS)]
        move, seat, count, value, _, top, result, *planes = map(I16, words)
        items = game.pack.join(planes[: game.pack.planes])
        move = where(exists, move, Move.END)
        return _Row(move, seat, count, value, words[Word.STAKE], top, result, items)

    def _refuse(
        self, game: GameState, fails: Lanes, why: Breach, detail: Value = 0, second: Value = 0
    ) -> None:
        """Note a breach in the lanes that fail a check, unless they have one already."""
        with only(fails & (self.breach == 0)):
            self.breach, self.turns = why, game.turns
            self.detail, self.second_detail = detail, second

    def _conclude(self, game: GameState, accepts: Lanes) -> None:
        """Move on from a row that passed its checks, or stop the game. Hand out the verdict."""
        self.accepted += accepts & (self.breach == 0)
        with only(self.breach != 0):
            game.running = False
        for _ in active_lanes():
            verdict = (self.breach, self.accepted, self.turns, self.detail, self.second_detail)
            for place, number in enumerate(verdict):
                self.context.seen(game.slot)[place] = number


def _union(hand: Hand, other: Hand) -> Hand:
    """The least hand that includes both."""
    return hand + excess(other, hand)
