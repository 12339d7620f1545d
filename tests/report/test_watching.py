"""The replay that can be watched, and the chart that can be printed, in Chromium."""

import re

import pytest

import analyzer
from tests.report.browser import chromium, needs_chromium, probed

NAME = "</script><b>Ann"
PLAYERS = ["Ann=liar", "Bo=honest", "Cy=skeptic", "Di=honest"]
# Steps through the whole replay, and records what is drawn.
STEP_THROUGH = """
const steps = [];
const press = (key) => view.document.dispatchEvent(new KeyboardEvent("keydown", { key }));
const texts = (within, query) => [...within.querySelectorAll(query)].map((e) => e.textContent);
const look = () => ({
  hands: all(".seat").map((seat) => texts(seat, ".item")),
  laid: texts(one("#laid"), ".item"), safe: one("#safe").textContent,
  told: one("#told").textContent,
  overflow: one("html").scrollWidth - one("html").clientWidth,
});
one("#next").click();
const hidden = look();
press("ArrowLeft"), one("#show").click();
for (steps.push(look()); !one("#next").disabled; steps.push(look())) press("ArrowRight");
return {
  hidden, steps, names: texts(view.document, ".name"), bold: all("b").length,
  fetched: view.performance.getEntriesByType("resource").length, list: one("#list").open,
};
"""


@needs_chromium
@pytest.mark.parametrize(("game", "players"), [("chips", 4), ("dice-strict", 8)])
def test_each_step_shows_the_table_as_its_event_left_it(game, players, tmp_path):
    options = {"game": game, "rules": {"players": players}, "seating": "fixed", "seed": 1}
    events = analyzer.replay([f"{NAME}=liar", "skeptic"], out=tmp_path, **options).to_dict()[
        "events"
    ]
    found = probed(tmp_path / "report.html", tmp_path, STEP_THROUGH)

    assert (found["names"][0], found["bold"], found["fetched"], found["list"]) == (
        NAME,
        0,
        0,
        False,
    )
    hidden = found["hidden"]
    assert {*hidden["laid"], *(item for hand in hidden["hands"] for item in hand)} == {""}
    assert "lie" not in hidden["told"]
    steps = found["steps"]
    for event, step, before in zip(events, steps, [None, *steps[:-1]], strict=True):
        assert (step["hands"], step["overflow"]) == (event["hands"], 0)
        assert game != "chips" or step["safe"] == f"Safe: {event['safe']}"
        if event["kind"] in ("lead", "play"):
            assert step["laid"] == event["items"] and ("a lie" in step["told"]) == event["lie"]
        if event["kind"] == "pick_up":
            assert (before["safe"], step["safe"]) == (f"Pile: {event['count']}", "Pile: 0")


@needs_chromium
@pytest.mark.parametrize("screen", [(360, 640), (1366, 650)])
def test_the_first_screen_has_the_table_and_gives_nothing_away(screen, tmp_path):
    game = analyzer.replay(PLAYERS, seed=1, out=tmp_path)
    script = """
    const bottom = one(".felt").getBoundingClientRect().bottom, read = [];
    for (; !one("#next").disabled; one("#next").click()) read.push(one("body").innerText);
    return { bottom, read, last: one("body").innerText };
    """
    found = probed(tmp_path / "report.html", tmp_path, script, *screen)
    assert found["bottom"] <= screen[1]
    assert len(found["read"]) == len(game.events) - 1
    assert not [text for text in found["read"] if re.search(r"\bwins\b|a lie:|Hand after", text)]
    assert f"{game.players.name[game.winner]} wins game 0" in found["last"]


# Reads the cards that are shown at each step, and looks for any that leave their part of the table.
COUNT_CARDS = """
const cards = (within) => [...within.querySelectorAll(".stack")].flatMap((stack) =>
  Array(Number(stack.lastChild.textContent.slice(1)) || 1).fill(stack.firstChild.textContent));
const spills = (item) => {
  const [a, b] = [item, item.closest(".seat, .middle")].map((e) => e.getBoundingClientRect());
  return a.left < b.left || a.right > b.right || a.bottom > b.bottom;
};
const steps = [];
for (const _ of ["hidden", "shown"]) {
  for (one("#first").click(); !one("#next").disabled; one("#next").click()) steps.push({
    hands: all(".seat").map(cards), pile: cards(one("#pile")), due: one("#due").textContent,
    sizes: all(".note").map((note) => parseInt(note.textContent) || 0),
    spills: all(".item").some(spills) || one("html").scrollWidth > one("html").clientWidth,
    bottom: one(".felt").getBoundingClientRect().bottom,
  });
  one("#show").click();
}
return steps;
"""


@needs_chromium
@pytest.mark.parametrize(
    "rules", [{}, pytest.param({"decks": 2, "players": 8}, marks=pytest.mark.slow)]
)
def test_a_phone_shows_a_large_hand_and_the_pile_of_cheat(rules, tmp_path):
    players = ["Ann=trusting:bluff_size=4,bluff_rate=1", "Bo=trusting:bluff_size=4,bluff_rate=0.9"]
    options = {"game": "cheat", "rules": rules | {"max_turns": 40}, "seed": 1, "out": tmp_path}
    events = analyzer.replay(players, **options).to_dict()["events"][:-1]
    assert max(len(hand) for event in events for hand in event["hands"]) >= 40
    steps = probed(tmp_path / "report.html", tmp_path, COUNT_CARDS)
    assert not any(step["spills"] for step in steps)
    assert rules or max(step["bottom"] for step in steps) <= 640
    pile, due = [], ["aces", "twos", "threes", "fours", "fives"]
    for event, hidden, shown in zip(
        events, steps[: len(events)], steps[len(events) :], strict=True
    ):
        pile = [] if event["kind"] == "pick_up" else pile + event.get("items", [])
        assert (shown["hands"], sorted(shown["pile"])) == (event["hands"], sorted(pile))
        assert hidden["sizes"] == [len(hand) for hand in event["hands"]]
        assert not any([*hidden["hands"], hidden["pile"]])
        assert event["turn"] >= len(due) or hidden["due"] == f"Due next: {due[event['turn']]}"


@needs_chromium
def test_the_step_is_kept_after_a_reload_and_after_back(tmp_path):
    analyzer.replay(PLAYERS, seed=1, out=tmp_path)
    (tmp_path / "other.html").write_text("Another page")
    script = """
    const look = () => [one("#step").value, one("#show").checked, one("#viewer").innerText];
    for (const id of ["#next", "#next", "#next", "#show"]) one(id).click();
    const seen = [look()];
    await pause();
    await loading(() => view.location.reload());
    seen.push(look());
    await loading(() => view.location.assign("other.html"));
    await loading(() => view.history.back());
    return [...seen, look()];
    """
    before, reloaded, back = probed(tmp_path / "report.html", tmp_path, script)
    assert before[:2] == ["3", True] and before == reloaded == back


@needs_chromium
def test_places_are_shown_as_they_are_taken_and_no_one_fades(tmp_path):
    game = analyzer.replay(PLAYERS, game="dice", rules="finish=last", seed=1, out=tmp_path)
    script = """
    const look = () => all(".seat").map((seat) => [
      parseInt(seat.querySelector(".note").textContent) || 0, view.getComputedStyle(seat).opacity,
    ]);
    const steps = [look()];
    while (!one("#next").disabled) one("#next").click(), steps.push(look());
    return steps;
    """
    *steps, end = probed(tmp_path / "report.html", tmp_path, script)
    assert end == [[place, "1"] for place in game.players.sort_values("seat").place]
    taken = [0, 0, 0, 0]
    for event, step in zip(game.to_dict()["events"][:-1], steps, strict=True):
        if event["kind"] == "out":
            taken[event["seat"]] = event["place"]
        assert step == [[place, "1"] for place in taken]
    assert "4th" in repr(game).partition("The end")[2]


def test_without_a_script_the_list_is_what_shows(tmp_path):
    analyzer.replay(seed=1, out=tmp_path)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert '<section id="viewer" hidden>' in page and '<details id="list" open>' in page
    assert "What happened" in page.partition("<details")[2].partition("</details>")[0]


@needs_chromium
def test_a_chart_prints_on_one_page(tmp_path):
    analyzer.chart("cautious", games=400, seed=1, out=tmp_path)
    chromium(tmp_path / "report.html", tmp_path, f"--print-to-pdf={tmp_path / 'card.pdf'}")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "card.pdf").read_bytes())) == 1
