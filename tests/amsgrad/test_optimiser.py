import doctest
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import proofcheck.amsgrad
from proofcheck.amsgrad import (
    Adam,
    AMSGrad,
    Arbitrary,
    Box,
    Constant,
    Geometric,
    PiecewiseLinear,
    Reciprocal,
    Simplex,
    adversaries,
)
from proofcheck.amsgrad.vectors import dot, vector
from proofcheck.exact import real, sqrt
from proofcheck.runs.generator import draw, family, tapes
from tests.lemmas.corpus import WRITTEN, by_hand


def test_the_example_in_the_docstring():
    assert doctest.testmod(proofcheck.amsgrad) == (0, 4)


def test_reddis_sequence_defeats_adam_but_not_amsgrad():
    gradients = adversaries.play(300, adversaries.reddi(3))
    adam, amsgrad = (kind("1/2", 0, "0.1").run(Box(-1, 1), 1, gradients) for kind in (Adam, AMSGrad))
    assert (adam.regret().decimal(8), amsgrad.regret().decimal(8)) == ("207.82073", "60.247752")


@pytest.mark.parametrize(
    ("schedule", "weights"),
    [
        (Constant(), ["1/2", "1/2", "1/2"]),
        (Geometric("1/3"), ["1/2", "1/6", "1/18"]),
        (Geometric(0), ["1/2", 0, 0]),
        (Reciprocal(), ["1/2", "1/4", "1/6"]),
        (Arbitrary([0, "1/2"]), [0, "1/2", 0]),
    ],
    ids=repr,
)
def test_schedules(schedule, weights):
    run = AMSGrad(1, "1/2", schedule=schedule).run(Box(0, 1), 0, [1, 1, 1])
    assert tuple(run.b.values()) == vector(weights)


def test_a_coordinate_without_scale_stays_where_it_is():
    run = AMSGrad("1/2", 0, "3/4").run(Box([-9, -9], [9, 9]), [1, 1], [[0, 2], [0, 1]])
    assert run.x[3] == (1, -1 / (2 * sqrt(2)))


def test_the_simplex_projection_is_weighted():
    assert Simplex(2).project(vector([1, 1]), vector([1, 3])) == vector(["1/4", "3/4"])
    assert Simplex(2).project(vector(["1/4", 0]), vector([1, 0])) == vector(["1/4", "3/4"])


@given(st.data(), st.integers(1, 4))
def test_projections_meet_the_optimality_condition(data, d):
    domain = data.draw(st.sampled_from([Simplex(d), Box([-1] * d, [1] * d), Box([0] * d, range(d))]))
    y = tuple(data.draw(st.integers(-4, 4)) / sqrt(data.draw(st.integers(1, 9))) for _ in range(d))
    q = tuple(sqrt(data.draw(st.integers(0, 4))) for _ in range(d))
    x = domain.project(y, q)
    pull = [q_i * (x_i - y_i) for q_i, x_i, y_i in zip(q, x, y, strict=True)]
    assert domain.contains(x)
    for p in [domain.lowest(pull), *domain.corners()]:
        assert dot(pull, x) <= dot(pull, domain.lowest(pull)) <= dot(pull, p)


def test_a_piecewise_linear_loss_is_differentiated_where_the_iterate_is():
    run = AMSGrad("3/4", 0, 0).run(Box(-1, 1), "1/2", [adversaries.distance(0)] * 2, u=0)
    assert (run.g[1], run.g[2]) == ((1,), (-1,))
    assert run.regret() == Fraction(3, 4)


def test_the_watcher_answers_the_iterate():
    run = AMSGrad(1).run(Box(-1, 1), 1, [adversaries.watcher(0)] * 30, u=0)
    assert {int(g[0].exact) for g in run.g.values()} == {1, -1}
    assert all(run.g[t][0] * run.x[t][0] >= 0 for t in run.g)


def test_constructed_ties_are_ties():
    run = AMSGrad(1, beta2="0.99").run(Box(-1, 1), 0, adversaries.play(9, adversaries.scale_ties(3, "0.99")))
    assert all(run.v[t] == run.vhat[t - 1] == (real("0.09"),) for t in range(2, 10))


@pytest.mark.parametrize("n", range(10))
def test_a_run_can_be_pasted_into_python(n):
    run = by_hand(draw(WRITTEN[n % len(WRITTEN)], family(n), next(tapes(n))))
    again = eval(repr(run), dict(vars(proofcheck.amsgrad)))
    assert repr(again) == repr(run)
    assert (again.x[run.T + 1], again.u, again.b) == (run.x[run.T + 1], run.u, run.b)


@pytest.mark.parametrize(
    ("make", "error", "message"),
    [
        (lambda: AMSGrad(0.1), TypeError, "0.1 is a float"),
        (lambda: Geometric(0.5), TypeError, "0.5 is a float"),
        (lambda: AMSGrad(1).run(Box(0, 1), 0, [0.25]), TypeError, "0.25 is a float"),
        (lambda: AMSGrad(1).run(Box(0, 1), 0, [1, [1, 2]]), ValueError, "gradient of round 2 has 2"),
        (lambda: AMSGrad(1).run(Box(0, 1), 0, [PiecewiseLinear([([1, 2], 0)])]), ValueError, "dimension"),
        (lambda: AMSGrad(1).run(Simplex(2), 1, [[1, 2]]), ValueError, "the start has 1"),
        (lambda: AMSGrad(1).run(Box(0, 1), 0, []), ValueError, "at least one round"),
        (lambda: Box(1, 0), ValueError, "exceeds"),
        (lambda: Box([0, 0], 1), ValueError, "as many"),
        (lambda: Simplex(0), ValueError, "positive integer"),
        (lambda: Arbitrary([]), ValueError, "at least one weight"),
        (lambda: PiecewiseLinear([]), ValueError, "at least one piece"),
    ],
)
def test_bad_input_is_named(make, error, message):
    with pytest.raises(error, match=message):
        make()
