"""How strong the policies and the attacks are. `-k WORD` picks some, as all take half an hour."""

import json
import os
import subprocess
import sys
import tomllib
from itertools import pairwise

import pytest

import analyzer
from analyzer.engine.table import Mix
from analyzer.learning.reply import Reply
from analyzer.runner.runner import Runner
from analyzer.runner.threads import Threads
from analyzer.storage.migrations.experts import FIRST_EXPERTS
from analyzer.strategies.presets import THRESHOLD_PRESETS, USUAL_FAMILIES
from analyzer.studies.search.budget import Budget
from analyzer.studies.search.evaluator import Evaluator
from analyzer.studies.search.training import Choices, reply_training, run_trainings
from tests import baseline
from tests.inner import read_request
from tests.strategies.test_policy_in_cheat import FORMS
from tests.test_results import RESULTS

pytestmark = pytest.mark.slow

BUILT_IN = [*USUAL_FAMILIES, *THRESHOLD_PRESETS]
GAMES = 40_000
ATTACKS = tomllib.loads((RESULTS / "attacks.toml").read_text(encoding="utf-8"))["study"]
# The league had seed 1.
FAIR_SHARE = {"games": 3_600, "seed": 2}
SHORT = {"budget": 3_000_000, "seed": 2}


def against(player, field, game="chips", games=GAMES):
    result = analyzer.sweep(player, field=field, vary="players=4", game=game, games=games, seed=2)
    row, name = result.points.iloc[0], result.objective
    return row[name], row[f"{name}_low"], row[f"{name}_high"]


def shown(result):
    columns = ["method", "training_games", "gain", "gain_low", "gain_high"]
    print(f"\n{result.attacks[columns]}\n{result.exploitability=} {result.late_gain=}")
    return result


def test_a_reply_to_the_safe_mixture():
    best = analyzer.train(field=baseline.safe_field(), budget=4e5, seed=1).best
    print(f"\n{best.net_chips:+.1f} ({best.net_chips_low:+.1f} to {best.net_chips_high:+.1f})")
    assert best.net_chips_low >= 190


@pytest.mark.parametrize("other", BUILT_IN)
def test_expert_and_the_built_in_strategies(other):
    among, visited = against("expert", other), against(other, "expert")
    dice = against("expert", other, "dice-strict", 200_000)
    print(f"\n| `{other}` | {among[0]:+.0f} | {visited[0]:+.0f} | {dice[0]:.1%} |")
    assert among[1] >= (70 if other == "adaptive" else 30)
    assert visited[2] < 0
    assert dice[1] > 0.25


def test_the_best_threshold_loses_to_expert():
    best = analyzer.optimize(field="expert", budget=3e6, seed=2).best
    print(f"\n{best.net_chips:+.1f}: {best.strategy}")
    assert best.net_chips_high < 0


@pytest.mark.parametrize("game", ["chips", "dice-strict", "cheat"])
def test_the_levels_are_evenly_spaced(game):
    scores = [against(level, "expert", game) for level in ("expert", "club", "novice")]
    steps = [better[0] - worse[0] for better, worse in pairwise(scores)]
    print(f"\n{game}: {[round(score[0], 3) for score in scores]}")
    assert all(better[1] > worse[2] for better, worse in pairwise(scores))
    assert max(steps) < 1.5 * min(steps)


@pytest.mark.parametrize("attack", ATTACKS, ids=lambda attack: attack["name"])
def test_no_other_built_in_gets_its_share_at_a_table_of_experts(attack):
    options = {key: attack[key] for key in ("game", "rules") if key in attack}
    players, scores = options.get("rules", {}).get("players", 4), {}
    for other in BUILT_IN:
        result = analyzer.simulate([other, *["expert"] * (players - 1)], **options | FAIR_SHARE)
        scores[other], name = result.players.iloc[0], result.objective
    best = max(scores, key=lambda other: scores[other][name])
    print(f"\n{attack['name']}: {best} gets {scores[best][name]:.3f}")
    assert scores[best][f"{name}_low"] <= (0 if name == "net_chips" else 1 / players)


def test_a_reply_takes_more_from_expert_with_soap_than_with_adam():
    options = {"start": "expert", "field": "expert", "budget": 4e6, "seed": 1}
    adam, soap = (
        analyzer.train(**options, hyperparameters={"optimizer": name}).best
        for name in ("adam", "soap")
    )
    for name, best in (("Adam", adam), ("SOAP", soap)):
        print(f"\n{name}: {best.net_chips:.1f}, at least {best.net_chips_low:.1f}")
    assert soap.net_chips_low > adam.net_chips_high


def test_a_long_attack_takes_much_from_the_first_chip_expert():
    """It shows that the attack which the findings quote has not grown weaker."""
    first = FIRST_EXPERTS / "cards.npz"
    assert shown(analyzer.exploit(first, budget=2e7, seed=2)).exploitability_low >= 28


def test_the_same_attacks_ruin_the_safe_mixture():
    assert shown(analyzer.exploit(baseline.safe_field(), **SHORT)).exploitability_low >= 190


def test_the_same_attacks_expose_plain_self_play(tmp_path):
    setup, pool, games = read_request("simulate", {"seed": 1}).setup, Threads(), 2_000_000
    start = reply_training(setup, Mix.of(), None, games).policy().data
    plan = Choices().plan(setup, None, games)
    alone = Reply(start, False, lambda one, _: setup.field_table(one, Mix.of(one)), plan)
    run_trainings(Evaluator(setup, Budget(Runner(pool), games, 1)), [alone], str)
    pool.close()
    (tmp_path / "policy.npz").write_bytes(alone.policy().data.as_file())
    # Well beyond what they take from the expert, on a fifth of the games.
    assert shown(analyzer.exploit(tmp_path / "policy.npz", **SHORT)).exploitability_low > 50


@pytest.mark.parametrize("challengers", ["in_turn", "anyone"])
def test_collusion(challengers):
    result = analyzer.audit(rules={"challengers": challengers}, budget=3e6, learn=6e6, seed=1)
    findings = result.findings.set_index("kind")
    print("", *findings.message[["collusion", "learned_play"]], sep="\n")
    assert findings.flagged["collusion"]


@pytest.mark.parametrize("optimizer", ["adam", "soap"])
def test_weights_are_the_same_on_any_processor(optimizer, tmp_path):
    def trained(**environment):
        command = ["train", "--game=dice-strict", "--budget=3e4", "--seed=1", "--format=json"]
        command += [f"--hyperparameter=optimizer={optimizer}"]
        done = subprocess.check_output(
            [sys.executable, "-m", "analyzer", *command], env=os.environ | environment, cwd=tmp_path
        )
        return json.loads(done)["policy"]

    plain = {
        "NUMBA_CPU_NAME": "generic",
        "NUMBA_CPU_FEATURES": "",
        "NPY_DISABLE_CPU_FEATURES": "X86_V3",
    }
    assert trained() == trained(**plain) == trained(BLUFF_LANES="32")


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_chart_of_expert_beats_each_preset(seed):
    """Another seed rounds some cells the other way."""
    strength = analyzer.chart(seed=seed).strength
    print("", strength[["name", "against", "net_chips", "net_chips_low"]], sep="\n")
    of_chart = strength[(strength.name == "the chart") & (strength.against != "adaptive")]
    assert len(of_chart) == 7 and (of_chart.net_chips_low > 0).all()


def reply_to_the_best_threshold_player(game):
    found = analyzer.optimize(game=game, budget=2e6, seed=1).best
    reply = analyzer.train(game=game, field=found.strategy, budget=4e5, seed=1).best
    print(f"\n{game}: {found.strategy} wins {found.win_rate:.1%} among threshold")
    print(f"{reply.win_rate:.1%} ({reply.win_rate_low:.1%} to {reply.win_rate_high:.1%}) among it")
    assert found.win_rate_low > 0.25
    return found, reply


def test_in_cheat_a_reply_beats_a_table_of_the_best_threshold_player():
    assert reply_to_the_best_threshold_player("cheat")[1].win_rate_low > 0.25


def test_in_cheat_rounds_that_table_gives_every_game_to_the_first_leader():
    """It never lies and challenges everything, so an honest leader wins back the lead each time."""
    found, reply = reply_to_the_best_threshold_player("cheat-rounds")
    table = analyzer.simulate(found.strategy, game="cheat-rounds", games=24_000, seed=1)
    print(table.seats.win_rate.tolist())
    assert table.seats.win_rate[0] > 0.99
    assert reply.win_rate_high > 0.25


@pytest.mark.parametrize("form", FORMS)
def test_the_expert_in_cheat(form):
    def wins(one, others):
        table = analyzer.simulate([one, *[others] * 3], games=4_800, seed=2, **FORMS[form])
        return table.players.iloc[0]

    own = analyzer.simulate("expert", games=4_800, seed=2, **FORMS[form]).summary
    among = [wins("expert", other) for other in ("threshold", "honest", "counter")]
    club, novice = (wins(level, "expert") for level in ("club", "novice"))
    cells = " | ".join(f"{row.win_rate:.0%}" for row in (*among, club, novice))
    print(f"\n| {form} | {own.turns:.0f} | {cells} | {own.unfinished_rate=}")
    assert own.unfinished_rate_high < 0.01
    assert among[0].win_rate_low > 0.25 > club.win_rate_high
    assert club.win_rate_low > novice.win_rate_high


def test_with_force_reroll_and_pickup_it_pays_to_challenge_nearly_every_play(tmp_path):
    options = {"game": "dice-strict", "rules": "force=true,reroll=true,all_pass=pickup"}
    league = analyzer.train(**options, budget=2e6, seed=1, out=tmp_path).summary
    own = str(tmp_path / "policy.npz")
    shy = f"{own}:challenge_bias=-4"
    alone = analyzer.simulate([shy, own, own, own], **options, games=48_000, seed=2).players.iloc[0]
    to_own, to_shy = (
        analyzer.train(**options, field=one, budget=4e5, seed=2).best for one in (own, shy)
    )
    print(f"\n{league.challenged_share:.1%} challenged. A shy player wins {alone.win_rate:.1%}.")
    print(f"A reply wins {to_own.win_rate:.1%}, and {to_shy.win_rate:.1%} at a shy table.")
    assert alone.win_rate_high < 0.25
    assert to_shy.win_rate_low > to_own.win_rate_high
