"""Runs one study by itself, from its arguments to its saved result."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from analyzer.callers import flag
from analyzer.errors import InputError
from analyzer.execution.command import A, Command
from analyzer.execution.ending import Ending
from analyzer.execution.session import Session
from analyzer.execution.study_folder import StudyFolder
from analyzer.inputs.lineups import rosters_in
from analyzer.inputs.python import plain_arguments
from analyzer.inputs.run_options import RunOptions, read_path, required_path
from analyzer.runner.watcher import Watcher
from analyzer.storage.folder import claimed
from analyzer.storage.identity import ROW_FILES
from analyzer.storage.migrations.experts import expert_of
from analyzer.storage.resuming import saved_defaults, saved_identity

if TYPE_CHECKING:
    from analyzer.storage.per_game import Export, Exports


def run_command(command: Command[A], raw: Mapping[str, Any], watcher: Watcher) -> Ending:
    """Check the arguments and the places to write to, and only then play."""
    arguments = plain_arguments(raw)
    options = RunOptions.take(arguments)
    paths = {option: read_path(flag(option), arguments.pop(option, None)) for option in ROW_FILES}
    files = {option: path for option, path in paths.items() if path}
    # A folder turns detail on, and one that is resumed gives its seed.
    defaults: dict[str, object] = {"detail": options.out is not None}
    saved = saved_identity(options.out) if options.out and options.resume else None
    defaults |= command.taking(saved_defaults(saved))
    request = command.read(defaults | arguments, watcher.warn, expert_of(saved))
    exports = _exports_to(files, options.out, command.page.table_names) if files else None
    for path in files.values():
        named = [row.file for row in request.header().files]
        _refuse_if_input(path, [*named, *rosters_in(arguments.get("roster"))])
    with Session(options, watcher, request.resumable) as session:
        folder = None
        if options.out:
            session.enter_context(claimed(options.out))
            folder = StudyFolder(
                options.out,
                request,
                watcher.warn,
                resume=options.resume,
                overwrite=options.overwrite,
                row_files={option: path.name for option, path in files.items()},
            )
            folder.check()
        for export in exports or ():
            _claim(session.enter_context(export), options)
        watcher.plan(request.planned_games)
        return session.setbacks.ending(session.play(command, request, folder, exports))


def _exports_to(files: Mapping[str, Path], out: Path | None, tables: Sequence[str]) -> "Exports":
    from analyzer.storage.per_game import Export, Exports  # imports PyArrow

    own = [f"{name}.csv" for name in tables]
    for path in files.values():
        if out and path.parent.resolve() == out.resolve() and path.name.lower() in own:
            raise InputError(f"{path} is a file of the result itself. Give the rows another name.")
    if len({path.resolve() for path in files.values()}) < len(files):
        raise InputError(f"{' and '.join(map(flag, files))} name one file. Give each its own.")
    return Exports(Export(option, path) for option, path in files.items())


def _refuse_if_input(path: Path, inputs: Sequence[Any]) -> None:
    for named in (one for one in inputs if isinstance(one, str | os.PathLike)):
        with suppress(OSError):
            if path.samefile(required_path("an input", named)):
                raise InputError(f"This run reads {path}. Give the rows another name.")


def _claim(export: "Export", options: RunOptions) -> None:
    """Claim a file of rows, which may be that of the run which this one resumes or replaces."""
    saved = None
    if options.out and (options.resume or options.overwrite):
        with suppress(InputError):
            saved = saved_identity(options.out)
    export.claim(
        overwrite=options.overwrite,
        goes_on=saved is not None,
        owns_part=saved is not None
        and (options.resume or getattr(saved, export.option) == export.path.name),
        resumable=options.out is not None,
    )
