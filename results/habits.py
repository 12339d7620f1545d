"""A trained policy with one habit changed, to measure what that habit is worth."""

import numpy as np

from analyzer import strategy

HABITS = dict.fromkeys(
    ("never_lies", "never_challenges", "stakes_most", "stakes_least", "stakes_tell"), False
)
CHEAT_HABITS = dict.fromkeys(
    (
        *("lies_only_if_forced", "always_adds_a_card", "calls_only_proven", "lets_last_cards_go"),
        *("lies_with_last_due", "lies_with_next_due", "lies_with_fewest", "lies_with_most"),
    ),
    False,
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


@strategy("changed-cheat-expert", base="expert", parameters=CHEAT_HABITS)
def changed_cheat_expert(view, own, move):
    """For Cheat with ascending ranks and one deck."""
    if view.asked_to_challenge:
        is_proven, is_last = view.claim + view.hand[view.value] > 4, view.claimant_size == 0
        if own.calls_only_proven and not is_proven and not is_last:
            move.challenge = False
        if own.lets_last_cards_go and not is_proven and is_last:
            move.challenge = False
        return
    held, true = view.hand[move.value], move.items[move.value]
    false = move.items.sum() - true
    if own.lies_only_if_forced and false > 0 and held > 0:
        view.lay(move, held, 0)
    if own.always_adds_a_card and false == 0 and true < min(view.limit, view.size - held + true):
        view.lay(move, true, 1)
    if own.lies_with_last_due:
        view.lay(move, true, false)
    if own.lies_with_next_due or own.lies_with_fewest or own.lies_with_most:
        order = np.empty(view.values)
        for rank in range(view.values):
            held_first = view.hand[rank] * (1 if own.lies_with_fewest else -1) + view.random() / 2
            order[rank] = view.turns_until(rank) if own.lies_with_next_due else held_first
        lay_in_order(view, move, false, order)


def lay_in_order(view, move, false, order):
    """Make up so many false cards from the ranks with the lowest `order`."""
    for rank in np.argsort(order):
        if rank != move.value:
            move.items[rank] = min(view.hand[rank], false)
            false -= move.items[rank]
