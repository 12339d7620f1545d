"""Try it: bluff simulate my-strategy threshold --plugin docs/examples/my_strategy.py"""

from analyzer import strategy


@strategy(
    "my-strategy",
    base="threshold",
    parameters={"danger": (3, 0, 13, "it doubts only players with this many items or fewer")},
)
def my_strategy(view, own, move):
    """Threshold, but it saves its challenges for the end and lies only when it must."""
    # `move` already holds what threshold would do. Change only what should differ.
    if view.asked_to_challenge:
        if view.claimant_size > own.danger:
            move.challenge = False
        return
    true = min(view.hand[move.value], view.limit)
    if true > 0 and move.items.sum() > move.items[move.value]:
        view.lay(move, true, 0)
