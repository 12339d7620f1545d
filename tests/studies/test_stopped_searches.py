"""Wherever a search is stopped, it has the same keys, a page and plots."""

import json

import pytest

from analyzer.engine.play import Stop
from analyzer.execution.commands import COMMANDS
from analyzer.report.data import json_text
from analyzer.report.terminal import result_text
from analyzer.runner.runner import Runner
from analyzer.runner.threads import Threads
from analyzer.runner.watcher import Watcher
from analyzer.schema.codec import to_json
from tests.inner import page_of, read_request


class StopsAfter(Watcher):
    def __init__(self, games):
        self.left, self.stop, self.said = games, Stop(), []

    def status(self, text):
        self.said.append(text)

    def advance(self, games, restored=False):
        self.left -= games
        if self.left <= 0:
            self.stop.set()


@pytest.mark.parametrize(
    ("command", "budget", "share", "progress"),
    [
        ("optimize", 1e5, 0, "Scouting"),
        ("optimize", 1e5, 0.5, "Best so far"),
        ("optimize", 1e5, 0.96, "fresh games"),
        ("equilibrium", 5e5, 0.5, "Round 1"),
        ("audit", 5e5, 0, "sure win"),
        ("audit", 5e5, 0.3, "sure win"),
    ],
)
def test_a_stopped_search_reports_what_it_has(command, budget, share, progress):
    request = read_request(command, {"budget": budget, "seed": 1, "game": "dice-strict"})
    watcher, pool = StopsAfter(share * budget), Threads(2)
    runner = Runner(pool, watcher, watcher.stop)
    page = COMMANDS[command].page(request.play(runner))
    pool.close()
    assert runner.games < (share + 0.04) * budget
    assert any(progress in text for text in watcher.said)
    assert "PARTIAL" in result_text(page)
    assert page.tables() and page_of(json.loads(json_text(to_json(page.result))))
    assert all(plot.alt for plot in page.plots())
