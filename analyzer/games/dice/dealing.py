"""Rolled dice, for a vector of games at once."""

from analyzer.engine.draws import RandomKey
from analyzer.engine.hands import Hand, Pack
from analyzer.lanes import I16, I32, Lanes, Local, Value, any_lane, repeat, where

FACES = 6


def roll(pack: Pack, key: RandomKey, turn: Value, who: int, dice: Lanes, first: Value = 0) -> Hand:
    """Roll `dice` dice, whose draws are numbered from `first`."""
    hand, die = Local(pack), Local(I16, shared=True)
    with repeat() as leave_if:
        rolls = die.value < dice
        leave_if(~any_lane(rolls))
        # Before AVX-512, only lanes of 32 bits can each be shifted by an amount of their own.
        face = I16(1 << I32(key.draw(turn, who, first + die.value).below(FACES)))
        hand.value += pack.one(where(rolls, face, 0))
        die.value += 1
    return hand.value
