"""The one step that brings what an earlier version saved up to date. It only ever adds keys.

A new rule option needs nothing here. Anything else that a result gains, and that older ones lack,
is filled in by `upgraded`.
"""

from analyzer.games import GAMES
from analyzer.schema.bankroll import USUAL_RISK
from analyzer.schema.codec import Json


def upgraded(saved: Json) -> Json:
    """A result, or the identity in a checkpoint. Damaged parts are left for the decoder to name."""
    new, request, studies = dict(saved), saved.get("request"), saved.get("studies")
    if not isinstance(request, dict):
        return new
    game = GAMES.get(str(saved.get("game") or request.get("game")))
    if game and isinstance(saved.get("rules"), dict):
        # An option's default is how the game was played before there was a choice.
        new["rules"] = game.defaults | saved["rules"]
    summary = saved.get("summary")
    if isinstance(summary, dict) and "safe" in summary and "rake" not in summary:
        # There was no rake, so it is known exactly wherever the safe is known at all.
        ends = ("", "_low", "_high")
        none = {f"rake{e}": None if summary.get(f"safe{e}") is None else 0.0 for e in ends}
        new["summary"] = summary | none
    if "objective" in saved:
        new.setdefault("notes", [])
        new.setdefault("files", [])
    if saved.get("command") in ("equilibrium", "audit"):
        new["request"] = request | {"learn": request.get("learn", 0)}
    if saved.get("command") == "bankroll":
        new["request"] = request | {"risk": request.get("risk", USUAL_RISK)}
        new |= {"risk": saved.get("risk", USUAL_RISK)} if "sessions" in saved else {}
    if saved.get("command") == "equilibrium" and "exploitability" in saved:
        for end in ("", "_low", "_high"):
            new.setdefault(f"learned_exploitability{end}", None)
    if isinstance(studies, dict) and all(isinstance(one, dict) for one in studies.values()):
        new["studies"] = {name: upgraded(study) for name, study in studies.items()}
        if "studies" not in request:
            new["request"] = batch_request(request.get("seed"), new["studies"]) | request
    return new


def batch_request(seed: object, studies: dict[str, Json]) -> Json:
    """The arguments of `run` that play these studies, each with its `command` and `request`."""

    def own(study: Json) -> Json:
        request = study.get("request")
        keys = request.items() if isinstance(request, dict) else ()
        # A study that follows the batch's seed goes on doing so if that is changed.
        rest = {key: value for key, value in keys if (key, value) != ("seed", seed)}
        return {"command": study.get("command"), **rest}

    return {"seed": seed, "studies": {name: own(study) for name, study in studies.items()}}
