"""The command as a real process: signals, pipes and terminals."""

import json
import os
import pty
import signal
import subprocess
import sys
import time
from contextlib import suppress

import pytest

import analyzer

BLUFF = [sys.executable, "-m", "analyzer"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


def once_saved(folder, *arguments):
    """Start an endless run, and return its process once it has written a checkpoint."""
    command = [*BLUFF, "simulate", "--games=1e12", "--threads=1", "--format=json", *arguments]
    process = subprocess.Popen([*command, "--out", folder], **PIPES)
    while not (folder / "checkpoint.json").exists():
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.05)
    return process


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_shows_a_true_partial_result_and_how_to_go_on(tmp_path, number):
    process = once_saved(tmp_path, "--no-detail")
    process.send_signal(number)
    out, err = process.communicate(timeout=60)
    partial = json.loads(out)
    assert (process.returncode, partial["partial"]) == (130, True)
    assert "--resume" in err and "Traceback" not in err and "\x1b" not in err
    same = analyzer.simulate(games=partial["games"], seed=partial["seed"])
    assert same.to_dict()["players"] == partial["players"]


def test_a_killed_run_goes_on_from_its_checkpoint(tmp_path):
    process = once_saved(tmp_path)
    process.kill()
    process.communicate()
    head = tmp_path / "checkpoint.json"
    saved = head.read_bytes()
    process = once_saved(tmp_path, "--resume")
    while head.read_bytes() == saved and process.poll() is None:
        time.sleep(0.05)
    process.terminate()
    partial = json.loads(process.communicate(timeout=60)[0])
    assert partial["games"] > json.loads(saved)["current"]["totals"]["games"][0]
    same = analyzer.simulate(games=partial["games"], seed=partial["seed"], detail=True).to_dict()
    assert (same["players"], same["detail"]) == (partial["players"], partial["detail"])


def test_a_closed_pipe_gives_no_traceback():
    process = subprocess.Popen([*BLUFF, "replay", "--seed=1", "--format=json"], **PIPES)
    process.stdout.close()
    assert "Error" not in process.stderr.read()
    assert process.wait() == 0


def test_a_stop_is_reported_when_the_reader_has_gone_too(tmp_path):
    process = once_saved(tmp_path)
    process.stdout.close()
    process.terminate()
    assert "--resume" in process.stderr.read()
    assert process.wait() == 130


def test_a_terminal_gets_a_progress_bar():
    screen, terminal = pty.openpty()
    process = subprocess.Popen(
        [*BLUFF, "simulate", "--format=json"],
        stdout=subprocess.PIPE,
        stderr=terminal,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "100"},
    )
    os.close(terminal)
    shown = b""
    with suppress(OSError):
        while more := os.read(screen, 4096):
            shown += more
    os.close(screen)
    assert b"games/s" in shown and b" left" in shown
    assert json.loads(process.communicate()[0])["games"] == 1_000_008


@pytest.mark.parametrize(
    ("arguments", "unneeded"),
    [
        (["--help"], {"numpy", "numba"}),
        (["strategies"], {"numba"}),
        (["simulate", "--games=1000"], {"pandas", "matplotlib", "scipy.special", "pyarrow"}),
    ],
)
def test_a_command_imports_only_what_it_needs(arguments, unneeded):
    analyzer.simulate(games=1)  # a compile may import more
    done = subprocess.run(
        [BLUFF[0], "-X", "importtime", *BLUFF[1:], *arguments], **PIPES, check=True
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in imported and not imported & unneeded


def test_a_study_imports_no_other():
    program = (
        "import sys; from analyzer.cli.program import run;"
        "run(['simulate', '--games=8']); print(*sys.modules)"
    )
    modules = subprocess.run([BLUFF[0], "-c", program], **PIPES, check=True).stdout.split()
    assert "analyzer.studies.simulate" in modules
    assert not {"analyzer.api", "analyzer.studies.sweep", "analyzer.studies.audit"} & set(modules)


@pytest.mark.parametrize(("encoding", "rule"), [("ascii", "-"), ("cp1252", "-"), ("cp437", "─")])
def test_a_table_is_printed_in_any_encoding(encoding, rule):
    command = [*BLUFF, "simulate", "嘘=liar", "honest", "--games=24"]
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    printed = subprocess.check_output(command, env=environment).decode(encoding)
    assert rule * 9 in printed and r"\u5618" in printed


INTERRUPTED = """
import signal, sys

class Finalizer:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)

class Finder:
    def find_spec(self, name, *_):
        if name == {module!r}:
            try:
                {press}
            except KeyboardInterrupt:
                raise {raised} from None

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Finder())
sys.argv = ["bluff", "simulate", "--games=24"]
from analyzer.cli import main
main()
"""


@pytest.mark.parametrize(
    ("module", "press", "raised"),
    [
        ("click", "signal.raise_signal(signal.SIGINT)", "KeyboardInterrupt"),
        ("numpy", "signal.raise_signal(signal.SIGINT)", "ImportError"),
        ("msgspec", "Finalizer()", "KeyboardInterrupt"),
    ],
)
def test_ctrl_c_as_the_program_loads_gives_no_traceback(module, press, raised):
    program = INTERRUPTED.format(module=module, press=press, raised=raised)
    done = subprocess.run([sys.executable, "-c", program], **PIPES)
    assert (done.returncode, done.stdout, done.stderr) == (130, "", "Stopped.\n")


def test_play_shows_a_name_that_the_terminal_cannot_encode():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [*BLUFF, "play", "Łucja=liar", "liar"], input=b"", env=environment, capture_output=True
    )
    assert done.returncode == 0 and rb"\u0141ucja" in done.stdout, done.stderr


def test_the_help_fits_a_screen(bluff):
    lines = bluff("--help").out.splitlines()
    assert len(lines) <= 41 and max(map(len, lines)) <= 80
