"""Puts the judge to work on a record. A study that has a `record` argument is given a `Record`.

for games in record.legal_games(setup.game, setup.changes):
    positions = followed(games.scripts)
    case = case_for(setup, field, games.scripts.rules)
    prices = (ready(case) or learned(case, runner)).price(positions)
    moves = priced_moves(positions, prices, len(positions) - 1)
"""
