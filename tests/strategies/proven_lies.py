"""Counts how often a player challenges the lies that its own hand proves."""

from analyzer.engine.moves import EventKind
from analyzer.engine.play import play_logged
from analyzer.engine.table import Mix, Table
from analyzer.games import GAMES, read_rules
from analyzer.strategies.catalog import Catalog


def share_challenged(player, game, games):
    """At a table of four of it, under the default rules. Returns the share, and of how many."""
    table = Table(read_rules(GAMES[game]), (Mix.of(Catalog().read(player)),) * 4, 1)
    answers = [
        challenged
        for index in range(games)
        for play, seat, challenged in _answers(play_logged(table, index)[1], game)
        if play.hands[seat][play.value] + play.count > 4
    ]
    return sum(answers) / len(answers), len(answers)


def _answers(events, game):
    """Each play, with each seat that could challenge it, and whether that one did."""
    moves = [e for e in events if e.kind in (EventKind.PLAY, EventKind.PASS, EventKind.CHALLENGE)]
    for place, play in enumerate(moves):
        if play.kind is not EventKind.PLAY:
            continue
        if game == "chips":
            for answer in moves[place + 1 : place + 4]:
                if answer.seat != play.seat:
                    yield play, answer.seat, answer.kind is EventKind.CHALLENGE
                if answer.kind is not EventKind.PASS:
                    break
            continue
        caller = [
            one.seat for one in moves[place + 1 : place + 2] if one.kind is EventKind.CHALLENGE
        ]
        for seat in ((play.seat + step) % 4 for step in (1, 2, 3)):
            yield play, seat, seat in caller
            if seat in caller:
                break
