"""`bluff play`, through a real pseudo-terminal."""

import os
import pty
import re
import select
import signal
import sys

import pytest

import analyzer


class Terminal:
    def __init__(self, *arguments):
        self.process, self.screen = pty.fork()
        if not self.process:
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job inherits it ignored
            environment = os.environ | {"COLUMNS": "100", "TERM": "xterm"}
            command = [sys.executable, "-m", "analyzer", "play", "--seed=1", *map(str, arguments)]
            os.execve(sys.executable, command, environment)
        self.opening = self.read()

    def read(self):
        """Read the screen up to the next prompt, or the end."""
        text = b""
        while not text.endswith(b"\n> "):
            assert select.select([self.screen], [], [], 200)[0], text
            try:
                text += os.read(self.screen, 65536)
            except OSError:
                break
        return re.sub(r"\x1b\[[\d;]*m", "", text.decode())

    def type(self, keys):
        os.write(self.screen, keys.encode())
        return self.read()

    def status(self):
        return os.waitstatus_to_exitcode(os.waitpid(self.process, 0)[1])


def first_item(screen):
    return re.findall(r"Your hand: \[(\w+)\]", screen)[-1]


@pytest.mark.filterwarnings("ignore:This process:DeprecationWarning")
def test_two_games_with_a_slip_a_hint_and_a_page(tmp_path):
    terminal = Terminal("liar", "[b]=honest", "liar", "--games=2", "--out", tmp_path)
    screen = terminal.opening
    assert "Bo plays as liar" in screen and "[b]" in screen and "Your lead" in screen
    assert "A leader cannot pass" in terminal.type("pass\n")
    assert "say what they are to pass for" in terminal.type("help\n")
    hint = re.findall(r" for \d+.* [+-]\d+\.\d +(\d+)%", terminal.type("hint\n"))
    odds = [int(share) for share in hint]
    assert odds == sorted(odds, reverse=True) and 30 < sum(odds) <= 103

    whole = screen = terminal.type(f"{first_item(screen)} as king for 25\n")
    assert "You lead one king for 25 (a lie:" in screen
    while screen.endswith("> "):
        leads, again = "Your lead" in screen[-80:], "another game" in screen[-80:]
        screen = terminal.type("\n" if again else f"{first_item(screen)}\n" if leads else "p\n")
        whole += screen
    assert terminal.status() == 0 and whole.count("What was really laid") == 2
    assert whole.count("By the judge's estimate, your moves cost") == 2
    # Until then, nothing says what the others laid.
    assert not re.search(r"Bo l\w+ .*a lie", whole.partition("What was really laid")[0])
    assert re.search(r"Bo l\w+ .*a lie", whole)

    games = [analyzer.load(tmp_path / f"game-{number}") for number in (1, 2)]
    net = sum(game.players.set_index("name").net_chips["You"] for game in games)
    assert re.findall(r"You +\d+ +([+-]\d+)", whole)[-1] == f"{net:+}"
    assert 'id="viewer"' in (tmp_path / "report.html").read_text()
    assert analyzer.review(tmp_path, player="you").players.games[0] == 2
    assert analyzer.replay(**games[1].request).events.equals(games[1].events)


@pytest.mark.filterwarnings("ignore:This process:DeprecationWarning")
@pytest.mark.parametrize(
    ("keys", "status"), [("\x04", 0), ("quit\n", 0), ("\x03", 128 + signal.SIGINT)]
)
def test_it_leaves_cleanly(keys, status):
    terminal = Terminal("liar", "--game=dice")
    assert "Traceback" not in terminal.type(keys)
    assert terminal.status() == status


def test_bad_input_is_refused_before_any_game(bluff, tmp_path):
    assert "You have a seat already" in bluff("play", "me").err
    analyzer.replay(seed=1, out=tmp_path)
    assert "already holds a result" in bluff("play", "liar", "--out", tmp_path).err
