"""A plain referee, written from the rules page. It shares no code with the engine.

`follow` takes the JSON of a replay, and checks every move, every payment and every count in it.
"""

from tests.referee.chips import ChipReferee
from tests.referee.dice import DiceReferee


def follow(replay):
    referee = (ChipReferee if replay["game"] == "chips" else DiceReferee)(replay)
    referee.follow()
    referee.check_counts()
    return referee
