"""The only code that knows what earlier releases saved. All else sees today's form.

Each numbered step takes the files of one release to the form of the next, and is never changed.

| step | takes the files of | with these formats |
| --- | --- | --- |
| 1 | 18d85d4 | result 1, checkpoint 1 |
| 2 | 37ee84e | result 1, checkpoint 2, totals 1, a list of files without hashes |
| 3 | 90a3bd6 | result 1 |

Files are upgraded as they are read, and are not rewritten. Damaged parts pass through the steps
unchanged, so that the decoder can name them.
"""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from analyzer.games import GAMES
from analyzer.runner.jobs import Job
from analyzer.schema.codec import Json
from analyzer.storage.identity import Identity, batch_request
from analyzer.storage.migrations import (
    step1_fingerprints,
    step1_grids,
    step1_plugins,
    step1_results,
    step2_plugins,
    step2_totals,
    step3_advice,
)
from analyzer.storage.saved_job import SavedJob
from analyzer.strategies.plugins.definition import Plugin

Warn = Callable[[str], None]


def upgrade_result(saved: Json) -> Json:
    """A result's JSON, or a saved identity, with the keys that it has gained since it was saved."""
    request, studies = saved.get("request"), saved.get("studies")
    if not isinstance(request, dict):
        return dict(saved)
    new = step3_advice.upgrade(step1_results.upgrade(saved))
    game = GAMES.get(str(saved.get("game") or request.get("game")))
    if game and isinstance(saved.get("rules"), dict):
        # A rule option's default is how the game was played before there was a choice.
        new["rules"] = game.defaults | saved["rules"]
    if isinstance(studies, dict) and all(isinstance(one, dict) for one in studies.values()):
        new["studies"] = {name: upgrade_result(study) for name, study in studies.items()}
        if "studies" not in request:
            new["request"] = batch_request(request.get("seed"), new["studies"]) | request
    return new


def upgrade_identity(
    saved: Identity, wanted: Identity, plugins: Mapping[Plugin, str], warn: Warn
) -> Identity:
    """A saved identity, as today's release would have recorded it.

    This part of the upgrade needs the run that is now `wanted`, and the hash of each of its
    `plugins`.
    """
    saved = step1_grids.upgrade(step1_plugins.upgrade(saved, plugins, warn), wanted)
    saved = step2_plugins.upgrade(saved, plugins)
    # A run that was saved before an argument existed did not use it.
    unused = {name: value for name, value in wanted.request.items() if value in (None, False, [])}
    return replace(saved, request=saved.request | unused | saved.request)


def upgrade_head(head: Json) -> Json:
    """The content of checkpoint.json."""
    identity = head.get("identity")
    return head | {
        "identity": upgrade_result(identity) if isinstance(identity, dict) else identity,
        "side_file_crc32": head.get("side_file_crc32") or 0,
    }


def upgrade_jobs(command: str, jobs: Sequence[SavedJob]) -> list[SavedJob]:
    """The saved jobs of a run of `command`, without any that must be played again."""
    upgraded = (step2_totals.upgrade(command, job) if job.format <= 2 else job for job in jobs)
    return [job for job in upgraded if job is not None]


def earlier_fingerprint(job: Job) -> str | None:
    """Another fingerprint under which an earlier release may have saved this job."""
    return step1_fingerprints.fingerprint(job)
