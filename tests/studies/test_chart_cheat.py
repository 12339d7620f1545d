"""Charts of Cheat: what they count, and that chart.csv plays as the printed card says."""

import re
from collections import Counter
from itertools import pairwise

import pandas as pd
import pytest

import analyzer
from analyzer.games.cards import RANK_NAMES
from tests.referee import follow
from tests.report.browser import chromium, needs_chromium
from tests.samples import SAMPLES
from tests.studies.test_chart import assert_near, certain
from tests.studies.test_chart_card import CHARTS, printed, save_chart

TABLES = [
    ("cheat", {}),
    ("cheat", {"players": 3, "max_play": 2, "challengers": "next"}),
    ("cheat", {"ranks": "adjacent"}),
    ("cheat", {"ranks": "round", "max_play": 1}),
    ("cheat-rounds", {"max_play": 3}),
]


class Reader:
    """Plays by the printed words and figures of a card that leaves nothing to chance."""

    def __init__(self, folder):
        card = printed(folder)
        self.words = " ".join(" ".join(card.itertext()).split())
        self.rows = {
            row[0].text: [None if cell.text == "–" else cell.text == "100%" for cell in row[1:]]
            for row in card.iter("tr")
            if row[0].tag == "td"
        }
        self.limit = self.number(r"The truth is all your cards of the rank, up to (\d)")

    def number(self, pattern):
        return int(re.search(pattern, self.words)[1])

    def pile(self, size):
        small = self.number(r"pile up to (\d+)")
        return f"pile up to {small}" if size <= small else f"pile {small + 1} or more"

    def challenges(self, hand, play, pile):
        held, left = hand.count(play["value"]), len(play["hands"][play["seat"]])
        if held + play["count"] > self.number(r"add up to more than (\d)"):
            return True
        claim = "3 or more" if play["count"] > 2 else play["count"]
        left = "none" if not left else "1 to 3" if left <= 3 else "4 or more"
        labels = [label for label in self.rows if label.startswith("Claim of")]
        row = labels.index(f"Claim of {claim}, with {left} left, {self.pile(pile)}")
        leftwards = self.rows[labels[row]][min(held, 3) :: -1]
        upwards = [self.rows[label][0] for label in labels[row::-1]]
        return next((figure for figure in leftwards + upwards if figure is not None), False)

    def rank(self, hand, last, leads):
        above = RANK_NAMES[(RANK_NAMES.index(last) + 1) % 13]
        if "Each play claims the next rank up" in self.words:
            return above
        if leads:
            ranks, row = RANK_NAMES, "Call the rank you hold fewest of"
        elif "If you lack all three, claim the one above" in self.words:
            ranks = above, last, RANK_NAMES[RANK_NAMES.index(last) - 1]
            row = "Claim the one you hold fewest of"
        else:
            return last
        held = [rank for rank in self.fewest_first(hand) if rank in ranks]
        return held[0 if self.rows[row][len(hand) > 4] else -1] if held else above

    def fewest_first(self, hand):
        assert "“fewest” means the highest of them and “most” the lowest" in self.words
        return sorted(hand, key=lambda rank: (hand.count(rank), -RANK_NAMES.index(rank)))

    def false_cards(self, hand, rank):
        if order := re.search(r"in the order (.*) and round again.*work backwards", self.words):
            order = order[1].split()
            hand = sorted(hand, key=lambda card: (order.index(rank) - order.index(card)) % 13)
        else:
            hand = self.fewest_first(hand)
        return [card for card in hand if card != rank]

    def play(self, hand, last, pile):
        """The rank and the cards to lay, or None for a pass."""
        rank, large = self.rank(hand, last, pile == 0), len(hand) > 4
        held, false = hand.count(rank), self.false_cards(hand, rank)
        size = "5 or more" if large else "up to 4"
        label = f"You hold {'some' if held else 'none'}, {self.pile(pile)}, {size} cards in hand"
        if pile == 0 and "Lie" in self.rows:
            lies = self.rows["Lie"][large]
        elif not held and "you must lie" in self.words:
            lies = True
        else:
            lies, _, *passes = self.rows[label]
            if any(passes) or not (lies or held):
                return None
        if not (lies and false):
            return rank, [rank] * min(held, self.limit)
        covers, fills = (
            self.limit > 1 and self.rows[row][large]
            for row in ("Lay your true cards with a lie", "Fill the play with false cards")
        )
        true = min(held, self.limit - 1) if covers else 0
        return rank, [rank] * true + false[: self.limit - true if fills else 1]


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_the_file_plays_as_the_card_says(game, rules, tmp_path):
    rules, checked = rules | {"max_turns": 60}, Counter()
    for seed in (1, CHARTS + 2):
        (folder := tmp_path / str(seed)).mkdir()
        reader = Reader(card := save_chart(folder, game, rules, seed))
        for index in range(6):
            players = [card / "chart.csv", *["trusting"] * (rules.get("players", 4) - 1)]
            options = {"game": game, "rules": rules, "seating": "fixed", "seed": 1}
            played = analyzer.replay(players, index=index, **options).to_dict()
            follow(played)
            checked += check_seat_0(reader, played["events"], rules.get("challengers") == "next")
    assert checked["plays"] > 30 and checked["challenges"] > 30


def check_seat_0(reader, events, only_next):
    """Compare each decision of seat 0 with the reader's, and count them."""
    last, pile, hand, checked = "K", 0, events[0]["hands"][0], Counter()
    for event, after in pairwise(events):
        seat, is_play = event["seat"], event["kind"] in ("lead", "play")
        if seat == 0 and (is_play or event["kind"] == "pass"):
            wanted = reader.play(hand, last, pile)
            made = (event["value"], Counter(event["items"])) if is_play else None
            assert made == (wanted and (wanted[0], Counter(wanted[1])))
            checked["plays"] += 1
        hand = event["hands"][0]
        if event["kind"] in ("pick_up", "discard"):
            pile = 0
        if is_play:
            last, pile = event["value"], pile + event["count"]
            caller = after["seat"] if after["kind"] == "challenge" else None
            is_asked = seat == len(event["hands"]) - 1 or not (only_next or (caller or 0) > seat)
            if seat and is_asked:
                assert (caller == 0) == reader.challenges(hand, event, pile)
                checked["challenges"] += 1
    return checked


@pytest.mark.parametrize(
    ("table", "said", "unsaid"),
    [
        (0, "the rank that is due.*no one may pass|no one may pass.*is due", "Pass|you lead|led"),
        (1, "Only the next player may challenge.*3 apart, in the order A 4 7 10 K", "Anyone"),
        (2, "one next to it, and no one may pass", "Pass|is due|round's"),
        (4, "winner of a challenge leads.*all but the leader may pass", "must lie|is due"),
    ],
)
def test_the_card_has_only_the_choices_that_the_rules_give(table, said, unsaid, tmp_path):
    words = Reader(save_chart(tmp_path, *TABLES[table], 0)).words
    assert re.search(said, words) and not re.search(rf"{unsaid}|dice|chip|stake|value", words)


@needs_chromium
@pytest.mark.parametrize("table", [2, pytest.param(4, marks=pytest.mark.slow)])
def test_the_longest_cards_print_on_one_page(table, tmp_path):
    page = save_chart(tmp_path, *TABLES[table], 0) / "report.html"
    chromium(page, tmp_path, f"--print-to-pdf={tmp_path / 'card.pdf'}")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "card.pdf").read_bytes())) == 1


def test_a_file_with_a_row_missing_or_from_another_game_is_refused(tmp_path):
    cells = pd.read_csv(save_chart(tmp_path, *TABLES[4], 0) / "chart.csv")
    other = pd.read_csv(SAMPLES / "learning" / "chart.csv")[:1]
    for edited, message in (
        (cells[cells.move != "pass"], "'pass' where .* is missing"),
        (pd.concat([cells, other]), "charts for different games"),
    ):
        edited.to_csv(tmp_path / "c.csv", index=False)
        with pytest.raises(analyzer.InputError, match=message):
            analyzer.simulate([tmp_path / "c.csv"], game="cheat-rounds", games=24)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "rules"), [TABLES[0], TABLES[2], TABLES[4]])
def test_each_cell_of_an_edited_chart_is_counted_as_written(game, rules, tmp_path, no_plots):
    options = {"game": game, "rules": rules | {"max_turns": 200}, "seed": 1}
    analyzer.chart("liar", games=8, out=tmp_path / "first", **options)
    cells = pd.read_csv(tmp_path / "first" / "chart.csv")
    cells["percent"] = [(15, 45, 5, 30, 50)[place % 5] for place in range(len(cells))]
    cells.to_csv(file := tmp_path / "edited.csv", index=False)
    again = analyzer.chart(file, field=file, games=4_000, **options)
    found = pd.concat([again.challenging, again.playing], ignore_index=True)
    assert set(found.move[found.seen >= 400]) == set(cells.move)
    for percent in set(cells.percent):
        assert_near(found[(cells.percent == percent) & ~certain(found)], percent)


@pytest.mark.slow
def test_a_chart_plays_legally_in_games_that_it_was_not_made_for(tmp_path):
    charts = [save_chart(tmp_path, *TABLES[4], 3) / "chart.csv", SAMPLES / "learning" / "chart.csv"]
    for game, rules in [*TABLES, ("chips", {}), ("dice", {})]:
        for index in range(5):
            follow(analyzer.replay(charts, game=game, rules=rules, index=index, seed=1).to_dict())
