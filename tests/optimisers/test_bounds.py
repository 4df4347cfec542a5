"""Each bound is the one that the manual gives, and a little less than it is false."""

from dataclasses import replace

import numpy as np
import pytest
import sympy

from lemmas.adaptive.toolbox import *
from lemmas.optimisers import adam, pytorch
from proofcheck.amsgrad import Box, RunModel, Space
from proofcheck.exact import check
from proofcheck.kernel.gate import read
from proofcheck.library import claims, refutations
from proofcheck.runs import play
from proofcheck.runs.system import System
from tests.mutation.neighbours import restated

GRADIENTS = [[3, 0], [-1, 0], [0, 2], [1, -5], [0, 0]]
STEPS, FALLING = ["1/2", "1/2", "1/4", "1/4", "1/8"], ["1/2", "1/2", "1/4", "1/8", "1/8"]


def by_hand(id, beta1=0.5, beta2=0.75, epsilon=0.125, alpha=0.5, D=100):
    """The right sides again, in NumPy and from the manual."""
    g, t = np.array(GRADIENTS), np.arange(1, 6)
    (T, d), G, eta, b = g.shape, 5, np.array([4, 4, 2, 2, 1]) / 8, np.array([4, 4, 2, 1, 1]) / 8
    c, k, L = beta1 / (1 - beta1), (1 + beta1) / (2 * (1 - beta1)), 1 - np.log(1 - beta2) / 2
    root, size, v = np.sqrt(1 - beta2), np.abs(g).sum(axis=1), (1 - beta2) * g[0] ** 2
    vhat = v
    for n in range(1, T):
        v = beta2 * v + (1 - beta2) * g[n] ** 2
        vhat = np.maximum(vhat * ((1 - b[n]) / (1 - b[n - 1])) ** 2, v)
    rise = {"pytorch": G * L + epsilon, "keras": G * L + epsilon / root, "optax": G + epsilon}
    bounds = {
        f"regret-{name}": d * D**2 * rise[name] / (2 * eta[-1]) + k * eta @ size / root for name in rise
    }
    for name, cost in ("rate-pytorch", 2 * k), ("rate-pytorch-constant", k):
        bounds[name] = d * np.sqrt(T) * (D**2 * rise["pytorch"] / (2 * alpha) + cost * alpha * G / root)
    norms, Q, W = np.linalg.norm(g, axis=0).sum(), np.sqrt(vhat).sum(), size @ t**-0.5
    bounds["regret-adagrad"] = (D**2 / (2 * alpha) + 2 * k * alpha) * norms + d * D**2 * epsilon / (2 * alpha)
    bounds["regret-adamx"] = D**2 * np.sqrt(T) * Q / (2 * alpha) + k * alpha * W / root
    return bounds[id] + c * d * D * G


def run_of(id, domain, start, losses, **values):
    """A run of the claim's own hypotheses, with those of the values that they leave free."""
    statement = claims()[id].statement
    fixed = {symbol.name for symbol in System.of(statement).equations}
    return play(statement, domain, start, losses, **{n: z for n, z in values.items() if n not in fixed})


@pytest.mark.parametrize(
    "id",
    [
        *("regret-pytorch", "regret-keras", "regret-optax", "regret-adagrad", "regret-adamx"),
        *("rate-pytorch", "rate-pytorch-constant"),
    ],
)
def test_a_bound_is_the_one_in_the_manual(id):
    values = {"beta1": "1/2", "beta2": "3/4", "epsilon": "1/8", "alpha": "1/2", "eta": STEPS, "b": FALLING}
    run = run_of(id, Space(2), [0, 0], GRADIENTS, u=[1, 1], D=100, **values)
    statement = claims()[id].statement
    assert check(statement, RunModel(run)).status == "holds"
    assert float(run.model.value(statement.claims[0].args[1])) == pytest.approx(by_hand(id), rel=1e-13)


PLAIN = {"beta1": 0, "beta2": 0, "b": 0, "epsilon": 0, "alpha": 1, "eta": 1}
HEAVY = {**PLAIN, "epsilon": 10**6}  # so that the iterate hardly moves


def final_weights(r):
    return D**2 * Sum(r(T, i), coordinates) / 2 + k * energies(r) + c * D * M


def without_epsilon(steps):
    return lambda: d * sqrt(T) * (D**2 * G * L / (2 * alpha) + steps * k * alpha * G / sqrt(1 - beta2))


def norms():
    return Sum(sqrt(Sum(g(t, i) ** 2, rounds)), coordinates)


NEIGHBOURS = {
    "the final weights for their rises": (
        "regret-adaptive",
        lambda: final_weights(r),
        [2, 0],
        {"r": [2, "1/5"]},
    ),
    "no cDM": (
        "regret-adaptive",
        lambda: D**2 * V / 2 + k * H,
        [1] * 4,
        {"r": 1, "beta1": "0.99", "b": "0.99"},
    ),
    "a hair less": ("regret-adaptive", lambda: Rational(999, 1000) * adaptive_bound(r), [1], {"r": "1/2"}),
    "Adam's final weights": (
        "regret-adaptive-adam",
        lambda: final_weights(adam.r),
        [2, 0],
        {"beta2": "1/100"},
    ),
    "PyTorch, a hair less": (
        "regret-pytorch",
        lambda: Rational(999, 1000) * framework_bound(G * L),
        [1],
        {"eta": 2},
    ),
    "PyTorch with no ε": ("regret-pytorch", lambda: framework_bound(G * L), [1] * 4, HEAVY),
    "Keras with no ε": ("regret-keras", lambda: framework_bound(G * L), [1] * 4, HEAVY),
    "optax with no ε": ("regret-optax", lambda: framework_bound(G), [1] * 4, HEAVY),
    "α/√t with no ε": ("rate-pytorch", without_epsilon(2), [1] * 4, HEAVY),
    "α/√T with no ε": ("rate-pytorch-constant", without_epsilon(1), [1] * 4, HEAVY),
    "AdaGrad with no ε": (
        "regret-adagrad",
        lambda: (D**2 / (2 * alpha) + 2 * k * alpha) * norms(),
        [1] * 4,
        HEAVY,
    ),
    "AdamX with no energy": ("regret-adamx", lambda: D**2 * sqrt(T) * Q / (2 * alpha), [1], {"alpha": 2}),
}


def neighbour(name):
    id, bound, losses, values = NEIGHBOURS[name]
    with sympy.evaluate(False):
        statement = replace(claims()[id].statement, claims=(read(R_T <= bound()),))
    return claims()[id], statement, RunModel(run_of(id, Box(-1, 1), 1, losses, u=-1, **PLAIN | values))


@pytest.mark.parametrize("name", NEIGHBOURS)
def test_a_run_meets_the_theorem_and_breaks_its_neighbour(name):
    lemma, statement, model = neighbour(name)
    assert (check(lemma.statement, model).status, check(statement, model).status) == ("holds", "violated")


@pytest.mark.slow
@pytest.mark.parametrize("name", NEIGHBOURS)
def test_the_same_proof_does_not_give_the_neighbour(name):
    lemma, statement, _ = neighbour(name)
    with pytest.raises(ProofError, match="does not follow"):
        _ = restated(lemma, statement).theorem


@pytest.mark.parametrize("name", ["pytorch", "keras", "optax"])
def test_under_warm_up_only_the_general_bound_holds(name):
    general, own = (claims()[id].statement for id in (f"regret-adaptive-{name}", f"regret-{name}"))
    values = {"beta1": 0, "beta2": 0, "epsilon": 0, "eta": [*["1/100"] * 3, 1]}
    model = RunModel(play([general.hypotheses, gradient_bound], Box(-1, 1), 1, [1] * 4, u=-1, **values))
    regardless = replace(own, hypotheses=tuple(h for h in own.hypotheses if h is not monotone_rates))
    verdicts = [check(statement, model).status for statement in (general, own, regardless)]
    assert verdicts == ["holds", "not-applicable", "violated"]


def test_the_step_size_of_pytorch_grows():
    violation = refutations()["pytorch-monotone-rate"].violation
    assert (violation.left, violation.right**2 * 7) == (1, 4)


def test_at_the_defaults_it_grows_from_round_12_toward_6_57_times():
    run = play([pytorch.update, constant_rates], losses=[1] + [0] * 13, u=0, alpha=1, **pytorch.defaults)
    with sympy.evaluate(False):
        weights = [run.model.value(read(pytorch.r(t, 1))) for t in range(1, 15)]
    assert weights.index(max(weights)) + 1 == 12
    assert (max(weights) / run.value("vhat", 14, 1).sqrt()).decimal(3) == "6.57"  # c₁ and c₂ tend to 1
