"""A policy that imitates a record has the habits of that record's rules, under any rules."""

import numpy as np
from msgspec.structs import replace as amended

from analyzer.engine.picked import PickedGames
from analyzer.engine.table import Table
from analyzer.learning.imitation import imitate, predictions
from analyzer.learning.judge.positions import positions_in
from analyzer.learning.judge.styles import explorers
from analyzer.network.steps import Step
from analyzer.strategies.families.policy.features import features, inputs_of
from analyzer.strategies.judging.explorer import Labeller
from scripts.judges import shipped_case


def test_it_starts_as_expert_under_the_record_s_rules_and_has_no_weights_for_others():
    case = shipped_case("chips")
    table = Table(case.rules, (explorers(case.rules, 1), *case.others), 1, guide=Labeller)
    games = PickedGames(table, 8, 1, 1)
    games.indices[:] = np.arange(8)
    positions, expert = positions_in(games, 8), case.expert
    about = amended(expert.about, also=[], across={})
    start = imitate(expert, about, [positions.steps[:, : Step.OWN]], 1, should_stop=lambda: True)

    rules = inputs_of(expert.game, [one.name for one in features(expert.game) if one.options])
    assert expert.shape.layers(expert.values).first[rules].any()
    assert not start.shape.layers(start.values).first[rules].any()
    own, folded = (
        predictions(positions, [one], np.zeros(len(positions), int)) for one in (expert, start)
    )
    # The kernel rounds the first layer's weights to whole numbers.
    assert np.abs(own - folded).max() < 0.02
