"""What one judge is for."""

import hashlib
from dataclasses import dataclass
from functools import cached_property

from analyzer.engine.table import Mix
from analyzer.rules.metrics import NET_CHIPS, Metric
from analyzer.rules.spec import Rules
from analyzer.strategies.families.policy.expert import expert_for
from analyzer.strategies.families.policy.weights import Weights
from analyzer.version import ENGINE, JUDGE


@dataclass(frozen=True, eq=False)
class Case:
    """A seat that goes on as `expert` does, under some rules, for an objective, among `others`.

    `others` has a player for each other seat. The judge is not told which of them sits where.
    """

    rules: Rules
    others: tuple[Mix, ...]
    objective: Metric

    @property
    def expert(self) -> Weights:
        return expert_for(self.rules)

    @cached_property
    def key(self) -> str:
        """A hash of all that its judge depends on, the weights of `expert` among it."""
        rules, others = self.rules, sorted(map(self._identity, self.others))
        parts = (JUDGE, ENGINE, rules.game.name, sorted(rules.changes.items()), self.objective.name)
        return hashlib.sha256(repr((parts, self.expert.sha256, others)).encode()).hexdigest()[:16]

    def _identity(self, player: Mix) -> str:
        """Who a player is, by what they play, and by the content of their files and their code."""
        members = []
        for one in player.drawn:
            data = one.family.data_for(one.data, self.rules)
            files = [data.sha256] if data else []
            files += [sha256 for _, sha256 in one.family.sources()]
            files += filter(None, [one.family.identity])
            members.append((one.family.name, sorted(one.changes.items()), files))
        return repr((members, player.odds))

    @property
    def unit(self) -> float:
        """What the network counts as 1 of the objective: a buy-in, or a fair share of a rate."""
        return self.rules.span(self.objective) / self.rules.players

    @property
    def counts_chips(self) -> bool:
        """Whether the chips lost so far are part of the result, and need not be predicted."""
        return self.objective == NET_CHIPS
