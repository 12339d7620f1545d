"""The page of `profile`: the kinds of player, their skill, the pairs to look at, and the fit."""

from __future__ import annotations

import math
from collections.abc import Sequence
from statistics import NormalDist, fmean
from typing import TYPE_CHECKING

from analyzer.callers import either, hint
from analyzer.report import costs
from analyzer.report.page import StudyPage, Tables
from analyzer.report.records import left_out_sheets, left_out_text
from analyzer.report.sheets import Column, Sheet, metric_column, whole_column, with_intervals
from analyzer.report.words import UNKNOWN, counted, number, plain, with_interval
from analyzer.rules.metrics import WIN_RATE, Metric
from analyzer.schema.codec import to_rows
from analyzer.schema.profile import (
    FEW_DECISIONS,
    LEAST_RANKED,
    LEAST_TOGETHER,
    AccountRow,
    GroupRow,
    PairRow,
    ProfileAnswer,
    cost_metric,
    relative_gap,
)
from analyzer.schema.rows import column
from analyzer.text.words import listing

if TYPE_CHECKING:
    from analyzer.report.plots.canvas import Drawings

_MOST_LISTED, _AT_EACH_END = 12, 4
# A figure of the strategies that is further than this from the record's gets a note.
_CLOSE = 0.05
# tests/slow/test_profile.py measures this, and holds it to what is said.
_OTHER_RULES = (
    " Under other rules they keep their habits, where people might adapt. With simulated players, "
    "their turns, lies, challenges and safe under a changed rule were mostly within 5% of the "
    "truth, and always within 16%."
)


class ProfilePage(StudyPage[ProfileAnswer]):
    question = "Who plays here, how, and with whose help?"

    def finding(self) -> str:
        if not self.result.players:
            return "The run was stopped before the record was profiled."
        parts = (self._kinds(), self._flags(), self._skill())
        return " ".join(filter(None, parts)) + left_out_text(self.result.left_out)

    def _kinds(self) -> str:
        result, items = self.result, self.result.rules.game.items
        groups, everyone = result.groups, counted(len(result.players), "account")
        if not groups:
            return (
                f"The record hides the {items} of its {everyone}, so it tells their results and "
                "challenges, but not their skill, their kinds or who helps whom."
            )
        known = sum(group.accounts for group in groups)
        who = f"these {everyone}"
        if known < len(result.players):
            who = f"the {known:,} of {everyone} whose {items} are shown"
        if len(groups) == 1:
            return f"Among {who}, one kind of player was found: one who {self._habits(groups[0])}."
        return (
            f"Among {who}, {len(groups)} kinds of player were found. The largest has "
            f"{groups[0].weight:.0%} of their seats, and {self._habits(groups[0])}."
        )

    def _habits(self, group: GroupRow) -> str:
        lies, calls = (number(one, group[one].value, 0) for one in self.result.habits[:2])
        return f"lies on {lies} of its plays and challenges at {calls} of its chances"

    def _flags(self) -> str:
        result, flagged = self.result, [row for row in self.result.pairs if row.flagged]
        if not result.pairs_tested:
            return "No pair could be tested for collusion." if result.groups else ""
        tested = counted(result.pairs_tested, "pair")
        if not flagged:
            return f"Of {tested} tested for collusion, none is flagged."
        first = f"{plain(flagged[0].a)} and {plain(flagged[0].b)}"
        which = f"{len(flagged):,} are flagged, led by" if flagged[1:] else "one is flagged:"
        return f"Of {tested} tested for collusion, {which} {first}."

    def _skill(self) -> str:
        ranked, metric = self.result.ranked, cost_metric(self.result.objective)
        if len(ranked) < 2:
            return ""
        among = f"Of the {len(ranked):,} accounts with {LEAST_RANKED} games or more"
        best, worst = ranked[0][metric], ranked[-1][metric]
        # The two were picked from many, so one of them must stand out among that many.
        average = fmean(float(row[metric]) for row in ranked)
        widening = NormalDist().inv_cdf(1 - 0.025 / len(ranked)) / 1.96
        margins = (widening * (float(one.high or 0) - float(one)) for one in (best, worst))
        if average - float(best) <= next(margins) and float(worst) - average <= next(margins):
            return f"{among}, none is clearly more or less skilled than their average."
        low, high = (f"{costs.in_units(metric, float(one)):z,.1f}" for one in (best, worst))
        return (
            f"{among}, the moves of {plain(ranked[0].name)} cost least and those of "
            f"{plain(ranked[-1].name)} most, at {low} and {high} "
            f"{costs.unit(self.result.objective)} a game beside expert's."
        )

    def sheets(self) -> list[Sheet]:
        result, sheets = self.result, []
        if result.groups:
            sheets.append(self._groups())
        if flagged := [row for row in result.pairs if row.flagged]:
            sheets.append(self._pairs("Pairs to look at", flagged[:_MOST_LISTED]))
        if len(result.players) > _MOST_LISTED:
            ranked, title = result.ranked, "The lowest and the highest costs"
            ends = ranked[:_AT_EACH_END] + ranked[_AT_EACH_END:][-_AT_EACH_END:]
            if not ends:
                ends, title = result.players[:_MOST_LISTED], "The accounts with most games"
            sheets.append(self._accounts(title, ends))
        if result.fit:
            sheets.append(self._fit())
        if result.players:
            is_long = len(result.players) > _MOST_LISTED
            sheets.append(self._accounts("Every account", result.players, page_only=is_long))
        if result.pairs:
            sheets.append(self._pairs("The pairs with most evidence", result.pairs, True))
        return sheets + left_out_sheets(result.left_out)

    def _figures(self, rows: Sequence[AccountRow | GroupRow], intervals: bool) -> list[Column]:
        result, columns = self.result, []
        for metric in (*result.habits, result.objective, cost_metric(result.objective)):
            if intervals:
                columns += with_intervals(metric, column(rows, metric))
            else:
                columns.append(metric_column(metric, rows, decimals=1))
        return columns

    @property
    def _figures_caption(self) -> str:
        return (
            "Lies are a share of plays, and challenges of the chances to make one. Cost is the "
            f"judge's estimate of the {costs.unit(self.result.objective)} that a game's moves give "
            "away beside expert's. Among weak players there is more to give away than is lost."
        )

    def _groups(self) -> Sheet:
        rows = self.result.groups
        columns = [
            Column("Group", [f"{n}. {plain(row.name)}" for n, row in enumerate(rows, start=1)]),
            whole_column("Accounts", [row.accounts for row in rows]),
            Column("Seats", [f"{row.weight:.0%}" for row in rows], [row.weight for row in rows]),
            *self._figures(rows, intervals=False),
        ]
        return Sheet("Groups", columns, self._figures_caption)

    def _accounts(self, title: str, rows: Sequence[AccountRow], page_only: bool = False) -> Sheet:
        numbers = {group.name: n for n, group in enumerate(self.result.groups, start=1)}
        figures = self._figures(rows, intervals=True)
        columns = [
            Column("Account", [plain(row.name) for row in rows]),
            whole_column("Games", [row.games for row in rows]),
            whole_column("Group", [numbers.get(row.group or "") for row in rows]),
            whole_column("Rank", [row.rank for row in rows]),
            *figures[-4:],
            *(figures[:-4] if page_only else figures[:-4:2]),
        ]
        caption = (
            f"An account is ranked by its cost once it has {LEAST_RANKED} games. The intervals "
            "allow for the luck of its games, but not for the judge's error or for picking it out."
        )
        return Sheet(title, columns, caption, page_only)

    def _pairs(self, title: str, rows: Sequence[PairRow], page_only: bool = False) -> Sheet:
        wins, p_values = [row.win_rate.value for row in rows], [row.p_value for row in rows]
        columns = [
            Column("Pair", [f"{plain(row.a)}\n{plain(row.b)}" for row in rows]),
            whole_column("Games", [row.games for row in rows]),
            Column("One wins", [number(WIN_RATE, one, 0) for one in wins], wins),
            Column("p", ["<0.001" if p < 0.001 else f"{p:.3f}" for p in p_values], p_values),
            Column("What was seen", [plain(row.evidence).replace(". ", ".\n") for row in rows]),
        ]
        caption = (
            "A flag is a reason to look, and not proof: friends may go easy on each other with no "
            "plan. p allows for the number of pairs, and one under 0.05 is flagged. The counts are "
            "of those chances that could be compared."
        )
        if sum(row.flagged for row in self.result.pairs) > len(rows):
            caption += " pairs.csv has the other flags."
        return Sheet(title, columns, caption, page_only)

    def _fit(self) -> Sheet:
        rows, metrics = self.result.fit, self._fit_metrics
        columns = [Column("Per game", [metric.label for metric in metrics])]
        for header, name in (("Record", "record"), ("Same seats", "fitted"), ("Drawn", "drawn")):
            found = [getattr(row, name) for row in rows]
            texts = [with_interval(*pair) for pair in zip(metrics, found, strict=True)]
            columns.append(Column(header, texts, [one.value for one in found]))
        gaps = [relative_gap(row.fitted, row.record).value for row in rows]
        texts = [UNKNOWN if gap is None else f"{gap:+z.1%}" for gap in gaps]
        columns.insert(3, Column("Gap", texts, gaps))
        caption = (
            f"Record is {counted(self.result.held_out, 'game')} that the strategies were not "
            "learned from. They then played with the groups seated as in those games, and with "
            "each seat drawn from field.csv."
        )
        return Sheet("How well the strategies fit", columns, caption)

    @property
    def _fit_metrics(self) -> list[Metric]:
        by_name = {metric.name: metric for metric in self.result.rules.game.table_metrics}
        return [by_name[row.figure] for row in self.result.fit]

    def notes(self) -> list[str]:
        result = self.result
        if not result.players:
            return []
        found = [self._hidden_note(), *self._strategy_notes()]
        if result.stopped:
            found.append(
                f"{counted(result.stopped, 'game')} stopped before the end. Their moves count for "
                "habits and costs, and they have no result."
            )
        if result.groups and not result.pairs_tested:
            found.append(
                f"A pair is tested if it has {LEAST_TOGETHER} games together, and if one of the "
                "two has shown hands and other opponents to compare with."
            )
        return found

    def _hidden_note(self) -> str:
        result = self.result
        if result.shown == 1:
            return ""
        items, percent = result.rules.game.items, math.floor(100 * result.shown)
        return (
            f"The record shows all the {items} of {percent}% of the seats. Costs, groups and "
            "strategies come from those alone, and only their moves are tested for collusion. An "
            "account's lies are left out unless all of its plays are given. Those that were turned "
            "up are not a fair sample, as someone chose to challenge them."
        )

    def _strategy_notes(self) -> list[str]:
        result, found = self.result, []
        if not result.groups:
            return []
        own = [row for row in result.players if row.strategy]
        learned: list[GroupRow | AccountRow] = [*result.groups, *own]
        if few := [str(row.strategy) for row in learned if (row.decisions or 0) < FEW_DECISIONS]:
            found.append(
                f"Under {FEW_DECISIONS:,} decisions went into {listing(few)}. Such a strategy is "
                "only a rough likeness."
            )
        found += self._fit_notes()
        if result.field:
            found.append(
                "A result's folder holds a strategy for each group, and field.csv is their "
                "mixture." + hint(f" {either('--out DIR', 'out=')} saves them.") + _OTHER_RULES
            )
        else:
            found.append("The groups stand for too few of the seats to be saved as a field.")
        if own:
            files = listing([f"{row.strategy} for {plain(row.name)}" for row in own])
            found.append(f"The folder also holds {files}.")
        return found

    def _fit_notes(self) -> list[str]:
        if not self.result.fit:
            return ["There are too few whole games to hold some out and test the strategies."]
        missed, changed = [], []
        for row, metric in zip(self.result.fit, self._fit_metrics, strict=True):
            # The games that were held out are only a sample, of the line-ups as well as the play.
            value = float(row.record)
            least = max(_CLOSE * value, float(row.record.high or value) - value)
            if abs(float(row.fitted) - value) > least:
                missed.append(metric.label.lower())
            if abs(float(row.drawn) - float(row.fitted)) > least:
                changed.append(metric.label.lower())
        found = (
            [f"The strategies miss the record by over 5% in: {listing(missed)}."] if missed else []
        )
        if changed:
            found.append(
                "Who sits with whom matters here. Seats drawn at random from field.csv change "
                f"these by over 5%: {listing(changed)}. To keep a table as it was, name each "
                "seat's strategy."
            )
        return found

    def tables(self) -> Tables:
        result = self.result
        parts = ("groups", "pairs", "fit", "field", "left_out")
        others = {name: to_rows(rows) for name in parts if (rows := getattr(result, name))}
        return {"players": to_rows(result.players), **others}

    def draw(self) -> Drawings:
        from analyzer.report.plots.profile import plots

        return plots(self.result)
