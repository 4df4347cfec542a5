"""[F1, F2, F7] The scales q never shrink, and where a scale is still 0 nothing has happened yet.

The first fact is what Adam lacks. The second lets the proof divide by q without an ε.
"""

from lemmas.setting import *


@lemma(step="F1, F7")
def scale_monotone(proof: Proof) -> None:
    """The running maximum only grows, and so does its root."""
    proof.given(running_maximum, rounds, coordinates)
    proof.claim(0 <= q(t - 1, i), q(t - 1, i) <= q(t, i), by=[q, running_maximum])


@lemma(step="F1")
def second_moment_nonnegative(proof: Proof) -> None:
    """v is an average of squares."""
    proof.given(second_moment, second_moment_range, (t, 0, T), coordinates)
    proof.claim(0 <= v(t, i))
    with proof.induction(t, start=0, base=second_moment) as previous:
        proof.have(0 <= v(t, i), by=[second_moment, previous])


@lemma(step="F1")
def gradient_scale(proof: Proof) -> None:
    """A gradient enters the scale at once, with weight √(1 − β₂)."""
    proof.given(scales, rounds, coordinates)
    weighted = sqrt(1 - beta2) * Abs(g(t, i))
    proof.claim(weighted <= q(t, i), by=compare_squares(a=weighted, b=q(t, i)))
    entered = proof.chain(
        (1 - beta2) * g(t, i) ** 2,
        le(v(t, i), by=[second_moment, second_moment_nonnegative(t=t - 1)]),
        le(vhat(t, i), by=running_maximum),
    )
    proof.chain(weighted**2, eq((1 - beta2) * g(t, i) ** 2), le(q(t, i) ** 2, by=[entered, q]))


@lemma(step="F2")
def zero_scale(proof: Proof) -> None:
    """A zero scale means that every gradient so far was 0, and so the momentum is too."""
    proof.given(moments, rounds, coordinates, Eq(q(t, i), 0))
    proof.claim(Eq(g(t, i), 0), Eq(m(t, i), 0), Eq(m(t - 1, i), 0))
    with proof.induction(t, start=0) as previous:
        no_gradient = proof.have(Eq(g(t, i), 0), by=gradient_scale)
        was_zero = proof.have(Eq(q(t - 1, i), 0), by=scale_monotone)
        no_momentum = proof.have(Eq(m(t - 1, i), 0), by=cases(Eq(t, 1), first_moment, was_zero, previous))
        proof.have(Eq(m(t, i), 0), by=[first_moment, no_gradient, no_momentum])
