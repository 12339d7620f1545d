"""`advise` at its default budget: how precise it is, and that dealing a hand does not mislead."""

import pytest

import analyzer
from analyzer.storage.migrations.experts import FIRST_EXPERTS
from scripts.benchmarks.positions import real_positions

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def positions():
    return real_positions()


@pytest.mark.parametrize("number", range(20))
def test_the_leading_moves_of_a_real_position_are_known_to_three_chips(number, positions):
    result = analyzer.advise(**positions[number], seed=1)
    moves = result.moves
    leading = moves[(moves.index < 2) | (moves.behind_low <= 0)]
    worth, gap = ((leading[f"{n}_high"] - leading[n]).max() for n in ("net_chips", "behind"))
    print(f"\n{number}: ±{worth:.1f}, behind ±{gap:.1f}; {result.matched:,} in {result.games:,}")
    print(result.loosened)
    assert worth <= 3
    assert not any("any" in words for words in result.loosened)


def test_a_lie_is_as_likely_as_it_is_with_that_very_hand():
    """Other hands of four have other pasts, and face a lie twice as often. The truth is 11%.

    That figure depends on how the asker played before, so they play by weights that never change.
    """
    field = "threshold:stake=25,bluff_stake=5,bluff_size=2"
    result = analyzer.advise(
        "9 7 7 2", "2 K", left=3, stake=25, field=field, as_=FIRST_EXPERTS / "cards.npz", seed=1
    )
    assert result.lie_rate_low < 0.11 < result.lie_rate_high < 0.17
    assert result.moves.move[0] == "pass" and result.moves.behind_low[1] > 0


def test_a_certain_lie_with_the_last_cards_is_challenged():
    result = analyzer.advise("K K K 7 2", "2 K", left=0, field="liar:bluff_size=2", seed=1)
    assert result.proof and result.moves.move[0] == "challenge" and result.moves.behind_low[1] > 0


def test_a_certain_lie_that_experts_never_tell_is_still_answered():
    result = analyzer.advise("K K K 7 2", "2 K", left=0, seed=1)
    assert result.proof and "So challenge it" in " ".join(repr(result).split())
