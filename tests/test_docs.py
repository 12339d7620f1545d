"""The examples in the README and the docs, run as they stand but with fewer games."""

import io
import re
import shlex
import shutil
from pathlib import Path

import pytest

from analyzer.games import GAMES
from analyzer.rules.words import written
from analyzer.strategies.plugins import layouts

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
CAPS = {
    **dict.fromkeys(["simulate", "compare", "tournament", "sweep", "run"], "--games=480"),
    **dict.fromkeys(["advise", "chart", "evolve"], "--games=480"),
    "optimize": "--budget=1e5",
    "train": "--budget=2e4",
    "exploit": "--budget=1e5",
    "equilibrium": "--budget=5e5 --learn=0",
    "audit": "--budget=2e6 --learn=0",
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_run(page, bluff, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"quit\n")))
    for line in "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines():
        program, *arguments = shlex.split(line, comments=True) or [""]
        if program in ("bluff", "scripts/run"):
            done = bluff(*arguments, *CAPS.get(arguments[0], "").split())
            assert done.status == 0, (line, done.err)
    scope = {"__name__": "example"}
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), scope)


@pytest.mark.parametrize("page", [*PAGES, *ROOT.glob("results/*.md")], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_plugin_page_shows_the_example_as_it_is_and_every_field():
    page = ROOT / "docs" / "plugins.md"
    assert (ROOT / "docs/examples/my_strategy.py").read_text().endswith(blocks(page, "python")[0])
    for record in (layouts.VIEW, layouts.MOVE, layouts.EVENT):
        for field in (name for name in record.names if not name.startswith("_")):
            assert re.search(rf"`(view\.)?{field}[`\[]", page.read_text()), field


def test_the_rules_page_has_every_option_with_its_default():
    page = (ROOT / "docs" / "rules.md").read_text().replace("`", "").replace(",", "").lower()
    for option in (*GAMES["chips"].options, *GAMES["dice"].options):
        assert f"| {option.name} | {written(option.default)} " in page
