"""Eight steps of the proof in knuckledragger, which hands each obligation to Z3.

Definitions are instantiated by hand, so that Z3 gets quantifier-free problems: that is its best case.
"""

import kdrag as kd
from kdrag import smt
from kdrag.theories.int import induct_nat
from kdrag.theories.real import sqrt, sqrt_pos, sqrt_square

R, Z = smt.RealSort(), smt.IntSort()


def prove(given, claim, by=()):
    return kd.prove(smt.Implies(smt.And(*given), claim), by=list(by), timeout=60_000)


def recursive(name, n, parameters, first, step):
    """f(0) = first, and f(n) = step(f(n − 1))."""
    f = smt.Function(name, Z, *[p.sort() for p in parameters], R)
    return kd.define(name, [n, *parameters], smt.If(n <= 0, first, step(f(n - 1, *parameters))))


def induction(n, given, claim, by):
    """For all n ≥ 0, the givens imply claim(n). `by(n)` lists the facts needed at n."""

    def motive(k):
        return smt.Implies(smt.And(*given), claim(smt.IntVal(k) if isinstance(k, int) else k))

    base = kd.prove(motive(0), by=by(smt.IntVal(0)))
    step = prove([n >= 0, motive(n)], motive(n + 1), by(n + 1) + by(n))
    return prove([n >= 0], motive(n), [base, step.forall([n]), induct_nat(n, motive)]).forall([n])


def eight_steps():
    n = kd.FreshVar("n", Z)
    names = "r b b0 beta G a q m m0 g z w r0 D s s0"
    r, b, b0, beta, G, a, q, m, m0, g, z, w, r0, D, s, s0 = (kd.FreshVar(name, R) for name in names.split())
    ratio = [0 <= r, r < 1]
    power = recursive("power", n, [r], 1.0, lambda last: r * last)
    sign = induction(n, ratio, lambda k: power(k, r) >= 0, lambda k: [power.defn(k, r)])

    series = recursive("series", n, [r], 1.0, lambda last: last + power(n, r))
    closed = induction(
        n,
        ratio,
        lambda k: (1 - r) * series(k, r) == 1 - power(k + 1, r),
        lambda k: [series.defn(k, r), power.defn(k, r), power.defn(k + 1, r)],
    )
    yield prove([*ratio, n >= 0], (1 - r) * series(n, r) <= 1, [closed(n), sign(n + 1)])

    weighted = recursive("weighted", n, [r], 0.0, lambda last: last + n * power(n - 1, r))
    closed = induction(
        n,
        ratio,
        lambda k: (1 - r) * (1 - r) * weighted(k, r) == 1 - power(k, r) * (1 + k * (1 - r)),
        lambda k: [weighted.defn(k, r), power.defn(k, r)],
    )
    yield prove([*ratio, n >= 0], weighted(n, r) <= 1 / ((1 - r) * (1 - r)), [closed(n), sign(n)])

    scalar = prove([s >= 0, s0 >= 0, s * s == s0 * s0 + 1], 1 / s <= 2 * (s - s0)).forall([s, s0])
    t = smt.ToReal(n)
    roots = [law(x) for law in (sqrt_pos, sqrt_square) for x in (t, t - 1)]
    increment = prove(
        [n >= 1], 1 / sqrt(t) <= 2 * (sqrt(t) - sqrt(t - 1)), [*roots, scalar(sqrt(t), sqrt(t - 1))]
    )
    yield (increment := increment.forall([n]))

    inverses = recursive("inverses", n, [], 0.0, lambda last: last + 1 / sqrt(t))
    yield induction(
        n,
        [],
        lambda k: inverses(k) <= 2 * sqrt(smt.ToReal(k)),
        lambda k: [inverses.defn(k), increment(k), sqrt_pos(smt.ToReal(k))],
    )

    weights = [0 <= b, b <= beta, 0 <= b0, b0 <= beta, beta < 1]
    yield prove(weights, 1 / (1 - b) - 1 / (1 - b0) <= b / ((1 - beta) * (1 - beta)))

    gradient = smt.Function("gradient", Z, R)
    v = recursive("v", n, [r], 0.0, lambda last: r * last + (1 - r) * gradient(n) * gradient(n))
    k = smt.Int("k")
    bounded = smt.ForAll([k], smt.And(-G <= gradient(k), gradient(k) <= G))
    yield induction(
        n,
        [*ratio, bounded],
        lambda k: smt.And(0 <= v(k, r), v(k, r) <= G * G),
        lambda k: [v.defn(k, r)],
    )

    after = z - a * m / q
    yield prove(
        [0 <= b, b < 1, a > 0, q > 0, m == b * m0 + (1 - b) * g, w * w <= after * after],
        g * z
        <= (q * (z * z - w * w) / a + a * m * m / q + b * a * m0 * m0 / q + b * q * z * z / a)
        / (2 * (1 - b)),
    )

    yield prove(
        [*weights, 0 <= r0, r0 <= r, z * z <= D * D],
        (r / (1 - b) - r0 / (1 - b0)) * z * z
        <= D * D * ((r - r0) / (1 - beta) + b * r / ((1 - beta) * (1 - beta))),
    )
