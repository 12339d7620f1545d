"""What is still of use in the stages of training that an earlier learner saved.

Today's learner cannot take up another's optimizer or league, but it can start from its weights.
"""

import base64
import json
from collections.abc import Sequence

import numpy as np

from analyzer.storage.identity import Identity
from analyzer.storage.saved_job import SavedJob
from analyzer.strategies.families.policy.weights import SavedLayout, Weights
from analyzer.studies.request import EarlierTraining
from analyzer.version import LEARNER


def by_earlier_learner(job: SavedJob) -> bool:
    return job.learner not in (None, LEARNER)


def earlier_training(identity: Identity, jobs: Sequence[SavedJob]) -> EarlierTraining | None:
    """How far earlier learners took a run of `train`, if they played any of it."""
    stages = [job.lists for job in jobs if by_earlier_learner(job)]
    if identity.command != "train":
        return None
    # Learner 1 saved no layout, as it had only that of policy format 1.
    first = json.dumps({"format": 1, "game": identity.request["game"]})
    described = ((stage, json.loads(stage.get("layout", [first])[0])) for stage in stages)
    # In a training with rounds, the stages of a wide policy are those of its attackers.
    own = [(stage, about) for stage, about in described if about.get("moves") != "wide"]
    if not own:
        return None
    last, layout = own[-1][0], SavedLayout(own[-1][1], "The run")
    # A state is one number, and then the weights and Adam's two moments. Any attackers follow.
    state = np.frombuffer(base64.b64decode(last["states"][0]), "<f4")
    weights = Weights(layout.about, layout.upgraded(state[1:].reshape(3, -1)[0]))
    return EarlierTraining(weights, sum(stage["games"][0] for stage in stages))
