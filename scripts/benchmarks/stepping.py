"""The environments against C and PettingZoo's own, long games, records, and the wait for advice."""

import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np

import analyzer
from analyzer.envs import aec_env, vector_env
from scripts.benchmarks.measure import Line, in_turn, peak_memory, seconds_of
from scripts.benchmarks.positions import real_positions
from scripts.benchmarks.tables import ALIKE
from tests import baseline

_ENVS = 1024
# Under these rules, such players hand the pile round for ever.
_TIMID = "trusting:bluff_rate=0,endgame_threshold=1"
_ENDLESS: dict[str, Any] = {
    "game": "dice",
    "rules": {"finish": "last", "all_pass": "pickup", "max_play": 1, "max_turns": 30_000},
}


def envs() -> Iterator[Line]:
    def c_rate() -> float:
        return float(baseline.play("chips", 200_000, {}, ALIKE)["games_per_second"])

    ratio, ours, theirs = in_turn(_vector_rate(), c_rate, 7)
    detail = f"{ours:,.0f} games/s; C {theirs:,.0f}"
    yield Line(
        f"vector_env({_ENVS}), random legal moves", ratio, "x C", at_least=0.1, detail=detail
    )

    from pettingzoo.classic.tictactoe.tictactoe import env as tictactoe

    ratio, ours, theirs = in_turn(_step_rate(aec_env()), _step_rate(tictactoe()), 7)
    detail = f"{ours:,.0f} steps/s; tictactoe {theirs:,.0f}"
    yield Line("aec_env against tictactoe_v3", ratio, at_least=1, detail=detail)


def long_games() -> Iterator[Line]:
    """Whether the time of a game grows only in line with its length."""
    for what, seconds in (
        ("new_game", _stepping_time),
        ("new_game, with events read", partial(_stepping_time, reads_events=True)),
        ("vector_env(256)", _vector_time),
    ):
        seconds(10)
        ratio, long, short = in_turn(partial(seconds, 2_000), partial(seconds, 500), 5)
        detail = f"{long:.3f} s; 500 moves {short:.3f} s"
        yield Line(f"{what}: 2,000 moves against 500", ratio, at_most=5, detail=detail)

    ratio, reading, plain = in_turn(partial(_chip_game_time, True), partial(_chip_game_time, False))
    detail = f"{reading * 1e3:.1f} ms a game; without {plain * 1e3:.1f}"
    yield Line("a chip game, with events read at every move", ratio, at_most=3, detail=detail)


def records() -> Iterator[Line]:
    """Writing the record of 50,000 chip games, and reading it back in a fresh process."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "moves.csv"
        analyzer.simulate(games=24, per_move=path)
        analyzer.read_record(path)
        write = partial(analyzer.simulate, games=50_000, seed=1, per_move=path, overwrite=True)
        yield Line("write the record of 50,000 chip games", seconds_of(write)(), "s")
        started = time.perf_counter()
        peak = peak_memory("-c", f"import analyzer; analyzer.read_record({str(path)!r})")
        yield Line("read and check it", time.perf_counter() - started, "s", at_most=30)
        yield Line("its peak memory", peak / 1e3, "MB", at_most=1_000)


def advice() -> Iterator[Line]:
    for field, aim in (("liar", 5), ("expert", 20)):
        ask = partial(analyzer.advise, "K K 7 2", "2 K", stake=25, left=3, field=field, seed=1)
        ask(games=40)
        seconds = median(seconds_of(ask)() for _ in range(3))
        yield Line(
            f"advise against {field}", seconds, "s", detail=f"the aim is {aim} s on two cores"
        )
    times = [seconds_of(partial(analyzer.advise, **one, seed=1))() for one in real_positions()]
    detail = f"the longest took {max(times):.1f} s; the aim is about 10 s on two cores"
    yield Line("advise on 20 positions from games, median", median(times), "s", detail=detail)
    ask = partial(analyzer.advise, record=Path(__file__).parents[2] / "docs/examples/so-far.csv")
    ask()
    yield Line("advise from a record", median(seconds_of(ask)() for _ in range(3)), "s", at_most=2)


def _stepping_time(moves: int, reads_events: bool = False) -> float:
    game = analyzer.new_game(["me", _TIMID], seed=1, **_ENDLESS)
    started = time.process_time()
    for _ in range(moves):
        game.step(game.view.hand[0] if game.view.leads else "pass")
        if reads_events:
            assert game.events
    return time.process_time() - started


def _vector_time(moves: int) -> float:
    env = vector_env(256, field=_TIMID, **_ENDLESS)
    env.reset(seed=1)
    started = time.process_time()
    for _ in range(moves):
        masks = env.action_masks()
        masks[:, 1] = False  # a challenge might end the game
        assert not env.step(masks.argmax(axis=1))[2].any()
    return time.process_time() - started


def _chip_game_time(reads_events: bool) -> float:
    games = [analyzer.new_game(["me", "threshold"], seed=1, index=index) for index in range(20)]
    started = time.process_time()
    for game in games:
        while not game.over:
            game.step(game.legal_moves()[0])
            if reads_events:
                assert game.events
    return (time.process_time() - started) / len(games)


def _vector_rate() -> Callable[[], float]:
    env, random = vector_env(_ENVS), np.random.PCG64(1)
    env.reset(seed=1)

    def measure() -> float:
        started, games, masks = time.perf_counter(), 0, env.action_masks()
        for _ in range(400):
            # The legal action with the highest ticket. A tie favours the first, but is rare.
            tickets = random.random_raw(masks.size // 4).view(np.uint16).reshape(masks.shape) | 1
            actions = (tickets * masks.view(np.uint8)).argmax(axis=1)
            seen, _, terminated, truncated, _ = env.step(actions)
            games, masks = (
                games + int(np.count_nonzero(terminated | truncated)),
                seen["action_mask"],
            )
        return games / (time.perf_counter() - started)

    return measure


def _step_rate(env: Any) -> Callable[[], float]:
    """Moves a second, in the loop that PettingZoo's documentation gives."""

    def measure() -> float:
        started, moves = time.perf_counter(), 0
        while moves < 5_000:
            env.reset()
            for agent in env.agent_iter():
                seen, _, terminated, truncated, _ = env.last()
                over = terminated or truncated
                env.step(None if over else env.action_space(agent).sample(seen["action_mask"]))
                moves += not over
        return moves / (time.perf_counter() - started)

    return measure
