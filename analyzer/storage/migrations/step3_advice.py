"""Adds the keys that `advise` gained when it began to deal hands and to read records."""

from analyzer.schema.codec import Json


def upgrade(saved: Json) -> Json:
    """`saved` is one study's result. Each move was then tried once in each game that matched."""
    matched, moves = saved.get("matched"), saved.get("moves")
    if saved.get("command") != "advise" or not (
        isinstance(matched, int) and isinstance(moves, list)
    ):
        return saved
    added: Json = {"trials": matched * len(moves), "placed": [], "next_moves": []}
    added |= dict.fromkeys(["proof", "claims", "false_claims", "advised"])
    return saved | added | saved
