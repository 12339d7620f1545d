"""What a policy file of format 1 leaves unsaid.

This would be among the migrations, but policies are read from a layer below those.
"""

from typing import Any

# Each input's name and top, in the order of the first layer's rows.
_OWN = """always:1 leads:1 size:12 true:7 junk:6 other_values:9 other_pairs:4 other_triples:3
    rarest:3 claimed:4 passed_on:1 caught:4 believed:4 calls:4 claimed_by_others:7 smallest_hand:8
    players_out:3 passes_since:3"""
_CLAIM = """second_claimed:4 claim:6 claimant_size:10 suspicion:10 impossible:1 was_lead:1
    claimant_passed_on:1 claimant_claimed:4 claimant_caught:4 claimant_believed:4 claimant_follows:6
    claimant_passes:6 claimant_calls:4 claim_is_known:1 claimant_known:4 claimant_is_partner:1"""
_NEIGHBOUR = "size:11 call_rate:8 claimed:3 passed_on:1 known:2 is_claimant:1 is_partner:1"


def _neighbours(more: str) -> str:
    each = f"{_NEIGHBOUR} {more}".split()
    return " ".join(f"{who}_{one}" for who in ("next", "after_next", "previous") for one in each)


_CHIPS = f"""{_OWN} dealt:4 shown_by_others:4 took_back:3 all_taken_back:4 lost:10 short:8 safe:14
    price:8 rarest_claimed:5 rarest_own_claim:1 rarest_passed_on:1 rarest_shown:2 rarest_took_back:1
    {_CLAIM} all_claims:6 stake:8 raised:1 risk:4 claimant_short:5 claimant_stakes:4 beside_lie:3
    beside_truth:3 {_neighbours("lost:8 short:1")}"""
_DICE = f"""{_OWN} pile:12 own_in_pile:5 junk_in_pile:3 passed:1 rarest_claimed:5 rarest_own_claim:1
    rarest_passed_on:1 {_CLAIM} may_force:1 {_neighbours("passed:1")}"""
_INPUTS = {"chips": _CHIPS, "dice": _DICE, "dice-strict": _DICE}


def upgrade(about: dict[str, Any]) -> dict[str, Any]:
    """The `about` of a file of format 1, with the keys that format 2 has."""
    pairs = (word.split(":") for word in _INPUTS.get(str(about.get("game")), "").split())
    inputs = [(name, int(top)) for name, top in pairs]
    return about | {"width": 64, "ties": "ordered", "inputs": inputs}
