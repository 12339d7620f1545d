"""The words in which a record's rows go to the kernel, and its verdict on each game comes back.

The rows of all the games are in `conditions`. A game's row of `given` says which of them are its
own, and its row of `seen` gets the verdict.
"""

from enum import IntEnum, auto

MOST_PLANES = 7
# In a row, for a seat or a stake that is not given. Any other word that is not given is 0.
NOT_GIVEN = -1


class Move(IntEnum):
    """What a row tells of. `END` is what the engine finds after a game's last row."""

    END, DEAL, PLAY, PASS, CHALLENGE, FORCE, PICK_UP = range(7)


class Result(IntEnum):
    """How a call came out for the caller."""

    NOT_GIVEN, CAUGHT, WRONG = range(3)


class Word(IntEnum):
    """The words of a row. Values are bits, and items are planes, as in hands.py."""

    MOVE, SEAT, COUNT, VALUE, STAKE, TOP, RESULT, ITEMS = range(8)
    WORDS = ITEMS + MOST_PLANES


class Given(IntEnum):
    """A game's row of `given`: its first row, how many it has, and the `copies` of its rules."""

    FIRST, ROWS, COPIES, WORDS = range(4)


class Breach(IntEnum):
    """Why a game was played no further. The comments say what the verdict's details then are."""

    NONE = 0
    STOPPED = auto()  # the rows ran out, which is no fault; the seat whose turn it is
    HAND_SIZE = auto()  # the size that the rules deal
    TOO_MANY = auto()  # the values of which there are more than the deck has
    OUT_OF_TURN = auto()  # the seat whose turn it is
    NOTHING_OPEN = auto()
    NOT_ASKED = auto()  # the claimant
    NO_FORCE = auto()
    NO_PASS = auto()  # whether the seat leads
    CANNOT_PAY = auto()  # the price, and the seat's chips
    COUNT = auto()  # the most items that it may lay
    VALUE = auto()  # the values that it may claim
    STAKE = auto()  # the least and the most
    NOT_HELD = auto()  # the values that are lacking, and the seat that lacks them
    SHOWN_COUNT = auto()  # how many items the call turns up
    NOT_LAID = auto()
    NOT_FORCED = auto()  # the value that Force asks for
    WRONG_RESULT = auto()
    NO_RESULT = auto()
    NO_PICK_UP = auto()
    OTHER_TAKER = auto()  # the seat that picks up the pile
    PILE_SIZE = auto()  # its size
    NOT_IN_PILE = auto()  # the values that are missing from the row
    HAND_UNKNOWN = auto()  # the seat that is to be asked for a move


class Verdict(IntEnum):
    """A game's row of `seen`. `ROWS` were accepted, so any breach is in the one after them."""

    BREACH, ROWS, TURNS, DETAIL, SECOND_DETAIL, WORDS = range(6)
