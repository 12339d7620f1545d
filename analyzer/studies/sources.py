"""The policies and mixtures that a request rests on, and whether they suit its rules."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from math import inf
from typing import Any

from analyzer.engine.family import Strategy
from analyzer.engine.seating import Seating
from analyzer.engine.table import Table
from analyzer.rules.spec import Rules
from analyzer.schema.answer import FileRow
from analyzer.strategies.families.policy.weights import MOST_DRAWN, About, Weights
from analyzer.text.words import listing, written

_AMOUNTS = ("buy_in", "min_stake", "max_stake", "pass_price", "rake_cap")
# Options that change no decision: this one only cuts games short.
_IRRELEVANT = ("max_turns",)
_LIMITS = ("max_stake", "max_play", "rake_cap")


def file_rows(strategies: Sequence[Strategy], rules: Rules) -> list[FileRow]:
    """The name and hash of each policy and mixture. A policy for another game is refused."""
    read = (source for strategy in strategies for source in strategy.sources)
    played = ((weights.source, weights.sha256) for weights in policies_in(strategies, rules))
    return [FileRow(*source) for source in dict.fromkeys([*read, *played])]


def policies_in(strategies: Iterable[Strategy], rules: Rules) -> list[Weights]:
    """The networks with which some strategies play under these rules."""
    members = (member for strategy in strategies for member, _ in strategy.members)
    found = (member.family.data_for(member.data, rules) for member in members)
    return list(dict.fromkeys(data for data in found if isinstance(data, Weights)))


def untrained(strategies: Iterable[Strategy], played: Sequence[Rules]) -> dict[str, str]:
    """The name of each policy that was not trained for all the rules `played`, and how it was."""
    members = (member for strategy in strategies for member, _ in strategy.members)
    # A sweep has thousands of rules, and a mixture as many members, but few of these.
    distinct = list({(one.family, id(one.data)): one for one in members}.values())
    found: dict[str, str] = {}
    for rules in played:
        for weights in policies_in(distinct, rules):
            if weights.source not in found and not is_trained_for(weights, rules):
                found[weights.source] = _how_trained(weights.about, rules)
    return found


def unfamiliar_notes(strategies: Iterable[Strategy], rules: Sequence[Rules]) -> list[str]:
    """Notes on the policies that play any of these rules without being trained for them.

    Policies that were trained alike, such as those of a profile, share a note.
    """
    alike: dict[str, list[str]] = {}
    for source, how in untrained(strategies, rules).items():
        alike.setdefault(how, []).append(source)
    return [
        f"{names[0]} was {how} it plays legally, but perhaps not well. To train on from it, run "
        f"train under these rules, with {names[0]} as its start."
        if len(names) == 1
        else f"{listing(names)} were {how} they keep their habits, where players might adapt."
        for how, names in alike.items()
    ]


def alone_notes(strategies: Iterable[Strategy], rules: Rules) -> list[str]:
    """A note for each policy that was trained in a team, among some that play without one."""
    return [
        f"{weights.source} was trained as one of a team, and plays here without a partner. Its "
        "figures do not show what the team can do."
        for weights in policies_in(strategies, rules)
        if weights.about.team > 1
    ]


def table_team_notes(table: Table) -> list[str]:
    """Notes on the policies at a table that were trained in a team, and sit otherwise here."""
    rules, partnered = table.rules, {player for team in table.teams for player in team}
    alone, in_teams = (
        [s for n, mix in enumerate(table.players) if (n in partnered) == has for s in mix.drawn]
        for has in (False, True)
    )
    return alone_notes(alone, rules) + [
        f"{weights.source} was trained with partners {weights.about.partners}, and here they sit "
        f"{table.partners.value}. A pair that was trained for these seats may do better."
        for weights in policies_in(in_teams, rules)
        if weights.about.team > 1
        and table.seating is not Seating.FIXED
        and weights.about.partners not in (table.partners.value, "anywhere")
    ]


def is_trained_for(weights: Weights, rules: Rules) -> bool:
    """Whether the policy was trained for these rules. Amounts count as shares of the buy-in."""
    return not _new_options(weights.about, rules)


def _new_options(about: About, rules: Rules) -> list[str]:
    """The fewest options by which the rules lie outside what a policy was trained for."""
    # A table at another price plays as the same one does at any buy-in that it trained with.
    found = (
        _outside(trained, about.across, rules, buy_in)
        for trained in about.rule_sets
        for buy_in in (trained.get("buy_in", 1), *about.across.get("buy_in", ()))
    )
    return min(found, key=len)


def _outside(
    trained: Mapping[str, Any], across: Mapping[str, Sequence[Any]], rules: Rules, buy_in: Any
) -> list[str]:
    """The options that keep the rules, scaled to a `buy_in`, from being drawn from a trained set.

    A number may lie between those that were drawn.
    """
    changed, beyond = [], []
    for name in (name for name in rules.values if name not in _IRRELEVANT):
        value, own = _comparable(name, rules[name], rules.values, buy_in), trained.get(name)
        drawn = (own, *across.get(name, ()))
        known = [_comparable(name, one, {"buy_in": buy_in}, buy_in) for one in drawn]
        if value != known[0]:
            changed.append(name)
        if not (value in known if isinstance(value, str) else min(known) <= value <= max(known)):
            beyond.append(name)
    return beyond or (changed if len(changed) > MOST_DRAWN else [])


def _comparable(name: str, value: Any, rules: Mapping[str, Any], buy_in: int) -> Any:
    """An option's value at another `buy_in`. Where 0 means no limit, it becomes the highest."""
    if name in _LIMITS and not value:
        value = rules["buy_in"] if name == "max_stake" else inf
    if name not in _AMOUNTS or value == inf:
        return value
    scaled = Fraction(value * buy_in, rules["buy_in"])
    return min(scaled, buy_in) if name == "max_stake" else scaled


def _how_trained(about: About, rules: Rules) -> str:
    """The middle of a note on a policy that was not trained for some rules."""
    if not about.across:
        return f"trained for {_described(about)}. Under other rules"
    names = _new_options(about, rules)
    new = ", ".join(f"{name}={written(rules[name])}" for name in names)
    beside = f" with buy_in={rules['buy_in']}" if set(names) & set(_AMOUNTS) else ""
    together = " all at once" if len(names) > MOST_DRAWN else ""
    return f"trained across many rules, but not for {new}{beside}{together}. There"


def _described(about: About) -> str:
    first, *others = (
        ", ".join(f"{name}={written(changes[name])}" for name in changes if name not in _IRRELEVANT)
        or "its default rules"
        for changes in (about.rules, *about.also)
    )
    return f"{about.game} with {first}" + "".join(f"; with {other}" for other in others)
