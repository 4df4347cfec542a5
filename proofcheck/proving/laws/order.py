"""Squares, inverses, roots, absolute values and maxima."""

from sympy import Abs, Eq, Implies, Max, Ne, sqrt

from ..language import Proof, cases, eq
from ..lemma import law, lemma
from ..script import Axiom
from ..symbols import reals

a, b, c = reals("a b c")
inverse = Axiom("inverse")


@lemma(step="law")
def square(proof: Proof) -> None:
    """A square is nonnegative."""
    proof.claim(0 <= a**2)


# Division


@law
def inverse_unique(proof: Proof) -> None:
    product = proof.given(Eq(a * b, 1))
    proof.claim(Eq(1 / a, b), by=cases(Eq(a, 0), product, inverse))


@law
def inverse_product(proof: Proof) -> None:
    product = proof.given(Eq(c, a * b))
    split = Eq(1 / c, 1 / a * (1 / b))
    proof.claim(split)
    for factor in a, b:
        with proof.case(Eq(factor, 0)):
            vanishes = proof.have(Eq(c, 0), by=product)
            proof.have(Eq(1 / c, 0), Eq(1 / factor, 0), by=vanishes)
    with proof.case(Ne(a, 0), Ne(b, 0)):
        unit = proof.chain(
            c * (1 / a * (1 / b)),
            eq(a / a * (b / b), by=product),
            eq(b / b, by=inverse),
            eq(1, by=inverse(a=b)),
        )
        proof.have(split, by=[unit, inverse_unique(a=c, b=1 / a * (1 / b))])


@law
def inv_bounds(proof: Proof) -> None:
    proof.claim(Implies(0 <= a, 0 <= 1 / a), Implies(0 < a, 0 < 1 / a), Implies(a < 0, 1 / a < 0))
    strict = proof.have(Implies(0 < a, 0 < 1 / a), Implies(a < 0, 1 / a < 0), by=inverse)
    proof.have(Implies(0 <= a, 0 <= 1 / a), by=cases(Eq(a, 0), strict))


@law
def inverse_inverse(proof: Proof) -> None:
    proof.claim(Eq(1 / (1 / a), a))
    with proof.case(Eq(a, 0)):
        zero = proof.have(Eq(1 / a, 0))
        proof.have(Eq(1 / (1 / a), 0), by=zero)
    with proof.suppose(Ne(a, 0)):
        proof.have(Eq(1 / (1 / a), a), by=[inverse, inverse_unique(a=1 / a, b=a)])


@law
def inv_order(proof: Proof) -> None:
    proof.given(0 < a, a <= b)
    proof.claim(1 / b <= 1 / a)


# Roots, absolute values and maxima


@law
def compare_squares(proof: Proof) -> None:
    """To bound a by a nonnegative b, compare their squares."""
    squares = proof.given(0 <= b, a**2 <= b**2)
    proof.claim(a <= b)
    with proof.case(b < a):
        proof.have(0 < (a - b) * (a + b))
        proof.have(b < b, by=squares)


@law
def root_order(proof: Proof) -> None:
    proof.given(0 <= b)
    proof.claim(Implies(a * a <= b * b, a <= b), Implies(a * a < b * b, a < b), by=compare_squares)


@law
def sqrt_positive(proof: Proof) -> None:
    proof.given(0 < a)
    proof.claim(0 < sqrt(a))


@law
def sqrt_order(proof: Proof) -> None:
    proof.given(a <= b)
    proof.claim(sqrt(a) <= sqrt(b), by=cases(0 <= a, compare_squares(a=sqrt(a), b=sqrt(b))))


@law
def sqrt_strict(proof: Proof) -> None:
    proof.given(0 <= a, a < b)
    proof.claim(sqrt(a) < sqrt(b))


@law
def sqrt_unique(proof: Proof) -> None:
    proof.given(0 <= b, Eq(b * b, a))
    proof.claim(Eq(sqrt(a), b), by=[compare_squares(a=sqrt(a)), compare_squares(a=b, b=sqrt(a))])


@law
def sqrt_product(proof: Proof) -> None:
    product = proof.given(0 <= a, 0 <= b, Eq(c, a * b))
    proof.claim(Eq(sqrt(c), sqrt(a) * sqrt(b)), by=[product, sqrt_unique(a=c, b=sqrt(a) * sqrt(b))])


@law
def abs_bounds(proof: Proof) -> None:
    proof.claim(0 <= Abs(a), a <= Abs(a), -a <= Abs(a), by=cases(0 <= a))


@law
def abs_square(proof: Proof) -> None:
    proof.claim(Eq(Abs(a) ** 2, a**2), by=cases(0 <= a))


@law
def square_order(proof: Proof) -> None:
    bounded = proof.given(Abs(a) <= b)
    proof.claim(a**2 <= b**2, by=bounded)


@law
def abs_product(proof: Proof) -> None:
    product = proof.given(Eq(c, a * b))
    proof.claim(Eq(Abs(c), Abs(a) * Abs(b)), by=cases(0 <= a, cases(0 <= b, product)))


@law
def max_bounds(proof: Proof) -> None:
    proof.claim(a <= Max(a, b), b <= Max(a, b), by=cases(a <= b))
