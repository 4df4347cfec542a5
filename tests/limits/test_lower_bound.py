"""The adversary of the lower bound, played against learners that see its gradients."""

import pytest

from lemmas.beyond.regret import rate_monotone
from lemmas.limits import losses, lower_bound
from lemmas.limits.lower_bound import regret_lower_bound
from lemmas.setting import R_T, D, G, T, d, sqrt
from proofcheck import exact
from proofcheck.amsgrad import Adam, AMSGrad, Box, Geometric, RunModel
from proofcheck.amsgrad.adversaries import potential
from proofcheck.exact import check
from proofcheck.library import claims
from proofcheck.runs import play

THEOREM = regret_lower_bound.statement
STEPS = [claim for claim in claims().values() if claim.module in (losses.__name__, lower_bound.__name__)]

OPTIMISERS = {
    "sign descent": AMSGrad("1.4", beta1=0, beta2=0),
    "AMSGrad": AMSGrad(1, beta1="0.9", beta2="0.999", schedule=Geometric("1/2")),
    "Adam": Adam("1/3", beta1="1/2", beta2="3/4"),
}

# Each takes the sum s of the signs before round t of T, and gives a point for the cube [−1, 1].
RULES = {
    "still": lambda s, t, T: 0,
    "follow the leader": lambda s, t, T: (s < 0) - (s > 0),
    "outside the cube": lambda s, t, T: -3 * s,
    "indifferent": lambda s, t, T: -s * (3 * T + 6 * t - 2 - 2 * s**2) / exact.sqrt(3 * T) ** 3,
}


def against(rule, T):
    """The run of the theorem's hypotheses, with D = 2 and G = 3, on the iterates that the rule chooses."""
    adversary, total, iterates = potential(T, centre=0, D=2), 0, []
    for t in range(1, T + 1):
        iterates.append([exact.real(rule(total, t, T))])
        total += 1 if adversary(iterates[-1])[0] > 0 else -1
    run = play(THEOREM, T=T, D=2, G=3, x=iterates)
    assert run.value("walk", T, 1) == total
    return run


def statuses(run):
    return {check(claim.statement, run.model).status for claim in STEPS}


@pytest.mark.parametrize("T", [1, 2, 3, 12, 25])
@pytest.mark.parametrize("rule", RULES)
def test_each_step_holds_against_a_rule(rule, T):
    assert statuses(against(RULES[rule], T)) == {"holds"}


def test_the_indifferent_learner_ties_with_the_adversary_in_every_round():
    assert check(lower_bound.adversary_gains.statement, against(RULES["indifferent"], 10).model).ties == 10


@pytest.mark.parametrize("T", [1, 7, 40])
@pytest.mark.parametrize("name", OPTIMISERS)
def test_the_adversary_that_attacks_every_claim_is_the_one_of_the_theorem(name, T):
    adversary = potential(T, centre=[0, 0], D=2, size=3)
    learner = OPTIMISERS[name].run(Box([-1, -1], [1, 1]), start=[0, "-1/3"], losses=[adversary] * T)
    run = play(THEOREM, T=T, d=2, D=2, G=3, x=list(learner.x.values()))
    assert run.g == learner.g and run.regret() == learner.regret()
    assert statuses(run) == {"holds"}


def test_the_upper_bound_is_within_a_factor_root_24():
    """The rate is α = D/√2, so D is √2 for α = 1."""
    half = 1 / exact.sqrt(2)
    adversary = potential(9, centre=0, D=2 * half)
    run = AMSGrad(1, beta1=0, beta2=0).run(Box(-half, half), start=0, losses=[adversary] * 9)
    lower = RunModel(run).value(THEOREM.claims[0].args[0])
    upper = RunModel(run).value(rate_monotone.statement.claims[0].args[1])
    assert lower <= run.regret() <= upper == exact.sqrt(24) * lower


@pytest.mark.parametrize(
    "claim", [lambda: d * D * G * sqrt(T) / 2 <= R_T, lambda: d * D * G * T / sqrt(12) <= R_T]
)
def test_a_larger_bound_is_false(refute, claim):
    refute(regret_lower_bound, claim, against(RULES["follow the leader"], 2))
