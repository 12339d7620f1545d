"""Keeps a finished run's totals beside its result, so that a longer run plays only the rest."""

import gzip
import json
import zlib
from pathlib import Path

import msgspec
import numpy as np

from analyzer.engine.play import Totals
from analyzer.runner.jobs import Job, games_in
from analyzer.runner.runner import Journal
from analyzer.schema.codec import Json
from analyzer.storage.identity import Identity
from analyzer.storage.resuming import asks_for_more_games
from analyzer.storage.upgrading import upgraded

TOTALS = "totals.jsonl.gz"
_FORMAT = 1

# The totals of each job as JSON, by its fingerprint without its number of games.
Lines = dict[str, bytes]


class KeptTotals:
    """A journal that starts each job from a shorter run's totals, and keeps this run's."""

    def __init__(self, checkpoint: Journal, identity: Identity, earlier: Lines) -> None:
        self._checkpoint, self._identity, self._earlier = checkpoint, identity, earlier
        self._lines: Lines = {}

    def restore(self, job: Job) -> Totals:
        line = self._earlier.get(job.fingerprint(any_length=True)) if self._earlier else None
        totals = {k: np.array(v, object) for k, v in json.loads(line or b"{}").items()}
        # A job that the shorter run had finished is never in the checkpoint.
        if games_in(totals) < job.games:
            totals = self._checkpoint.restore(job) or totals
        self._keep(job, totals)
        return totals

    def note(self, job: Job, totals: Totals) -> None:
        self._checkpoint.note(job, totals)
        self._keep(job, totals)

    def content(self) -> bytes:
        head = {"format": _FORMAT, "identity": msgspec.to_builtins(self._identity)}
        lines = [b'["%s",%s]' % (job.encode(), self._lines[job]) for job in sorted(self._lines)]
        return gzip.compress(b"\n".join([json.dumps(head).encode(), *lines, b""]), 1, mtime=0)

    def _keep(self, job: Job, totals: Totals) -> None:
        if games_in(totals) == job.games:
            plain = {name: values.tolist() for name, values in totals.items()}
            line = json.dumps(plain, separators=(",", ":"), sort_keys=True)
            self._lines[job.fingerprint(any_length=True)] = line.encode()


def read_totals(folder: Path, wanted: Identity) -> Lines:
    """Empty unless the folder holds, undamaged, those of a run that had only fewer games."""
    try:
        first, *lines = gzip.decompress((folder / TOTALS).read_bytes()).splitlines()
        head = msgspec.convert(json.loads(first), Json)
        saved = msgspec.convert(upgraded(msgspec.convert(head["identity"], Json)), Identity)
        if head["format"] != _FORMAT or not asks_for_more_games(saved, wanted):
            return {}
        pairs = (line[2:-1].split(b'",', 1) for line in lines)
        return {job.decode(): totals for job, totals in pairs}
    except (OSError, EOFError, zlib.error, ValueError, KeyError, msgspec.ValidationError):
        return {}
