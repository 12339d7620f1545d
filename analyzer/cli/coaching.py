"""The judge at the table of `bluff play`: hints during a game, and a review after it.

It takes the opponents to be `expert`, whoever they are, so that it is ready at once.
"""

import math
from functools import cached_property

import numpy as np
from rich.console import Group, RenderableType
from rich.text import Text

from analyzer.api.new_game import Game
from analyzer.cli import drawing
from analyzer.cli.progress import Progress
from analyzer.engine.table import Mix
from analyzer.errors import InputError
from analyzer.execution.commands import COMMANDS
from analyzer.execution.named_record import with_record_opened
from analyzer.execution.single import run_command
from analyzer.learning.judge.judge import Judge
from analyzer.learning.judge.store import ready
from analyzer.report import costs
from analyzer.report.narration import YOU
from analyzer.report.pages.review import ReviewPage
from analyzer.report.terminal import sheets_text
from analyzer.strategies.families.policy.expert import EXPERT
from analyzer.strategies.judging.noting import Note
from analyzer.studies.judging.following import case_for, followed, prepare
from analyzer.studies.judging.moves import priced_moves, recommended
from analyzer.studies.setup import Setup


class Coach:
    """Judges the user's moves, under the rules of a sitting."""

    def __init__(self, setup: Setup) -> None:
        expert = Mix.of(setup.catalog.read_built_in(EXPERT))
        self._rules, self._case = setup.rules, case_for(setup, expert, setup.rules)

    @cached_property
    def judge(self) -> Judge | None:
        """The judge for these rules, if one is shipped or has been learned."""
        return ready(self._case)

    def hint(self, game: Game) -> RenderableType:
        """What the moves are worth to the seat that is to move. There must be a `judge`."""
        assert self.judge
        rules, view, objective = self._rules, game.view, self._case.objective
        prepare(rules, Progress())
        record = with_record_opened({"record": game.record})["record"]
        [games] = record.legal_games(rules.game, rules.changes)
        positions = followed(games.scripts)
        # After a play that is still open, the engine has gone on to the next turn.
        asked = positions[Note.IS_OPEN] == view.may_challenge
        at = int(np.flatnonzero(asked & (positions[Note.SEAT] == view.seat))[-1])
        prices = self.judge.price(positions)
        best = recommended(positions, prices, at).move
        said = [
            f"Worth is in {costs.unit(objective)}, beside the expert's usual choice, and is rough "
            "for a move that it seldom makes. "
            f"The best of its common moves: {drawing.typed(best, view, rules)}."
        ]
        if not math.isnan(chance := prices.lie_chance[at]):
            said.append(costs.lie_sentence(chance))
        table = drawing.worths(priced_moves(positions, prices, at), best, objective, view, rules)
        return Group(table, Text(" ".join(said)))

    def review(self, game: Game, width: int) -> RenderableType:
        """The verdict on the user's moves in a finished game. With no `judge`, it learns one."""
        rules = self._rules
        asked = {"record": game.record, "player": YOU, "game": rules.game.name}
        try:
            with Progress() as progress:
                ending = run_command(COMMANDS["review"], asked | {"rules": rules.changes}, progress)
        except InputError:  # the record is the engine's own, so it can lack only a move
            return Text("You had no move to review.")
        if ending.stopped:
            raise KeyboardInterrupt
        page, self.judge = ending.page, self.judge or ready(self._case)
        assert isinstance(page, ReviewPage)
        verdict = Text(page.headline(), "bold")
        if not page.result.costliest:
            return verdict
        return Group(verdict, "", Text(sheets_text([page.costliest_sheet()], width)))
