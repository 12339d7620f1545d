"""Plays the rounds of attack and defence that harden a policy, within a study's budget."""

from collections import Counter

import numpy as np

from analyzer.learning.rounds import STAGES_A_ROUND, Rounds
from analyzer.learning.worker import as_rewards
from analyzer.studies.rows import Score
from analyzer.studies.search.evaluator import Evaluator
from analyzer.studies.search.training import run_trainings


def run_rounds(evaluator: Evaluator, training: Rounds) -> None:
    """Play all the rounds. A stop leaves the policy as its last finished stage did."""
    budget = evaluator.budget

    def status(doing: str) -> str:
        return f"Round {training.round + 1} of {training.rounds}: {doing}"

    while not training.over:
        attack = training.next_attack()
        run_trainings(evaluator, [attack], lambda: status("training an attacker"))
        training.admit(attack)
        evaluator.say(status("defending"))
        for _ in range(STAGES_A_ROUND):
            training.weigh(_gains_of_pool(evaluator, training))
            stage = training.next_stage(budget.threads)
            training.finish(stage, budget.spend([stage])[0])


def _gains_of_pool(evaluator: Evaluator, training: Rounds) -> list[float]:
    """Measure each attacker against the policy, as a mean over the listed sets of rules."""
    listed, metric = training.listed_rules, training.objective
    each = training.measuring_games // (len(listed) * len(training.pool))
    gains = np.zeros(len(training.pool))
    for place, times in Counter(map(listed.index, listed)).items():
        rules = listed[place]
        games = times * each // rules.players * rules.players
        jobs = [Score(table, games) for table in training.pool_tables(rules)]
        played = zip(jobs, evaluator.budget.play(jobs), strict=True)
        means = np.array([job.sums(totals, metric).mean for job, totals in played])
        gains += times / len(listed) * as_rewards(means, rules, metric)
    return [float(gain) for gain in gains]
