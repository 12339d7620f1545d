"""Sets of a policy's numbered moves, with a bit for each."""

from analyzer.rules.spec import Traits
from analyzer.strategies.families.policy import moves

ANY = (1 << 31) - 1
PASS, FORCE = 1 << moves.PASS, 1 << moves.FORCE
CALLS = 1 << moves.CHALLENGE | FORCE
PLAYS = ANY & -(1 << moves.FIRST_PLAY)
SMALLEST_LIE = 1 << moves.LEAST_LIE
# The true plays that keep back some items of the value.
HOLDING_BACK = SMALLEST_LIE - (2 << moves.FIRST_PLAY)


def lies_and_truths(has: Traits) -> tuple[int, int]:
    return moves.lies(has), PLAYS & ~moves.lies(has)
