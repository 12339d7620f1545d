"""The published pages say what their CSV files do, and their experiment files are still valid."""

import re
import runpy
from pathlib import Path

import pytest

from analyzer.storage.slugs import folder_names
from tests.inner import read_experiment, read_request

ROOT = Path(__file__).parent.parent
RESULTS = ROOT / "results"


@pytest.fixture(scope="module")
def findings():
    return runpy.run_path(str(ROOT / "scripts" / "findings.py"))["Findings"](RESULTS)


def test_the_pages_follow_from_the_csv_files_and_name_today_s_experts(findings):
    written = {page.name: page.read_text(encoding="utf-8") for page in RESULTS.glob("*.md")}
    assert findings.pages == written


def test_the_folder_holds_just_what_the_pages_draw_on_and_is_small(findings):
    files = list(RESULTS.glob("*/*"))
    made = [file for file in files if file.parent.name not in ("policies", "__pycache__")]
    assert {file.relative_to(RESULTS).as_posix() for file in made} == set(findings.files)
    assert sum(file.stat().st_size for file in files) < 5e6


def test_every_policy_is_used_and_can_be_made_again():
    script, studies = (
        (ROOT / "scripts/policies").read_text(),
        (RESULTS / "experiment.toml").read_text(),
    )
    for file in (RESULTS / "policies").iterdir():
        assert f"policies/{file.name}" in studies
        assert f"train {file.stem} " in script or f"policies/{file.name}" in script


def test_every_study_is_valid_and_is_used(findings):
    entries = [one for file in RESULTS.glob("*.toml") for one in read_experiment(file, {}).entries]
    assert all(read_request(e.command, e.arguments).planned_games for e in entries)
    folders = folder_names(entry.name for entry in entries).values()
    assert set(folders) == {file.partition("/")[0] for file in findings.files}


def test_the_readme_repeats_what_the_page_says():
    readme, findings = (
        " ".join((folder / "README.md").read_text(encoding="utf-8").split())
        for folder in (ROOT, RESULTS)
    )
    for words in ("about two plays in five", "about one chance in nine"):
        assert words in readme and words in findings
    [gain] = re.findall(r"\| default \| 20 million \| \+([\d.]+)", findings)
    assert f"gains about {float(gain):.0f} chips a game" in readme
