"""What a policy must do beyond what every family does."""

import io
import tracemalloc
import zipfile

import numpy as np
import pytest

import analyzer
from analyzer.engine.play import play_logged
from analyzer.engine.table import Mix, Table
from analyzer.games import GAMES, read_rules
from analyzer.learning.learner import initial_weights
from analyzer.storage.migrations.experts import FIRST_EXPERTS
from analyzer.strategies.catalog import Catalog
from analyzer.strategies.families.policy.expert import SHIPPED
from analyzer.strategies.families.policy.moves import LEAST_LIE
from analyzer.strategies.families.policy.weights import About, read_weights
from tests.referee import follow
from tests.samples import SAMPLES
from tests.strategies.proven_lies import share_challenged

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


@pytest.mark.parametrize(("game", "rules"), [("dice", {"dice": 15}), ("chips", {"rake": 0.5})])
def test_under_other_rules_the_result_says_what_it_was_trained_for(bluff, game, rules):
    words = [f"--rule={name}={value}" for name, value in rules.items()]
    done = bluff("simulate", "club", "liar", "--game", game, "--games=24", "--format=json", *words)
    [note] = done.json["notes"]
    assert "expert was trained across many rules, but not" in note and "expert as its start" in note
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


def first_leads(tmp_path, parameters, games=250):
    """The first plays of a policy whose logits are 1 for one false card, and otherwise 0.

    Each comes with the number of lies and of true plays that its hand allowed.
    """
    weights = initial_weights(About("chips"), 1)
    layers = weights.shape.layers(weights.values)
    layers.output[...], layers.output_bias[LEAST_LIE] = 0, 1
    (tmp_path / "p.npz").write_bytes(weights.as_file())
    policy = Catalog().read(f"{tmp_path / 'p.npz'}:{parameters}")
    table = Table(read_rules(GAMES["chips"]), (Mix.of(policy),) * 4, 1)
    for index in range(games):
        lead = play_logged(table, index)[1][0]
        most = max(np.add(lead.hands[0], lead.items))
        # It has seven lies, and may lay any number of its true cards or lead two other ranks.
        yield lead, 7, most + 2


@pytest.mark.parametrize(("bias", "temperature"), [(-2, 1), (0.5, 0.25)])
def test_lie_bias_and_temperature_change_the_odds_as_they_say(bias, temperature, tmp_path):
    lied, chances = 0, []
    for lead, lies, truths in first_leads(tmp_path, f"lie_bias={bias},temperature={temperature}"):
        odds = np.exp(bias) * (lies - 1 + np.exp(1 / temperature)) / truths
        chances.append(odds / (1 + odds))
        lied += lead.items[lead.value] < lead.count
    assert abs(lied - sum(chances)) < 4 * sum(p * (1 - p) for p in chances) ** 0.5


def test_stake_bias_is_added_in_proportion_to_the_stake(tmp_path):
    stakes = [lead.amount for lead, *_ in first_leads(tmp_path, "stake_bias=2")]
    odds = np.exp(2 * np.array([0, 0.25, 0.5, 1]))
    for stake, chance in zip((5, 10, 15, 25), odds / odds.sum(), strict=True):
        error = (len(stakes) * chance * (1 - chance)) ** 0.5
        assert abs(stakes.count(stake) - len(stakes) * chance) < 4 * error


def test_each_seat_has_its_own_challenge_bias():
    table = ["expert:challenge_bias=-3", "expert", "expert:challenge_bias=3", "liar"]
    players = analyzer.simulate(table, games=2_400, seed=1).players
    assert (players.challenges_high[:2].values < players.challenges_low[1:3].values).all()


@pytest.mark.parametrize("game", ["chips", "cheat"])
def test_it_can_be_made_to_challenge_every_lie_that_its_hand_proves(game):
    free = FIRST_EXPERTS / ("cards.npz" if game == "chips" else "cheat.npz")
    loose = f"{free}:temperature=5,challenge_bias=-3"
    share, lies = share_challenged(f"{loose},challenge_proven=true", game, 30)
    assert share == 1 and lies > 10
    assert share_challenged(loose, game, 10)[0] < 0.5


@pytest.mark.parametrize("game", ["chips", "cheat"])
@pytest.mark.parametrize("level", ["expert:temperature=3", "club", "novice"])
def test_every_level_challenges_the_lies_that_its_hand_proves(level, game):
    """The judge takes this for granted of `expert`, who makes few such lies unless it is loose."""
    share, lies = share_challenged(level, game, 40)
    assert share == 1 and lies > 5


def test_the_leader_takes_the_sure_win_of_the_published_dice_game():
    assert analyzer.simulate("expert", game="dice", games=4_800, seed=1).seats.win_rate[0] >= 0.99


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
