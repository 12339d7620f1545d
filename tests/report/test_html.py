import html
import json
import re
import shlex

import analyzer
from analyzer.report.direction import left_to_right
from analyzer.report.html import page_html
from tests.inner import page_of
from tests.report.browser import chromium, needs_chromium

# A frame gives the page the width of a phone, which is less than any window can have.
PROBE = """
<iframe width="360" srcdoc="{page}"></iframe><pre id="found"></pre>
<script>
onload = () => {{
  const page = frames[0].document, table = page.querySelector("table");
  const column = (n) => [...table.tBodies[0].rows].map((row) => row.cells[n].textContent);
  const sorted = () => (table.querySelectorAll("button")[3].click(), column(3));
  found.textContent = JSON.stringify({{
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    images: [...page.images].map((image) => [image.naturalWidth, image.alt]),
    fetched: frames[0].performance.getEntriesByType("resource").length,
    bold: page.querySelectorAll("b").length,
    names: column(0), down: sorted(), up: sorted(),
  }});
}};
</script>
"""


@needs_chromium
def test_the_page_works_on_a_phone(awkward, saved, tmp_path):
    probe, page = tmp_path / "probe.html", (saved / "report.html").read_text("utf-8")
    probe.write_text(PROBE.format(page=html.escape(page)), "utf-8-sig")
    dom = chromium(probe, tmp_path, "--dump-dom")
    found = json.loads(html.unescape(re.search('<pre id="found">(.*?)</pre>', dom)[1]))

    assert (found["overflow"], found["fetched"], found["bold"]) == (0, 0, 0)
    assert len(found["images"]) == 9
    assert all(width > 1000 and len(alt) > 40 for width, alt in found["images"])
    assert [name.replace("\u200e", "") for name in found["names"]] == list(awkward.players.name)
    down, up = ([float(text) for text in found[way]] for way in ("down", "up"))
    assert up == sorted(down) == down[::-1]


def test_the_page_refers_to_nothing_outside_itself(saved):
    page = (saved / "report.html").read_text("utf-8")
    assert set(re.findall(r'(?:src|href)="(.{5})', page)) == {"data:"}
    assert "<b>" not in page


def test_the_command_on_the_page_remakes_the_result(awkward, saved, bluff):
    page = (saved / "report.html").read_text("utf-8")
    _, *words = shlex.split(html.unescape(re.search("<pre><code>(.*)</code>", page)[1]))
    again = bluff(*words, "--format", "json").json
    assert again["players"] == awkward.to_dict()["players"]


def test_the_page_says_what_was_not_gathered(awkward):
    result = awkward.to_dict()
    assert "--detail" not in page_html(page_of(result), [])
    del result["detail"]
    assert "play again with --detail" in page_html(page_of(result), [])


def test_the_page_lists_the_field_and_marks_changed_rules():
    options = {"field": "mine=skeptic", "rules": "pass_price=2", "games": 40}
    page = page_html(page_of(analyzer.sweep(vary="players=3,4", **options)), [])
    assert "<bdi>mine</bdi>" in page
    assert "2 (usually 1)" in page
    assert ">varied<" in page


def test_a_notebook_shows_a_result_and_its_figures(awkward):
    shown = awkward._repr_html_()
    assert "&lt;b&gt;x&lt;/b&gt;" in shown
    assert "<table>" in shown
    figures = analyzer.bankroll(games=400).plot()
    assert figures._repr_html_().count('<img alt="A fan chart') == 1
    assert figures["bankroll"]._repr_png_()[0].startswith(b"\x89PNG")


def test_a_number_stays_after_a_name_written_from_right_to_left():
    assert left_to_right("نص طويل (70%)") == "\u200eنص طويل\u200e (70%)"
