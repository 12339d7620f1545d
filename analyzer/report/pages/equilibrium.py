"""The page of `equilibrium`: the mixture that was found, and how exploitable it still is."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from analyzer.callers import either, flag, hint
from analyzer.report.attacks import attack_notes, attack_sheet, gain_text
from analyzer.report.page import StudyPage, Tables, unfinished_notes
from analyzer.report.sheets import (
    Column,
    Sheet,
    whole_column,
    with_intervals,
)
from analyzer.report.words import names, plain, table_summary
from analyzer.schema.codec import to_json, to_rows
from analyzer.schema.equilibrium import EquilibriumAnswer
from analyzer.schema.rows import MemberRow
from analyzer.text.words import listing

if TYPE_CHECKING:
    from analyzer.report.plots.canvas import Drawings

# The most members whose parameters fit side by side in a terminal.
_IN_TERMINAL = 8


class EquilibriumPage(StudyPage[EquilibriumAnswer]):
    question = "Which mixture is hardest for its own families to beat?"

    def finding(self) -> str:
        result, mixture, metric = self.result, self.result.mixture, self.result.objective
        if result.best_reply is None:
            return "The search was stopped before its mixture could be judged."
        play = (
            f"draws from this mixture of {len(mixture)} strategies before each game"
            if len(mixture) > 1
            else f"plays {plain(mixture[0].name)}"
        )
        reply = (
            f"the best reply that a fresh search found among {self._families()} strategies"
            if result.families
            else f"the best of those named, {plain(result.best_reply.name)},"
        )
        rough = (
            "Too rough to tell: the search has not been shown to converge. " if result.rough else ""
        )
        searched = f"{reply} gains {gain_text(metric, result.exploitability)}"
        if not result.learned_exploitability.ends:
            return (
                f"{rough}When everyone {play}, {searched}. Other ways of playing may gain far more."
            )
        trained = f"a trained attacker gains {gain_text(metric, result.learned_exploitability)}"
        if float(result.learned_exploitability) > float(result.exploitability):
            return f"When everyone {play}, {trained}, while {searched}. {rough}".strip()
        return f"{rough}When everyone {play}, {searched}, and {trained}."

    def sheets(self) -> list[Sheet]:
        result, mixture, rounds = self.result, self.result.mixture, self.result.rounds
        shown, found = mixture[:_IN_TERMINAL], []
        weights = [row.weight for row in mixture]
        columns = [
            Column("Member", names(mixture)),
            Column("Weight", [f"{weight:.2%}" for weight in weights], weights),
        ]
        if result.families:
            rest = 1 - sum(weights[:_IN_TERMINAL])
            where = hint(
                either("--format csv prints", "result.mixture has"), "the Members table has"
            )
            caption = (
                f"{len(mixture) - len(shown)} more share the other {rest:.0%}, and the mixture "
                f"needs them: {where} them all."
            )
            title = "The mixture" if shown == mixture else "The heaviest members"
            heaviest = [
                whole_column("Member", range(1, len(shown) + 1)),
                Column("Name", names(mixture)[: len(shown)]),
                Column("Weight", [f"{row.weight:.1%}" for row in shown], weights[: len(shown)]),
            ]
            found.append(Sheet(title, heaviest, "" if shown == mixture else caption))
            found.append(Sheet("Their parameters", _parameter_columns(shown)))
            columns.append(Column("Strategy", [plain(row.strategy) for row in mixture]))
        found.append(Sheet("Members", columns, page_only=bool(found)))
        if result.learned and result.learned.attacks:
            found.append(attack_sheet(result.rules, result.objective, result.learned))
        if rounds:
            progress = [
                whole_column("Round", [row.round for row in rounds]),
                whole_column("Games", [row.games for row in rounds]),
                whole_column("Members", [row.members for row in rounds]),
                *with_intervals(result.gain, [row.exploitability for row in rounds]),
            ]
            found.append(Sheet("Rounds", progress, page_only=True))
        return found

    def notes(self) -> list[str]:
        result, summary, found = self.result, self.result.summary, []
        if summary:
            found.append(table_summary(summary))
        if result.rough and result.best_reply:
            more = hint(f"A larger {flag('budget')}", on_page="A longer search")
            found.append(f"{more} would bring it nearer to an equilibrium.")
        if result.learned and result.learned.best_reply:
            found.append(
                "Both gains are lower bounds on exploitability: longer attacks may take more."
            )
            found += attack_notes(result.objective, result.learned)
        elif result.families:
            found.append(
                f"The gain is a lower bound on exploitability, and speaks for {self._families()} "
                "strategies alone. Players who learn can take far more"
                + hint(f": try {flag('learn')}.", on_page=".")
            )
        else:
            found.append(
                "Only the strategies named were tried, so the gain is a lower bound on "
                "exploitability: others may gain far more."
                + hint(
                    f" Leave out {flag('closed', True)} to search for them, "
                    f"or train attackers with {flag('learn')}."
                )
            )
        if result.families and result.best_reply:
            found.append(
                f"The best reply that the search found: {plain(result.best_reply.strategy)}"
            )
        return found + unfinished_notes([summary] if summary else [])

    def tables(self) -> Tables:
        result = self.result
        found: Tables = {"mixture": to_rows(result.mixture), "rounds": to_rows(result.rounds)}
        if result.best_reply:
            gain = to_json({"exploitability": result.exploitability})
            found["best_reply"] = [to_json(result.best_reply) | gain]
        if result.learned:
            found["attacks"] = to_rows(result.learned.attacks)
        return found | ({"summary": to_rows([result.summary])} if result.summary else {})

    def draw(self) -> Drawings:
        from analyzer.report.plots.equilibrium import plots
        from analyzer.report.plots.learning import attack_plots

        result = self.result
        return plots(result) | (attack_plots(result, result.learned) if result.learned else {})

    def _families(self) -> str:
        return listing([plain(name) for name in self.result.families])


def _parameter_columns(members: Sequence[MemberRow]) -> list[Column]:
    """The members' parameters, with a column for each member and a row for each parameter."""
    values = [_parameters_of(member) for member in members]
    keys = list(dict.fromkeys(key for one in values for key in one))
    if len({one["family"] for one in values}) == 1:
        keys.remove("family")
    columns = [
        Column(str(place), [one.get(key, "") for key in keys], [None] * len(keys))
        for place, one in enumerate(values, start=1)
    ]
    return [Column("Member", [key.strip() for key in keys]), *columns]


def _parameters_of(member: MemberRow) -> dict[str, str]:
    """A member's family and parameter values, parsed from its spelled-out strategy."""
    family, _, parameters = plain(member.strategy).partition(":")
    pairs = (part.partition("=") for part in parameters.split(","))
    # The leading space keeps a parameter named "family" from replacing the family itself.
    own = {f" {name}": value for name, _, value in pairs if name}
    return {"family": family, **own}
