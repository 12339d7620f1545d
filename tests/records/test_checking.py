"""Records that people type: what is forgiven, and what is refused with its line and its cause."""

import gzip
from pathlib import Path

import pandas as pd
import pytest

import analyzer

EXAMPLE = (Path(__file__).parents[2] / "docs/examples/record.csv").read_text()
HEADER = "player,move,items,count,value,stake,top,result\n"
# Each opening takes lines 2 to 5.
CARDS = "Ann,deal,2 2 4 6 7 7 7 8 9 10 A A A;Bo,deal;Cy,deal;Di,deal;"
DICE = "Ann,deal,1 2 6 6 6;Bo,deal;Cy,deal;Di,deal;"
SEVENS = CARDS + "Ann,play,7 7 7,,7,10;"
SIXES = DICE + "Ann,play,2 6,,6;"


@pytest.fixture
def read(tmp_path):
    def run(content, **options):
        path = tmp_path / "record.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return analyzer.read_record(path, **options)

    return run


@pytest.fixture
def no_suggestions(monkeypatch):
    """To try every rule needs kernels that no other quick test has."""
    monkeypatch.setattr("analyzer.records.reading.suggestion", lambda *_: "")


def typed(rows):
    return HEADER + rows.replace(";", "\n")


@pytest.mark.parametrize(
    ("rows", "line", "cause"),
    [
        (SEVENS + "Cy,pass", 7, "'Cy' moves out of turn. It is the turn of 'Bo'"),
        (CARDS + "Ann,play,K,,7,5", 6, "'Ann' does not hold these cards: too few kings"),
        (SEVENS + "Bo,play,,2,,10;Cy,challenge,7 7", 8, "more sevens than the 4"),
        (SEVENS + "Bo,play,,2,,10;Cy,challenge,,,,,,wrong", 8, "more sevens than the 4"),
        # Bo took three kings back, and holds them or has laid them since.
        (
            SEVENS + "Bo,play,,3,,10;Cy,challenge,K K K;Cy,play,,1,2,5;Di,pass;Ann,pass;"
            "Bo,play,,4,,5;Cy,play,,2,,5;Di,challenge,K K",
            14,
            "more kings than the 4",
        ),
        (CARDS + "Ann,play,7,,7,26", 6, "The stake is 26, and must be from 5 to 25"),
        (SEVENS + "Bo,play,,1,,5", 7, "must be from 10 to 25"),
        (SEVENS + "Bo,play,,1", 7, "The stake is missing"),
        (SEVENS + "Bo,play,,5,,10", 7, "lays 5, and may lay at most 4"),
        (SEVENS + "Bo,play,,1,8,10", 7, "claims eights, and must claim sevens"),
        (SEVENS + "Bo,play,,,,10", 7, "needs its items or their count"),
        (CARDS + "Ann,play,7,,,5", 6, "needs the value"),
        (CARDS + "Ann,pass", 6, "a leader may not"),
        (SEVENS + "Bo,challenge;Cy,challenge", 8, "no play is open"),
        (SEVENS + "Bo,force", 7, "Force, which is not allowed"),
        (SEVENS + "Bo,challenge,7 7 K", 7, "not those that this challenge would turn up"),
        (SEVENS + "Bo,challenge,7 7", 7, "It shows 2, and this challenge turns up 3"),
        (SEVENS + "Bo,challenge,,,,,,caught", 7, "The result is caught, and the cards prove"),
        (SEVENS + "Bo,play,,1,,10;Cy,challenge", 8, "does not follow"),
        (SEVENS + "Bo,pick_up", 7, "No pile"),
        (CARDS.replace("2 2 ", ""), 2, "dealt 11, and the rules deal that seat 13"),
        (CARDS.replace("2 2 4 6 ", "7 7 7 7 ").replace("8", "7"), 2, "more cards of one value"),
        (CARDS + "Ed,pass", 6, "'Ed' has no deal"),
        (CARDS.replace("Di", "Bo"), 5, "'Bo' is dealt to twice"),
        (SEVENS + CARDS, 7, "another game"),
        ("Ann,pass", 2, "begins with a deal"),
        ("Ann,deal", 2, "a deal for 1"),
        (CARDS + "Ann,plai", 6, "Did you mean 'play'"),
        (CARDS + "Ann,play,7 7,3,7,5", 6, "count is not that of the items"),
        (CARDS + "Ann,play,banana", 6, "'banana' is not cards"),
        (CARDS + "Ann,play,7,,7,7.5", 6, "stake"),
    ],
)
def test_an_impossible_game_of_cards(read, no_suggestions, rows, line, cause):
    with pytest.raises(analyzer.InputError, match=f"record.csv, line {line}: .*{cause}"):
        read(typed(rows))


@pytest.mark.parametrize(
    ("rows", "line", "cause"),
    [
        (SIXES + "Ann,challenge", 7, "their own play"),
        (SIXES + "Bo,challenge", 7, "does not follow"),
        (SIXES + "Bo,challenge,3", 7, "not those"),
        (DICE + "Ann,play,2 6,,6,,6;Bo,challenge,2", 7, "not those"),
        (DICE + "Ann,play,2 6,,6,,1", 6, "on top is not among"),
        (DICE + "Ann,play,2 6,,6,5", 6, "has a stake"),
        (SIXES + "Bo,force,,,,,,caught", 7, "prove otherwise"),
        (SIXES + "Bo,force,2", 7, "Force shows one six"),
        (DICE + "Ann,play,2,,2;Bo,force,2", 7, "'Ann' holds no two"),
        (SIXES + "Bo,challenge,6;Ann,pick_up", 8, "goes to 'Bo', not to 'Ann'"),
        (SIXES + "Bo,challenge,6;Bo,pick_up,6", 8, "picks up 1, and the pile has 2"),
        (SIXES + "Bo,challenge,6;Bo,pick_up,6 6", 8, "too few twos"),
        (DICE + "Ann,play,1 2 6 6 6,,6;Bo,pass", 7, "has ended before this row"),
    ],
)
def test_an_impossible_game_of_dice(read, no_suggestions, rows, line, cause):
    with pytest.raises(analyzer.InputError, match=f"line {line}: .*{cause}"):
        read(typed(rows), game="dice", rules={"force": True})


def test_a_pass_may_be_left_out_only_where_nothing_else_is_legal(read, no_suggestions):
    # Di is left with 5 chips. She cannot match 10, and Cy's challenge has closed the play.
    rows = SEVENS + "Bo,pass;Cy,pass;Di,challenge;Ann,play,2,,2,10;Bo,pass;Cy,challenge;"
    rules = {"buy_in": 15}
    for more in ("Di,pass;", ""):
        assert read(typed(f"{rows}{more}Ann,play,4,,4,5"), rules=rules).games.turns[0] == 9
    with pytest.raises(analyzer.InputError, match="cannot match the price of 10 with 5"):
        read(typed(f"{rows}Di,play,,1,,5"), rules=rules)
    with pytest.raises(analyzer.InputError, match="It is the turn of 'Di'"):
        read(typed(rows.removesuffix("challenge;") + "pass;Ann,play,4,,4,5"), rules=rules)


@pytest.mark.parametrize(
    ("game", "rows", "rule"),
    [
        ("chips", CARDS + "Ann,play,7,,7,30;Bo,play,,1,,50", "max_stake=50"),
        ("dice", SIXES + "Bo,challenge,2 6", "reveal=play"),
        ("dice", SIXES + "Bo,force", "force=true"),
        pytest.param(
            "chips", SEVENS + "Di,challenge", "challengers=anyone", marks=pytest.mark.slow
        ),
        pytest.param("chips", "A,deal,,26;B,deal;C,deal;D,deal", "decks=2", marks=pytest.mark.slow),
        pytest.param(
            "cheat", CARDS + "Ann,play,A,,A;Bo,play,,1,K", "ranks=adjacent", marks=pytest.mark.slow
        ),
    ],
)
def test_a_rule_that_would_explain_it_is_named(read, game, rows, rule):
    with pytest.raises(analyzer.InputError, match=f"would be legal with the rule {rule}"):
        read(typed(rows), game=game)
    assert len(read(typed(rows), game=game, rules=rule).games) == 1


def several(good, bad):
    header, rows = EXAMPLE.split("\n", 1)
    games = [rows] * good + [rows.replace("Bo,pass", "Di,pass")] * bad
    return header + "".join(f"\n{one}".replace("\n1,", f"\ng{n},") for n, one in enumerate(games))


def test_a_few_bad_games_are_left_out_and_many_are_refused(read, no_suggestions):
    with pytest.warns(UserWarning, match="left out 2"):
        found = read(several(18, 2))
    assert "Read 18 games" in found.headline and "left out 2 that cannot" in found.headline
    assert found.left_out[["game", "line"]].values.tolist() == [["g18", 187], ["g19", 197]]
    assert list(found.games.game) == [f"g{n}" for n in range(18)] and len(found.players) == 72
    with pytest.raises(analyzer.InputError, match=r"(?s)3 of its 20 games.*game 'g17', line 177"):
        read(several(17, 3))


def test_tables_of_several_sizes_are_one_record(read, no_suggestions):
    text = EXAMPLE + "2,Bo,deal\n2,Ann,deal\n2,Bo,play,,4,K,5\n"
    assert list(read(text).games.players) == [4, 2]
    with pytest.raises(analyzer.InputError, match=r"deal for 2\. The rule players is 4"):
        read(text, rules={"players": 4})


@pytest.mark.parametrize(
    "content",
    [
        "Friday night\n\n" + EXAMPLE.replace(",", ";").replace("\n", "\r\n") + "\r\nThe end\r\n",
        EXAMPLE.replace(",", "\t").encode("utf-16"),
        EXAMPLE.replace("game,player,move", " Game , PLAYER,Move").replace("Bo,pass", "bo , Pass"),
        EXAMPLE.replace("7 7 7,3,7,10", "three sevens,,sevens,10.0").replace("9 K", '"9♥, Kd"'),
        EXAMPLE.replace("\n1,", "\n").removeprefix("game,").replace(",2,7,", ",2.0,,"),
        EXAMPLE.replace("Ann,play", "Ａｎｎ,lead").replace("challenge", "call"),
        EXAMPLE.replace("\n", ",a note\n"),
        gzip.compress(EXAMPLE.encode()),
    ],
    ids=range(8),
)
def test_a_record_is_read_however_it_was_saved(read, content):
    found = read(content)
    assert list(found.players.player) == ["Ann", "Bo", "Cy", "Di"] and found.games.turns[0] == 5
    assert list(found.players.caught) == [1, 0, 0, 0] and found.games.stopped[0]


def test_a_large_file_is_streamed_to_the_same_results(read, no_suggestions, monkeypatch):
    text = "A title\n" + several(40, 1).replace("Ann,play", " Ann , play").replace("\n\n", "\n")
    text = text.replace("g7,Bo,pass,,,,", "g7,Bo,pass").replace("g20,Di,deal,", 'g20,Di,deal,"\n"')
    with pytest.warns(UserWarning):
        small = read(text)
        monkeypatch.setattr("analyzer.records.sources.MOST_BYTES", 2_000)
        monkeypatch.setattr("analyzer.records.sources._CHARACTERS_AT_ONCE", 200)
        monkeypatch.setattr("analyzer.records.gathering._GAMES_AT_ONCE", 16)
        large = read(text)
    assert large.players.equals(small.players) and large.left_out.equals(small.left_out)
    with pytest.raises(analyzer.InputError, match="must be in UTF-8"):
        read(text.replace("Di", "Zoë").encode("cp1252"))
    monkeypatch.setattr("analyzer.records.cells.MOST_GAMES", 40)
    with pytest.raises(analyzer.InputError, match="limit of 40 games"):
        read(text)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "No header"),
        (HEADER, "has no moves"),
        (EXAMPLE.replace("player", "who"), "line 1: There is no column player"),
        (EXAMPLE.replace("count", "move"), "move is there twice"),
        (EXAMPLE.replace("9 K,", "9,K,,,1"), "line 10: It has more cells"),
        (EXAMPLE.replace("1,Cy,pass", ",Cy,pass"), "line 8: Some rows name no game"),
        (gzip.compress(EXAMPLE.encode())[:-20], "cannot be read"),
    ],
    ids=range(7),
)
def test_a_file_that_is_no_record_is_refused(read, content, message):
    with pytest.raises(analyzer.InputError, match=message):
        read(content)


def test_a_dataframe_is_read_by_its_rows(tmp_path, no_suggestions):
    (path := tmp_path / "record.csv").write_text(EXAMPLE)
    frame = pd.read_csv(path)
    assert analyzer.read_record(frame.set_index("game")).games.equals(
        analyzer.read_record(path).games
    )
    frame.loc[7, "stake"] = 26
    with pytest.raises(analyzer.InputError, match="The DataFrame, game '1', row 7: The stake"):
        analyzer.read_record(frame)
