"""Plays tables until their intervals are as narrow as was asked."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from analyzer.engine.play import Totals, merged
from analyzer.runner.jobs import Job, games_in
from analyzer.runner.runner import Runner
from analyzer.schema.rows import StoppedBy
from analyzer.stats.estimates import Estimate
from analyzer.stats.stopping import is_within, looks

J = TypeVar("J", bound=Job)


def play_to_precision(
    runner: Runner,
    jobs: Sequence[J],
    precision: float | None,
    watched: Callable[[J, Totals], Iterable[Estimate]],
    sink: Callable[[Totals], None] = lambda _: None,
) -> list[Totals]:
    """Each job ends once all that is `watched` is within the precision, or with its last game."""
    if precision is None:
        return runner.run(jobs, sink)
    totals: list[Totals] = [{} for _ in jobs]
    # By the place of each job that goes on: the games at which it has yet to be looked at.
    ends = {place: looks(job.games, job.table.group) for place, job in enumerate(jobs)}
    while ends and not runner.stopped:
        done = {place: games_in(totals[place]) for place in ends}
        parts = [replace(jobs[p], first=done[p], games=next(ends[p]) - done[p]) for p in ends]
        for place, more in zip(done, runner.run(parts, sink), strict=True):
            job, totals[place] = jobs[place], merged(totals[place], more) if more else totals[place]
            narrow = all(is_within(one, precision) for one in watched(job, totals[place]))
            if narrow or games_in(totals[place]) == job.games:
                del ends[place]
    return totals


def stopped_by(runner: Runner, precision: float | None, watched: Iterable[Estimate]) -> StoppedBy:
    if runner.stopped:
        return None
    reached = precision is not None and all(is_within(one, precision) for one in watched)
    return "precision" if reached else "games"
