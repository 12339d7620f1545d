"""Positions from simulated games, as a player would describe them to `advise`."""

import random
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import analyzer


def real_positions(count: int = 20) -> list[dict[str, Any]]:
    """One of seat 0's decisions from each of so many chip games among `expert`."""
    pick, found = random.Random(1), []
    for index in range(count):
        replay = analyzer.replay(["expert"] * 4, seed=1, index=index, seating="fixed")
        found.append(pick.choice(list(_decisions(replay.to_dict()["events"]))))
    return found


def _decisions(events: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Yield the hand and all the amounts of each position in which seat 0 had a choice."""
    last, is_open = events[0], False
    for before, event in pairwise(events):
        kind, hands, chips = event["kind"], before["hands"], before["chips"][0]
        if event["seat"] == 0 and kind in ("lead", "play", "pass", "challenge"):
            own = {"hand": " ".join(hands[0]), "chips": chips, "safe": before["safe"]}
            if kind == "lead":
                yield own
            elif is_open or chips >= last["amount"]:
                claim = f"{last['count']} {last['value']}"
                faced = {"claim": claim} if is_open else {"round": last["value"]}
                yield own | faced | {"stake": last["amount"], "left": len(hands[last["seat"]])}
        if kind in ("lead", "play", "challenge"):
            last, is_open = (last, False) if kind == "challenge" else (event, True)
