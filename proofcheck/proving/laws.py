"""Laws of order, roots, powers and finite sums [F6, F8, F10, F11], proved from the kernel's axioms.

The automation applies those marked `law` unasked, each to the proofs after it. Cite the others.
"""

from sympy import Abs, And, Eq, Implies, Lambda, Max, Ne, Sum, exp, log, sqrt

from proofcheck.kernel.gate import ForAll

from .language import Proof, cases, eq, le, termwise
from .lemma import law, lemma
from .script import Axiom
from .symbols import integers, reals, sequences

__all__ = [
    "cauchy_schwarz",
    "compare_squares",
    "exchange",
    "lagging",
    "log_difference",
    "pairing",
    "power_add",
    "shift",
    "square",
    "telescoping",
]

a, b, c = reals("a b c")
j, k, m, n, m2, n2 = integers("j k m n m2 n2")
f, g, h = sequences("f g h")
w = sequences("w", indices=2)
span = (k, m, n)

inverse, power_step = Axiom("inverse"), Axiom("power_step")
exp_add, exp_tangent, exp_log = Axiom("exp_add"), Axiom("exp_tangent"), Axiom("exp_log")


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


# Roots, absolute values, maxima and powers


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
def abs_product(proof: Proof) -> None:
    product = proof.given(Eq(c, a * b))
    proof.claim(Eq(Abs(c), Abs(a) * Abs(b)), by=cases(0 <= a, cases(0 <= b, product)))


@law
def max_bounds(proof: Proof) -> None:
    proof.claim(a <= Max(a, b), b <= Max(a, b), by=cases(a <= b))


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
def exp_order(proof: Proof) -> None:
    tangent = exp(a) * (1 + b - a) <= exp(b)
    proof.claim(
        tangent, Implies(a <= b, exp(a) <= exp(b)), Implies(a < b, exp(a) < exp(b)), by=exp_convex(a=b, b=a)
    )


@law
def exp_sum(proof: Proof) -> None:
    total = proof.given(Eq(c, a + b))
    proof.claim(Eq(exp(c), exp(a) * exp(b)), by=[total, exp_add])


# Finite sums. Each induction starts from the empty range, n = m − 1.


@law
def sum_zero(proof: Proof) -> None:
    proof.claim(Eq(Sum(0, span), 0))
    with proof.induction(n, start=m - 1) as previous:
        proof.have(Eq(Sum(0, span), 0), by=previous)


@law
def sum_linear(proof: Proof) -> None:
    split = proof.given(ForAll([k], Eq(h(k), c * f(k) + g(k))))
    linear = Eq(Sum(h(k), span), c * Sum(f(k), span) + Sum(g(k), span))
    proof.claim(linear)
    with proof.induction(n, start=m - 1) as previous:
        proof.have(linear, by=[previous, split(k=n)])


@law
def sum_order(proof: Proof) -> None:
    each = proof.given(ForAll([span], f(k) <= g(k)))
    proof.claim(Sum(f(k), span) <= Sum(g(k), span))
    with proof.induction(n, start=m - 1) as previous:
        proof.have(Sum(f(k), span) <= Sum(g(k), span), by=[previous, each(k=n)])


@law
def sum_equal(proof: Proof) -> None:
    each = proof.given(ForAll([span], Eq(f(k), g(k))))
    proof.claim(
        Eq(Sum(f(k), span), Sum(g(k), span)),
        by=[each, sum_order(f=f, g=g), sum_order(f=g, g=f)],
    )


@law
def sum_sign(proof: Proof) -> None:
    proof.given(ForAll([span], 0 <= f(k)))
    proof.claim(0 <= Sum(f(k), span), by=termwise())


@law
def sum_positive(proof: Proof) -> None:
    each = proof.given(ForAll([span], 0 < f(k)), m <= n)
    proof.claim(0 < Sum(f(k), span))
    earlier = proof.have(0 <= Sum(f(k), (k, m, n - 1)))
    proof.have(0 < Sum(f(k), span), by=[earlier, each(k=n)])


@law
def sum_strict(proof: Proof) -> None:
    each = proof.given(ForAll([span], f(k) < g(k)))
    gap = Lambda(k, g(k) - f(k))
    proof.claim(
        Sum(f(k), span) <= Sum(g(k), span),
        Implies(m <= n, Sum(f(k), span) < Sum(g(k), span)),
        by=[each, sum_sign(f=gap, m=m, n=n), sum_positive(f=gap, m=m, n=n)],
    )


@law
def sum_triangle(proof: Proof) -> None:
    proof.claim(Abs(Sum(f(k), span)) <= Sum(Abs(f(k)), span))
    proof.have(
        Sum(f(k), span) <= Sum(Abs(f(k)), span), -Sum(f(k), span) <= Sum(Abs(f(k)), span), by=termwise()
    )


@law
def sum_index(proof: Proof) -> None:
    proof.given(m - 1 <= n)
    gauss = Eq(2 * Sum(k, span), (m + n) * (n - m + 1))
    proof.claim(gauss)
    with proof.induction(n, start=m - 1) as previous:
        proof.have(gauss, by=previous)


@law
def sum_split(proof: Proof) -> None:
    proof.given(m - 1 <= j, j <= n)
    cut = Eq(Sum(f(k), span), Sum(f(k), (k, m, j)) + Sum(f(k), (k, j + 1, n)))
    proof.claim(cut)
    with proof.induction(n, start=j) as previous:
        proof.have(cut, by=previous)


@law
def monotone(proof: Proof) -> None:
    rises = proof.given(m <= n, ForAll([(k, m + 1, n)], f(k - 1) <= f(k)))
    proof.claim(f(m) <= f(n))
    with proof.induction(n, start=m) as previous:
        proof.have(f(m) <= f(n), by=[previous, rises(k=n)])


@law
def sum_count(proof: Proof) -> None:
    proof.given(m - 1 <= n)
    proof.claim(Eq(Sum(1, span), n - m + 1))
    with proof.induction(n, start=m - 1) as previous:
        proof.have(Eq(Sum(1, span), n - m + 1), by=previous)


@law
def sum_first(proof: Proof) -> None:
    proof.given(m <= n)
    peeled = Eq(Sum(f(k), span), f(m) + Sum(f(k), (k, m + 1, n)))
    proof.claim(peeled)
    with proof.induction(n, start=m) as previous:
        proof.have(peeled, by=previous)


@lemma(step="law")
def telescoping(proof: Proof) -> None:
    """Consecutive differences add up to the difference of the ends."""
    proof.given(m - 1 <= n)
    total = Eq(Sum(f(k) - f(k - 1), span), f(n) - f(m - 1))
    proof.claim(total)
    with proof.induction(n, start=m - 1) as previous:
        proof.have(total, by=previous)


@lemma(step="law")
def pairing(proof: Proof) -> None:
    """Pair each added term with the term subtracted just before it. Two terms stay unpaired."""
    proof.given(m <= n)
    paired = Eq(Sum(f(k) - g(k), span), f(m) + Sum(f(k) - g(k - 1), (k, m + 1, n)) - g(n))
    proof.claim(paired)
    with proof.induction(n, start=m) as previous:
        proof.have(paired, by=previous)


@lemma(step="law")
def lagging(proof: Proof) -> None:
    """If f stays one step behind g, its sum exceeds theirs by at most its first term."""
    behind = proof.given(m <= n, f(m) <= c, ForAll([(k, m + 1, n)], f(k) <= g(k - 1)), 0 <= g(n))
    proof.claim(Sum(f(k), span) <= c + Sum(g(k), span))
    proof.chain(
        Sum(f(k) - g(k), span),
        eq(f(m) + Sum(f(k) - g(k - 1), (k, m + 1, n)) - g(n), by=pairing),
        le(c, by=termwise(behind)),
    )


@lemma(step="law")
def cauchy_schwarz(proof: Proof) -> None:
    """A sum of products is at most the product of the Euclidean norms."""
    norms = sqrt(Sum(f(k) ** 2, span)) * sqrt(Sum(g(k) ** 2, span))
    proof.claim(Sum(f(k) * g(k), span) <= norms)
    with proof.suppose(0 <= a, 0 <= b):
        left, right = a * b + f(n) * g(n), sqrt(a**2 + f(n) ** 2) * sqrt(b**2 + g(n) ** 2)
        squared = proof.chain(
            left**2,
            le((a**2 + f(n) ** 2) * (b**2 + g(n) ** 2), by=square(a=a * g(n) - b * f(n))),
            eq(right**2),
        )
        planar = proof.have(left <= right, by=[squared, compare_squares(a=left, b=right)])
    with proof.induction(n, start=m - 1) as previous:
        before_f, before_g = (sqrt(Sum(z(k) ** 2, (k, m, n - 1))) for z in (f, g))
        grown_f = proof.have(Eq(before_f**2 + f(n) ** 2, Sum(f(k) ** 2, span)))
        grown_g = proof.have(Eq(before_g**2 + g(n) ** 2, Sum(g(k) ** 2, span)))
        root_f, root_g = sqrt(before_f**2 + f(n) ** 2), sqrt(before_g**2 + g(n) ** 2)
        proof.chain(
            Sum(f(k) * g(k), span),
            le(before_f * before_g + f(n) * g(n), by=previous),
            le(root_f * root_g, by=planar(a=before_f, b=before_g)),
            le(norms, by=[grown_f, grown_g]),
        )


@law
def sum_squares(proof: Proof) -> None:
    """Cauchy–Schwarz for any weights."""
    each = proof.given(ForAll([span], 0 <= f(k), 0 <= g(k), h(k) ** 2 <= f(k) * g(k)))
    total, norms = Sum(h(k), span), sqrt(Sum(f(k), span)) * sqrt(Sum(g(k), span))
    proof.claim(-norms <= total, total <= norms, total**2 <= Sum(f(k), span) * Sum(g(k), span))
    roots = [sqrt(Sum(sqrt(z(k)) ** 2, span)) for z in (f, g)]
    bound = proof.chain(
        Abs(total),
        le(Sum(Abs(h(k)), span), by=sum_triangle(f=h)),
        le(Sum(sqrt(f(k)) * sqrt(g(k)), span), by=termwise(each)),
        le(roots[0] * roots[1], by=cauchy_schwarz(f=Lambda(k, sqrt(f(k))), g=Lambda(k, sqrt(g(k))))),
        le(norms, by=[sum_order(f=Lambda(k, sqrt(z(k)) ** 2), g=z, m=m, n=n) for z in (f, g)]),
    )
    proof.chain(total**2, le(norms**2, by=bound), eq(Sum(f(k), span) * Sum(g(k), span)))


@law
def reverse(proof: Proof) -> None:
    """Count a sum's terms from the other end."""
    reversed_ = Eq(Sum(f(k), span), Sum(f(j - k), (k, j - n, j - m)))
    proof.claim(reversed_)
    with proof.induction(n, start=m - 1) as previous:
        proof.have(reversed_, by=previous)


@law
def shift(proof: Proof) -> None:
    """Move the range of a sum down by j."""
    shifted = Eq(Sum(f(k), span), Sum(f(k + j), (k, m - j, n - j)))
    proof.claim(shifted)
    with proof.induction(n, start=m - 1) as previous:
        proof.have(shifted, by=previous)


@law
def exchange(proof: Proof) -> None:
    """The order of two sums does not matter."""
    inner = (j, m2, n2)
    proof.claim(Eq(Sum(w(k, j), inner, span), Sum(w(k, j), span, inner)))
    with proof.suppose(n < m):
        empty = proof.have(Eq(Sum(w(k, j), span, inner), 0), by=termwise())
    with proof.induction(n, start=m - 1, base=empty(n=m - 1)) as previous:
        proof.chain(
            Sum(w(k, j), inner, span),
            eq(Sum(Sum(w(k, j), (k, m, n - 1)) + w(n, j), inner), by=previous),
            eq(Sum(w(k, j), span, inner), by=termwise()),
        )


@law
def exchange_triangle(proof: Proof) -> None:
    """Count the pairs with j ≤ k + n2 by j. A further k adds one term to every row."""
    proof.given(m + n2 <= m2)
    by_k, by_j = Sum(w(k, j), (j, m2, k + n2), span), Sum(w(k, j), (k, j - n2, n), (j, m2, n + n2))
    proof.claim(Eq(by_k, by_j))
    with proof.induction(n, start=m - 1) as previous:
        earlier = Sum(w(k, j), (k, j - n2, n - 1))
        same = proof.have(
            Eq(Sum(earlier, (j, m2, n - 1 + n2)), Sum(earlier, (j, m2, n + n2))), by=cases(m2 <= n + n2)
        )
        proof.chain(
            by_k, eq(Sum(earlier + w(n, j), (j, m2, n + n2)), by=[previous, same]), eq(by_j, by=termwise())
        )
