"""A trained policy with one habit changed, to measure what that habit is worth."""

from analyzer import strategy

HABITS = dict.fromkeys(
    ("never_lies", "never_challenges", "stakes_most", "stakes_least", "stakes_tell"), False
)


def change(view, own, move):
    if view.asked_to_challenge:
        if own.never_challenges:
            move.challenge = False
        return
    lies = move.items.sum() > move.items[move.value]
    if own.never_lies and lies:
        if view.leads:
            move.value = view.hand.argmax()
        view.lay(move, min(view.hand[move.value], view.limit), 0)
    if own.stakes_most or (own.stakes_tell and not lies):
        move.stake = view.most_stake
    if own.stakes_least or (own.stakes_tell and lies):
        move.stake = view.least_stake


@strategy("changed-expert", base="expert", parameters=HABITS)
def changed_expert(view, own, move):
    change(view, own, move)


@strategy("changed-second-seed", base="policies/second-seed.npz", parameters=HABITS)
def changed_second_seed(view, own, move):
    change(view, own, move)
