"""The page of `review`: how well each player did, and their games with every move's cost."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from analyzer.callers import either, flag, hint
from analyzer.report import costs
from analyzer.report.narration import YOU
from analyzer.report.page import StudyPage, Tables
from analyzer.report.records import left_out_sheets, left_out_text
from analyzer.report.sheets import Column, Sheet, whole_column
from analyzer.report.viewer import viewed
from analyzer.report.words import UNKNOWN, counted, field_name, plain
from analyzer.schema.codec import to_rows
from analyzer.schema.review import (
    ReviewAnswer,
    ReviewedGame,
    ReviewedMove,
    ReviewedPlayer,
    mark_costs,
)
from analyzer.text.words import listing

if TYPE_CHECKING:
    from analyzer.report.plots.canvas import Drawings

_PLURALS = {"inaccuracy": "inaccuracies", "mistake": "mistakes", "blunder": "blunders"}
_MOST_NAMED, _MOST_LISTED = 2, 10


class ReviewPage(StudyPage[ReviewAnswer]):
    question = "Which moves were mistakes?"
    template = "review.html"

    def finding(self) -> str:
        result, players = self.result, self.result.players
        if not players:
            return "No move was reviewed."
        if len(players) == 1:
            text = self._verdict(players[0])
        else:
            best, worst = players[0], players[-1]
            text = (
                f"By the judge's estimate, the moves of these {len(players):,} players cost from "
                f"{self._amount(best)} ({plain(best.name)}) to {self._amount(worst)} "
                f"({plain(worst.name)}) {costs.unit(result.objective)} a game, beside expert's."
            )
        if named := [self._in_brief(move) for move in result.costliest[:_MOST_NAMED]]:
            which = "moves were" if len(named) > 1 else "move was"
            text += f" The costliest {which} {', and '.join(named)}."
        return text + left_out_text(result.left_out)

    def _verdict(self, player: ReviewedPlayer) -> str:
        """A sentence on how well one player did."""
        objective, cost, name = self.result.objective, float(player.cost), plain(player.name)
        amount = f"{self._amount(player)} {costs.unit(objective)}"
        amount += " a game" if player.games > 1 else ""
        how = f"cost {amount if cost > 0 else 'nothing'} beside expert's"
        counts = zip(player.marks, _PLURALS.items(), strict=True)
        marks = listing([counted(count, *words) for count, words in counts if count][::-1])
        whose = "your" if name == YOU else f"{name}'s"
        return (
            f"By the judge's estimate, {whose} moves {how}, "
            f"with {marks or 'no mark'} in {counted(player.decisions, 'decision')}."
        )

    def _amount(self, player: ReviewedPlayer) -> str:
        return f"{costs.in_units(self.result.objective, float(player.cost)):z,.1f}"

    def _in_brief(self, move: ReviewedMove) -> str:
        who = f"{plain(move.player)}'s choice " if len(self.result.players) > 1 else ""
        game = f" of game {plain(move.game)}" if self.header.games > 1 else ""
        cost = costs.cost_text(self.result.objective, move.cost)
        better = f"; better to {plain(move.best)}" if move.best != move.move else ""
        return f"{who}to {plain(move.move)} at turn {move.turn}{game} ({cost}{better})"

    def sheets(self) -> list[Sheet]:
        result = self.result
        sheets = [self._players()] if result.players else []
        if result.costliest:
            sheets.append(self.costliest_sheet())
        if result.moves:
            sheets.append(self._moves("Every move", result.moves, page_only=True))
        return sheets + left_out_sheets(result.left_out)

    def costliest_sheet(self) -> Sheet:
        return self._moves("The costliest moves", self.result.costliest[:_MOST_LISTED])

    def _players(self) -> Sheet:
        rows, objective = self.result.players, self.result.objective
        columns = [
            Column("Player", [plain(row.name) for row in rows]),
            whole_column("Games", [row.games for row in rows]),
            whole_column("Decisions", [row.decisions for row in rows]),
            *(
                whole_column(plural.capitalize(), [row.marks[place] for row in rows])
                for place, plural in enumerate(_PLURALS.values())
            ),
            Column("Cost", [*map(self._amount, rows)], [row.cost.value for row in rows]),
        ]
        caption = f"Cost is in {costs.unit(objective)} a game."
        if any(row.cost.ends for row in rows):
            spans = [
                " to ".join(
                    f"{costs.in_units(objective, end):z,.1f}" for end in row.cost.ends or ()
                )
                or UNKNOWN
                for row in rows
            ]
            columns.append(Column("95% interval", spans, [row.cost.low for row in rows], True))
            caption += (
                " Its interval allows for the luck of the games, but not for the judge's error."
            )
        return Sheet("The players", columns, caption)

    def _moves(self, title: str, rows: Sequence[ReviewedMove], page_only: bool = False) -> Sheet:
        objective = self.result.objective
        amounts, lies = [row.cost for row in rows], [row.lie_chance for row in rows]
        columns = [whole_column("Turn", [row.turn for row in rows])]
        if self.header.games > 1:
            columns.insert(0, Column("Game", [plain(row.game) for row in rows]))
        if len(self.result.players) > 1:
            columns.append(Column("Player", [plain(row.player) for row in rows]))
        columns += [
            Column("Move", [plain(row.move) for row in rows]),
            Column("Cost", [f"{costs.in_units(objective, n):z,.0f}" for n in amounts], amounts),
            Column("Mark", [row.mark or "" for row in rows]),
            Column("Better", [plain(row.best) if _has_better(row) else "" for row in rows]),
            Column("Lie", ["" if one is None else costs.lie_text(one) for one in lies], lies),
            Column("Hand", [plain(row.hand) for row in rows], faint=True),
        ]
        caption = (
            f"Cost is in {costs.unit(objective)}. Lie is the chance that the play before was one."
        )
        return Sheet(title, columns, caption, page_only)

    def notes(self) -> list[str]:
        result, objective = self.result, self.result.objective
        least = [costs.in_units(objective, cost) for cost in mark_costs(result.rules, objective)]
        starts = f"{listing([f'{cost:,.10g}' for cost in least])} {costs.unit(objective)}"
        if not objective.is_rate:
            starts += f" at a table of {result.rules.players}"
        found = [
            "A cost is what expert's own choice is worth, less what the move is worth, to a player "
            f"who goes on as expert against {field_name(result.field)}. It is a network's "
            "estimate, from only what that player could know, and is roughest for play that is far "
            "from expert's. If the real opponents were weaker, costs can add up to more than was "
            f"lost. The three marks start at {starts}."
        ]
        if any(float(row.cost) < 0 for row in result.players):
            found.append("A cost below 0 is a gain, but a small one may be only the judge's error.")
        if unjudged := sum(row.unjudged for row in result.players):
            found.append(
                f"{counted(unjudged, 'decision')} of these players could not be judged, as the "
                f"record does not show the {result.rules.game.items} that they held or laid."
                + (" A pick_up row shows those of a pile." if result.rules.game.has.pile else "")
            )
        if len(result.moves) < sum(row.decisions for row in result.players):
            found.append(
                f"Only the first {len(result.moves):,} moves have rows, though all count for the "
                "players." + hint(f" {flag('player')} narrows them.")
            )
        if result.replays:
            found.append(hint(f"{either('--out DIR', 'out=')} saves a page to step through."))
        return found

    def tables(self) -> Tables:
        result = self.result
        tables: Tables = {"moves": to_rows(result.moves), "players": to_rows(result.players)}
        tables["field"] = to_rows(result.field)
        return tables | ({"left_out": to_rows(result.left_out)} if result.left_out else {})

    def template_values(self) -> dict[str, Any]:
        objective = self.result.objective
        games = [self._viewed(game) for game in self.result.replays]
        return {"games": games, "prospects": costs.prospects_label(objective)}

    def _viewed(self, game: ReviewedGame) -> dict[str, Any]:
        """What the page's script draws of one game."""
        objective, seated = self.result.objective, [plain(name) for name in game.names]
        moves = [
            {
                "step": place,
                "seat": game.names.index(move.player),
                "mark": move.mark,
                "sign": costs.MARK_SIGNS.get(move.mark or "", ""),
                "prospects": costs.in_units(objective, move.prospects),
                "told": self._told(move),
            }
            for move, place in zip(game.moves, game.places, strict=True)
            if place < len(game.events)
        ]
        marked = counted(sum(move.mark is not None for move in game.moves), "mark")
        title = f"Game {plain(game.game)}: {marked}"
        return viewed(self.result.rules, seated, game.events) | {"title": title, "moves": moves}

    def _told(self, move: ReviewedMove) -> str:
        """The verdict on one move."""
        objective = self.result.objective
        cost = costs.cost_text(objective, abs(move.cost))
        worth = f"costs {cost}" if move.cost > 0 else f"gains {cost}"
        text = f"{plain(move.player)}: to {plain(move.move)} "
        text += "costs nothing" if cost.startswith("0 ") else worth
        if move.mark:
            text += f", {'an' if move.mark == 'inaccuracy' else 'a'} {move.mark}"
        text += f". Better to {plain(move.best)}." if _has_better(move) else "."
        if move.lie_chance is not None:
            text += f" Chance of a lie in the play faced: {costs.lie_text(move.lie_chance)}."
        return text

    def draw(self) -> Drawings:
        from analyzer.report.plots.review import plots

        return plots(self.result)


def _has_better(move: ReviewedMove) -> bool:
    """Whether to name the better move. Below a mark, the judge cannot tell which that is."""
    return move.mark is not None and move.best != move.move
