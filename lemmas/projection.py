"""[F3] Projecting onto F brings a point no further from any p in F.

The weights q may be 0, so the nearest point need not be unique. The proof uses only that
x_{t+1} is no worse than each point of the segment from it to p.
"""

from lemmas.setting import *


@definition(t, p)
def slope() -> Expr:
    """Half the rate at which the squared distance to y_{t+1} grows on leaving x_{t+1} toward p."""
    return Sum(q(t, i) * (x(t + 1, i) - y(t + 1, i)) * (p(i) - x(t + 1, i)), coordinates)


@definition(t, p)
def length() -> Expr:
    """The squared length of the segment from x_{t+1} to p."""
    return Sum(q(t, i) * (x(t + 1, i) - p(i)) ** 2, coordinates)


def distance(point: Expr) -> Expr:
    """The squared distance to y_{t+1}, given the point's i-th coordinate."""
    return Sum(q(t, i) * (point - y(t + 1, i)) ** 2, coordinates)


@lemma(step="F3")
def no_gain_on_segment(proof: Proof) -> None:
    """The point a fraction θ of the way to p lies in F, so it is no nearer to y_{t+1}."""
    proof.given(convex_domain, projected_step, rounds, F(p), (theta, 0, 1))
    proof.claim(0 <= 2 * theta * slope(t, p) + theta**2 * length(t, p))
    between, convexity = mix(x(t + 1), p, theta), [projected_step, convex_domain(p=x(t + 1), p2=p)]
    inside = proof.have(F(between), by=convexity)
    proof.chain(
        distance(x(t + 1, i)),
        le(distance(mix(x(t + 1), p, theta, i)), by=[inside, projected_step(p=between)]),
        eq(distance((1 - theta) * x(t + 1, i) + theta * p(i)), by=termwise(convexity)),
        eq(distance(x(t + 1, i)) + 2 * theta * slope(t, p) + theta**2 * length(t, p), by=termwise()),
    )


@lemma(step="F3")
def obtuse_angle(proof: Proof) -> None:
    """Were the slope negative, a short enough move toward p would gain."""
    proof.given(convex_domain, projected_step, rounds, F(p))
    A, B = slope(t, p), length(t, p)
    proof.claim(0 <= A)
    with proof.case(A < 0, B <= -A):
        proof.have(0 <= 2 * A + B, by=no_gain_on_segment(theta=1))
    with proof.case(A < 0, -A < B):
        proof.have(0 <= -(A**2) / B, by=no_gain_on_segment(theta=-A / B))


@lemma(step="F3")
def projection(proof: Proof) -> None:
    """The law of cosines at x_{t+1}, where the angle is not acute."""
    proof.given(convex_domain, projected_step, rounds, F(p))
    after = Sum(q(t, i) * (x(t + 1, i) - p(i)) ** 2, coordinates)
    before = Sum(q(t, i) * (y(t + 1, i) - p(i)) ** 2, coordinates)
    proof.claim(after <= before)
    proof.chain(
        after,
        le(after + 2 * slope(t, p), by=obtuse_angle),
        le(before, by=termwise(square(a=x(t + 1, i) - y(t + 1, i)))),
    )
