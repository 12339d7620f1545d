"""The function `new_game`, and the game that it returns."""

from __future__ import annotations

import pickle
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from analyzer.api.arguments import Number, Plugins, Settings, Several, Teams, public
from analyzer.api.replay import ReplayResult
from analyzer.api.result import result_of
from analyzer.errors import InputError
from analyzer.execution.commands import COMMANDS
from analyzer.execution.ending import Ending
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

if TYPE_CHECKING:
    from pandas import DataFrame


class Game:
    """One game, which waits whenever a seat that is named `me` has to move.

    A copy that `copy` or `pickle` makes plays on as the game would, and independently of it.
    """

    def __init__(self, request: ReplayRequest, stepper: Stepper) -> None:
        self._request, self._stepper = request, stepper
        # The events that have been read so far, as each seat knows them, or under None in full.
        self._events: dict[int | None, list[dict[str, Any]]] = {}
        self._outcome: ReplayResult | None = None

    def __getstate__(self) -> bytes:
        # A plain pickle, since cloudpickle would take a plugin's family apart.
        return pickle.dumps((self._request, self._stepper))

    def __setstate__(self, state: bytes) -> None:
        Game.__init__(self, *pickle.loads(state))

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: dict[int, Any]) -> Game:
        return self.copy()

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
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
        """The events so far, as `replay` gives them. Until the end, only what `seat` may know."""
        seat, known = self.seat, self._events.setdefault(self.seat, [])
        new = map(to_json, self._stepper.events(len(known)))
        known += new if seat is None else (_as_seen(event, seat) for event in new)
        return list(known)

    @property
    def record(self) -> DataFrame:
        """The moves so far, as a record. Until the end, it has only the items that `seat` saw."""
        import pandas as pd
        import pyarrow as pa

        rows = self._stepper.record(names(self._request.players))
        return rows.to_pandas(types_mapper={pa.int32(): pd.Int64Dtype()}.get)

    @property
    def outcome(self) -> ReplayResult | None:
        """What `replay` gives for this game, or None until it is over."""
        if self.over and self._outcome is None:
            self._outcome = self._replayed()
        return self._outcome

    def legal_moves(self) -> list[Move]:
        """List the moves that a policy would choose from. `step` accepts other legal ones too."""
        return list(dict.fromkeys(self._stepper.actions().values()))

    def step(self, move: Move | str) -> None:
        """Make any legal move, such as "pass", "challenge" or "K K 7 as K for 25".

        The other seats then play, up to the caller's next move. An illegal move raises
        `InputError`, and changes nothing.
        """
        self._stepper.step(move)

    def undo(self) -> None:
        """Take back the last move that you made, in any seat, and all that followed it.

        The same move would then bring the same replies. With no move made it raises `InputError`.
        """
        self._stepper.undo()
        self._events, self._outcome = {}, None

    def copy(self) -> Game:
        """Return a game that stands where this one does, and plays on by itself."""
        # A request never changes, so copies share it.
        return Game(self._request, deepcopy(self._stepper))

    def _replayed(self) -> ReplayResult:
        request, moves = self._request, [str(move) for move in self._stepper.moves]
        arguments = {**request.arguments, "moves": moves}
        request, pool = replace(request, moves=tuple(moves), arguments=arguments), Threads(1)
        try:
            return result_of(ReplayResult, Ending(ReplayPage(request.play(Runner(pool)))))
        finally:
            pool.close()


def start(arguments: Mapping[str, Any]) -> tuple[ReplayRequest, Stepper]:
    """Check the arguments of `new_game`, and play up to the caller's first move.

    Returns the two parts of a `Game`. Unlike the game, the stepper shows hidden items too.
    """
    given = {"strategies": ["me", "expert"], "seed": draw_seed()} | plain_arguments(arguments)
    request = COMMANDS["replay"].read(given | {"moves": []}, Watcher().warn)
    assert isinstance(request, ReplayRequest)
    return request, Stepper(request.table, request.index, deal=request.deal)


def _as_seen(event: dict[str, Any], seat: int) -> dict[str, Any]:
    """Remove from an event what `seat` may not know, and add the size of each hand."""
    own = event["seat"] == seat and event["kind"] != "discard"
    hidden = ("hands",) if own else ("hands", "items", "lie", "top")
    shown = {key: value for key, value in event.items() if key not in hidden}
    return shown | {"sizes": [len(hand) for hand in event["hands"]]}


@public
def new_game(
    strategies: Several = None,
    *,
    deal: Iterable[str | Iterable[str | int] | None] | None = None,
    index: Number = 0,
    team: Teams = None,
    partners: str = "together",
    game: str = "chips",
    rules: Settings = None,
    seed: Number | None = None,
    seating: str | None = None,
    plugins: Plugins = None,
) -> Game:
    """Step through a game, with any seats played by you and the rest by any strategies.

    Args:
        strategies: The players, with "me" for each that you play. The last one fills the seats
            that are left. By default, you and the expert.
        deal: The hand of each seat, such as "K K 7 7 2". None for a hand deals it from the rest.
        index: Which game of that seed, as for `replay`.
        team: Partners, as ["a", "b"].
        seating: "balanced" seats them as `simulate` would in that game, and "fixed" as listed.
            The default is "balanced", or "fixed" with a deal.

    Example:
        >>> game = analyzer.new_game(["me", "threshold"], seed=1)
        >>> while not game.over:
        ...     game.step(game.legal_moves()[0])
        >>> game.outcome.turns > 0
        True
    """
    return Game(
        *start(locals() | {"seating": seating or ("balanced" if deal is None else "fixed")})
    )
