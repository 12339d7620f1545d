"""The engine's counts, for whichever of them a game keeps, as shares and means for a result."""

import numpy as np

from analyzer.engine import counts
from analyzer.engine.play import Totals
from analyzer.rules.spec import Rules
from analyzer.runner.jobs import games_in
from analyzer.studies.setup import Json


def matrices(rules: Rules, totals: Totals) -> Json:
    """`flows[payer][winner]` in chips a game, and `places[player][place - 1]` as shares."""
    games, players = games_in(totals), rules.players
    found: Json = {}
    if counts.FLOWS.name in totals:
        found["flows"] = (totals[counts.FLOWS.name][:players, :players] / games).tolist()
    if counts.PLACES.name in totals and totals[counts.PLACES.name].any():
        found["places"] = (totals[counts.PLACES.name][:players, 1 : players + 1] / games).tolist()
    return found


def detail(rules: Rules, totals: Totals) -> Json:
    games = games_in(totals)
    lengths = totals[counts.LENGTHS.name]
    bins = int(np.flatnonzero(lengths)[-1]) + 1
    edges = [counts.first_turn(number) for number in range(bins + 1)]
    found: Json = {"lengths": {"edges": edges, "shares": (lengths[:bins] / games).tolist()}}
    if counts.FINAL_CHIPS.name in totals:
        buy_in = rules["buy_in"]
        width = counts.chip_bin_width(rules.players, buy_in)
        final = totals[counts.FINAL_CHIPS.name][: rules.players]
        final = final[:, : rules.players * buy_in // width + 1]
        found["nets"] = {
            "edges": [number * width - buy_in for number in range(final.shape[1] + 1)],
            "shares": (final / games).tolist(),
        }
        paid = totals[counts.PAID_BY_TURN.name][: rules.players, :bins].cumsum(axis=1)
        found["stacks"] = {
            "turns": [edge - 1 for edge in edges[1:]],
            "chips": (buy_in - paid / games).tolist(),
            "safe": (paid.sum(axis=0) / games).tolist(),
        }
    return found
