"""What policy format 2 records: named inputs, a width, and how ties between values are broken."""

import json
import re
from collections import Counter

import numpy as np
import pytest
from msgspec.structs import replace

import analyzer
from analyzer.engine.play import play_logged
from analyzer.engine.seating import Seating
from analyzer.engine.table import Mix, Table
from analyzer.games import GAMES, read_rules
from analyzer.learning.learner import as_strategy, initial_weights
from analyzer.network.shape import MOST_FEATURES
from analyzer.storage.migrations.experts import FIRST_EXPERTS
from analyzer.strategies.families.policy.expert import shipped_expert
from analyzer.strategies.families.policy.features import features, inputs_of
from analyzer.strategies.families.policy.moves import FIRST_PLAY
from analyzer.strategies.families.policy.weights import About, load_weights
from tests.inner import read_request

EXPERT = shipped_expert("chips").networks["cards"]


def nets(policy, rules=None):
    result = analyzer.simulate([policy, "liar"], rules=rules, games=240, seed=1)
    return result.players.net_chips.tolist()


def saved(path, weights, first=None, **changes):
    """Write a policy file with NumPy alone, as another release might."""
    arrays = weights.shape.layers(weights.values)._asdict()
    arrays["about"] = np.frombuffer(json.dumps(weights.description | changes).encode(), np.uint8)
    np.savez(path, **arrays | ({} if first is None else {"first": first}))
    return path


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_rule_that_can_change_a_decision_is_an_input(game):
    shown = features(game)
    assert len({one.name for one in shown}) == len(shown) < MOST_FEATURES
    for option in (option for option in game.options if option.name != "max_turns"):
        choices = {one.choice for one in shown if option.name in one.options}
        assert len(choices) >= max(1, len(option.choices) - 1), option.name


def test_inputs_are_found_by_name_in_any_order_and_may_be_left_out(tmp_path):
    older = load_weights(FIRST_EXPERTS / "cards.npz", "older")
    first = older.shape.layers(older.values).first
    rows = {one.name: first[inputs_of(EXPERT.game, [one.name])] for one in features(EXPERT.game)}
    used = {name: some for name, some in reversed(rows.items()) if some.any()}
    assert len(used) < len(rows)
    inputs = [(name, len(some)) for name, some in used.items()]
    file = saved(tmp_path / "p.npz", older, np.vstack([*used.values()]), inputs=inputs)
    assert nets(file) == nets(FIRST_EXPERTS / "cards.npz")


@pytest.mark.parametrize("width", [128, 256])
def test_a_policy_that_is_widened_plays_the_same(width, tmp_path):
    wide = initial_weights(replace(EXPERT.about, width=width), 1, EXPERT)
    assert nets(saved(tmp_path / "p.npz", wide)) == nets("expert")


def test_a_rule_reaches_the_network(tmp_path):
    wary = initial_weights(EXPERT.about, 1, EXPERT)
    wary.shape.layers(wary.values).first[inputs_of(wary.game, ["rule_short_stack_all_in"])] = 1
    file, rules = saved(tmp_path / "p.npz", wary), "short_stack=all_in"
    assert nets(file) == nets("expert") and nets(file, rules) != nets("expert", rules)


def test_a_policy_that_forgets_makes_no_use_of_the_cards_that_it_saw(tmp_path):
    recalled = [
        one.name for one in features(EXPERT.game) if re.search("shown|known|_back", one.name)
    ]
    first = EXPERT.shape.layers(EXPERT.values).first.copy()
    first[inputs_of(EXPERT.game, recalled)] = 0
    file = saved(tmp_path / "p.npz", EXPERT, first)
    assert nets(f"{file}:forgetting=1") == nets("expert:forgetting=1") != nets("expert")
    assert nets(f"{file}:forgetting=0.5") != nets("expert:forgetting=0.5")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"inputs": [["moon", 3]]}, "the input 'moon' .* Upgrade"),
        ({"inputs": [["always", 10**9]]}, "the input 'always' .* Upgrade"),
        ({"width": 512}, "a width of 512, .* Upgrade"),
        ({"inputs": [["always", 1], ["always", 1]]}, "damaged.* twice"),
        ({"inputs": [["always", 0]]}, "damaged"),
        ({"inputs": [["always", 1]]}, "damaged.*first has the shape"),
        ({"width": 128}, "damaged.* has the shape"),
        ({"also": [{"players": 99}]}, "damaged.*players"),
        ({"ties": "often"}, "damaged.*ties"),
    ],
)
def test_a_file_that_cannot_be_played_is_refused_with_the_cause(changes, message, tmp_path):
    with pytest.raises(analyzer.InputError, match=message):
        read_request("simulate", {"strategies": str(saved(tmp_path / "p.npz", EXPERT, **changes))})


def first_leads(ties, games):
    """The hand, the value and the junk of each game's lead, by a policy that lies with one card.

    The others break ties in the other way, so that the table has both kinds.
    """
    seated = []
    for kind in (ties, "ordered" if ties == "random" else "random"):
        weights = initial_weights(About("chips", ties=kind), 1)
        weights.shape.layers(weights.values).output_bias[...] = -8
        weights.shape.layers(weights.values).output_bias[FIRST_PLAY + 4] = 8
        seated.append(Mix.of(as_strategy(weights)))
    table = Table(read_rules(GAMES["chips"]), (seated[0], *[seated[1]] * 3), 1, Seating.FIXED)
    for index in range(games):
        lead = play_logged(table, index)[1][0]
        yield np.add(lead.hands[0], lead.items), lead.value, lead.items.index(1)


def places_among_equals(hand, value, junk):
    """For the value that was led and that of the junk: its place among its equals, and theirs."""
    most = np.flatnonzero(hand == hand.max()).tolist()
    hand[value] = 0
    fewest = np.flatnonzero(hand == hand[hand > 0].min()).tolist()
    return (most.index(value), len(most)), (fewest.index(junk), len(fewest))


def test_random_ties_give_each_of_equal_values_the_same_chance():
    found = [places_among_equals(*lead) for lead in first_leads("random", 300)]
    for picks in zip(*found, strict=True):
        chances = np.array([1 / count for _, count in picks])
        ends = Counter()
        for place, count in picks:
            ends.update({"lowest": place == 0, "highest": place == count - 1})
        error = (chances * (1 - chances)).sum() ** 0.5
        assert all(abs(times - chances.sum()) < 4 * error for times in ends.values())


def test_ordered_ties_lead_the_lowest_and_lie_with_the_highest():
    for lead in first_leads("ordered", 20):
        (led, _), (junk, count) = places_among_equals(*lead)
        assert (led, junk) == (0, count - 1)
