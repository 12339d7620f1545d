"""`review`, with the shipped judge for chips. tests/slow/test_judge.py has its accuracy."""

import io
import json
from dataclasses import replace
from pathlib import Path

import pandas as pd
import pytest

import analyzer
from analyzer.execution.named_record import with_record_opened
from analyzer.games import GAMES
from analyzer.learning.judge import store
from analyzer.network.steps import Step
from analyzer.strategies.families.policy.moves import FIRST_PLAY
from analyzer.studies.judging.following import followed
from analyzer.studies.review import request
from scripts.judges import shipped_case
from tests.report.browser import needs_chromium, probed

EXAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "record.csv"
HOSTILE = "=<img src=x onerror=alert(1)></script>$\x1b"


def typed(*rows):
    """Ann holds three sevens and leads them. After two passes, the `rows` follow."""
    opening = EXAMPLE.read_text().splitlines()[:8]
    return pd.read_csv(io.StringIO("\n".join([*opening, *(f"1,{row}" for row in rows)])), dtype=str)


@pytest.fixture(scope="module")
def record(tmp_path_factory):
    path = tmp_path_factory.mktemp("record") / "moves.csv"
    players = ["Ann=random", "Bo=liar", "Cy=honest", "Di=skeptic"]
    analyzer.simulate(players, games=24, seed=1, per_move=path)
    return pd.read_csv(path, dtype=str)


def assert_a_seat_s_view_gives_the_same_costs(record, name, **options):
    seen, hidden = (
        record.copy(),
        ~record.move.isin(["challenge", "force"]) & (record.player != name),
    )
    seen.loc[hidden, seen.columns.intersection(["items", "top"])] = None
    whole = analyzer.review(record, player=name, **options)
    own = analyzer.review(seen, **options)
    assert own.to_dict()["moves"] and whole.moves.equals(
        own.moves[own.moves.player == name].reset_index(drop=True)
    )
    # The page has as many items everywhere, and those that it shows are the true ones.
    pairs = [(a, b) for a in whole.replays for b in own.replays if a["game"] == b["game"]]
    assert pairs
    for full, part in pairs:
        for true, shown in zip(full["events"], part["events"], strict=True):
            for hand, known in zip(true["hands"], shown["hands"], strict=True):
                assert known in (hand, ["?"] * len(hand)) and "?" not in hand


def test_a_seat_s_view_gives_the_same_costs(record):
    assert_a_seat_s_view_gives_the_same_costs(record, "Ann")


def test_what_counting_proves_is_certain_and_to_let_it_go_costs():
    called = analyzer.review(typed("Di,play,,2,7,25", "Ann,challenge,9 K,,,")).moves
    passed = analyzer.review(typed("Di,play,,2,7,25", "Ann,pass,,,,")).moves
    assert list(called.move) == ["lay 7 7 7 for 10", "challenge"] and list(called.turn) == [1, 5]
    assert called.lie_chance[1] == 1 and passed.best[1] == "challenge"
    assert passed.cost[1] > called.cost[1] + 3 and abs(called.cost[1]) < 1
    assert 0 < analyzer.review(typed("Di,play,,1,7,25", "Ann,pass,,,,")).moves.lie_chance[1] < 1


def test_moves_and_stakes_that_a_policy_lacks_have_prices_of_their_own():
    def cost(items, value, stake):
        lead = typed().iloc[:5].copy()
        lead.loc[4, ["items", "count", "value", "stake"]] = items, None, value, str(stake)
        return analyzer.review(lead).moves.cost[0]

    low, between, high = (cost("7 7 7", "7", stake) for stake in (15, 17, 25))
    assert between == pytest.approx(0.8 * low + 0.2 * high, abs=1e-3) and low != high
    # To lie with one of three aces leaves as many ranks to shed, where a lone ten would not.
    assert cost("A", "7", 5) > cost("10", "7", 5) != cost("10", "K", 5)


def rows_of(*rows):
    columns = ("player", "move", "items", "count", "value", "stake")
    return pd.DataFrame([dict(zip(columns, row, strict=False)) for row in rows])


@pytest.mark.slow
def test_a_long_claim_of_dice_is_unlikely_but_not_a_certain_lie(monkeypatch):
    usual = store.ready(shipped_case("dice"))
    monkeypatch.setattr("analyzer.studies.review.request.ready", lambda c: replace(usual, case=c))
    deals = [("Bo", "deal"), ("Ann", "deal", "1 1 2 2 3 3 4 4 5 5 6 6"), ("Cy", "deal")]
    record = rows_of(*deals, ("Bo", "play", None, 12, 6, None), ("Ann", "challenge", "6"))
    assert 0 < analyzer.review(record, game="dice", rules={"dice": 12}).moves.lie_chance[0] < 1


@pytest.mark.slow
@pytest.mark.parametrize("rank", ["4", "Q"])
def test_where_expert_leads_any_of_the_ranks_held_most_each_is_its_move(rank):
    deals = [("Ann", "deal", "2 3 4 4 4 5 6 7 8 9 Q Q Q"), *((name, "deal") for name in "BCD")]
    rows = rows_of(*deals, ("Ann", "play", f"{rank} {rank} {rank}", 3, rank))
    [games] = with_record_opened({"record": rows})["record"].legal_games(GAMES["cheat-rounds"], {})
    lead = followed(games.scripts).steps[0]
    assert lead[Step.MOVE] == FIRST_PLAY and not lead[Step.DEPARTURES : Step.INPUTS].any()


def test_a_play_over_the_last_cards_costs_all_the_prospects(record):
    nets = analyzer.read_record(record).players.set_index(["game", "player"]).net_chips
    ends = record.drop_duplicates("game", keep="last").query("move == 'play'")
    moves = analyzer.review(record[record.game.isin(ends.game)]).moves
    for last in moves.drop_duplicates("game", keep="last").itertuples():
        lost = last.prospects - nets[last.game, last.player]
        assert last.player == "Ann" and last.cost == pytest.approx(max(lost, 0), abs=1e-3)


def test_the_players_figures_follow_from_the_moves(record, monkeypatch):
    result = analyzer.review(record)
    moves, players = result.moves, result.players.set_index("name")
    marks = pd.cut(moves.cost, [-1e9, 10, 20, 40, 1e9], right=False, labels=False)
    assert list(marks) == [
        [None, "inaccuracy", "mistake", "blunder"].index(m["mark"])
        for m in result.to_dict()["moves"]
    ]
    for name, own in moves.groupby("player"):
        row = players.loc[name]
        assert (row.games, row.decisions) == (own.game.nunique(), len(own))
        assert row.blunders == (own.mark == "blunder").sum() and row.unjudged == 0
        assert row.cost_low < row.cost == pytest.approx(own.cost.sum() / row.games)
    worst = moves.loc[moves.cost.idxmax()]
    assert f"to {worst.move} at turn {worst.turn} of game {worst.game}" in " ".join(
        repr(result).split()
    )

    monkeypatch.setattr(request, "MOST_MOVES", 100)
    monkeypatch.setattr(request, "_ROWS_AT_ONCE", 500)
    cut = analyzer.review(record)
    assert 100 <= len(cut.moves) < len(moves) and "Only the first" in repr(cut)
    assert cut.players.equals(result.players) and cut.replays == result.replays


def test_a_hand_that_is_lost_track_of_is_not_judged():
    record = typed(
        "Di,play,,2,7,25",
        "Ann,play,,1,7,25",
        "Bo,pass,,,,",
        "Cy,pass,,,,",
        "Di,pass,,,,",
        "Ann,play,A A A,,A,5",
    )
    result = analyzer.review(record)
    assert len(result.moves) == 1 and result.players.unjudged[0] == 2
    assert "2 decisions of these players could not be judged" in repr(result)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "Name a record"),
        (["missing.csv"], "missing.csv: It cannot be read"),
        ([EXAMPLE, "--player=Zed"], "no player 'Zed'. Its players are 'Ann', 'Bo'"),
        ([EXAMPLE, "--player=bo"], "shows the cards of no move by 'Bo'"),
        ([EXAMPLE, "--rule=max_stake=20"], "line 9"),
        ([EXAMPLE, "--opponent=liar"], "Name one for each seat"),
    ],
)
def test_bad_input_is_named(arguments, message, bluff):
    done = bluff("review", *arguments)
    assert done.status == 2 and message in " ".join(done.err.split())


def test_a_record_in_an_experiment_and_in_the_folder_is_found_and_kept(tmp_path, no_plots):
    (tmp_path / "moves.csv").write_text(EXAMPLE.read_text())
    (tmp_path / "all.toml").write_text('[[study]]\ncommand = "review"\nrecord = "moves.csv"\n')
    [study] = analyzer.run(tmp_path / "all.toml").studies.values()
    with pytest.warns(UserWarning, match="moves.old.csv"):
        result = analyzer.review(tmp_path / "moves.csv", out=tmp_path)
    assert (tmp_path / "moves.old.csv").read_text() == EXAMPLE.read_text()
    assert study.moves.equals(result.moves) and repr(analyzer.load(tmp_path)) == repr(result)


@needs_chromium
def test_the_page_jumps_from_mistake_to_mistake_and_keeps_names_as_text(record, tmp_path):
    two = record[record.game.isin(["0", "1"])].replace("Ann", HOSTILE)
    result = analyzer.review(two, player=HOSTILE, out=tmp_path / "out")
    assert "\x1b" not in repr(result) and "'=<img" in (tmp_path / "out" / "moves.csv").read_text()
    marked = [move for move in result.to_dict()["moves"] if move["mark"]]
    script = f"""
        const found = [], key = () => new KeyboardEvent("keydown", {{ key: "m" }});
        const press = () => view.document.dispatchEvent(key());
        for (const game of {json.dumps([move["game"] for move in marked])}) {{
          const stays = one("#games").selectedOptions[0].text.startsWith(`Game ${{game}}:`);
          await (stays ? press() : loading(press));
          found.push([one("#told").textContent, one("#verdicts li[class]").textContent]);
        }}
        return [found, all("#viewer img").length, view.document.documentElement.scrollWidth];
    """
    found, images, width = probed(tmp_path / "out" / "report.html", tmp_path, script)
    assert len({move["game"] for move in marked}) == 2 and images == 0 and width <= 360
    for (told, verdict), move in zip(found, marked, strict=True):
        assert told.startswith(f"Turn {move['turn']}. =<img")
        assert f"to {move['move']} costs {move['cost']:.0f} chips" in verdict
