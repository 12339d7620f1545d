"""The layout of the arrays through which `advise` and its `Probe` talk."""

from enum import IntEnum

RANGES = ("size", "true", "seen", "stake", "left", "chips", "safe", "pile")
MOST_COUNTS, MOST_PLANES = 16, 8
NOT_GIVEN = -1
# A game's row of `seen` has a word of these flags for each level, and then one for the whole game.
# There, they say that player 0 faced a claim of as many items as the position's, and a false one.
FOUND, WAS_LIE, COULD_PLAY = 1, 2, 4
# The values of `Choice.TRIAL` that make no move. The first two end the game at the position. The
# last looks at every seat, and its first word of `seen` has a bit for each that may have had it.
COUNT_ONLY, SET_UP_ONLY, SCOUT = 0, -1, -2


class Question(IntEnum):
    """What a seat is asked: to challenge, to play any value, or to play a set one."""

    CHALLENGE, LEAD, FOLLOW = range(3)


class Condition(IntEnum):
    """The places in `conditions`: the position, and then its levels from the strictest.

    A hand's *shape* is how many of its other values it holds once, twice, and so on. A *step* names
    a value by how far it is above the position's, going round. Each level has whether the shape
    counts, the set of steps that must be held as in `HAND`, and then its `RANGES`.
    """

    QUESTION, CLAIM, TRUE, SIZE, LEVELS, COUNTS = range(6)
    PLAYERS_IN = 6  # 0 where any number will do
    ONLY_LIES = 7  # counting proves the claim false
    CHIPS, SAFE = 8, 9  # or `NOT_GIVEN`
    HAND = 10  # its planes, with a bit for each step
    # Pairs, from the highest count: a count, and how many other values are held that often.
    SHAPE = HAND + MOST_PLANES
    FIRST_LEVEL = SHAPE + 2 * MOST_COUNTS
    LEVEL_WORDS = 2 + 2 * len(RANGES)


class Choice(IntEnum):
    """The places in a game's row of `given`: the move to make in the position.

    Each `TRIAL` from 1 up has its own random draws from there on. With no call and no items, the
    move is a pass. `STEP` gives the value to claim. `SEATS` has a bit for each seat to look at, or
    is 0 for that of player 0.
    """

    SEATS, TRIAL, CHALLENGES, FORCES, TRUE, FALSE, LEADS_RAREST, STAKES_MOST, STEP = range(9)
