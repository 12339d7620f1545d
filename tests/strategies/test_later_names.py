"""A built-in name that comes after the first release breaks no one who had used it."""

from dataclasses import replace

import pytest

import analyzer
from analyzer import released
from analyzer.engine.family import Parameter
from analyzer.games import GAMES
from analyzer.inputs.grid import read_grid
from analyzer.rules.options import Option
from analyzer.strategies import catalog
from analyzer.strategies.families.threshold import Threshold
from analyzer.strategies.plugins.family import family_of
from tests.inner import read_request


class Later(Threshold):
    nerve = Parameter(0.5)


class Newcomer(Threshold):
    name = "newcomer"


@pytest.fixture(autouse=True)
def later_version(monkeypatch):
    families = catalog.built_in() | {"threshold": Later, "newcomer": Newcomer}
    monkeypatch.setattr(catalog, "built_in", lambda: families)
    monkeypatch.setitem(catalog.PRESETS, "shark", ("threshold", {"stake": 20}))
    chips = GAMES["chips"]
    monkeypatch.setitem(GAMES, "chips", replace(chips, options=(*chips.options, Option("toll", 0))))


def own(name, **options):
    return family_of(analyzer.strategy(name, **options)(lambda view, own, move: None))


def test_the_line_ups_stay_as_released():
    entrants = [one.name for one in read_request("tournament", {}).entrants]
    assert entrants == [*released.FAMILIES, *released.PRESETS]
    assert tuple(one.name for one in read_request("equilibrium", {}).founders) == released.PRESETS


@pytest.mark.parametrize("name", ["shark", "Newcomer"])
def test_a_user_s_strategy_wins_over_a_later_one(name):
    family = own(name)
    assert catalog.Catalog([family]).read(name.lower()).family is family
    assert catalog.Catalog().read(name).family is not family


@pytest.mark.parametrize("names", [["liar"], ["counter"], ["shark", "Shark"]])
def test_a_released_name_or_another_of_one_s_own_is_still_refused(names):
    with pytest.raises(analyzer.InputError, match="Two strategies are named"):
        catalog.Catalog(map(own, names))


def test_a_user_s_parameter_wins_over_a_later_rule_option_or_parameter():
    family = own("mine", base="liar", parameters={"toll": (3, 0, 9), "nerve": (7, 0, 9)})
    values = catalog.Catalog([family]).read("mine:nerve=8").values
    assert (values["toll"], values["nerve"], values["base_nerve"]) == (3, 8, 0.5)
    [axis] = read_grid("toll=4,5", family, GAMES["chips"])
    assert not axis.is_rule
