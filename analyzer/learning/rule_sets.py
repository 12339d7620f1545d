"""The rules that a policy trains under: some listed sets, and random changes to those."""

import random
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from analyzer.errors import InputError
from analyzer.rules.options import OptionValue
from analyzer.rules.spec import Rules
from analyzer.strategies.families.policy.weights import MOST_DRAWN

# How many options one draw changes: any of these is as likely.
_CHANGES = (1, 1, 1, 1, 2, 2, 2, 3, 3, MOST_DRAWN)
# Of so many updates, one is under a listed set as it stands.
_FOR_EACH_LISTED = 2
# A stage has no more than this, as each set's tables take time and memory to make.
_MOST_IN_STAGE = 64
_MOST_TRIES = 100


@dataclass(frozen=True)
class RuleSets:
    """`across` has the values that may be drawn for some options, in any of the `listed` sets.

    `check` raises InputError for rules that a training cannot use, and those are drawn again.
    """

    listed: Sequence[Rules]
    across: Mapping[str, Sequence[OptionValue]] = field(default_factory=dict)
    check: Callable[[Rules], object] = lambda _: None

    def for_stage(self, seed: int, updates: int) -> tuple[list[Rules], list[int]]:
        """Return a stage's sets, the listed ones first, and the order in which to take them."""
        sets, turns = list(self.listed), list(range(len(self.listed)))
        if not self.across:
            return sets, turns
        # Python promises the same draws in every version only for `random`.
        uniform, turns = random.Random(seed).random, []
        for update in range(updates):
            rounds, place = divmod(update, _FOR_EACH_LISTED)
            if place == 0:
                if len(sets) - len(self.listed) >= _MOST_IN_STAGE and not rounds % len(self.listed):
                    break
                turns.append(rounds % len(self.listed))
            else:
                turns.append(len(sets))
                sets.append(self._drawn(lambda count: int(uniform() * count)))
        return sets, turns

    def changed(self, rules: Rules, changes: Mapping[str, OptionValue]) -> Rules:
        """Return the rules with some changes. Raises InputError if it cannot train under those."""
        found = Rules(rules.game, {**rules.values, **changes})
        self.check(found)
        return found

    def _drawn(self, below: Callable[[int], int]) -> Rules:
        base = self.listed[below(len(self.listed))]
        pairs = [(n, one) for n, values in self.across.items() for one in values if one != base[n]]
        for _ in range(_MOST_TRIES if pairs else 0):
            count = _CHANGES[below(len(_CHANGES))]
            with suppress(InputError):
                return self.changed(base, dict(pairs[below(len(pairs))] for _ in range(count)))
        return base
