"""Ranks pairs of accounts by the evidence that they treat each other unlike everyone else."""

from collections.abc import Sequence

import numpy as np

from analyzer.records.packing import PackedGames
from analyzer.runner.runner import Runner
from analyzer.schema.profile import PairRow
from analyzer.stats import strata
from analyzer.stats.estimates import CONFIDENCE, Sums, rate_estimate
from analyzer.strategies.families.policy.weights import Weights
from analyzer.studies.profile.company import Company
from analyzer.studies.profile.decisions import Decisions, over_games
from analyzer.studies.profile.evidence import FavourCounts, Test
from analyzer.studies.profile.favours import FAVOURS, Chances, chances_in
from analyzer.studies.profile.seats import Seats

# Every flag is listed, and other pairs up to this many in all.
_MOST_LISTED = 100
# After a pair's strongest sign, up to so many others are told, if their own p-values are this low.
_MOST_TOLD, _WORTH_TELLING = 3, 1e-3


def favour_tests(
    runner: Runner,
    seats: Seats,
    pieces: Sequence[PackedGames],
    company: Company,
    habits: np.ndarray,
    policies: Sequence[Weights],
    yardsticks: np.ndarray,
) -> list[Test]:
    """Test each of `FAVOURS`.

    `yardsticks` is [account] -> the place in `policies` of one that plays as it usually does. The
    last of them plays as the average account, and serves where there is no better.
    """

    def chances(decisions: Decisions) -> list[Chances]:
        predicted = decisions.predicted(policies, yardsticks[seats.account[decisions.rows]])
        return list(chances_in(decisions, predicted, seats))

    runner.watcher.plan(len(seats.sizes))
    runner.watcher.status("Testing the pairs")
    is_rough = yardsticks == len(policies) - 1
    counts = [FavourCounts(favour, seats, company, habits, is_rough) for favour in FAVOURS]
    for found in over_games(runner, seats, pieces, chances):
        for one, some in zip(counts, found, strict=True):
            one.add(some)
    return [one.test() for one in counts]


def pair_rows(
    tests: Sequence[Test], company: Company, names: list[str]
) -> tuple[list[PairRow], int]:
    """The pairs with most evidence, from the top, and how many could be tested."""
    by_favour = np.array([strata.combined(*test.p_value.reshape(-1, 2).T) for test in tests])
    chances = np.sum([test.usual.chances for test in tests], axis=0).reshape(-1, 2)
    tested = np.flatnonzero(chances.sum(axis=1))
    # Bonferroni's correction, with the 5% shared among the pairs by their games.
    p_values = by_favour.min(axis=0) * len(FAVOURS) * company.games[tested].sum() / company.games
    order = tested[np.argsort(p_values[tested], kind="stable")]
    flagged, rows = int((p_values[tested] <= 1 - CONFIDENCE).sum()), []
    for place, pair in enumerate(order[: max(flagged, _MOST_LISTED)].tolist()):
        a, b = (names[account] for account in company.accounts[pair])
        wins, ended = int(company.won[pair]), int(company.ended[pair])
        strongest = int(by_favour[:, pair].argmin())
        rows.append(
            PairRow(
                *(a, b, int(company.games[pair]), rate_estimate(Sums(wins, wins, ended))),
                kind=FAVOURS[strongest].kind,
                evidence=_evidence(tests, strongest, pair, (a, b)),
                p_value=float(min(p_values[pair], 1)),
                flagged=place < flagged,
            )
        )
    return rows, len(tested)


def _evidence(tests: Sequence[Test], strongest: int, pair: int, names: tuple[str, str]) -> str:
    """What was seen, in a sentence for each favour and side that stands out."""
    signs = sorted(
        (number != strongest, test.p_value[side], number, side)
        for number, test in enumerate(tests)
        for side in (2 * pair, 2 * pair + 1)
        if test.usual.chances[side]
    )
    told = [signs[0], *[sign for sign in signs[1:] if sign[1] < _WORTH_TELLING][:_MOST_TOLD]]
    sentences = []
    for _, _, number, side in told:
        usual, paid = tests[number].usual, int(tests[number].paid[side])
        count = f"{usual.events[side]:,} of {usual.chances[side]:,}"
        what = FAVOURS[number].words.format(target=names[1 - side % 2], count=count)
        price = f", and paid {paid:,} chips for it" if paid else ""
        expected = f"where their other play suggests {usual.expected[side]:,.0f}"
        sentences.append(f"{names[side % 2]} {what}, {expected}{price}.")
    return " ".join(sentences)
