"""The floats, read from the statements, agree with the exact optimiser and evaluator."""

import numpy as np
import pytest

from proofcheck import library
from proofcheck.runs.instances import parts
from proofcheck.search.problem import HOLDS, Problem
from proofcheck.search.rounding import Trial, written
from proofcheck.search.score import score
from proofcheck.search.space import Shape, genome

STATEMENTS = {claim.id: claim.statement for claim in library.select() if parts(claim.statement)}
SHAPES = [
    Shape(4, 4, d=2),
    Shape(3, 3, d=2, simplex=True),
    Shape(12, 2, kind="power-law"),
    Shape(8, 2, kind="burst"),
]


def agree(statement, shape, dropped=()):
    problem = Problem(statement, dropped, {})
    for part in problem.parts:
        trial = Trial(problem, part, shape)
        genes = np.random.default_rng(0).uniform(0.1, 0.7, (genome(problem, shape), 100))
        scores = trial.fitness(genes)
        # The score tells apart only sides of one sign, so take such a run if there is one.
        n = np.where(np.isfinite(scores), abs(abs(scores) - 1) > 1e-3, -1).argmax()
        instance = written(trial, genes[:, [n]]).decide(part).instance
        exact = score(instance.relation, float(instance.left), float(instance.right))
        assert scores[n] == pytest.approx(exact, abs=1e-6)


@pytest.mark.parametrize("n, id", [*enumerate(STATEMENTS)], ids=STATEMENTS)
def test_both_score_a_run_alike(n, id):
    agree(STATEMENTS[id], SHAPES[n % len(SHAPES)])


@pytest.mark.parametrize("dropped", [*HOLDS, "running-maximum", "monotone-schedule"])
def test_and_likewise_without_a_hypothesis(dropped):
    agree(STATEMENTS["regret-sharp"], SHAPES[0], [dropped])
