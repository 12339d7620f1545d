"""The mixture that was found, and how far it can still be exploited."""

from collections.abc import Sequence

from analyzer.report.pages import unfinished_notes
from analyzer.report.searches import gap, gap_metric, parameters_of
from analyzer.report.sheets import Column, Sheet, estimate_columns
from analyzer.report.words import Json, listing, names, objective_of, plain, with_interval
from analyzer.rules import metrics
from analyzer.rules.metrics import Metric

_IN_TERMINAL = 8
_LIES = Metric("lie_share", "Lies", metrics.WIN_RATE.unit)
_CHALLENGED = Metric("challenged_share", "Challenged", metrics.WIN_RATE.unit)


def finding(result: Json) -> str:
    mixture = result["mixture"]
    if result["best_reply"] is None:
        return "The search was stopped before its mixture could be judged."
    play = (
        f"draws from this mixture of {len(mixture)} strategies before each game"
        if len(mixture) > 1
        else f"plays {plain(mixture[0]['name'])}"
    )
    families = listing([plain(name) for name in result["families"]])
    reply = (
        f"the best reply that a fresh search found among {families} strategies"
        if result["families"]
        else f"the best of those named, {plain(result['best_reply']['name'])},"
    )
    gain = gap(objective_of(result), result, "exploitability")
    return f"When everyone {play}, {reply} gains {gain}. Other ways of playing may gain far more."


def sheets(result: Json) -> list[Sheet]:
    mixture, rounds = result["mixture"], result["rounds"]
    shown, found = mixture[:_IN_TERMINAL], []
    weights = [row["weight"] for row in mixture]
    columns = [
        Column("Member", names(mixture)),
        Column("Weight", [f"{weight:.2%}" for weight in weights], weights),
    ]
    if result["families"]:
        rest = 1 - sum(weights[:_IN_TERMINAL])
        caption = (
            f"{len(mixture) - len(shown)} more share the other {rest:.0%}, and the mixture needs "
            "them: --format csv prints them all."
        )
        title = "The mixture" if shown == mixture else "The heaviest members"
        found.append(Sheet(title, _side_by_side(shown), "" if shown == mixture else caption))
        columns.append(Column("Strategy", [plain(row["strategy"]) for row in mixture]))
    found.append(Sheet("Members", columns, page_only=bool(found)))
    if rounds:
        counts = [
            Column(key.capitalize(), [f"{row[key]:,}" for row in rounds], [r[key] for r in rounds])
            for key in ("round", "games", "members")
        ]
        gained = estimate_columns([exploitability(result)], rounds)
        found.append(Sheet("Rounds", [*counts, *gained], page_only=True))
    return found


def notes(result: Json) -> list[str]:
    summary, found = result["summary"], []
    if summary:
        found.append(
            f"At such a table {with_interval(_LIES, summary)} of plays are lies, "
            f"{with_interval(_CHALLENGED, summary)} are challenged, and a game lasts "
            f"{with_interval(metrics.TURNS, summary)} turns."
        )
    if result["families"]:
        found.append(
            "The gain is a lower bound on exploitability: it covers only "
            f"{listing([plain(name) for name in result['families']])} strategies, "
            "and a longer search might find more. Players who learn can take far more: under the "
            "default rules, a small neural network takes about 200 chips a game from the best "
            "mixture of threshold players that we know."
        )
    else:
        found.append(
            "Only the strategies named were tried, so the gain is a lower bound on exploitability: "
            "others may gain far more. Leave out --closed to search for them."
        )
    if result["families"] and result["best_reply"]:
        found.append(f"The best reply: {plain(result['best_reply']['strategy'])}")
    return found + unfinished_notes([summary] if summary else [])


def tables(result: Json) -> dict[str, Sequence[Json]]:
    found = {"mixture": result["mixture"], "rounds": result["rounds"]}
    if result["best_reply"]:
        gained = {key: value for key, value in result.items() if key.startswith("exploitability")}
        found["best_reply"] = [result["best_reply"] | gained]
    return found | ({"summary": [result["summary"]]} if result["summary"] else {})


def exploitability(result: Json) -> Metric:
    return gap_metric(objective_of(result), "exploitability", "Exploitability")


def _side_by_side(members: Sequence[Json]) -> list[Column]:
    """A column for each member, and a row for each parameter."""
    values = [
        {"weight": f"{row['weight']:.1%}", "family": plain(row["strategy"].partition(":")[0])}
        | {f" {name}": value for name, value in parameters_of(row["strategy"]).items()}
        for row in members
    ]
    keys = list(dict.fromkeys(key for one in values for key in one))
    if len({one["family"] for one in values}) == 1:
        keys.remove("family")
    columns = [
        Column(name, [one.get(key, "") for key in keys], [None] * len(keys))
        for name, one in zip(names(members), values, strict=True)
    ]
    return [Column("", [key.strip() for key in keys]), *columns]
