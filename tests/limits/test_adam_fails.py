"""Adam on the spikes, with the gradients and the iterates derived from the theorem's own hypotheses."""

from dataclasses import replace

import mpmath
import pytest

from lemmas.limits import adam
from lemmas.limits.adam import adam_linear_regret, long_period, whole_periods
from lemmas.setting import R_T, Rational, T
from proofcheck.amsgrad import AMSGrad, Box
from proofcheck.exact import check, holds, real
from proofcheck.library import claims
from proofcheck.runs import play

THEOREM = adam_linear_regret.statement
SMALL = {"beta1": "0.1", "beta2": "0.25", "K": 8, "P": 112}
SMALLEST = {"beta1": 0, "beta2": "0.01", "K": 2, "P": 21}
DEFAULT = {"beta1": "0.9", "beta2": "0.999", "K": 40_000, "P": 115_000_000}


@pytest.mark.parametrize(
    ("alpha", "epsilon"), [(1, 0), (100, 1), pytest.param("0.001", "1e-8", marks=pytest.mark.slow)]
)
def test_each_step_holds_over_three_periods_of_the_small_instance(alpha, epsilon):
    run = play(THEOREM, **SMALL, n=3, alpha=alpha, epsilon=epsilon)
    assert [run.g[t][0] for t in run.g] == ([-1] * 111 + [224]) * 3
    assert all(run.x[t][0] == 1 > run.x[t + 1][0] for t in (112, 224, 336))
    run.model.reach = 1  # of the pairs of rounds, only those nearest and furthest apart
    steps = [claim for claim in claims().values() if claim.module == adam.__name__]
    assert {check(claim.statement, run.model).status for claim in steps} == {"holds"}


def test_the_hypotheses_describe_adam():
    """Algorithm 1 of Kingma and Ba, written out again in mpmath, and clipped."""
    run = play(THEOREM, **SMALL, n=2, alpha=10, epsilon="1/2")
    with mpmath.workdps(60):
        beta1, beta2, x, m, v = mpmath.mpf("0.1"), mpmath.mpf("0.25"), 1, 0, 0
        for t in range(1, 225):
            g = -1 if t % 112 else 224
            m, v = beta1 * m + (1 - beta1) * g, beta2 * v + (1 - beta2) * g**2
            step = 10 / mpmath.sqrt(t) * m / (1 - beta1**t) / (mpmath.sqrt(v / (1 - beta2**t)) + 0.5)
            x = max(-1, min(1, x - step))
            assert abs(mpmath.mpf(run.x[t + 1][0].decimal(45)) - x) < 1e-40


def test_amsgrad_escapes_from_the_same_gradients():
    run = play(THEOREM, **SMALLEST, n=20, alpha=10, epsilon=0)
    escaping = AMSGrad(10, beta1=0, beta2="0.01").run(Box(-1, 1), start=1, losses=run.g.values(), u=-1)
    assert escaping.regret() < 2 * run.T <= run.regret()


@pytest.mark.parametrize(
    ("instance", "long_enough"),
    [
        (SMALL, True),
        (SMALL | {"P": 111}, False),  # too few rounds to climb back
        (SMALL | {"K": 7}, False),  # v still remembers the spike
        (DEFAULT, True),
        (DEFAULT | {"P": 114_000_000}, False),
        (DEFAULT | {"K": 38_000}, False),
    ],
)
def test_the_conditions_on_the_period_are_decided_exactly(instance, long_enough):
    values = {name: value if name in "KP" else real(value) for name, value in instance.items()}
    assert holds(long_period.formula, values) is long_enough


@pytest.mark.slow
def test_two_a_round_is_nearly_the_most(refute):
    run = play(THEOREM, **SMALL, n=1, alpha=1, epsilon=0)
    refute(adam_linear_regret, lambda: Rational(202, 100) * T <= R_T, run)


@pytest.mark.parametrize(
    ("needed", "values"),
    [
        (long_period, {"P": 2, "n": 10, "beta1": "0.1", "beta2": "0.25"}),
        (whole_periods, SMALLEST | {"T": 20}),
    ],
    ids=["long-period", "whole-periods"],
)
def test_the_theorem_is_false_without_its_conditions_on_the_period(needed, values):
    weaker = replace(THEOREM, hypotheses=tuple(h for h in THEOREM.hypotheses if h is not needed))
    assert check(weaker, play(weaker, **values, alpha=10, epsilon=0).model).status == "violated"
