"""The sensible moves in a position."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from analyzer.schema.advise import Kind
from analyzer.strategies.probe.words import Question
from analyzer.strategies.turn_rules import turns_on_pile
from analyzer.studies.advice.position import Position
from analyzer.text.items import in_words, spelled

_MOST_SIZES = 4


@dataclass(frozen=True)
class Candidate:
    """A move to try, with its description and its numbers of true and false items."""

    kind: Kind
    words: str
    true: int = 0
    false: int = 0
    leads_rarest: bool = False
    stakes_most: bool = False
    # The value to claim, as steps up from the position's.
    step: int = 0
    # None unless the position settles the amount.
    stake: int | None = None

    @property
    def choice(self) -> list[int]:
        """The words of a `Choice`, after its trial."""
        calls = [self.kind in ("challenge", "force"), self.kind == "force"]
        return [*calls, self.true, self.false, self.leads_rarest, self.stakes_most, self.step]


def candidates_for(position: Position) -> list[Candidate]:
    """The legal moves that are worth trying."""
    legal, found = position.legal, []
    if position.question is Question.CHALLENGE:
        found.append(Candidate("challenge", "challenge"))
        if legal.may_force:
            found.append(Candidate("force", "call Force"))
        if position.asks_everyone:
            return [*found, Candidate("pass", "let it go")]
    if legal.may_pass:
        found.append(Candidate("pass", "pass"))
    # Where challenges come in turn, a play over an emptied hand gives away the game.
    concedes = position.amounts.get("left") == 0 and not position.rules.game.has.asks_everyone
    if concedes or not legal.may_play:
        return found
    return found + [
        replace(play, words=play.words + stake_words, stakes_most=most, stake=stake)
        for play in _plays(position)
        for stake_words, most, stake in _stakes(position)
    ]


def _plays(position: Position) -> Iterator[Candidate]:
    """Yield the plays to try: all sorts for the claimable value held most, and a few for others."""
    names, junk, limit = position.rules.game.values, position.junk, position.limit
    first, *others = sorted(position.steps, key=lambda step: (-position.held_at(step), abs(step)))
    true = min(position.held_at(first), limit)
    for count in dict.fromkeys([true, min(true, 1)] if true else []):
        yield _play(position, first, count, 0)
    if junk and position.legal.picks_value:
        count = min(junk.count(junk[0]), limit)
        yield Candidate(
            "truth", f"lead {in_words(count, names[junk[0]])}", count, leads_rarest=True
        )
    for kept, count in _lies(position, position.held_at(first)):
        yield _play(position, first, kept, count)
    for step in others:
        if held := position.held_at(step):
            yield _play(position, step, min(held, limit), 0)
        yield _play(position, step, 0, 1)


def _lies(position: Position, true: int) -> list[tuple[int, int]]:
    """The true and false items of each lie to try, for a value of which `true` are held."""
    junk, limit = len(position.hand) - true, position.limit
    lies = [(0, count) for count in range(1, min(junk, limit, _MOST_SIZES) + 1)]
    # As much of the hand as fits, with a true item on top.
    false = min(junk, limit - (true > 0))
    if false > 0:
        # The usual lie with cards and a pile: one false card slipped in among the true ones.
        if turns_on_pile(position.rules.game.has):
            lies.append((min(true, limit - 1), 1))
        lies.append((min(true, limit - false), false))
    return list(dict.fromkeys(lies))


def _play(position: Position, step: int, true: int, false: int) -> Candidate:
    """The play of so many true and false items, as the value `step` above the position's."""
    game, value = position.rules.game, position.value_at(step)
    verb = "lead" if position.question is Question.LEAD else "lay"
    words = in_words(true + false, game.values[value])
    if false:
        words = f"{spelled(game, [value] * true + position.junk_for(value)[:false])} as {words}"
    kind: Kind = "lie" if false else "truth"
    return Candidate(kind, f"{verb} {words}", true, false, step=step % len(game.values))


def _stakes(position: Position) -> list[tuple[str, bool, int | None]]:
    """The least and the most stake: each in words, whether it is the most, and its amount."""
    if not position.rules.game.has.stakes:
        return [("", False, None)]
    least, most = map(int, position.legal.stake_range)
    # The least is 0 if the price was not given.
    low = (f" for {least:,}", False, least) if least else (" at the same stake", False, None)
    return [low] if least == most else [low, (f" for {most:,}", True, most)]
