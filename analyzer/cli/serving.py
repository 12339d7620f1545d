"""`bluff bot`: a line of JSON out for each line in, until the input ends."""

import json
import secrets
import sys
from collections.abc import Iterator, Mapping
from typing import Any

from analyzer.cli.progress import Progress
from analyzer.inputs.plugins import Plugins
from analyzer.studies.bot import Bot
from analyzer.studies.ineffective import ineffective_notes
from analyzer.studies.setup import Setup
from analyzer.studies.sources import alone_notes, unfamiliar_notes
from analyzer.text.reading import MOST_BYTES


def serve(raw: Mapping[str, Any]) -> None:
    """Check the options, and answer questions. Notes go to standard error."""
    plugins = Plugins()
    plugins.add(raw.get("plugins"))
    # Whoever knew the seed could tell the bot's hand from its moves, so it is too long to guess.
    setup = Setup.read({"seed": secrets.randbits(63), **raw}, plugins.catalog(), 1)
    strategy, rules, say = setup.catalog.read(raw["strategy"]), [setup.rules], Progress().note
    for note in (
        *setup.catalog.notes,
        *ineffective_notes([strategy], rules),
        *unfamiliar_notes([strategy], rules),
        *alone_notes([strategy], setup.rules),
    ):
        say(note)
    bot = Bot(setup, strategy)
    say("Ready.")
    for line in _lines():
        too_long = {"error": f"The line is over the limit of {MOST_BYTES // 10**6} MB."}
        print(json.dumps(too_long if line is None else bot.answer(line)), flush=True)


def _lines() -> Iterator[bytes | None]:
    """Each line of standard input, or None for one that is too long."""
    read = sys.stdin.buffer.readline
    while line := read(MOST_BYTES + 1):
        if len(line) <= MOST_BYTES:
            yield line.removeprefix(b"\xef\xbb\xbf")  # PowerShell starts a pipe with this mark
            continue
        while line and not line.endswith(b"\n"):
            line = read(MOST_BYTES)
        yield None
