"""A plain referee, written from the rules page. It shares no code with the engine.

`follow` takes the JSON of a replay, and checks every move, every payment and every count in it.
"""

from tests.referee.cheat import CheatReferee
from tests.referee.chips import ChipReferee
from tests.referee.dice import DiceReferee

REFEREES = {"chips": ChipReferee, "dice": DiceReferee, "cheat": CheatReferee}


def follow(replay):
    referee = REFEREES[replay["game"].partition("-")[0]](replay)
    referee.follow()
    referee.check_counts()
    return referee
