"""The players of a `simulate` run, which `replay` must seat in just the same way."""

from analyzer.engine.family import Strategy
from analyzer.engine.table import Mix, Table
from analyzer.errors import InputError
from analyzer.rules.spec import MAX_SEATS
from analyzer.studies.setup import Setup

_USUAL_SEATS = 4


def seat(setup: Setup, raw: object) -> tuple[Setup, list[Strategy], Table]:
    """The last strategy named fills the seats that are left."""
    named = setup.catalog.read_all(raw)
    if len(named) > _USUAL_SEATS and "players" not in setup.changes:
        setup = setup.under({"players": min(len(named), MAX_SEATS)})
    seats = setup.rules.players
    if len(named) > seats:
        advice = f"Name at most {seats}"
        advice += f", or set players={len(named)}." if len(named) <= MAX_SEATS else "."
        raise InputError(f"{len(named)} strategies were named for {seats} seats. {advice}")
    named = named or setup.catalog.read_all(setup.game.default_players[:seats])
    left = seats - len(named)
    mixes = [Mix.of(strategy) for strategy in named]
    return setup, named + named[-1:] * left, setup.table(mixes + mixes[-1:] * left)
