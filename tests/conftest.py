import gc
import json
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

from analyzer.cli import program
from analyzer.engine.table import Table
from tests.kernels import shared_families

pytest.register_assert_rewrite("tests.referee")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    # As in the command itself: the libraries' many objects make each collection slow.
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def shared_kernels(pytestconfig):
    """Spares compiles in the quick tests."""
    own = Table.families.func
    with pytest.MonkeyPatch.context() as patch:
        if pytestconfig.option.markexpr == "not slow":
            shared = cached_property(lambda table: shared_families(table, own(table)))
            shared.__set_name__(Table, "families")
            patch.setattr(Table, "families", shared)
        yield


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    """Keeps the tests from reading or adding to the user's own judges."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BLUFF_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@dataclass
class Done:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out, parse_constant=lambda word: pytest.fail(f"{word} in JSON"))


@pytest.fixture
def stable_sort(monkeypatch):
    """CMA-ES breaks ties as it did when the samples were recorded, whatever the processor."""
    monkeypatch.setattr(np, "argsort", partial(np.argsort, kind="stable"))


@pytest.fixture
def bluff(capsys):
    """Runs a command line in this process."""

    def run(*arguments):
        capsys.readouterr()
        status = program.run([str(argument) for argument in arguments])
        return Done(status, *capsys.readouterr())

    return run


@pytest.fixture
def no_plots(monkeypatch):
    """For tests of what is saved when, which need not wait for drawing."""
    monkeypatch.setattr("analyzer.storage.results.drawn_files", lambda *_: {})
