"""False claims that a careless checker accepts, each with its tempting proof and the reason for refusing it.

Every one has a true neighbour that the same proof gets through, so it is the fault that is refused.
"""

import subprocess
import sys

import pytest
from sympy import Eq, Implies, Max, Ne, Rational, Sum, sqrt

from lemmas.weighted_geometric import weighted_geometric
from proofcheck.proving import ForAll, ProofError, cases, integers, lemma, reals, sequences, termwise
from proofcheck.proving.laws import compare_squares, square, telescoping
from proofcheck.proving.laws.order import inverse
from proofcheck.proving.script import Axiom
from proofcheck.runs.counterexample import explained

a, b, lam, m, r, x, y = reals("a b lam m r x y")
N, T, k, t = integers("N T k t")
f, g, q, v, vhat, w = sequences("f g q v vhat w")
rounds = (t, 1, T)

TRAPS = {}


def trap(*reasons):
    """The function proves a true claim if `honest`, and otherwise tries a false one in the same way."""
    return lambda attempt: TRAPS.setdefault(attempt.__name__, (attempt, reasons))


@trap("not known to be nonzero: 1 − r", "r = 1")
def geometric_closed_form(proof, honest):
    proof.given(N >= 0, [Ne(r, 1)] * honest)
    closed = Eq(Sum(r**k, (k, 0, N)), (1 - r ** (N + 1)) / (1 - r))
    proof.claim(closed)
    with proof.induction(N, start=0) as previous:
        proof.have(closed, by=previous)


@trap("a cited fact needs: x ≠ 0", "counterexample: x = 0")
def self_quotient(proof, honest):
    proof.given([Ne(x, 0)] * honest)
    proof.claim(Eq(x / x, 1), by=inverse(a=x))


@trap("a cited fact needs: 0 ≤ x", "counterexample: x = -1")
def squared_root(proof, honest):
    proof.given([x >= 0] * honest)
    proof.claim(Eq(sqrt(x) ** 2, x), by=Axiom("sqrt_square")(a=x))


@trap("not known to be nonzero: λ", "λ = 0, t = 1")
def power_over_base(proof, honest):
    proof.given(0 < lam if honest else 0 <= lam, lam < 1, t >= 1)
    proof.claim(Eq(lam ** (t - 1), lam**t / lam))


@trap("goal: 1/b ≤ 1/a", "counterexample: a = -1")
def reciprocal_order(proof, honest):
    proof.given(a <= b, 0 < a if honest else Ne(a, 0), Ne(b, 0))
    proof.claim(1 / b <= 1 / a)


@trap("the base case does not follow", "false as it stands")
def missing_base_case(proof, honest):
    proof.given(T >= 1)
    bound = Sum(1 / sqrt(t), rounds) <= 2 * sqrt(T) - (1 if honest else 2)
    proof.claim(bound)
    with proof.induction(T, start=1) as previous:
        step = proof.have(1 / sqrt(T) <= 2 * (sqrt(T) - sqrt(T - 1)), by=square(a=sqrt(T) - sqrt(T - 1)))
        proof.have(bound, by=[previous, step])


@trap("a cited fact needs: 2 − 1 ≤ T", "counterexample: T = 0")
def reversed_range(proof, honest):
    proof.given(T >= int(honest))
    proof.claim(Eq(f(1) + Sum(f(t) - f(t - 1), (t, 2, T)), f(T)), by=telescoping)


@trap("cited: t·Σ_{k=1..3} k = Σ_{k=1..3} t·k", "counterexample: t = ")
def captured_index(proof, honest):
    proof.claim(Eq(t * Sum(k, (k, 1, 3)), Sum(t * k if honest else k**2, (k, 1, 3))))
    linear = proof.have(Eq(x * Sum(t, (t, 1, 3)), Sum(x * t, (t, 1, 3))))
    proof.have(Eq(t * Sum(k, (k, 1, 3)), Sum(t * k if honest else k**2, (k, 1, 3))), by=linear(x=t))


@trap("a cited fact needs: 2 ≤ t", "t = 1")
def outside_the_range(proof, honest):
    each = proof.given(ForAll([(t, 1 if honest else 2, T)], f(t) <= g(t)))
    proof.claim(Sum(f(t), rounds) <= Sum(g(t), rounds), by=termwise(each))


@trap("goal: 0 < Σ_{k=0..T−1} k", "counterexample: T = 1")
def index_taken_as_positive(proof, honest):
    proof.given(T >= 1)
    total = Sum(k, (k, 0, T - 1))
    proof.claim(total >= 0 if honest else total > 0, by=termwise())


@trap("the step does not follow", "goal: Σ_{t=1..T} 1/t ≤ 43/10", "T = ")
def short_runs_pass(proof, honest):
    proof.given(T >= 1)
    bound = Sum(1 / t, rounds) <= (T if honest else Rational(43, 10))
    proof.claim(bound)
    with proof.induction(T, start=1) as previous:
        proof.have(bound, by=previous)


@trap("cited: Σ_{t=1..T} t·λ^{t−1} ≤ 1/(1 − λ)²", "λ = 99/100")
def exponent_off_by_one(proof, honest):
    proof.given(T >= 1, Eq(lam, Rational(99, 100)))
    proof.claim(
        Sum(t * lam ** (t - 1), rounds) <= (1 if honest else lam) / (1 - lam) ** 2, by=weighted_geometric
    )


@trap("counterexample: x = 1/3")
def below_any_tolerance(proof, honest):
    slack = 0 if honest else Rational(1, 10**40)
    proof.claim(x**2 - Rational(2, 3) * x + Rational(1, 9) - slack >= 0, by=square(a=x - Rational(1, 3)))


@trap("false as it stands")
def eighty_digits_agree(proof, honest):
    root, tangent = sqrt(10**40 + 1), 10**20 + Rational(1, 2 * 10**20)
    small, large = (root, tangent) if honest else (tangent, root)
    proof.claim(small <= large, by=compare_squares(a=small, b=large))


@trap("goal: 0 < (√2 + √3 − √(5 + 2·√6))²")
def nested_radical(proof, honest):
    gap = sqrt(2) + sqrt(3) - sqrt(5 + 2 * sqrt(6))
    proof.claim(gap**2 >= 0 if honest else gap**2 > 0, by=square(a=gap))


@trap("goal: 1 < 2/(N + T)", "counterexample: N = ")
def sympy_says_true(proof, honest):
    proof.given(T >= 1, N >= 0)
    proof.claim(2 / (N + T) > int(not honest))


@trap("the cited fact has no variable x to set")
def generalised_under_a_hypothesis(proof, honest):
    proof.given(x >= 0, [y >= 0] * honest)
    proof.claim(y >= 0)
    known = proof.have(x >= 0)
    proof.have(y >= 0, by=known if honest else known(x=y))


@trap("the claim does not follow", "counterexample: x = 0")
def split_misses_the_tie(proof, honest):
    proof.given([Ne(x, 0)] * honest)
    proof.claim(x**2 > 0)
    for side in (x < 0, x > 0):
        with proof.case(side):
            proof.have(x**2 > 0)


@trap("goal: 0 ≤ x·y", "y = -1")
def unsigned_multiplier(proof, honest):
    given = proof.given(x >= 0, [y >= 0] * honest)
    proof.claim(x * y >= 0, by=given)


@trap("a cited fact needs", "goal: √v̂_{t−1}·√(t − 1) ≤ √v̂_t·√t")
def adam_for_amsgrad(proof, honest):
    moment = Eq(v(t), b * v(t - 1) + (1 - b) * g(t) ** 2)
    scale = Eq(vhat(t), Max(vhat(t - 1), v(t)) if honest else v(t))
    given = proof.given(0 <= b, b < 1, t >= 2, moment, scale)
    before, after = sqrt(vhat(t - 1)) * sqrt(t - 1), sqrt(vhat(t)) * sqrt(t)
    proof.claim(before <= after)
    roots = proof.have(Implies(vhat(t - 1) <= vhat(t), sqrt(vhat(t - 1)) <= sqrt(vhat(t))))
    proof.have(before <= after, by=[given, roots])


@trap("goal: f_{t−1}/(1 − w_{t−1}) ≤ f_t/(1 − w_t)", "counterexample: t = ")
def weights_not_monotone(proof, honest):
    proof.given(0 <= f(t - 1), f(t - 1) <= f(t), 0 <= w(t), w(t) < 1, w(t - 1) < 1)
    proof.given(w(t - 1) <= w(t) if honest else w(t) <= w(t - 1))
    proof.claim(f(t - 1) / (1 - w(t - 1)) <= f(t) / (1 - w(t)))


@trap("not known to be nonzero: q_{t−1}", "counterexample: m = ")
def energy_without_the_invariant(proof, honest):
    given = proof.given(0 <= q(t - 1), q(t - 1) <= q(t), [Implies(Eq(q(t - 1), 0), Eq(m, 0))] * honest)
    proof.claim(m**2 / q(t) <= m**2 / q(t - 1), by=cases(Eq(q(t - 1), 0), given))


def outcome(name, honest):
    """The message with which the attempt is refused, or None."""
    attempt = TRAPS[name][0]
    try:
        _ = lemma(name)(lambda proof: attempt(proof, honest)).theorem
    except ProofError as error:
        return explained(error)
    return None


@pytest.mark.parametrize("name", TRAPS)
def test_the_false_claim_is_refused(name):
    message = outcome(name, honest=False)
    assert message and message.startswith(f"{__file__}:")
    for reason in TRAPS[name][1]:
        assert reason in message


@pytest.mark.parametrize("name", TRAPS)
def test_its_true_neighbour_is_proved(name):
    assert outcome(name, honest=True) is None


@pytest.mark.slow
def test_all_are_refused_without_assertions():
    result = subprocess.run([sys.executable, "-O", __file__], capture_output=True, text=True, check=True)
    assert result.stdout.split() == list(TRAPS)


if __name__ == "__main__":
    for name, (_, reasons) in TRAPS.items():
        message = outcome(name, honest=False) or ""
        print(name if not __debug__ and all(reason in message for reason in reasons) else "accepted")
