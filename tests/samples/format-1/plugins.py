"""Strategies as a user of the first release would write them."""

from analyzer import strategy


@strategy("patient", base="threshold", parameters={"danger": (3, 0, 13)})
def patient(view, own, move):
    if view.asked_to_challenge:
        if view.claimant_size > own.danger:
            move.challenge = False
        return
    true = min(view.hand[move.value], view.limit)
    if true > 0 and move.items.sum() > move.items[move.value]:
        view.lay(move, true, 0)


@strategy("grudge", parameters={"whim": (0.1, 0.0, 1.0)})
def grudge(view, own, move):
    if view.asked_to_challenge:
        move.challenge = own.memory[view.claimant] >= 1 or view.random() < own.whim


@grudge.observe
def remember(view, own, event):
    if event.challenged and event.caught:
        own.memory[event.other] += 1
