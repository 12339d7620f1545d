"""The function `new_game`, and the game that it returns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from analyzer.api.arguments import Number, Partners, Plugins, Settings, Several, checked
from analyzer.api.replay import ReplayResult
from analyzer.errors import InputError
from analyzer.execution.session import Ending
from analyzer.inputs.python import plain_arguments
from analyzer.report.pages.replay import ReplayPage
from analyzer.report.words import names
from analyzer.runner.runner import Runner
from analyzer.runner.threads import Threads
from analyzer.runner.watcher import Watcher
from analyzer.schema.codec import to_json
from analyzer.studies.replay import ReplayRequest
from analyzer.studies.setup import draw_seed
from analyzer.studies.stepping.moves import Move
from analyzer.studies.stepping.stepper import Stepper
from analyzer.studies.stepping.view import SeatView


class Game:
    """One game, which waits whenever a seat that is named `me` has to move."""

    def __init__(self, arguments: Mapping[str, Any]) -> None:
        given = {"strategies": ["me", "expert"], "seed": draw_seed()} | plain_arguments(arguments)
        request = ReplayResult._command.read(given | {"moves": []}, Watcher().warn)
        assert isinstance(request, ReplayRequest)
        self._request, self._stepper = request, Stepper(request.table, request.index)

    @property
    def over(self) -> bool:
        return self._stepper.view is None

    @property
    def seat(self) -> int | None:
        """The seat that has to move, or None once the game is over."""
        return self._stepper.view.seat if self._stepper.view else None

    @property
    def names(self) -> list[str]:
        """The name of the player in each seat."""
        return [names(self._request.players)[player] for player in self._stepper.seats]

    @property
    def view(self) -> SeatView:
        """What the seat that has to move may know, and may do."""
        if self._stepper.view is None:
            raise InputError("The game is over, so no seat has a view. See its outcome.")
        return self._stepper.view

    @property
    def events(self) -> list[dict[str, Any]]:
        """The events of `replay`. Until the game ends, they lack what `seat` may not know."""
        events = [to_json(event) for event in self._stepper.events()]
        return events if self.over else [_as_seen(event, self.view.seat) for event in events]

    @property
    def outcome(self) -> ReplayResult | None:
        """What `replay` gives for this game, or None until it is over."""
        return self._replayed if self.over else None

    def legal_moves(self) -> list[Move]:
        """The sensible moves, which are those that a policy chooses from."""
        return list(dict.fromkeys(self._stepper.actions().values()))

    def step(self, move: Move | str) -> None:
        """Make any legal move, such as "pass", "challenge" or "K K 7 as K for 25".

        The other seats then play, up to the caller's next move. An illegal move raises
        `InputError`, and changes nothing.
        """
        self._stepper.step(move)

    @cached_property
    def _replayed(self) -> ReplayResult:
        request, moves = self._request, [str(move) for move in self._stepper.moves]
        arguments = {**request.arguments, "moves": moves}
        request, pool = replace(request, moves=tuple(moves), arguments=arguments), Threads(1)
        try:
            return ReplayResult._ended(Ending(ReplayPage(request.play(Runner(pool)))))
        finally:
            pool.close()


def _as_seen(event: dict[str, Any], seat: int) -> dict[str, Any]:
    own = event["seat"] == seat and event["kind"] != "discard"
    hidden = ("hands",) if own else ("hands", "items", "lie", "top")
    shown = {key: value for key, value in event.items() if key not in hidden}
    return shown | {"sizes": [len(hand) for hand in event["hands"]]}


@checked
def new_game(
    strategies: Several = None,
    *,
    index: Number = 0,
    team: Partners = None,
    game: str = "chips",
    rules: Settings = None,
    seed: Number | None = None,
    seating: str = "balanced",
    plugins: Plugins = None,
) -> Game:
    """Step through a game, with any seats played by you and the rest by any strategies.

    Args:
        strategies: The players, with "me" for each that you play. The last one fills the seats
            that are left. By default, you and the expert.
        index: Which game of that seed, as for `replay`.
        team: Partners who sit side by side, as ["a", "b"].
        game: "chips", "dice" or "dice-strict".
        rules: Rule options to change, as in {"players": 5}.
        seed: Repeats a game. By default one is drawn.
        seating: "balanced" seats them as `simulate` would in that game, and "fixed" as listed.
        plugins: Your own strategies, as files or as functions.

    Example:
        >>> game = analyzer.new_game(["me", "threshold"], seed=1)
        >>> while not game.over:
        ...     game.step(game.legal_moves()[0])
        >>> game.outcome.turns > 0
        True
    """
    return Game(locals())
