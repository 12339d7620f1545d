"""Which judge is found for a case. The slow tests say how good its prices are."""

from dataclasses import replace

import numpy as np
import pytest

import analyzer
from analyzer.engine.table import Mix
from analyzer.games import GAMES, read_rules
from analyzer.learning.judge import store
from analyzer.learning.judge.case import Case
from analyzer.rules.metrics import WIN_RATE
from analyzer.strategies.catalog import Catalog
from analyzer.strategies.plugins.family import family_of
from scripts.judges import shipped_case


def among(name, **rules):
    others = (Mix.of(Catalog().read_built_in(name)),) * 3
    return replace(shipped_case("chips"), others=others, rules=read_rules(GAMES["chips"], rules))


def test_every_game_ships_a_judge_for_the_present_expert_and_no_other():
    """If this fails, run scripts/judges.py."""
    cases = [shipped_case(game) for game in GAMES]
    assert {path.name for path in store.SHIPPED.iterdir()} == set(map(store.file_name, cases))
    assert all(store.ready(case) for case in cases)


def test_a_judge_is_used_only_for_its_own_case(monkeypatch):
    usual = shipped_case("chips")
    assert among("expert").key == among("policy").key == usual.key
    others = [among("club"), among("liar"), among("expert", buy_in=50)]
    others.append(replace(usual, objective=WIN_RATE))
    assert len({case.key for case in [usual, *others]}) == 5
    assert not any(map(store.ready, others))
    monkeypatch.setattr(Case, "expert", replace(usual.expert, file_sha256="another"))
    assert store.ready(shipped_case("chips")) is None


@pytest.mark.parametrize("cut", [0, 1_000])
def test_a_kept_judge_is_read_back_unless_it_is_damaged(cut, tmp_path, monkeypatch):
    monkeypatch.setenv("BLUFF_CACHE_DIR", str(tmp_path))
    judge = replace(store.ready(shipped_case("chips")), case=among("liar"))
    content = store.as_file(judge)
    (tmp_path / "judges").mkdir()
    (tmp_path / "judges" / store.file_name(judge.case)).write_bytes(content[: len(content) - cut])
    found = store.ready(judge.case)
    assert found is None if cut else np.array_equal(found.values, judge.values)


def test_a_judge_is_not_used_for_a_plugin_whose_code_has_changed():
    def case_among(challenges):
        @analyzer.strategy("mine")
        def mine(view, own, move):
            move.challenge = challenges

        others = (Mix.of(Catalog([family_of(mine)]).read("mine")),) * 3
        return replace(shipped_case("chips"), others=others)

    assert case_among(True).key == case_among(True).key != case_among(False).key
