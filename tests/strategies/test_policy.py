"""What a policy must do beyond what every family does."""

import io
import tracemalloc
import zipfile

import numpy as np
import pytest

import analyzer
from analyzer.learning.learner import initial_weights
from analyzer.strategies.families.policy.weights import SHIPPED, About, read_weights
from tests.referee import follow
from tests.samples import SAMPLES

CARDS = (SHIPPED / "cards.npz").read_bytes()


def saved(path, game="chips", moves="usual"):
    path.write_bytes(initial_weights(About(game, moves=moves), 1).as_file())
    return str(path)


def test_a_table_at_ten_times_the_price_plays_the_same():
    dear = {"buy_in": 1000, "min_stake": 50, "max_stake": 250, "pass_price": 10}
    usual, other = (analyzer.simulate("expert", rules=r, games=480, seed=1) for r in ({}, dear))
    assert other.players.lies.equals(usual.players.lies)
    assert list(other.players.net_chips) == pytest.approx(list(10 * usual.players.net_chips))
    assert other.notes == usual.notes == []


@pytest.mark.parametrize(("game", "rules"), [("dice", {}), ("chips", {"players": 5})])
def test_under_other_rules_the_result_says_what_it_was_trained_for(bluff, game, rules):
    words = [f"--rule={name}={value}" for name, value in rules.items()]
    done = bluff("simulate", "club", "liar", "--game", game, "--games=24", "--format=json", *words)
    [note] = done.json["notes"]
    assert "expert was trained for" in note and "expert as its start" in note
    assert [row["file"] for row in done.json["files"]] == ["expert"]


@pytest.mark.parametrize("game", ["chips", "dice-strict"])
def test_every_move_is_legal_and_a_truthful_policy_never_lies(game, tmp_path):
    wide, truthful = (saved(tmp_path / f"{m}.npz", game, m) for m in ("wide", "truthful"))
    for index in range(40):
        follow(
            analyzer.replay(
                [wide, truthful, wide, "liar"], game=game, seed=1, index=index
            ).to_dict()
        )
    players = analyzer.simulate([wide, truthful, "liar"], game=game, games=2_400).players
    assert players.lies[0] > 0 == players.lies[1] < players.plays[1]


@pytest.mark.parametrize("game", ["chips", "dice-strict"])
def test_the_levels_are_in_order(game):
    levels = ["expert", "club", "novice"]
    result = analyzer.simulate([*levels, "threshold"], game=game, games=24_000, seed=1)
    low, high = (result.players[f"{result.objective}_{end}"] for end in ("low", "high"))
    assert low[0] > high[1] and low[1] > high[2]


def test_a_policy_of_the_first_format_plays_as_it_did():
    file = SAMPLES / "learning" / "policy.npz"
    players = analyzer.simulate([file, "threshold"], games=2_400, seed=1).players
    assert players.net_chips[0] == analyzer.load(file.parent / "played.json").players.net_chips[0]


def rewritten(**arrays):
    content = io.BytesIO()
    with np.load(io.BytesIO(CARDS)) as found:
        np.savez_compressed(content, **{**found, **arrays})
    return content.getvalue()


def about(text):
    return rewritten(about=np.frombuffer(text.encode(), np.uint8))


def bomb():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("about.npy", bytes(10**8))
    return content.getvalue()


BAD = {
    "empty": (lambda: b"", "damaged"),
    "cut short": (lambda: CARDS[:-500], "damaged"),
    "a flipped byte": (lambda: CARDS[:9000] + bytes([CARDS[9000] ^ 1]) + CARDS[9001:], "CRC"),
    "too large": (lambda: CARDS + bytes(2 * 10**6), "over the limit of 2 MB"),
    "too large within": (bomb, "unpacks to more"),
    "a pickle": (lambda: rewritten(second=np.array([print], object)), "holds object"),
    "another shape": (lambda: rewritten(second=np.zeros((2, 2), "f4")), "has the shape"),
    "not a number": (lambda: rewritten(second=np.full((64, 64), np.nan, "f4")), "not a number"),
    "a later format": (lambda: about('{"format": 3}'), "Upgrade"),
    "an unknown game": (lambda: about('{"game": "go"}'), "names no game"),
    "unknown rules": (lambda: about('{"game": "chips", "rules": {"buy_in": "a"}}'), "buy_in"),
    "the other game": (lambda: (SHIPPED / "dice.npz").read_bytes(), "trained for dice-strict"),
}


@pytest.mark.parametrize("case", BAD)
def test_a_bad_file_is_refused_with_the_cause(case, tmp_path, bluff):
    content, message = BAD[case]
    (tmp_path / "p.npz").write_bytes(content())
    done = bluff("simulate", tmp_path / "p.npz")
    assert done.status == 2 and message in done.err and "p.npz" in done.err


def test_a_file_that_numpy_saved_again_plays_the_same(tmp_path):
    (tmp_path / "p.npz").write_bytes(rewritten())
    ours, theirs = (
        analyzer.simulate([s, "liar"], games=48, seed=1) for s in ("expert", tmp_path / "p.npz")
    )
    assert ours.players.net_chips.equals(theirs.players.net_chips)


@pytest.mark.parametrize("packing", [zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA, zipfile.ZIP_DEFLATED])
def test_a_small_file_that_unpacks_to_a_large_one_is_refused_in_little_memory(packing):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", packing) as archive:
        archive.writestr("about.npy", bytes(20_000_000))
        archive.getinfo("about.npy").file_size = 100
    tracemalloc.start()
    with pytest.raises(analyzer.InputError, match="is damaged"):
        read_weights(content.getvalue(), "small.npz")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 10_000_000
