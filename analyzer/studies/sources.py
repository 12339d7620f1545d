"""The policies and mixtures that a request rests on, and whether they suit its rules."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from analyzer.engine.family import Strategy
from analyzer.engine.seating import Seating
from analyzer.engine.table import Table
from analyzer.rules.spec import GameSpec, Rules
from analyzer.schema.answer import FileRow
from analyzer.strategies.families.policy.weights import About, Weights
from analyzer.text.words import written

_AMOUNTS = ("buy_in", "min_stake", "max_stake", "pass_price", "rake_cap")
# Options that change no decision: this one only cuts games short.
_IRRELEVANT = ("max_turns",)


def file_rows(strategies: Sequence[Strategy], game: GameSpec) -> list[FileRow]:
    """The name and hash of each policy and mixture. A policy for another game is refused."""
    read = (source for strategy in strategies for source in strategy.sources)
    played = ((weights.source, weights.sha256) for weights in policies_in(strategies, game))
    return [FileRow(*source) for source in dict.fromkeys([*read, *played])]


def policies_in(strategies: Iterable[Strategy], game: GameSpec) -> list[Weights]:
    members = (member for strategy in strategies for member, _ in strategy.members)
    found = (member.family.data_for(member.data, game) for member in members)
    return list(dict.fromkeys(data for data in found if isinstance(data, Weights)))


def unfamiliar_notes(strategies: Iterable[Strategy], rules: Sequence[Rules]) -> list[str]:
    """A note for each policy that plays any of these rules without being trained for them."""
    return [
        f"{weights.source} was trained for {_described(weights.about)}. Under other rules it plays "
        "legally, but perhaps not well. To train on from it, run train under these rules, with "
        f"{weights.source} as its start."
        for weights in policies_in(strategies, rules[0].game)
        if not all(is_trained_for(weights, one) for one in rules)
    ]


def alone_notes(strategies: Iterable[Strategy], game: GameSpec) -> list[str]:
    """A note for each policy that was trained in a team, among some that play without one."""
    return [
        f"{weights.source} was trained as one of a team, and plays here without a partner. Its "
        "figures do not show what the team can do."
        for weights in policies_in(strategies, game)
        if weights.about.team > 1
    ]


def table_team_notes(table: Table) -> list[str]:
    """Notes on the policies at a table that were trained in a team, and sit otherwise here."""
    game, partnered = table.rules.game, {player for team in table.teams for player in team}
    alone, in_teams = (
        [s for n, mix in enumerate(table.players) if (n in partnered) == has for s in mix.drawn]
        for has in (False, True)
    )
    return alone_notes(alone, game) + [
        f"{weights.source} was trained with partners {weights.about.partners}, and here they sit "
        f"{table.partners.value}. A pair that was trained for these seats may do better."
        for weights in policies_in(in_teams, game)
        if weights.about.team > 1
        and table.seating is not Seating.FIXED
        and weights.about.partners not in (table.partners.value, "anywhere")
    ]


def is_trained_for(weights: Weights, rules: Rules) -> bool:
    """Whether the policy was trained for these rules. Amounts count as shares of the buy-in."""
    return any(_play_alike(trained, rules) for trained in weights.about.rule_sets)


def _play_alike(trained: Mapping[str, Any], rules: Rules) -> bool:
    for name, value in rules.values.items():
        if name in _AMOUNTS:
            if rules[name] * trained["buy_in"] != trained[name] * rules["buy_in"]:
                return False
        elif name not in _IRRELEVANT and value != trained.get(name):
            return False
    return True


def _described(about: About) -> str:
    first, *others = (
        ", ".join(f"{name}={written(changes[name])}" for name in changes if name not in _IRRELEVANT)
        or "its default rules"
        for changes in (about.rules, *about.also)
    )
    return f"{about.game} with {first}" + "".join(f"; with {other}" for other in others)
