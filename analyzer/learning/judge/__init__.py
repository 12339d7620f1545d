"""The judge, which prices every move of a position from only what that seat may know.

* case.py: a `Case` is the rules, the opponents and the objective that one judge is for.
* store.py: `ready(case)` finds its judge, and `learned(case, runner)` learns and keeps one.
* positions.py: `positions_in` plays games, and gives the decisions of a `Witness`, who follows a
  record, or of an `Explorer`, who by default plays as `expert`.
* judge.py: `Judge.price(positions)` gives the `Prices`.
* training.py, styles.py: how a judge is learned.
"""
