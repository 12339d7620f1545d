"""`bluff play`: a series of games between the user and some bots."""

import sys
from collections import Counter
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from itertools import count
from typing import Any

from rich.console import Console
from rich.text import Text

from analyzer.api.new_game import Game, start
from analyzer.cli import drawing
from analyzer.cli.coaching import Coach
from analyzer.errors import InputError
from analyzer.execution.saved_games import SavedGames
from analyzer.inputs.plugins import Plugins
from analyzer.inputs.run_options import SEED, read_path
from analyzer.report.narration import YOU
from analyzer.report.words import plain, untrained_warning
from analyzer.strategies.families.policy.expert import EXPERT, expert_for
from analyzer.studies import lineup
from analyzer.studies.setup import GAMES, Setup, draw_seed
from analyzer.studies.sources import is_trained_for, unfamiliar_notes
from analyzer.studies.stepping.stepper import Stepper

_BOT_NAMES = ("Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")
_QUIT_WORDS = ("quit", "exit", "leave")


class Sitting:
    """One visit to the table: plays games at the terminal and keeps score, until the user quits."""

    def __init__(
        self,
        strategies: tuple[str, ...],
        games: str | None,
        out: str | None,
        overwrite: bool,
        seed: str | None,
        **shared: Any,
    ) -> None:
        self._seed = SEED.read_whole(draw_seed() if seed is None else seed)
        self._games = None if games is None else GAMES.read_whole(games)
        folder, self._overwrite = read_path("--out", out), overwrite
        self._saved = SavedGames(folder, self._say) if folder else None
        self._shared = {name: value for name, value in shared.items() if value}
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._wins, self._nets = Counter[str](), Counter[str]()
        self._read_table(strategies or (EXPERT,))

    def _read_table(self, named: tuple[str, ...]) -> None:
        """Check the rules and the opponents, name the players, and write the opening words."""
        plugins = Plugins()
        plugins.add(self._shared.get("plugins"))
        setup = Setup.read(self._shared, plugins.catalog(), 1)
        setup.catalog.admit_caller()
        seated = lineup.seat(setup, [f"{YOU}=me", *named])
        you, *bots = seated.players
        if not you.family.scripted or any(bot.family.scripted for bot in bots):
            raise InputError("You have a seat already, as me. Name only your opponents.")
        self._rules, self._coach = seated.setup.rules, Coach(seated.setup)
        self._shared["rules"] = self._rules.changes
        self._names = [YOU, *_bot_names([bot.name for bot in bots], named)]
        pairs = list(zip(self._names, seated.players, strict=True))
        self._strategies = [f"{name}={player.in_short}" for name, player in pairs]
        self._opening = [
            *(f"{name} plays as {bot.name}." for name, bot in pairs[1:] if name != bot.name),
            *setup.catalog.notes,
            *unfamiliar_notes(bots, [self._rules]),
            f"The seed is {self._seed}. Type help to see how to move, and quit to leave.",
        ]

    def run(self) -> None:
        with self._saved or nullcontext():
            if self._saved:
                self._saved.claim(self._overwrite)
            self._say(" ".join(self._opening))
            self._play_games()

    def _say(self, text: str) -> None:
        self._console.print(plain(text))

    def _play_games(self) -> None:
        try:
            with suppress(EOFError):
                for number in range(self._games) if self._games else count():
                    if number:
                        self._ask("Press Enter for another game, or type quit.")
                    self._play(number)
        except KeyboardInterrupt:
            self._console.print()
            raise KeyboardInterrupt("You left the table.") from None

    def _play(self, number: int) -> None:
        # Rotate the players, so that everyone has each seat in turn.
        shift, spec = number % len(self._names), self._rules.game
        seated = self._strategies[shift:] + self._strategies[:shift]
        options = {"strategies": seated, "seed": self._seed, "index": number, "seating": "fixed"}
        self._console.rule(f"Game {number + 1}")
        request, stepper = start(self._shared | options)
        game, shown, seat = Game(request, stepper), 0, -shift % len(seated)
        while True:
            if story := drawing.story(stepper.events(shown), game.names, spec, seat):
                self._console.print(story)
            if game.over:
                break
            self._console.print(drawing.table(game.view, game.names, spec))
            shown = len(stepper.events())
            try:
                self._move(game, stepper)
            except EOFError:
                if self._saved:
                    self._say(f"Game {number + 1} was not finished, so it is not saved.")
                raise
        self._console.print("", drawing.revealed(stepper.events(), game.names, spec), "")
        self._keep_score(game, number)
        self._review(game)

    def _review(self, game: Game) -> None:
        """Review a finished game. If a judge must be learned first, that is the user's choice."""
        if not self._coach.judge:
            need = "To review a game under these rules, a judge must be learned, once."
            if not sys.stdin.isatty():
                return self._say(f"{need} bluff review does that, given a folder saved with --out.")
            answer = self._ask(f"{need} That takes about a minute. Do it now? Type y or n.")
            if answer.lower() not in ("y", "yes"):
                return None
        return self._console.print("", self._coach.review(game, self._console.width))

    def _hint(self, game: Game, stepper: Stepper) -> None:
        rules, expert = self._rules, expert_for(self._rules)
        if self._coach.judge:
            self._console.print(self._coach.hint(game))
        else:
            self._console.print(drawing.odds(stepper.odds(expert), game.view, rules))
            self._say("These rules have no judge yet, to say what the moves are worth.")
        if not is_trained_for(expert, rules):
            self._say(untrained_warning([EXPERT]))

    def _move(self, game: Game, stepper: Stepper) -> None:
        """Ask until the user types a legal move or takes one back, and do so."""
        rules, view, show = self._rules, game.view, self._console.print
        while True:
            typed = self._ask(drawing.question(view, rules))
            try:
                match typed.lower():
                    case "hint" | "h":
                        self._hint(game, stepper)
                    case "help" | "?" | "":
                        show(drawing.help_table(rules))
                    case "history":
                        story = drawing.story(stepper.events(), game.names, rules.game, view.seat)
                        show(story or "No one has moved yet.")
                    case "undo":
                        game.undo()
                        return show("Your last move is taken back.")
                    case _:
                        return game.step(typed)
            except InputError as mistake:
                show(Text(plain(str(mistake)), "red"))

    def _ask(self, question: str) -> str:
        """Return the line that the user types. Raises `EOFError` if they quit or input ends."""
        self._console.print(Text(question, "bold"))
        self._console.print("> ", end="")
        line = sys.stdin.buffer.readline().decode(sys.stdin.encoding or "utf-8", "replace")
        if not (line and sys.stdin.isatty()):  # no terminal has echoed it
            self._console.print(plain(line.strip()))
        if not line or line.strip().lower() in _QUIT_WORDS:
            raise EOFError
        return line.strip()

    def _keep_score(self, game: Game, number: int) -> None:
        """Add a finished game to the score, show the score, and save the game if asked to."""
        assert game.outcome is not None
        for row in game.outcome.to_dict()["players"]:
            self._wins[row["name"]] += row["won"]
            self._nets[row["name"]] += row.get("net_chips", 0)
        rows = [(plain(n), f"{self._wins[n]}", f"{self._nets[n]:+,}") for n in self._names]
        self._console.print(drawing.score(rows, self._rules.game.has.stakes))
        if self._saved:
            self._saved.save(number + 1, game.outcome.to_dict())
            self._say(f"To watch it again, open {self._saved.folder / 'report.html'}.")


def _bot_names(names: Sequence[str], typed: Sequence[str]) -> list[str]:
    """Name each bot: by the label that it was given, if that is unique, or else by a stock name."""
    taken = {*map(str.strip, typed), YOU}
    labels = [name if names.count(name) == 1 and name not in taken else None for name in names]
    spare = (name for name in _BOT_NAMES if name not in labels)
    return [label or next(spare) for label in labels]
