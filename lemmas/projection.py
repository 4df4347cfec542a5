"""[F3] Projecting onto F brings a point no further from any p in F.

The weights q may be 0, so the nearest point need not be unique. The proof uses only that
x_{t+1} is no worse than each point of the segment from it to p. It holds for any weights and any
target, so it stands in adaptive/projection.py, and is taken here at q and y_{t+1}.
"""

from lemmas.adaptive.projection import adaptive_angle, adaptive_projection, adaptive_segment
from lemmas.setting import *


@definition(t, p)
def slope() -> Expr:
    """Half the rate at which the squared distance to y_{t+1} grows on leaving x_{t+1} toward p."""
    return Sum(q(t, i) * (x(t + 1, i) - y(t + 1, i)) * (p(i) - x(t + 1, i)), coordinates)


@definition(t, p)
def length() -> Expr:
    """The squared length of the segment from x_{t+1} to p."""
    return Sum(q(t, i) * (x(t + 1, i) - p(i)) ** 2, coordinates)


def amsgrads() -> dict[str, Expr]:
    """The weights and the target of AMSGrad's projection."""
    return {"r": q, "target": Lambda((t, i), y(t + 1, i))}


@lemma(step="F3")
def no_gain_on_segment(proof: Proof) -> None:
    """The point a fraction θ of the way to p lies in F, so it is no nearer to y_{t+1}."""
    proof.given(convex_domain, projected_step, rounds, F(p), (theta, 0, 1))
    proof.claim(
        0 <= 2 * theta * slope(t, p) + theta**2 * length(t, p),
        by=[slope, length, adaptive_segment(**amsgrads())],
    )


@lemma(step="F3")
def obtuse_angle(proof: Proof) -> None:
    """Were the slope negative, a short enough move toward p would gain."""
    proof.given(convex_domain, projected_step, rounds, F(p))
    proof.claim(0 <= slope(t, p), by=[slope, adaptive_angle(**amsgrads())])


@lemma(step="F3")
def projection(proof: Proof) -> None:
    """The law of cosines at x_{t+1}, where the angle is not acute."""
    proof.given(convex_domain, projected_step, rounds, F(p))
    after = Sum(q(t, i) * (x(t + 1, i) - p(i)) ** 2, coordinates)
    before = Sum(q(t, i) * (y(t + 1, i) - p(i)) ** 2, coordinates)
    proof.claim(after <= before, by=adaptive_projection(**amsgrads()))
