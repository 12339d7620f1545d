"""The table of `bluff play`, drawn for a terminal."""

from collections.abc import Sequence

from rich import box
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from analyzer.report.costs import in_units
from analyzer.report.narration import describe, secret
from analyzer.rules.metrics import Metric
from analyzer.rules.spec import GameSpec, Rules
from analyzer.schema.replay import EventRow
from analyzer.studies.judging.moves import PricedMove
from analyzer.studies.stepping.moves import Move
from analyzer.studies.stepping.view import SeatView, follower_moves, is_call_only
from analyzer.text.items import any_of, example, in_words

_STYLES = {"pass": "dim", "challenge": "yellow", "out": "bold", "end": "bold"}


def story(events: Sequence[EventRow], names: Sequence[str], game: GameSpec, seat: int) -> Text:
    """The events as one seat sees them, a line for each, less the deal and plays that stand."""
    lines = []
    for event in events:
        if event.kind not in ("deal", "stand"):
            own = secret(event) if event.seat == seat and event.kind != "discard" else ""
            lines.append(Text(f"{describe(event, names, game)}{own}.", _STYLES.get(event.kind, "")))
    return Text("\n").join(lines)


def table(view: SeatView, names: Sequence[str], game: GameSpec) -> RenderableType:
    """A panel with every seat, the last claim, and the hand of the seat to move."""
    seats = _grid("", game.items.capitalize(), *(["Chips"] if game.has.stakes else []))
    seats.add_column()
    for seat, name in enumerate(names):
        chips = [f"{view.stacks[seat]:,}"] if game.has.stakes else []
        laid = in_words(view.claim, view.claimed_value or "") if seat == view.claimant else ""
        laid += f" for {view.stake:,}" if laid and view.stake else ""
        style = "bold" if seat == view.seat else None
        seats.add_row(Text(name), str(view.sizes[seat]), *chips, laid, style=style)
    wanted = (view.values or (view.value,)) if view.value else ()
    hand = Text(" ").join(
        Text(f"[{item}]", "bold green" if item in wanted else "bold") for item in view.hand
    )
    facts = [f"Safe {view.safe:,}"] if game.has.stakes else []
    if game.has.pile:
        facts.append(f"Pile {view.pile}")
    if view.values == (view.claimed_value,):
        facts.append(f"a round of {any_of(view.values)}")
    elif view.may_play and view.value:
        facts.append(any_of(view.values) + (" are due" if len(view.values) == 1 else ""))
    parts = Group(seats, Text.assemble("Your hand: ", hand))
    return Panel(parts, title=", ".join(facts), title_align="left", expand=False)


def question(view: SeatView, rules: Rules) -> str:
    """The sentence that tells the seat to move what it may do."""
    game, stake = rules.game, ""
    if game.has.stakes:
        least, most = view.least_stake, view.most_stake
        stake = f" for {least:,} to {most:,}" if least < most else f" for {least:,}"
    claim = f" as {any_of(view.values)}" if view.may_play and view.value else ""
    allowed = {
        "challenge": view.may_challenge,
        "force": view.may_force,
        _pass_in_words(view, rules): view.may_pass,
        f"lay {game.items}{claim}{stake}": view.may_play,
    }
    *choices, last = (move for move, is_legal in allowed.items() if is_legal)
    if view.may_play and not choices:
        return f"Your {'lead' if view.leads else 'turn'}. Lay some {game.items}{claim}{stake}."
    return f"You may {', '.join(choices)} or {last}."


def odds(moves: Sequence[tuple[Move, float]], view: SeatView, rules: Rules) -> RenderableType:
    """A table of the expert's likeliest moves, for a hint."""
    shown = _grid("The expert would", "Odds")
    for move, chance in [pair for pair in moves if pair[1] >= 0.01][:6]:
        shown.add_row(typed(move, view, rules), f"{chance:.0%}")
    return shown


def worths(
    moves: Sequence[PricedMove], best: Move, objective: Metric, view: SeatView, rules: Rules
) -> RenderableType:
    """A table of the expert's likeliest plays, the `best` move and any call or pass, priced."""
    likeliest = sorted(moves, key=lambda one: -one.chance)
    rare = [one.move for one in likeliest if one.move.kind == "play"][5:]
    shown = _grid("Move", "Worth", "Expert's odds")
    for one in (one for one in likeliest if one.move == best or one.move not in rare):
        worth = f"{in_units(objective, one.worth):+z,.1f}"
        shown.add_row(typed(one.move, view, rules), worth, f"{one.chance:.0%}")
    return shown


def typed(move: Move, view: SeatView, rules: Rules) -> str:
    """A move as the user would type it, and whether it is a lie."""
    text = _pass_in_words(view, rules) if move.kind == "pass" else str(move)
    return f"{text} (a lie)" if move.is_lie else text


def revealed(events: Sequence[EventRow], names: Sequence[str], game: GameSpec) -> RenderableType:
    """A table of every play with what was really laid, for the end of a game."""
    shown = Table("Turn", "What was really laid", box=box.SIMPLE_HEAD, show_edge=False)
    for event in (event for event in events if event.kind in ("lead", "play")):
        text = describe(event, names, game) + (secret(event) or " (true)")
        shown.add_row(str(event.turn), Text(text, "red" if event.lie else ""))
    return shown


def score(rows: Sequence[Sequence[str]], has_stakes: bool) -> RenderableType:
    """A table of each player's wins so far, and net chips if the game has stakes."""
    columns = ["Wins", "Net chips"] if has_stakes else ["Wins"]
    shown = _grid("Score", *columns)
    for row in rows:
        shown.add_row(*map(Text, row[: 1 + len(columns)]))
    return shown


def help_table(rules: Rules) -> RenderableType:
    """What the user may type under these rules, with an example of each."""
    game, follower = rules.game, follower_moves(rules)
    pair, mixed, value = example(game)[:3], example(game)[2:5], game.values[-2]
    lines = {pair: f"lay these {game.items}"}
    if follower.in_sequence:
        lines[pair] += f", as the {'rank' if game.has.deck else 'face'} that is due"
    else:
        who = "" if int(follower.values).bit_count() > 1 else "as leader, "
        lines[f"{mixed} as {value}"] = f"{who}say what they are to pass for"
    if game.has.stakes:
        lines[pair] += ", for the least stake"
        lines[f"{pair} for 20"] = "name a stake; max is the most"
    if game.has.top:
        lines[f"{mixed} top {value}"] = "say which is on top"
    lines["c"] = "challenge"
    if rules.values.get("force"):
        lines["f"] = "call Force"
    lines |= {"p": "pass, or let a play go"} if follower.may_pass else {"n": "let a play go"}
    lines |= {
        "hint": "what the moves are worth",
        "undo": "take back your last move",
        "history": "the game so far",
        "quit": "leave the table",
    }
    shown = Table.grid(Column(no_wrap=True), Column(), padding=(0, 2), pad_edge=True)
    for words, meaning in lines.items():
        shown.add_row(words, meaning)
    return shown


def _pass_in_words(view: SeatView, rules: Rules) -> str:
    return "let it go" if is_call_only(view, rules) else "pass"


def _grid(first: str, *numbers: str) -> Table:
    grid = Table(first, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for header in numbers:
        grid.add_column(header, justify="right")
    return grid
