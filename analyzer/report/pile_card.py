"""The printed card of a chart that goes by the pile, as in Cheat.

The words must say all that `PileChart` does, as the chart's scores come from it.
"""

from itertools import product

from analyzer.report.card import Card, Figure, and_blanks, has_blank, step
from analyzer.report.sheets import Sheet
from analyzer.report.words import plain
from analyzer.schema.chart import ChartAnswer
from analyzer.strategies.charts.cells import CLAIMS, COPIES, HANDS, LEFT, PILE_GROUPS, PILES
from analyzer.strategies.turn_rules import later_values, turn_rules, turns_on_pile


def card_for(result: ChartAnswer) -> Card:
    """The card that suits the layout of a chart."""
    return PileCard(result) if turns_on_pile(result.rules.game.has) else Card(result)


class PileCard(Card):
    """A card with a step for each choice that the rules leave to a player."""

    groups = PILE_GROUPS

    def __init__(self, result: ChartAnswer) -> None:
        super().__init__(result)
        self._turn = turn_rules(result.rules)
        self._follower_picks = len(self._turn.steps) > 1

    @property
    def title(self) -> str:
        return f"{self._rules.game.name.capitalize()}: how to play like {plain(self._source)}"

    def _steps(self) -> list[Sheet]:
        return [
            self._challenge(),
            *([self._pick()] if self._follower_picks else []),
            self._follow(),
            *([self._lead()] if self._turn.leader_picks else []),
            self._lay(),
        ]

    def _table(self) -> str:
        claims = "All claim the leader's rank"
        if self._turn.in_sequence:
            claims = "Each play claims the next rank up"
        elif self._follower_picks:
            claims = "After a lead, each play claims the last rank or one next to it"
        passes = (
            "all but the leader may pass" if self._turn.follower_may_pass else "no one may pass"
        )
        return f"{super()._table()} {claims}, and {passes}."

    def _challenge(self) -> Sheet:
        cells, rows = iter(PILE_GROUPS["challenge"]), dict[str, list[Figure]]()
        for left, (count, claim), pile in product(LEFT, enumerate(CLAIMS, 1), PILES):
            figures = [self._figure(next(cells)) for _ in COPIES]
            if count <= self._limit:
                rows[f"Claim of {claim}, with {left} left, pile {pile}"] = figures
        facts = (
            "how many cards they claim, how many they have left after that, the size of the pile "
            "with their play on it, and how many of that rank you hold"
        )
        title = "Whenever you may: do you challenge the last play?"
        return step(title, self._challenge_rules(facts, rows), self._copies, rows)

    def _pick(self) -> Sheet:
        rows = {"Claim the one you hold fewest of": self._figures("follow_rarest")}
        said = [
            "You may claim the rank of the last play, the one above it or the one below. "
            f"{self._highest} and {self._lowest} are next to each other.",
            "Roll for which of the three. If you do not claim the one that you hold fewest of, "
            "claim the one that you hold most of. Leave out any that you lack.",
            "If you lack all three, claim the one above.",
        ]
        title = "When it is your turn and someone else led: which rank do you claim?"
        return step(title, and_blanks(said, rows), self._hands, rows)

    def _follow(self) -> Sheet:
        may_pass, rows = self._turn.follower_may_pass, dict[str, list[Figure]]()
        headers = ["Lie", "Truth", "Pass"] if may_pass else ["Lie", "Truth"]
        for holds in ("none", "some") if may_pass else ("some",):
            for place, (pile, hand) in enumerate(product(PILES, HANDS)):
                label = f"You hold {holds}, pile {pile}, {hand} cards in hand"
                rows[label] = self._choices(place, holds == "some")[: len(headers)]
        rank, when = "the round's rank", "When it is your turn to lay and someone else led"
        if self._turn.in_sequence:
            rank, when = "the rank that is due", "When it is your turn to lay"
        elif self._follower_picks:
            rank, when = "that rank", "Then, for that rank"
        if may_pass:
            said = [
                f"Go by whether you hold {rank}, and the sizes of the pile and your hand. "
                "Roll once: low numbers lie, and high ones pass."
            ]
        else:
            said = [
                f"If you hold none of {rank}, you must lie.",
                "Otherwise go by the sizes of the pile and your hand, and roll for whether to lie.",
            ]
        if has_blank(rows):
            said.append(
                f"At a dash, tell the truth{', or pass if you hold none' if may_pass else ''}."
            )
        moves = "lie, tell the truth or pass" if may_pass else "lie or tell the truth"
        return step(f"{when}: {moves}?", said, headers, rows)

    def _lay(self) -> Sheet:
        limit, rows = self._limit, dict[str, list[Figure]]()
        said = [f"The truth is all your cards of the rank, up to {limit}."]
        if limit > 1:
            rows["Lay your true cards with a lie"] = self._figures("covered_lie")
            rows["Fill the play with false cards"] = self._figures("large_lie")
            said.append(
                f"For a lie, roll for whether to lay your true cards too, up to {limit - 1}. Roll "
                f"again for whether to fill the play up to {limit} with false cards, as far as "
                "you have them. Otherwise lay just one false card."
            )
        else:
            said.append("A lie is one false card.")
        said += self._false_cards() if self._turn.in_sequence else self._rarest_first()
        return step("Which cards do you lay?", and_blanks(said, rows), self._hands, rows)

    def _false_cards(self) -> list[str]:
        """Which cards to lie with where the ranks come in sequence: those that fall due last."""
        names, players = self._rules.game.values, self._rules.players
        highest = len(names) - 1
        order = " ".join(names[n] for n in [highest, *later_values(highest, players, len(names))])
        said = [
            "Take false cards from the ranks that you will need last. While the turn goes round, "
            f"your ranks come {players} apart, in the order {order} and round again. Find the rank "
            "that is due, and work backwards from it."
        ]
        if self._rules["finish"] == "last":
            said.append(
                "Once someone is out, your ranks are as far apart as there are players left."
            )
        return [*said, "If you have nothing false to lay, tell the truth."]
