"""The floats, read from the statements, agree with the exact runs and evaluator."""

import numpy as np
import pytest

from proofcheck import library
from proofcheck.runs.instances import parts
from proofcheck.runs.recurrences import Map
from proofcheck.search.problem import Problem, rest_of_algorithm
from proofcheck.search.rounding import Trial, written
from proofcheck.search.runs import can_follow
from proofcheck.search.score import score
from proofcheck.search.space import Shape

STATEMENTS = {claim.id: claim.statement for claim in library.select() if parts(claim.statement)}
ALWAYS = {*library.headline_ids(), "regret-adamx", "regret-adagrad", "regret-lower-bound", "adam-regret"}
SHAPES = [
    Shape(4, 4, d=2),
    Shape(3, 3, d=2, simplex=True),
    Shape(20, 2, kind="power-law"),
    Shape(8, 2, kind="burst"),
]


def agree(statement, shape, dropped=()):
    problem = Problem(statement, dropped, {}, rest_of_algorithm(statement))
    for part in problem.parts if can_follow(problem) else ():
        trial = Trial(problem, part, shape)
        genes = np.random.default_rng(0).uniform(0.1, 0.7, (trial.genome(), 100))
        scores = trial.fitness(genes)
        # The score tells apart only sides of one sign, so take such a run if there is one.
        n = np.where(np.isfinite(scores), abs(abs(scores) - 1) > 1e-3, -1).argmax()
        if np.isfinite(scores[n]):
            instance = written(trial, genes[:, [n]]).decide(part).instance
            exact = score(instance.relation, float(instance.left), float(instance.right))
            assert scores[n] == pytest.approx(exact, abs=1e-6)
            yield part


@pytest.mark.parametrize(
    "id", [pytest.param(id, marks=() if id in ALWAYS else pytest.mark.slow) for id in STATEMENTS]
)
def test_both_score_a_run_alike(id):
    compared = [part for shape in SHAPES[len(id) % 2 :: 2] for part in agree(STATEMENTS[id], shape)]
    assert compared or id not in STATEMENTS.keys() & ALWAYS - {"adam-linear-regret"}


@pytest.mark.parametrize("dropped", [h.id for h in STATEMENTS["regret-sharp"].hypotheses])
def test_and_likewise_without_a_hypothesis(dropped):
    assert list(agree(STATEMENTS["regret-sharp"], SHAPES[0], [dropped]))


@pytest.mark.parametrize("count", [1, 16, 17, 100])
@pytest.mark.parametrize("limits", [(None, None), (np.array([-0.5]), np.ones(1)), (np.zeros(1), None)])
def test_a_recurrence_solved_in_pairs_is_the_plain_loop(count, limits):
    a, b = np.random.default_rng(count).uniform(-1.2, 1.2, (2, count, 2, 3))
    z = start = np.ones((1, 2, 3))
    expected = [start] + [z := Map(a[t], b[t], *limits)(z) for t in range(count)]
    assert Map(a, b, *limits).scan(start, count) == pytest.approx(np.concatenate(expected))
