import pytest


@pytest.fixture
def no_plots(monkeypatch):
    """For tests of what is saved when, which need not wait for drawing."""
    monkeypatch.setattr("analyzer.storage.results.drawn_files", lambda *_: {})
