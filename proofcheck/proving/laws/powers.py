"""Powers, exponentials and logarithms."""

from sympy import And, Eq, Implies, exp, log

from ..language import Proof, eq, le
from ..lemma import law
from ..script import Axiom
from ..symbols import integers
from .order import a, b, c, square

m, n = integers("m n")
power_step = Axiom("power_step")
exp_add, exp_tangent, exp_log = Axiom("exp_add"), Axiom("exp_tangent"), Axiom("exp_log")


@law
def power_bounds(proof: Proof) -> None:
    proof.given(0 <= a, 0 <= n)
    proof.claim(0 <= a**n, Implies(0 < a, 0 < a**n))
    with proof.induction(n, start=0) as previous:
        proof.have(0 <= a**n, Implies(0 < a, 0 < a**n), by=[previous, power_step])


@law
def power_range(proof: Proof) -> None:
    proof.given(0 <= a, 0 <= n)
    sides = Implies(a <= 1, And(a**n <= 1, Implies(1 <= n, a**n <= a))), Implies(1 <= a, 1 <= a**n)
    proof.claim(*sides)
    with proof.induction(n, start=0) as previous:
        proof.have(*sides, by=[previous, power_step])


@law
def power_order(proof: Proof) -> None:
    proof.given(0 <= a, a <= b, 0 <= n)
    ordered = a**n <= b**n, Implies(And(a < b, 1 <= n), a**n < b**n)
    proof.claim(*ordered)
    with proof.induction(n, start=0) as previous:
        middle = proof.have(a**n <= a * b ** (n - 1), by=[previous, power_step])
        proof.have(*ordered, by=[middle, power_step(a=b)])


@law
def exponent_order(proof: Proof) -> None:
    proof.given(0 <= a, 0 <= m, m <= n)
    ordered = Implies(a <= 1, a**n <= a**m), Implies(1 <= a, a**m <= a**n)
    proof.claim(*ordered)
    with proof.induction(n, start=m) as previous:
        proof.have(*ordered, by=[previous, power_step])


@law
def bernoulli(proof: Proof) -> None:
    proof.given(0 <= a, 0 <= n)
    proof.claim(1 + n * (a - 1) <= a**n)
    with proof.induction(n, start=0) as previous:
        proof.chain(
            1 + n * (a - 1),
            le(a * (1 + (n - 1) * (a - 1)), by=square(a=a - 1)),
            le(a**n, by=[previous, power_step]),
        )


@law
def power_product(proof: Proof) -> None:
    product = proof.given(0 <= n, Eq(c, a * b))
    proof.claim(Eq(c**n, a**n * b**n))
    with proof.induction(n, start=0) as previous:
        proof.chain(
            c**n,
            eq(c * c ** (n - 1)),
            eq(a * b * (a ** (n - 1) * b ** (n - 1)), by=[previous, product]),
            eq(a**n * b**n, by=[power_step, power_step(a=b)]),
        )


@law
def power_add(proof: Proof) -> None:
    """Natural exponents add, even at a = 0."""
    proof.given(0 <= m, 0 <= n)
    proof.claim(Eq(a ** (m + n), a**m * a**n))
    with proof.induction(n, start=0) as previous:
        proof.have(Eq(a ** (m + n), a**m * a**n), by=previous)


# Exponentials and logarithms


@law
def exp_zero(proof: Proof) -> None:
    proof.claim(Eq(exp(0), 1), by=[exp_add(a=0, b=0), exp_tangent(a=0)])


@law
def exp_positive(proof: Proof) -> None:
    proof.claim(0 < exp(a))
    with proof.case(0 <= a):
        proof.have(0 < exp(a), by=exp_tangent)
    with proof.case(a < 0):
        proof.have(0 < exp(a), by=[exp_add(b=-a), exp_tangent(a=-a)])


@law
def exp_convex(proof: Proof) -> None:
    """exp lies above its tangent at b."""
    proof.claim(exp(b) * (1 + a - b) <= exp(a), by=[exp_add(a=a - b), exp_tangent(a=a - b)])


@law
def log_exp(proof: Proof) -> None:
    back = log(exp(a))
    proof.claim(Eq(back, a), by=[exp_log(a=exp(a)), exp_convex(b=back), exp_convex(a=back, b=a)])


@law
def log_one(proof: Proof) -> None:
    proof.claim(Eq(log(1), 0), by=[exp_log(a=1), exp_convex(a=0, b=log(1)), exp_tangent(a=log(1))])


@law
def log_difference(proof: Proof) -> None:
    """log lies below its tangent at a."""
    proof.given(0 < a, 0 < b)
    proof.claim(1 - b / a <= log(a) - log(b), by=[exp_log, exp_log(a=b), exp_convex(a=log(b), b=log(a))])


@law
def log_bounds(proof: Proof) -> None:
    proof.given(0 < a)
    proof.claim(1 - 1 / a <= log(a), log(a) <= a - 1, by=[log_difference(b=1), log_difference(a=1, b=a)])


@law
def log_sign(proof: Proof) -> None:
    proof.given(0 < a)
    proof.claim(log(a) <= a - 1, Implies(1 <= a, 0 <= log(a)), Implies(1 < a, 0 < log(a)), by=log_bounds)


@law
def log_order(proof: Proof) -> None:
    proof.given(0 < a, 0 < b)
    tangent = 1 - a / b <= log(b) - log(a)
    proof.claim(
        tangent,
        Implies(a <= b, log(a) <= log(b)),
        Implies(a < b, log(a) < log(b)),
        by=log_difference(a=b, b=a),
    )


@law
def log_product(proof: Proof) -> None:
    product = proof.given(0 < a, 0 < b, Eq(c, a * b))
    proof.claim(Eq(log(c), log(a) + log(b)))
    whole = proof.have(
        Eq(c, exp(log(a) + log(b))), by=[product, exp_add(a=log(a), b=log(b)), exp_log, exp_log(a=b)]
    )
    proof.have(Eq(log(c), log(a) + log(b)), by=whole)


@law
def log_power(proof: Proof) -> None:
    proof.given(0 < a, 0 <= n)
    proof.claim(Eq(log(a**n), n * log(a)))
    with proof.induction(n, start=0) as previous:
        proof.have(Eq(log(a**n), n * log(a)), by=[previous, power_step, log_product(b=a ** (n - 1), c=a**n)])


@law
def exp_bounds(proof: Proof) -> None:
    proof.claim(1 + a <= exp(a), exp(a) * (1 - a) <= 1, by=[exp_tangent, exp_convex(a=0, b=a)])


@law
def power_below_exp(proof: Proof) -> None:
    proof.given(0 <= a, 0 <= n)
    proof.claim(a**n <= exp(n * (a - 1)))
    with proof.induction(n, start=0) as previous:
        proof.chain(
            a**n,
            le(a * exp((n - 1) * (a - 1)), by=[previous, power_step]),
            le(exp(a - 1) * exp((n - 1) * (a - 1)), by=exp_tangent(a=a - 1)),
            eq(exp(n * (a - 1)), by=exp_add(a=a - 1, b=(n - 1) * (a - 1))),
        )


@law
def exp_order(proof: Proof) -> None:
    tangent = exp(a) * (1 + b - a) <= exp(b)
    proof.claim(
        tangent, Implies(a <= b, exp(a) <= exp(b)), Implies(a < b, exp(a) < exp(b)), by=exp_convex(a=b, b=a)
    )


@law
def exp_sum(proof: Proof) -> None:
    total = proof.given(Eq(c, a + b))
    proof.claim(Eq(exp(c), exp(a) * exp(b)), by=[total, exp_add])
