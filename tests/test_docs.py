"""The examples in the README and the docs, run as they stand but with fewer games."""

import io
import re
import runpy
import shlex
import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from analyzer.games import GAMES
from analyzer.strategies.plugins import layouts
from analyzer.text.words import written

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
NOTEBOOK = ROOT / "docs" / "tutorials" / "researcher.ipynb"
# Their examples compile many kernels, or play long searches.
SLOW_PAGES = ("designer", "learning", "playing", "search")
CAPS = {
    **dict.fromkeys(["simulate", "compare", "tournament", "sweep", "run"], "--games=480"),
    **dict.fromkeys(["advise", "chart", "evolve", "bankroll"], "--games=480"),
    "optimize": "--budget=1e5",
    "train": "--budget=2e4",
    "exploit": "--budget=1e5",
    "equilibrium": "--budget=5e5 --learn=0",
    "audit": "--budget=1e6 --learn=0",
}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def named(page):
    return page.relative_to(ROOT).as_posix()


def commands(block):
    for line in block.replace("\\\n", " ").splitlines():
        program, *arguments = shlex.split(line, comments=True) or [""]
        if program in ("bluff", "scripts/run"):
            yield arguments


@pytest.fixture
def as_a_reader(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"quit\n")))


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, marks=pytest.mark.slow) if page.stem in SLOW_PAGES else page
        for page in PAGES
    ],
    ids=named,
)
def test_the_examples_run(page, bluff, as_a_reader, no_plots):
    for arguments in commands("".join(blocks(page, "sh"))):
        caps = CAPS.get(arguments[0], "").split() + ["--rounds=1"] * ("--rounds" in arguments)
        done = bluff(*arguments, *caps)
        assert done.status == 0, (arguments, done.err)
    scope = {"__name__": "example"}
    for block in blocks(page, "python"):
        exec(compile(block, page.name, "exec"), scope)


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        pytest.param("docs/tutorials/player.md", marks=pytest.mark.slow),
        pytest.param("docs/tutorials/designer.md", marks=pytest.mark.slow),
    ],
)
def test_the_commands_print_what_the_page_shows(page, bluff, as_a_reader):
    """With all their games."""
    shown = re.findall(r"```sh\n([^`]*)```\n\n```text\n([^`]*)```", (ROOT / page).read_text())
    assert shown
    for block, lines in shown:
        [arguments] = commands(block)
        assert " ".join(lines.split()) in " ".join(bluff(*arguments).out.split())


@pytest.mark.slow
def test_the_notebook_runs_and_bears_out_its_words(tmp_path):
    notebook = nbformat.read(NOTEBOOK, as_version=4)
    claims = "assert attack.best.net_chips_low > 100 and spread.final.name[0] == 'patient'"
    notebook.cells.append(nbformat.v4.new_code_cell(claims))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [one for cell in notebook.cells for one in cell.get("outputs", ())]
    assert sum("image/png" in one.get("data", ()) for one in outputs) == 2
    assert (tmp_path / "shares.pdf").exists()


@pytest.mark.slow
@pytest.mark.skipif(sys.version_info >= (3, 15), reason="PyTorch has no package for it yet")
def test_maskable_ppo_learns_to_beat_liars():
    found = runpy.run_path(str(ROOT / "docs" / "examples" / "maskable_ppo.py"))
    (before, _), (after, error) = found["before"], found["after"]
    assert before < 0.6 and after > 0.9 + 3 * error


@pytest.mark.parametrize("page", [*PAGES, NOTEBOOK, *ROOT.glob("results/*.md")], ids=named)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


def test_the_index_has_every_page():
    index = (ROOT / "docs" / "README.md").read_text()
    for page in {*PAGES[1:], NOTEBOOK} - {ROOT / "docs" / "README.md"}:
        assert f"]({page.relative_to(ROOT / 'docs').as_posix()})" in index


def test_the_api_reference_follows_from_the_docstrings():
    made = runpy.run_path(str(ROOT / "scripts" / "api_reference.py"))["page"]()
    assert made == (ROOT / "docs" / "api.md").read_text(encoding="utf-8")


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
