"""How well `profile` recovers simulated players. docs/profile.md has the figures printed here."""

from itertools import cycle, product

import numpy as np
import pandas as pd
import pytest

import analyzer
from analyzer.storage.migrations.experts import FIRST_EXPERTS
from scripts.accounts import Server

pytestmark = pytest.mark.slow

KINDS = ("expert", "club", "adaptive", "threshold", "honest", "skeptic:stake=12,bluff_stake=9")
EXTREME = (
    *("liar:bluff_rate=1,bluff_size=4", "trusting:bluff_rate=0,endgame_threshold=1"),
    *("skeptic:challenge_rate=1", "threshold:stake=25,bluff_stake=5", "random"),
    *("expert:challenge_bias=-4", "expert:lie_bias=5", "adaptive"),
)
ADAPTING = (
    "adaptive",
    "adaptive:pooling=0",
    "adaptive:prior_weight=0.1",
    "honest",
    "liar",
    "expert",
)
# Every server has these, so that one kernel serves them all.
EVERY_FAMILY = ("threshold", "expert", "adaptive", "random")
CHANGED_RULES = {
    "chips": [
        *("rake=10%", "pass_price=3", "pass_price=0", "max_stake=10", "min_stake=10"),
        *("buy_in=200", "players=3", "players=6", "max_play=2"),
    ],
    "dice-strict": ["dice=7", "players=3", "players=6", "max_play=2"],
    "cheat": ["max_play=3", "players=5", "challengers=next"],
}


def server_of(kinds, accounts, game="chips", seed=1):
    named = dict(zip((f"p{n}" for n in range(accounts)), cycle(kinds)))
    return Server(named, game, seed=seed, families_of=EVERY_FAMILY)


def profiled(server, **options):
    return analyzer.profile(server.record().to_pandas(), game=server.rules.game.name, **options)


def gaps(fitted, truth, **options):
    """How far a field's figures are from those of another, as shares."""
    found = [analyzer.simulate([one], seed=5, **options).summary for one in (fitted, truth)]
    figures = [name for name in ("turns", "lies", "challenges", "safe") if name in found[0]]
    return (found[0][figures] / found[1][figures] - 1).astype(float)


@pytest.mark.parametrize("game", CHANGED_RULES)
def test_the_fitted_field_plays_as_the_real_one(game, tmp_path, no_plots):
    # No record can tell how players would adapt, so these have no `expert`, which does.
    file = {"chips": "cards.npz", "dice-strict": "dice.npz", "cheat": "cheat.npz"}[game]
    policy = FIRST_EXPERTS / file
    played = (str(policy), f"{policy}:blunder_rate=0.15", *KINDS[2:])
    server, truth = server_of(played, 300, game), tmp_path / "truth.csv"
    pd.DataFrame({"strategy": played, "weight": 1}).to_csv(truth, index=False)
    server.play(10_000)
    result = profiled(server, out=tmp_path / "out")
    kinds = pd.crosstab(result.players.group, result.players.name.map(server.accounts))
    purity = kinds.max(axis=1).sum() / len(result.players)
    print(f"\n{game}: {len(kinds)} groups, and {purity:.0%} of accounts are of their group's kind")

    options = {"game": game, "games": 48_000 if game == "chips" else 24_000}
    usual = gaps(tmp_path / "out" / "field.csv", truth, **options)
    changed = {
        rule: gaps(tmp_path / "out" / "field.csv", truth, rules=rule, **options)
        for rule in CHANGED_RULES[game]
    }
    print((100 * pd.DataFrame({"as played": usual, **changed}).T).round(1))
    assert purity > 0.95 and (usual.abs() < 0.05).all()
    # The page of a profile says so.
    errors = pd.DataFrame(changed).abs().to_numpy()
    assert (errors < 0.05).mean() > 0.5 and errors.max() < 0.16
    if game == "dice-strict" and errors.max() >= 0.15:
        pytest.xfail("A miss that docs/profile.md reports.")
    assert errors.max() < 0.15


@pytest.mark.parametrize(
    ("strategy", "game", "accounts", "games"),
    [
        *(("expert", "chips", 2_000, 5_000), ("adaptive", "chips", 300, 5_000)),
        *(("threshold", "chips", 4, 3_000), ("novice", "chips", 40, 1_000)),
        *(("liar", "dice-strict", 200, 2_000), ("expert", "cheat", 200, 2_000)),
    ],
)
def test_where_everyone_plays_alike_there_is_one_group(strategy, game, accounts, games):
    server = server_of([strategy], accounts, game)
    server.play(games)
    assert len(profiled(server).groups) == 1


def test_the_intervals_of_accounts_with_few_games_cover():
    server = server_of(["club"], 1_500)
    server.play(4_000)
    result = profiled(server)
    players, truth = result.players[result.players.games > 1], result.groups.iloc[0]
    for figure in ("net_chips", "win_rate", "lie_share", "challenge_share", "mean_stake", "cost"):
        low, high = players[f"{figure}_low"], players[f"{figure}_high"]
        covered = ((low <= truth[figure]) & (truth[figure] <= high)).mean()
        print(f"\n{figure}: {covered:.1%}")
        assert covered > 0.95 - 3 * (0.05 * 0.95 / len(players)) ** 0.5


def found_among_500(game, plant, also_apart=True):
    """The share of 30 planted pairs that are flagged, and how many others are."""
    server = server_of(KINDS, 500, game)
    names = np.random.default_rng(2).permutation(list(server.accounts))[:60]
    others = [name for name in server.accounts if name not in names]
    server.play(8_500, None if also_apart else others)
    planted = {frozenset(pair) for pair in names.reshape(-1, 2).tolist()}
    for pair in sorted(map(sorted, planted)):
        server.play_partners(50, pair, among=None if also_apart else others, **plant)
    pairs = profiled(server).pairs.query("flagged")
    flagged = set(map(frozenset, zip(pairs.a, pairs.b, strict=True)))
    found, wrong = len(flagged & planted) / len(planted), len(flagged - planted)
    print(f"\n{game}, {plant}: {found:.0%} found, {wrong} others", pairs.kind.unique().tolist())
    return found, wrong


@pytest.mark.parametrize("game", CHANGED_RULES)
def test_it_finds_pairs_who_never_challenge_each_other(game):
    found, others = found_among_500(game, {"mercy": 1.0})
    assert found >= 0.9 and not others


def test_it_finds_them_even_if_they_never_play_apart_and_always_sit_side_by_side():
    found, others = found_among_500("chips", {"partners": "together"}, also_apart=False)
    assert found >= 0.9 and not others


@pytest.mark.xfail(reason="It finds 5 of the 30, as docs/profile.md reports.", strict=True)
def test_it_finds_some_pairs_who_only_halve_their_challenges():
    found, others = found_among_500("chips", {"mercy": 0.5})
    assert found >= 0.2 and not others


@pytest.mark.parametrize(
    ("game", "partners"),
    [("chips", "together"), ("chips", "apart"), ("dice-strict", "together"), ("cheat", "together")],
)
def test_it_finds_pairs_that_were_trained_to_collude(game, partners, tmp_path, no_plots):
    options = {"team": 2, "partners": partners, "game": game, "seed": 1}
    analyzer.train(start="expert", budget=3e5, out=tmp_path, **options)
    plant = {"strategy": str(tmp_path / "policy.npz"), "partners": partners}
    found, others = found_among_500(game, plant)
    assert found >= 0.9 and not others


def clean_record(kinds, game, seed):
    """Friends who keep their seats, at tables of their own or with strangers, and one big crowd."""
    server = server_of(kinds, 36, game, seed)
    names = np.random.default_rng(seed).permutation(list(server.accounts)).tolist()
    server.play(300, names[8:])
    for start, size, games in ((0, 4, 400), (4, 2, 200), (6, 2, 100), (8, 3, 200), (11, 4, 100)):
        server.play_friends(games, names[start : start + size])
    return server


def test_at_most_one_clean_record_in_twenty_gets_a_flag():
    games = ("chips",) * 3 + ("dice-strict", "cheat")
    cases = list(product((KINDS, EXTREME, ADAPTING), games, range(4)))
    flagged = 0
    for seed, (kinds, game, _) in enumerate(cases, start=201):
        server = clean_record(kinds, game, seed)
        pairs = profiled(server).pairs.query("flagged")
        for row in pairs.itertuples():
            who = server.accounts[row.a], server.accounts[row.b]
            print(f"\n{game} {seed} {row.a} {row.b} {who} {row.p_value:.1g} {row.evidence}")
        flagged += len(pairs) > 0
    print(f"\n{flagged} of {len(cases)} clean records have a flag")
    assert flagged <= 0.05 * len(cases)
