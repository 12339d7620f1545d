"""How good the shipped judges are. docs/review.md has the figures that these print."""

from dataclasses import replace
from enum import IntEnum

import numpy as np
import pandas as pd
import pytest

import analyzer
from analyzer.engine.draws import RandomKey
from analyzer.engine.guide import Guide
from analyzer.engine.kernels import capacity_for
from analyzer.engine.log import entries_in
from analyzer.engine.moves import Call
from analyzer.engine.picked import PickedGames
from analyzer.engine.play import Stop, log_of, play_outcomes
from analyzer.engine.seating import Seating
from analyzer.engine.state import Field, amount
from analyzer.engine.table import Mix, Table
from analyzer.games import GAMES
from analyzer.lanes import BOOL, I16, minimum, only, where
from analyzer.learning.judge import store, training
from analyzer.records.writing import record_rows
from analyzer.strategies.catalog import Catalog
from analyzer.strategies.families.threshold import Threshold
from analyzer.strategies.laying import lay
from analyzer.strategies.presets import THRESHOLD_PRESETS
from scripts.judges import shipped_case
from tests.studies.test_review import assert_a_seat_s_view_gives_the_same_costs

pytestmark = pytest.mark.slow

NAMES = ["Ann", "Bo", "Cy", "Di"]
_OVERCHARGED = pytest.mark.xfail(reason="A miss that docs/review.md reports.", strict=True)
NEAR_EXPERT = [
    *("expert", "expert:blunder_rate=0.05", "club", "novice"),
    pytest.param("expert:stake_bias=2", marks=_OVERCHARGED),
    *("expert:lie_bias=-2", "expert:challenge_bias=2"),
    *("expert:challenge_bias=-2", "expert:lie_bias=2", "expert:temperature=2"),
]
OTHER_GAMES = [game for game in GAMES if not GAMES[game].has.stakes]


def table_for(player, game="chips", seed=2):
    """Ann, who plays as `player`, among three `expert`. All such tables share one kernel."""
    case = shipped_case(game)
    players = (Mix.of(Catalog().read(player)), *case.others)
    return Table(case.rules, players, seed, Seating.ROTATED, extra_families=(Threshold,))


def record_of(table, games):
    log, seating = log_of(table, 0, games, Stop()), play_outcomes(table, 0, games).seating
    return record_rows(table.rules, log, 0, seating, NAMES).to_pandas()


def costs_and_loss(player, game, reviewed, played):
    """Ann's cost for a game, her true loss, and the share of her games that have a mark."""
    table, objective = table_for(player, game), shipped_case(game).objective
    result = analyzer.review(record_of(table, reviewed), player="Ann", game=game)
    scale, moves = 100 if objective.is_rate else 1, result.moves
    # A game can end before her first move, and then costs nothing.
    cost = scale * result.players.cost[0] * result.games / reviewed
    marked = moves.groupby("game")["mark"].count().gt(0).mean() * result.games / reviewed
    scores = play_outcomes(replace(table, seed=3), 0, played).of_player(0, objective)
    losses = scale * (table.rules.fair_share(objective) - scores)
    loss, margin = losses.mean(), 1.96 * losses.std() / played**0.5
    print(f"\n| {game} | `{player}` | {loss:z.1f} ± {margin:.1f} | {cost:z.1f} | {marked:.0%} |")
    return cost, loss, marked


@pytest.mark.parametrize("player", [*NEAR_EXPERT, *THRESHOLD_PRESETS])
def test_the_costs_of_a_game_add_up_to_its_true_loss(player):
    cost, loss, marked = costs_and_loss(player, "chips", 1_200, 40_000)
    assert abs(cost - loss) <= 2 + 0.15 * abs(loss)
    assert marked < 0.1 or player != "expert"


@pytest.mark.parametrize("game", OTHER_GAMES)
@pytest.mark.parametrize("player", ["expert", "club", "expert:lie_bias=2", "honest", "liar"])
def test_without_stakes_they_add_up_to_the_loss_in_win_rate(player, game):
    cost, loss, _ = costs_and_loss(player, game, 600, 8_000)
    assert abs(cost - loss) <= 2 + 0.15 * abs(loss)


@pytest.mark.parametrize("game", GAMES)
def test_the_chance_of_a_lie_is_calibrated(game):
    record = record_of(table_for("expert", game), 1_200)
    moves = analyzer.review(record, player="Ann", game=game).moves.dropna(subset="lie_chance")
    # The last play up to each turn. In the chip game a challenge is a turn, and follows the play.
    has_stakes = GAMES[game].has.stakes
    turns = record[record.move.isin(["play", "pass", *(["challenge"] if has_stakes else [])])]
    plays = turns.assign(turn=turns.groupby("game").cumcount() + 1).query("move == 'play'")
    pairs = zip(plays["items"], plays["value"], strict=True)
    plays = plays.assign(lie=[set(items.split()) != {value} for items, value in pairs])
    faced = pd.merge_asof(
        moves.astype({"game": int}).sort_values("turn"),
        plays[["game", "turn", "lie"]].sort_values("turn"),
        on="turn",
        by="game",
        allow_exact_matches=not has_stakes,
    )
    said, lie = faced.lie_chance, faced.lie.astype(float)
    assert (said == lie)[said.isin([0, 1])].all()
    tenths = faced.assign(lie=lie).groupby(np.minimum(said * 10, 9).astype(int))
    gaps, counts = (tenths.lie.mean() - tenths.lie_chance.mean()).abs(), tenths.size()
    errors = (tenths.lie_chance.agg(lambda chance: (chance * (1 - chance)).sum()) ** 0.5) / counts
    print(
        f"\n| {game} | {len(said):,} | {(gaps * counts).sum() / len(said):.1%} | "
        f"{((said - lie) ** 2).mean():.3f} | {lie.var():.3f} | {said.isin([0, 1]).mean():.0%} |"
    )
    assert (gaps <= 0.03 + 3 * errors).all(), gaps


@pytest.mark.parametrize("game", GAMES)
def test_a_complete_record_gives_the_costs_of_a_seat_s_view(game):
    record = record_of(table_for("novice", game), 40)
    assert_a_seat_s_view_gives_the_same_costs(record, "Ann", game=game)


@pytest.mark.parametrize(
    ("game", "rules", "objective"),
    [
        ("chips", "challengers=anyone stake_per=card short_stack=all_in players=3", "win_rate"),
        ("dice", "force=true reroll=true reveal=random finish=last max_turns=60", "loss_rate"),
        ("cheat", "ranks=adjacent challengers=next players=5 max_turns=200", "win_rate"),
    ],
)
def test_under_other_rules_it_learns_what_random_moves_cost(
    game, rules, objective, tmp_path, monkeypatch
):
    monkeypatch.setattr(training, "USUAL_DECISIONS", 1_000_000)
    options, path = {"game": game, "rules": rules.split()}, tmp_path / "moves.csv"
    analyzer.simulate(["Ann=random", "threshold"], games=120, seed=1, per_move=path, **options)
    record = pd.read_csv(path, dtype=str)
    options |= {"field": "threshold", "objective": objective}
    assert analyzer.review(record, player="Ann", **options).players.cost_low[0] > 0
    assert_a_seat_s_view_gives_the_same_costs(record, "Ann", **options)


class Slip(IntEnum):
    NONE, CHALLENGE, PASS, SMALL_LIE, BIG_LIE = range(5)


class Slipping(Guide):
    """At player 0's first chance to challenge from a given turn on, it makes a given `Slip`.

    From there the game has other random draws for each `salt`, and everyone plays as before.
    """

    begun, until = Field(BOOL), Field(amount)

    def asked_to_challenge(self, view, call, is_lie):
        turn, slip, salt = (self.context.given(view.slot, word) for word in range(3))
        with only(~self.begun & (view.turn >= turn)):
            game, self.begun = view._game, True
            game.key = RandomKey(game.key.low, game.key.high ^ salt)
            with only(slip != Slip.NONE):
                self.call(Call(slip == Slip.CHALLENGE, BOOL(False)))
                self.until = where(slip == Slip.CHALLENGE, 0, view.turn + 1)

    def asked_to_play(self, view, play):
        slip, value = I16(self.context.given(view.slot, 1)), view.claimed_value
        wanted = where(slip == Slip.BIG_LIE, I16(4), I16(slip == Slip.SMALL_LIE))
        false = minimum(wanted, view.size - view.hand.count(value))
        with only(self.until == view.turn + 1):
            self.lay(lay(view, view.hand, value, I16(0), false, view.legal.stake_range[1]))


def test_marked_moves_played_out_from_the_true_cards_lose_about_what_was_said():
    games, times, objective = 2_400, 48, shipped_case("chips").objective
    table, random = replace(table_for("expert"), guide=Slipping), np.random.default_rng(1)
    slips = np.column_stack([random.integers(1, 70, games), random.integers(1, 5, games)])

    once = PickedGames(table, games, 3, 1, log=400 * games)
    once.indices[:], once.given[:, :2] = np.arange(games), slips
    seating = once.play(games).seating
    log = entries_in(once.arrays.log, capacity_for(table.rules).pack)
    moves = analyzer.review(
        record_rows(table.rules, log, 0, seating, NAMES).to_pandas(), player="Ann"
    )
    moves = moves.moves.astype({"game": int}).dropna(subset="lie_chance")
    slipped = moves[moves.turn > slips[moves.game, 0]].drop_duplicates("game").dropna(subset="mark")

    def played_out(with_slip):
        picked = PickedGames(table, len(slipped) * times, 3, 1)
        picked.indices[:] = np.repeat(slipped.game, times)
        picked.given[:, :2] = slips[picked.indices] * [1, with_slip]
        picked.given[:, 2] = random.integers(1, 2**31, len(picked.indices))
        nets = picked.play(len(picked.indices)).of_player(0, objective)
        return nets.reshape(-1, times).mean(axis=1)

    by_mark = slipped.assign(loss=played_out(False) - played_out(True)).groupby("mark")
    assert len(by_mark) == 3
    for mark, rows in by_mark:
        said, loss, error = rows.cost.mean(), rows.loss.mean(), rows.loss.sem()
        print(f"\n| {mark} | {len(rows)} | {said:.1f} | {loss:.1f} ± {1.96 * error:.1f} |")
        assert abs(said - loss) <= 0.15 * said + 3 * error


def test_a_judge_for_other_rules_and_opponents_is_learned_once_and_alike_on_any_threads(
    bluff, tmp_path, monkeypatch
):
    monkeypatch.setenv("BLUFF_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(training, "USUAL_DECISIONS", 200_000)
    table = table_for("novice")
    rules = replace(table.rules, values={**table.rules.values, "buy_in": 60})
    record_of(replace(table, rules=rules), 8).to_csv(tmp_path / "moves.csv")
    command = (
        "review",
        tmp_path / "moves.csv",
        "--rule=buy_in=60",
        "--field=club",
        "--format=json",
    )

    first, again = bluff(*command, "--threads=1"), bluff(*command)
    assert "Learning a judge" in first.err and "Learning" not in again.err
    [kept] = store.cache_folder().iterdir()
    content = kept.read_bytes()
    kept.write_bytes(b"damaged")
    anew = bluff(*command, "--threads=3")
    assert "Learning a judge" in anew.err and kept.read_bytes() == content
    assert first.json["moves"] == again.json["moves"] == anew.json["moves"]
    assert any(move["mark"] for move in first.json["moves"])
