"""The page of `simulate`: who won at one table, and where the chips went."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import product, starmap
from typing import TYPE_CHECKING

from analyzer.report.attacks import seats_text
from analyzer.report.bluffing import bluff_ratios
from analyzer.report.page import StudyPage, Tables, unfinished_notes
from analyzer.report.precision import precision_notes
from analyzer.report.sheets import (
    Column,
    Sheet,
    estimate_columns,
    metric_column,
    spread_columns,
    whole_column,
    with_intervals,
)
from analyzer.report.words import names, number, rake_note, score_text, with_interval
from analyzer.rules import metrics
from analyzer.rules.metrics import Metric
from analyzer.rules.spec import Rules
from analyzer.schema.codec import to_json, to_rows
from analyzer.schema.rows import PlayerRow
from analyzer.schema.simulate import SimulateAnswer, TeamRow
from analyzer.stats.leaders import LEAST_GAMES, standing
from analyzer.strategies.turn_rules import forces_lies
from analyzer.text.words import listing

if TYPE_CHECKING:
    from analyzer.report.plots.canvas import Drawings

# The most players whose matrix of payments fits a terminal.
_IN_TERMINAL = 6
# If a name is longer than this, that matrix's columns are headed by the players' numbers.
_LONGEST_HEADER = 16
_PAID = Metric("chips", "Chips a game", metrics.CHIPS_A_GAME)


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
            return " ".join(map(self._team_finding, self.result.teams))
        if self.header.seating == "balanced":
            # Players with one strategy differ only by chance, so the first speaks for them all.
            firsts: dict[str, PlayerRow] = {}
            players = [row for row in players if firsts.setdefault(row.strategy, row) is row]
        if len(players) == 1:
            return "All the players follow one strategy, so any difference between them is chance."
        who, rules = names(players), self.result.rules
        merits = [-row[metric] if metric.less_is_better else row[metric] for row in players]
        # What one player wins the others lose, so equal players' scores correlate by -1 / (n - 1).
        found = standing(merits, self.header.games, rules.span(metric), -1 / (rules.players - 1))
        first, best = who[found.order[0]], score_text(metric, players[found.order[0]])
        seated = " in these seats" if self.header.seating == "fixed" else ""
        other = found.rivals[0] if found.beaten is None else found.beaten
        theirs = f"{who[other]} {score_text(metric, players[other])}"
        rivals = listing([who[place] for place in found.rivals])
        if found.beaten is None:
            return f"These games cannot tell {first} from {rivals}: {first} {best}, and {theirs}."
        if not found.rivals:
            return f"{first} does best{seated}: it {best}, while {theirs}."
        return (
            f"These games cannot tell {first} from {rivals}. But {first} {best}, "
            f"and is clearly ahead{seated} of {who[other]}, "
            f"which {score_text(metric, players[other])}."
        )

    def _team_finding(self, team: TeamRow) -> str:
        """A sentence on a team's joint score, beside its fair share."""
        rules, metric, size = self.result.rules, self.result.objective, len(team.players)
        fair = size * rules.fair_share(metric, self.result.summary.rake)
        wins = with_interval(metrics.WIN_RATE, team[metrics.WIN_RATE])
        also = f" One of them wins {wins} of games." if metric != metrics.WIN_RATE else ""
        return (
            f"The team of {self._members(team)}{seats_text(self.header)} "
            f"{score_text(metric, team)}, "
            f"where the fair share of {size} players is {number(metric, fair)}.{also}"
        )

    def _members(self, team: TeamRow) -> str:
        return listing([names(self.result.players)[player] for player in team.players])

    def sheets(self) -> list[Sheet]:
        result, rules, players = self.result, self.result.rules, self.result.players
        who = Column("Player", names(players))
        spread, caption = spread_columns(players)
        found = [
            Sheet("Players", [who, *estimate_columns(rules.objectives, players), *spread], caption)
        ]
        if teams := result.teams:
            columns = [Column("Team", [self._members(team) for team in teams])]
            columns += estimate_columns(rules.objectives, teams)
            caption = "The partners' figures, added up."
            if self.header.seating != "fixed":
                caption += " They sit side by side, in this order."
            found.insert(0, Sheet("Teams", columns, caption))
        if rules.game.has.stakes:
            found.append(self._ledger())
        if result.flows:
            found += self._flows(result.flows)
        if result.places:
            headers = [f"Place {place + 1}" for place in range(len(players))]
            places = _matrix_columns(result.places, headers, metrics.WIN_RATE)
            found.append(Sheet("Places", [who, *places]))
        seat = whole_column("Seat", [row.seat for row in result.seats])
        by_seat = [seat, *estimate_columns(rules.objectives, result.seats)]
        caption, fixed = "Whoever sat there. Seat 0 leads first.", self.header.seating == "fixed"
        found += [_moves_sheet(players, who, result.rules), _bluffs_sheet(players, who)]
        return [*found, Sheet("Seats", by_seat, caption, page_only=fixed)]

    def _flows(self, flows: list[list[float]]) -> list[Sheet]:
        """Who pays whom: the matrix of mean payments, and a list of them with their intervals."""
        result, who = self.result, names(self.result.players)
        rows, headers = who, [f"to {name}" for name in who]
        if max(map(len, who)) > _LONGEST_HEADER:
            rows = [f"{place} {name}" for place, name in enumerate(who, start=1)]
            headers = [f"to {place + 1}" for place in range(len(who))]
        columns = [Column("From", rows), *_matrix_columns(flows, headers, metrics.SAFE)]
        caption = "Chips a game that each player paid into a safe that the other won."
        if result.rules.raked:
            caption += " The rake has yet to come off it."
        if not result.flows_low:
            return [Sheet("Who pays whom", columns, caption, len(who) > _IN_TERMINAL)]
        payers, winners = zip(*product(who, who), strict=True)
        estimates = list(starmap(result.flow, product(range(len(who)), repeat=2)))
        margin = max(abs(end - float(one)) for one in estimates for end in one.ends or ())
        caption += f" Each 95% interval is within ±{math.ceil(100 * margin) / 100:,.2f}."
        each = [Column("From", payers), Column("To", winners), *with_intervals(_PAID, estimates)]
        return [
            Sheet("Who pays whom", columns, caption, len(who) > _IN_TERMINAL),
            Sheet("Each flow, with its interval", each, page_only=True),
        ]

    def _ledger(self) -> Sheet:
        """A table of what each player won from the safe, paid for each reason, and netted."""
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
        result, metric = self.result, self.result.objective
        watched = [
            (row[metric], self.header.games) for row in [*result.players, *(result.teams or ())]
        ]
        precision = precision_notes(metric, result.precision, result.stopped_by, watched)
        return [length, *rake, *precision, *unfinished_notes([summary])]

    def missing_plots(self) -> list[str]:
        if self.result.detail:
            return []
        missing = ["how long games last"]
        if self.result.rules.game.has.stakes:
            missing = ["the spread of each player's net", "the stacks turn by turn", *missing]
        return [f"Not drawn, as this run did not record it: {listing(missing)}."]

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
                | (to_json({"chips": result.flow(payer, winner)}) if result.flows_low else {})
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

    def draw(self) -> Drawings:
        from analyzer.report.plots.simulate import plots

        return plots(self.result)


def _matrix_columns(
    matrix: Sequence[Sequence[float]], headers: Sequence[str], metric: Metric
) -> list[Column]:
    return [
        Column(header, [number(metric, value) for value in values], values)
        for header, values in zip(headers, zip(*matrix, strict=True), strict=True)
    ]


def _moves_sheet(players: Sequence[PlayerRow], who: Column, rules: Rules) -> Sheet:
    """A table of each player's plays, lies and challenges a game, and how often they go bust."""
    shown = [metrics.PLAYS, metrics.LIES, metrics.CHALLENGES, metrics.BUST_RATE]
    columns = [metric_column(m, players, decimals=1) for m in shown if m in players[0]]
    forced = " Lies include those that the rules forced." if forces_lies(rules) else ""
    return Sheet("How they played", [who, *columns], f"Moves are means per game.{forced}")


def _bluffs_sheet(players: Sequence[PlayerRow], who: Column) -> Sheet:
    """A table of how often each player's lies and challenges succeed, and what a lie costs."""
    ratios, columns = bluff_ratios(players), [who]
    for ratio, estimates in ratios.items():
        values, intervals = with_intervals(ratio, estimates)
        columns.append(values)
        if any(one.ends for one in estimates):
            columns.append(intervals)
    caption = (
        "The shares of a player's lies that were not caught, and of their challenges that won."
    )
    if metrics.COST_PER_LIE in ratios:
        caption += " A lie's cost is the chips lost when caught, spread over all lies."
    return Sheet("How their lies and challenges went", columns, caption)
