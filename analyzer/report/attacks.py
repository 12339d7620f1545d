"""Sentences and tables about trained replies and attacks, which several pages share."""

from collections.abc import Sequence

from analyzer.report.sheets import Column, Sheet, estimate_columns, whole_column, with_intervals
from analyzer.report.words import plain, with_interval
from analyzer.rules.metrics import CAUGHT, CHALLENGES, LIES, LIES_CAUGHT, PAID_CAUGHT, PLAYS, Metric
from analyzer.rules.spec import Rules
from analyzer.schema.answer import Header
from analyzer.schema.attacks import TRUSTED_TRAINING, Exploitation, Method
from analyzer.schema.rows import PlayerRow
from analyzer.schema.train import is_rising
from analyzer.stats.estimates import Estimate

METHODS: dict[Method, str] = {
    "search": "Search of parameters",
    "from_nothing": "Trained from nothing",
    "from_target": "Trained from the target",
    "from_expert": "Trained from expert",
    "from_challenger": "Trained from a challenger",
    "from_bluffer": "Trained from a bluffer",
    "wide": "Trained with more moves",
}


def gain_metric(objective: Metric) -> Metric:
    """The metric for how much an attack improves on the objective."""
    return objective.gap("gain", "Gain")


def gain_text(objective: Metric, gain: Estimate) -> str:
    """A gain with its interval and its unit: `+4.80 (+4.60 to +5.00) chips a game`."""
    unit = f"points of {objective.label.lower()}" if objective.is_rate else "chips a game"
    return f"{with_interval(gain_metric(objective), gain).replace('%', '')} {unit}"


def how_it_plays(players: Sequence[PlayerRow], team: int) -> list[str]:
    """Describe the play of each of the first `team` players, and then of the average opponent."""
    who = ["It"] if team == 1 else ["The first partner", "The second partner"]
    sides = [*zip(who, ([row] for row in players), strict=False), ("An opponent", players[team:])]
    return [f"{name} {_playing_style(rows)}." for name, rows in sides]


def _playing_style(rows: Sequence[PlayerRow]) -> str:
    """Describe the rows' mean plays, lies and challenges, as a sentence without its subject."""

    def mean(metric: Metric) -> float:
        return sum(row[metric].value or 0 for row in rows) / len(rows)

    lying = f"plays {mean(PLAYS):.1f} times a game"
    if not mean(LIES):
        lying += " and never lies"
    else:
        lying += (
            f", lies on {mean(LIES) / mean(PLAYS):.0%} of its plays and gets "
            f"{1 - mean(LIES_CAUGHT) / mean(LIES):.0%} of its lies through"
        )
    if PAID_CAUGHT in rows[0] and mean(LIES_CAUGHT):
        lying += f", paying {mean(PAID_CAUGHT) / mean(LIES_CAUGHT):,.0f} chips when caught"
    if not mean(CHALLENGES):
        return f"{lying}; it never challenges"
    right = mean(CAUGHT) / mean(CHALLENGES)
    return (
        f"{lying}; it challenges {mean(CHALLENGES):.1f} times a game, {right:.0%} of them rightly"
    )


def trend_note(objective: Metric, late_gain: Estimate) -> str:
    """A sentence on whether a trained reply was still improving, or "" if that is unknown."""
    if not late_gain.ends:
        return ""
    added = f"the last quarter of its training added {gain_text(objective, late_gain)}"
    if is_rising(late_gain):
        return f"It was still rising: {added}."
    return f"No sign was seen that it was still rising: {added}."


def attack_sheet(rules: Rules, objective: Metric, found: Exploitation) -> Sheet:
    """A table of the attacks, with the games that each had and what it gained."""
    rows = found.attacks
    columns = [
        Column("Attack", [METHODS[row.method] for row in rows]),
        whole_column("Games", [row.training_games for row in rows]),
        *with_intervals(gain_metric(objective), [row.gain for row in rows]),
        *estimate_columns([one for one in rules.objectives if one != objective][:1], rows),
    ]
    caption = (
        "Each is measured on fresh games, and the gain is over playing as the table does. "
        "Luck helps the best of them, so its figure at the top is from more fresh games."
    )
    return Sheet("The attacks", columns, caption)


def attack_notes(objective: Metric, found: Exploitation) -> list[str]:
    """Notes on the best attack: its method, how it plays and, last, how to use it as a strategy."""
    if found.best_reply is None:
        return []
    method = found.attacks[0].method
    first = f"The best attack: {METHODS[method].lower()}. {trend_note(objective, found.late_gain)}"
    notes = [first.strip(), " ".join(how_it_plays(found.players, found.team))]
    if found.is_short:
        notes.append(
            f"No attack had {TRUSTED_TRAINING:,} games, so a small gain shows nothing: training "
            "this short finds only the plainest flaws."
        )
    if method == "search":
        return [*notes, f"To play it: {plain(found.best_reply.strategy)}"]
    return [*notes, policy_file_note(found.policies[0].file if found.policies else "", found.team)]


def seats_text(header: Header) -> str:
    """Words to follow the name of a team: where it sat, unless that was as usual."""
    partners = header.request.get("partners")
    return f", seated {partners}," if partners else ""


def policy_file_note(file: str, team: int) -> str:
    """A note on where a trained policy's file is, and how to use it."""
    partners = " Seat it twice, and name the two as a team." if team > 1 else ""
    return f"A result's folder holds it as {plain(file)}, and that file is a strategy.{partners}"
