"""Projecting any target onto a convex F, with any weights, brings it no further from any p in F.

Weights may be 0, so the nearest point need not be unique. The proof uses only that x_{t+1} is no
worse than each point of the segment from it to p.
"""

from lemmas.adaptive.setting import *

target = sequences("target", indices=2)


@hypothesis()
def nearest_to_target() -> Expr:
    """x_{t+1} is any point of F nearest to the target in the seminorm with weights r_t."""
    return nearest(target(t, i), weight=r(t, i))


def distance(first: Expr, second: Expr) -> Expr:
    """The squared distance between two points, given their i-th coordinates."""
    return Sum(r(t, i) * (first - second) ** 2, coordinates)


@definition(t, p)
def length() -> Expr:
    """The squared length of the segment from x_{t+1} to p."""
    return distance(x(t + 1, i), p(i))


@definition(t, p)
def slope() -> Expr:
    """Half the rate at which the squared distance to the target grows on leaving x_{t+1} toward p."""
    return Sum(r(t, i) * (x(t + 1, i) - target(t, i)) * (p(i) - x(t + 1, i)), coordinates)


@lemma(step="adaptive")
def adaptive_segment(proof: Proof) -> None:
    """The point a fraction θ of the way to p lies in F, so it is no nearer to the target."""
    proof.given(convex_domain, nearest_to_target, rounds, F(p), (theta, 0, 1))
    growth = 2 * theta * slope(t, p) + theta**2 * length(t, p)
    proof.claim(0 <= growth)
    between, convexity = mix(x(t + 1), p, theta), [nearest_to_target, convex_domain(p=x(t + 1), p2=p)]
    inside = proof.have(F(between), by=convexity)
    proof.chain(
        distance(x(t + 1, i), target(t, i)),
        le(distance(mix(x(t + 1), p, theta, i), target(t, i)), by=[inside, nearest_to_target(p=between)]),
        eq(distance(x(t + 1, i), target(t, i)) + growth, by=termwise(convexity)),
    )


@lemma(step="adaptive")
def adaptive_angle(proof: Proof) -> None:
    """Were the slope negative, a short enough move toward p would gain."""
    proof.given(convex_domain, nearest_to_target, rounds, F(p))
    A, B = slope(t, p), length(t, p)
    proof.claim(0 <= A)
    with proof.case(A < 0, B <= -A):
        proof.have(0 <= 2 * A + B, by=adaptive_segment(theta=1))
    with proof.case(A < 0, -A < B):
        proof.have(0 <= -(A**2) / B, by=adaptive_segment(theta=-A / B))


@lemma(step="adaptive")
def adaptive_projection(proof: Proof) -> None:
    """The law of cosines at x_{t+1}, where the angle is not acute."""
    proof.given(convex_domain, nonnegative_weights, nearest_to_target, rounds, F(p))
    after, before = distance(x(t + 1, i), p(i)), distance(target(t, i), p(i))
    proof.claim(after <= before)
    proof.chain(
        after,
        le(after + 2 * slope(t, p), by=adaptive_angle),
        le(before, by=termwise(square(a=x(t + 1, i) - target(t, i)))),
    )
