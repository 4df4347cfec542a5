"""Finite sums. Most inductions start from the empty range, n = m − 1."""

from sympy import Abs, Eq, Implies, Lambda, Sum, sqrt

from proofcheck.kernel.gate import ForAll

from ..language import Proof, cases, eq, le, termwise
from ..lemma import law, lemma
from ..symbols import integers, sequences
from .order import a, b, c, compare_squares, square
from .powers import m, n

j, k, m2, n2 = integers("j k m2 n2")
f, g, h = sequences("f g h")
w = sequences("w", indices=2)
span = (k, m, n)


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
def sum_subrange(proof: Proof) -> None:
    proof.given(m <= m2, n2 <= n, ForAll([span], 0 <= f(k)))
    within = Sum(f(k), (k, m2, n2)) <= Sum(f(k), span)
    proof.claim(within)
    with proof.case(m2 <= n2):
        proof.have(within, by=[sum_split(f=f, m=m, j=m2 - 1, n=n), sum_split(f=f, m=m2, j=n2, n=n)])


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
