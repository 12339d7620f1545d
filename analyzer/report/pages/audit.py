"""What a game's designer should know about a set of rules, or about several."""

from collections.abc import Sequence

from analyzer.report.searches import gap_metric
from analyzer.report.sheets import Column, Sheet, estimate_columns
from analyzer.report.words import Json, counted, listing, objective_of, plain, with_interval
from analyzer.rules import metrics
from analyzer.rules.metrics import Metric
from analyzer.rules.words import written

# For each kind of finding: its topic, and what is wrong if it is flagged.
_KINDS = {
    "forced_win": ("Sure win", "the first leader has a forced win"),
    "leader_held": ("Sure win", "the first leader can hardly be stopped"),
    "seat_advantage": ("Seats", "the seats are unequal"),
    "dominance": ("Dominance", "one strategy is enough"),
    "bluffing": ("Bluffing", "bluffing does not pay"),
    "skill": ("Skill", "skill hardly counts"),
    "length": ("Length", "games are very short"),
    "unfinished": ("Endless games", "some games never end"),
    "equilibrium": ("Accuracy", ""),
}


def finding(result: Json) -> str:
    points, findings = result["points"], result["findings"]
    if not points:
        return "The audit was stopped before it was complete."
    if not result["varied"]:
        faults = [_KINDS[row["kind"]][1] for row in findings if row["flagged"]]
        return f"The audit found that {listing(faults)}." if faults else "The audit found no fault."
    flags = {
        label_of(result, point): sum(row["flagged"] for row in at(result, point, findings))
        for point in points
    }
    fewest = min(flags.values())
    best = [label for label, count in flags.items() if count == fewest]
    if len(best) == len(points):
        return f"Each set of rules has {counted(fewest, 'fault')}."
    return f"The fewest faults, {fewest}, were found under {'; '.join(best)}."


def sheets(result: Json) -> list[Sheet]:
    found, points = [], result["points"]
    if result["varied"] and points:
        compared = compared_metrics(result)
        columns = [
            Column(
                label_of(result, point),
                [with_interval(metric, point) for metric in compared],
                [None] * len(compared),
            )
            for point in points
        ]
        if len(points) <= 3:
            found.append(Sheet("Side by side", [Column("", [f.label for f in compared]), *columns]))
        else:
            labels = Column("Rules", [column.header for column in columns])
            for start in range(0, len(compared), 3):
                some = estimate_columns(compared[start : start + 3], points)
                found.append(Sheet("Side by side" + ", continued" * bool(start), [labels, *some]))
    for label in dict.fromkeys(label_of(result, row) for row in result["findings"]):
        rows = [row for row in result["findings"] if label_of(result, row) == label]
        under = f" under {label}" if label else ""
        columns = [
            Column("Topic", [_KINDS[row["kind"]][0] for row in rows]),
            Column("Fault", ["yes" if row["flagged"] else "" for row in rows]),
            Column("Finding", [plain(row["message"]) for row in rows]),
        ]
        found.append(Sheet(f"Findings{under}", columns))
        if seats := at(result, rows[0], result["seats"]):
            numbers = [row["seat"] for row in seats]
            scores = estimate_columns([objective_of(result)], seats)
            columns = [Column("Seat", [str(n) for n in numbers], numbers), *scores]
            caption = "At equilibrium. Seat 0 leads first."
            found.append(Sheet(f"Seats{under}", columns, caption, page_only=bool(label)))
    return found


def notes(result: Json) -> list[str]:
    found = [
        f"The forced win{' under ' + label if (label := label_of(result, row)) else ''}: "
        f"{plain(row['evidence']['strategy'])}"
        for row in result["findings"]
        if row["kind"] == "forced_win"
    ]
    families = listing([plain(name) for name in result["families"]])
    found.append(
        f"These findings come from searching {families} strategies. They are evidence and not "
        "proof: other ways to play may change them. Intervals cover the luck of the games, but not "
        "that of the search."
    )
    return found


def tables(result: Json) -> dict[str, Sequence[Json]]:
    return {key: result[key] for key in ("findings", "points", "seats", "mixtures")}


def compared_metrics(result: Json) -> list[Metric]:
    """The figures of `points`."""
    objective, rate = objective_of(result), metrics.WIN_RATE.unit
    return [
        Metric("leader_win_rate", "Leader wins, against all", rate),
        Metric("first_seat", "First seat", objective.unit, objective.signed),
        Metric("lie_share", "Plays that are lies", rate),
        Metric("challenged_share", "Plays challenged", rate),
        gap_metric(objective, "honesty_cost", "Cost of never lying"),
        gap_metric(objective, "skill", "Gain over random"),
        metrics.TURNS,
        metrics.UNFINISHED_RATE,
        gap_metric(objective, "exploitability", "Exploitability"),
    ]


def label_of(result: Json, row: Json) -> str:
    return ", ".join(f"{axis['name']}={written(row[axis['name']])}" for axis in result["varied"])


def at(result: Json, point: Json, rows: Sequence[Json]) -> list[Json]:
    """Those of the rows that have the point's rules."""
    return [row for row in rows if label_of(result, row) == label_of(result, point)]
