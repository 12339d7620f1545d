"""One table: who won, and where the chips went."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from analyzer.callers import flag
from analyzer.report.bluffing import bluff_ratios
from analyzer.report.page import StudyPage, Tables, unfinished_notes
from analyzer.report.sheets import (
    Column,
    Sheet,
    estimate_columns,
    metric_column,
    whole_column,
)
from analyzer.report.words import (
    listing,
    names,
    number,
    rake_note,
    score,
    with_interval,
)
from analyzer.rules import metrics
from analyzer.rules.metrics import Metric
from analyzer.schema.codec import to_rows
from analyzer.schema.rows import PlayerRow
from analyzer.schema.simulate import SimulateAnswer, TeamRow
from analyzer.stats.leaders import LEAST_GAMES, standing

if TYPE_CHECKING:
    from analyzer.report.plots.canvas import Plot

# The most players whose matrix of payments fits a terminal.
_IN_TERMINAL = 6


class SimulatePage(StudyPage[SimulateAnswer]):
    question = "How do these players fare at one table?"
    table_names = ("players", "seats", "summary", "flows", "places", "teams")

    def finding(self) -> str:
        if not self.header.games:
            return "No game was played."
        metric, players = self.result.objective, self.result.players
        if not players[0][metric].ends or self.header.games < LEAST_GAMES:
            return "These are too few games to tell the players apart."
        if self.result.teams:
            return " ".join(map(self._together, self.result.teams))
        if self.header.seating == "balanced":
            # Players with one strategy differ only by chance, so the first speaks for them all.
            firsts: dict[str, PlayerRow] = {}
            players = [row for row in players if firsts.setdefault(row.strategy, row) is row]
        if len(players) == 1:
            return "All the players follow one strategy, so any difference between them is chance."
        who, rules = names(players), self.result.rules
        merits = [-row[metric] if metric.less_is_better else row[metric] for row in players]
        # What one player wins the others lose, so equal players' luck is opposed by this much.
        found = standing(merits, self.header.games, rules.span(metric), -1 / (rules.players - 1))
        first, best = who[found.order[0]], score(metric, players[found.order[0]])
        seated = " in these seats" * (self.header.seating == "fixed")
        other = found.rivals[0] if found.beaten is None else found.beaten
        theirs = f"{who[other]} {score(metric, players[other])}"
        rivals = listing([who[place] for place in found.rivals])
        if found.beaten is None:
            return f"These games cannot tell {first} from {rivals}: {first} {best}, and {theirs}."
        if not found.rivals:
            return f"{first} does best{seated}: it {best}, while {theirs}."
        return (
            f"These games cannot tell {first} from {rivals}. But {first} {best}, "
            f"and is clearly ahead{seated} of {who[other]}, which {score(metric, players[other])}."
        )

    def _together(self, team: TeamRow) -> str:
        rules, metric, size = self.result.rules, self.result.objective, len(team.players)
        fair = size * rules.fair_share(metric, self.result.summary.rake)
        wins = with_interval(metrics.WIN_RATE, team[metrics.WIN_RATE])
        also = f" One of them wins {wins} of games." * (metric != metrics.WIN_RATE)
        return (
            f"The team of {self._members(team)} {score(metric, team)}, where the fair share of "
            f"{size} players is {number(metric, fair)}.{also}"
        )

    def _members(self, team: TeamRow) -> str:
        return listing([names(self.result.players)[player] for player in team.players])

    def sheets(self) -> list[Sheet]:
        result, rules, players = self.result, self.result.rules, self.result.players
        who = Column("Player", names(players))
        found = [Sheet("Players", [who, *estimate_columns(rules.objectives, players)])]
        if teams := result.teams:
            columns = [Column("Team", [self._members(team) for team in teams])]
            columns += estimate_columns(rules.objectives, teams)
            caption = "The partners' figures, added up. They sit side by side, in this order."
            found.insert(0, Sheet("Teams", columns, caption))
        if rules.game.has.stakes:
            found.append(self._ledger())
        if result.flows:
            flows = _matrix_columns(
                result.flows, [f"to {name}" for name in who.texts], metrics.SAFE
            )
            caption = "Chips a game that each player paid into a safe that the other won."
            caption += " The rake has yet to come off it." * rules.raked
            columns = [Column("From", who.texts), *flows]
            found.append(Sheet("Who pays whom", columns, caption, len(players) > _IN_TERMINAL))
        if result.places:
            headers = [f"Place {place + 1}" for place in range(len(players))]
            places = _matrix_columns(result.places, headers, metrics.WIN_RATE)
            found.append(Sheet("Places", [who, *places]))
        seat = whole_column("Seat", [row.seat for row in result.seats])
        by_seat = [seat, *estimate_columns(rules.objectives, result.seats)]
        caption, fixed = "Whoever sat there. Seat 0 leads first.", self.header.seating == "fixed"
        return [*found, _habits(players, who), Sheet("Seats", by_seat, caption, page_only=fixed)]

    def _ledger(self) -> Sheet:
        accounts = self.result.accounts
        ledger = (metrics.SAFE_WON, *self.result.rules.game.payments, metrics.NET_CHIPS)
        columns = [metric_column(metric, accounts, decimals=1) for metric in ledger]
        caption = "Chips a game. The net is the safe won, less the payments."
        return Sheet("Where the chips went", [Column("Player", names(accounts)), *columns], caption)

    def notes(self) -> list[str]:
        summary = self.result.summary
        if not self.header.games:
            return []
        turns = with_interval(metrics.TURNS, summary[metrics.TURNS])
        length = f"Games lasted {turns} turns on average."
        if self.result.rules.game.has.stakes:
            shed = number(metrics.SHED_RATE, summary[metrics.SHED_RATE].value)
            length += (
                f" The safe came to {number(metrics.SAFE, summary[metrics.SAFE].value)} chips, "
                f"and {shed} of games were won by shedding."
            )
        rake = [rake_note(self.result.rules, summary)] if self.result.rules.raked else []
        return [length, *rake, *unfinished_notes([summary])]

    def gaps(self) -> list[str]:
        if self.result.detail:
            return []
        missing = ["how long games last"]
        if self.result.rules.game.has.stakes:
            missing = ["the spread of each player's net", "the stacks turn by turn", *missing]
        option = flag("detail", True)
        return [f"Not drawn: {listing(missing)}. To gather that, play again with {option}."]

    def tables(self) -> Tables:
        result, players = self.result, self.result.players
        found: Tables = {
            "players": to_rows(players),
            "seats": to_rows(result.seats),
            "summary": to_rows([result.summary]),
        }
        if result.teams:
            found["teams"] = to_rows(result.teams)
        if result.flows:
            found["flows"] = [
                {
                    "payer": payer,
                    "payer_name": players[payer].name,
                    "winner": winner,
                    "winner_name": players[winner].name,
                    "chips": chips,
                }
                for payer, row in enumerate(result.flows)
                for winner, chips in enumerate(row)
            ]
        if result.places:
            found["places"] = [
                {"player": player, "name": players[player].name, "place": place, "share": share}
                for player, row in enumerate(result.places)
                for place, share in enumerate(row, start=1)
            ]
        return found

    def draw(self) -> list[Plot]:
        from analyzer.report.plots.simulate import plots

        return plots(self.result)


def _matrix_columns(
    matrix: Sequence[Sequence[float]], headers: Sequence[str], metric: Metric
) -> list[Column]:
    return [
        Column(header, [number(metric, value) for value in values], values)
        for header, values in zip(headers, zip(*matrix, strict=True), strict=True)
    ]


def _habits(players: Sequence[PlayerRow], who: Column) -> Sheet:
    plays, lies, challenges, _ = (metric_column(m, players, decimals=1) for m in metrics.MOVES)
    *of_lies, right = (Column(r.label, r.texts, r.values) for r in bluff_ratios(players))
    columns, caption = [who, plays, lies, *of_lies, challenges, right], "Moves are means per game."
    if metrics.BUST_RATE in players[0]:
        columns.append(metric_column(metrics.BUST_RATE, players, decimals=1))
        caption += " A lie's cost is the chips lost when caught, spread over all lies."
    return Sheet("How they played", columns, caption)
