"""A chart written out for someone at a table: each decision in order, with its rules and figures.

The words must say all that the family `Chart` does, as the chart's scores come from it.
"""

from collections.abc import Mapping, Sequence

from analyzer.report.sheets import Column, Sheet
from analyzer.report.words import counted, plain
from analyzer.schema.chart import ChartAnswer
from analyzer.strategies.charts.cells import (
    CLAIMS,
    COPIES,
    FORCE,
    GROUPS,
    HANDS,
    LEFT,
    PRICES,
    Cell,
    copies_in_play,
)

# A situation that came up less often than this is marked.
_RARE = 30
_BLANK = "–"
# How a table differs from the usual one, by the option and the value that say so.
_HOUSE_RULES: Mapping[tuple[str, object], str] = {
    ("short_stack", "all_in"): "Whoever cannot match the stake may go all in.",
    ("stake_per", "card"): "Each stake here is for one card.",
    ("challengers", "next"): "Only the next player may challenge.",
    ("after_pass", "sits_out"): "Whoever passes sits out the round.",
    ("reveal", "top"): "A challenge turns up only the top die.",
    ("reveal", "play"): "A challenge turns up the whole play.",
    ("reveal", "random"): "A challenge turns up one die at random.",
    ("all_pass", "pickup"): "When all pass, the last to play picks up the pile.",
    ("reroll", True): "Dice that are picked up are rolled again.",
    ("after_challenge", "next"): "After a challenge, the next player leads.",
    ("after_challenge", "winner"): "The winner of a challenge leads.",
    (
        "after_challenge",
        "skip_loser",
    ): "After a challenge, the next player who did not lose it leads.",
    ("finish", "last"): "Play goes on until one player is left.",
}

# A cell's text, and its percent if it has one.
Figure = tuple[str, int | None]


class Card:
    """The printed form of a chart. Each step is a sheet, whose caption has a rule on each line."""

    groups = GROUPS

    def __init__(self, result: ChartAnswer) -> None:
        rules = self._rules = result.rules
        self._source, self._cells, self._has = result.source.name, result.cells, rules.game.has
        self._item, self._items = rules.game.item, rules.game.items
        self._value = "rank" if self._has.deck else "face"
        self._lowest, self._highest = rules.game.values[0], rules.game.values[-1]
        self._limit = int(rules["max_play"])
        self._asks_everyone = self._has.asks_everyone or rules.values.get("challengers") == "anyone"
        # The least and the most that anyone can stake.
        self._least = self._most = 0
        if self._has.stakes:
            self._least = rules["min_stake"]
            self._most = min(rules["max_stake"] or rules["buy_in"], rules["buy_in"])

    @property
    def title(self) -> str:
        pieces = f"{self._items} and chips" if self._has.stakes else self._items
        return f"Bluff with {pieces}: how to play like {plain(self._source)}"

    @property
    def introduction(self) -> list[str]:
        """Paragraphs on the table that the card is for, and on how to read it."""
        reading = (
            "Take the steps in order. A figure says how often to make a move. To leave it to "
            "chance, roll a twenty-sided die and count 5% for each number: 25% is a roll of 1 to 5."
        )
        texts = [text for sheet in self.steps for one in sheet.columns for text in one.texts]
        if _BLANK in texts:
            reading += " A dash marks a situation that never came up."
        if "%*" in "".join(texts + [sheet.caption for sheet in self.steps]):
            reading += f" A * marks a rough figure, from under {_RARE} cases."
        return [self._table(), reading]

    @property
    def steps(self) -> list[Sheet]:
        return [
            Sheet(f"{number}. {sheet.title}", sheet.columns, sheet.caption)
            for number, sheet in enumerate(self._steps(), 1)
        ]

    def _steps(self) -> list[Sheet]:
        steps = [self._challenge(), self._follow(), self._lead(), self._lay()]
        return [*steps, self._stake()] if self._has.stakes else steps

    def _table(self) -> str:
        rules, values = self._rules, self._rules.values
        said = f"For {rules.players} players"
        if "decks" in values:
            said += f" with {counted(rules['decks'], 'deck')}"
        if "dice" in values:
            said += f" with {counted(rules['dice'], self._item, self._items)} each"
        if self._has.stakes:
            stakes = " to ".join(dict.fromkeys([f"{self._least:,}", f"{self._most:,}"]))
            fee = f"costs {rules['pass_price']:,}" if rules["pass_price"] else "is free"
            said += f" and {counted(rules['buy_in'], 'chip')} each. A stake is {stakes}"
            said += f", and a pass {fee}"
        house = [
            words for (name, value), words in _HOUSE_RULES.items() if values.get(name) == value
        ]
        if values.get("challengers") == "anyone":
            house.append("Anyone may challenge, in or out of turn.")
        if rules.raked:
            cap = f", up to {counted(rules['rake_cap'], 'chip')}" if rules["rake_cap"] else ""
            house.append(f"The house keeps {100 * rules['rake']:g}% of the safe{cap}.")
        return " ".join([f"{said}.", *house])

    def _challenge(self) -> Sheet:
        items, value = self._items, self._value
        cells, rows = iter(GROUPS["challenge"]), dict[str, list[Figure]]()
        for left in LEFT:
            for count, claim in enumerate(CLAIMS, 1):
                figures = [self._figure(next(cells)) for _ in COPIES]
                if count <= (self._limit or count):
                    rows[f"Claim of {claim}, with {left} left"] = figures
        facts = (
            f"how many {items} they claim, how many they have left after that, and how many of "
            f"that {value} you hold"
        )
        said = self._challenge_rules(facts, rows)
        if FORCE in self._cells:
            text, percent = self._figure(FORCE)
            said.append(
                f"If you challenge someone who has {items} left, call Force {text} of the time. "
                "Otherwise call Bluff."
                if percent
                else "When you challenge, call Bluff and never Force."
            )
        when = "Whenever someone else lays" if self._asks_everyone else "First, on your turn"
        return step(f"{when}: do you challenge the last play?", said, self._copies, rows)

    def _challenge_rules(self, facts: str, rows: Mapping[str, Sequence[Figure]]) -> list[str]:
        """How to read the table of challenges, whose rows and columns go by `facts`."""
        said = []
        if self._has.deck:
            said.append(
                f"Always challenge if the {self._items} claimed and those of that {self._value} in "
                f"your hand add up to more than {copies_in_play(self._rules)}. It must be a lie."
            )
        said.append(f"{'Otherwise go' if said else 'Go'} by {facts}.")
        if has_blank(rows):
            said.append(
                "At a dash, move left until you find a figure, and from the first column move up. "
                "If you find none, do not challenge."
            )
        return said

    def _follow(self) -> Sheet:
        rows: dict[str, list[Figure]] = {}
        for holds in ("none", "some"):
            for price, amounts in self._prices():
                for size, hand in enumerate(HANDS):
                    place = price * len(HANDS) + size
                    label = f"You hold {holds}{amounts}, {hand} {self._items} in hand"
                    rows[label] = self._choices(place, holds == "some")
        said = []
        if not self._asks_everyone:
            said.append(
                f"If the last to play has no {self._items} left, always pass. Laying over their "
                "play would hand them the game."
            )
        if self._rules.values.get("short_stack") == "pass":
            said.append("If you cannot match the stake, you must pass.")
        stake = ", the stake to match" if len(self._prices()) > 1 else ""
        said.append(
            f"{'Otherwise go' if said else 'Go'} by whether you hold the round's {self._value}"
            f"{stake}, and the size of your hand. Roll once: low numbers lie, and high ones pass."
        )
        if has_blank(rows):
            said.append("At a dash, tell the truth, or pass if you hold none.")
        title = "When it is your turn to lay and someone else led: lie, tell the truth or pass?"
        return step(title, said, ["Lie", "Truth", "Pass"], rows)

    def _prices(self) -> list[tuple[int, str]]:
        """The place in `PRICES` of each price that can arise, with the amounts that it covers."""
        if self._least == self._most:
            return [(0, "")]
        middle = (self._least + self._most) // 2
        amounts = (f", stake up to {middle:,}", f", stake {middle + 1:,} or more")
        return list(zip(range(len(PRICES)), amounts, strict=True))

    def _choices(self, place: int, holds: bool) -> list[Figure]:
        """How often to lie, to tell the truth and to pass, which add up to 100%."""
        lie = self._cells[self._shown(self.groups["lie_with" if holds else "lie_without"][place])]
        if lie.percent is None:
            return [(_BLANK, None)] * 3
        passes = 100 - lie.percent
        if holds:
            passing = self._cells.get(self._shown(self.groups["pass_with"][place]))
            passes = (passing and passing.percent) or 0
        shares = (lie.percent, 100 - lie.percent - passes, passes)
        return [_written(percent, lie.seen) for percent in shares]

    def _lead(self) -> Sheet:
        value = self._value
        rows = {
            f"Call the {value} you hold fewest of": self._figures("lead_rarest"),
            "Lie": self._figures("lead_lie"),
        }
        said = [
            f"Roll for the {value}. If you do not call the one that you hold fewest of, call the "
            f"one that you hold most of. Never call a {value} that you lack.",
            "Roll again for whether to lie. Otherwise tell the truth.",
        ]
        return step("When you lead: what do you call?", and_blanks(said, rows), self._hands, rows)

    def _lay(self) -> Sheet:
        item, items, value, limit = self._item, self._items, self._value, self._limit
        rows = {"Make the lie a big one": self._figures("large_lie")} if limit != 1 else {}
        up_to = f", up to {limit}" if limit else ""
        said = [f"The truth is all your {items} of the {value}{up_to}."]
        if rows:
            big = (
                f"{limit} {items}, or your whole hand if you have no more: one true {item} if you "
                "hold any, then false ones, and more true ones only if those run out"
                if limit
                else "your whole hand"
            )
            said.append(f"A lie is one false {item}, unless it is a big one. A big lie is {big}.")
        else:
            said.append(f"A lie is one false {item}.")
        said += self._rarest_first()
        if self._rules.values.get("reveal") == "top":
            said.append(f"Put a true {item} on top if you lay one, or else the first false one.")
        return step(f"Which {items} do you lay?", and_blanks(said, rows), self._hands, rows)

    def _rarest_first(self) -> list[str]:
        """Which items to lie with, and how to break ties."""
        items, value = self._items, self._value
        return [
            f"Take false {items} from the {value}s that you hold fewest of. If you have nothing "
            "false to lay, tell the truth.",
            f"Where {value}s tie, here or in an earlier step, “fewest” means the highest of them "
            f"and “most” the lowest. {self._lowest} is low and {self._highest} is high.",
        ]

    def _stake(self) -> Sheet:
        title = "What do you stake?"
        figures, short = self._figures("top_stake"), "If you have fewer chips, stake them all."
        # Even a fixed stake leaves a choice, after a leader who could not afford it.
        if self._least == self._most and not any(percent for _, percent in figures):
            fixed = f"Stake {self._least:,} when you lead, and otherwise just match the stake."
            return step(title, [fixed, short])
        most = "all your chips" if self._most == self._rules["buy_in"] else f"{self._most:,}"
        rows = {
            f"Stake {most} when someone else led": figures[:2],
            f"Stake {most} when you lead": figures[2:],
        }
        said = [
            f"Roll for whether to stake {most}. Otherwise stake {self._least:,} when you lead, and "
            "just match the stake when someone else led.",
            short,
        ]
        return step(title, and_blanks(said, rows), ["On the truth", "On a lie"], rows)

    @property
    def _copies(self) -> list[str]:
        return [f"Hold {held}" for held in COPIES]

    @property
    def _hands(self) -> list[str]:
        return [f"{hand.capitalize()} {self._items} in hand" for hand in HANDS]

    def _shown(self, cell: Cell) -> Cell:
        return cell if self._has.stakes else cell._replace(price="")

    def _figures(self, group: str) -> list[Figure]:
        return [self._figure(cell) for cell in self.groups[group]]

    def _figure(self, cell: Cell) -> Figure:
        row = self._cells[cell]
        return _written(row.percent, row.seen)


def strength_caveat(result: ChartAnswer) -> str:
    """A sentence to go with the chart's scores, if they are not those of the card."""
    if result.is_measured_as_shown:
        return ""
    return "The chart was scored with other figures for certain lies and for dashes."


def _written(percent: int | None, seen: int) -> Figure:
    if percent is None:
        return _BLANK, None
    # A figure with no cases behind it is that of a certain lie, which is exact.
    return f"{percent}%*" if 0 < seen < _RARE else f"{percent}%", percent


def has_blank(rows: Mapping[str, Sequence[Figure]]) -> bool:
    return any(percent is None for row in rows.values() for _, percent in row)


def and_blanks(said: list[str], rows: Mapping[str, Sequence[Figure]]) -> list[str]:
    return [*said, "Read a dash as 0%."] if has_blank(rows) else said


def step(
    title: str,
    said: Sequence[str],
    headers: Sequence[str] = (),
    rows: Mapping[str, Sequence[Figure]] | None = None,
) -> Sheet:
    """A step with the rules in `said`, and a table if there are `rows`, by their labels."""
    columns = []
    if rows:
        columns.append(Column("", list(rows)))
        for place, header in enumerate(headers):
            figures = [row[place] for row in rows.values()]
            columns.append(Column(header, [one[0] for one in figures], [one[1] for one in figures]))
    return Sheet(title, columns, "\n".join(said))
