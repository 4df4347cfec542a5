"""Step 1.2. With gradients bounded by G, Q is bounded and W grows as √T.

So the first and third terms of `regret-bound` are O(√T). Only the rates need this step.
"""

from lemmas.scales import second_moment_nonnegative
from lemmas.setting import *

c = reals("c")


@lemma(step="1.2")
def second_moment_bound(proof: Proof) -> None:
    """v is an average of 0 and of squares that are at most G²."""
    proof.given(gradient_bound, second_moment, second_moment_range, (t, 0, T), coordinates)
    proof.claim(0 <= v(t, i), v(t, i) <= G**2)
    with proof.induction(t, start=0, base=second_moment) as previous:
        proof.have(0 <= v(t, i), by=second_moment_nonnegative)
        small = proof.have(g(t, i) ** 2 <= G**2, by=gradient_bound)
        proof.chain(
            v(t, i),
            eq(beta2 * v(t - 1, i) + (1 - beta2) * g(t, i) ** 2, by=second_moment),
            le(beta2 * G**2 + (1 - beta2) * G**2, by=[previous, small]),
            eq(G**2),
        )


@lemma(step="1.2")
def maximum_bounds_all(proof: Proof) -> None:
    """v̂_t is the largest of v_1, …, v_t: none of them exceeds it."""
    proof.given(running_maximum, (s, 1, t), rounds, coordinates)
    proof.claim(v(s, i) <= vhat(t, i))
    with proof.induction(t, start=s, base=running_maximum(t=s)) as previous:
        proof.chain(v(s, i), le(vhat(t - 1, i), by=previous), le(vhat(t, i), by=running_maximum))


@lemma(step="1.2")
def maximum_is_least(proof: Proof) -> None:
    """v̂_t is the largest of v_1, …, v_t: whatever bounds them all bounds it."""
    bounded = proof.given(scales, rounds, coordinates, ForAll([(s, 1, t)], v(s, i) <= c))
    proof.claim(vhat(t, i) <= c)
    first = proof.chain(
        vhat(1, i),
        eq(Max(vhat(0, i), v(1, i)), by=running_maximum(t=1)),
        le(c, by=[running_maximum, second_moment_nonnegative(t=1), bounded(s=1)]),
    )
    with proof.induction(t, start=1, base=first) as previous:
        proof.chain(
            vhat(t, i),
            eq(Max(vhat(t - 1, i), v(t, i)), by=running_maximum),
            le(c, by=[previous, bounded, bounded(s=t)]),
        )


@lemma(step="1.2")
def scale_bound(proof: Proof) -> None:
    """G² bounds every v, hence their maximum."""
    proof.given(gradient_bound, scales, rounds, coordinates)
    proof.claim(q(t, i) <= G)
    capped = proof.have(vhat(t, i) <= G**2, by=[maximum_is_least(c=G**2), second_moment_bound(t=s)])
    proof.chain(q(t, i), le(sqrt(G**2), by=[q, capped]), le(G, by=gradient_bound))


@lemma(step="1.2")
def total_scale(proof: Proof) -> None:
    """Add up the d coordinates."""
    proof.given(horizon, gradient_bound, scales)
    proof.claim(Q <= d * G)
    proof.chain(Q, le(Sum(G, coordinates), by=termwise(scale_bound(t=T))), eq(d * G))


@lemma(step="1.2")
def sqrt_increment(proof: Proof) -> None:
    """The gap is (√t − √(t − 1))²/√t."""
    proof.given(t >= 1)
    proof.claim(1 / sqrt(t) <= 2 * (sqrt(t) - sqrt(t - 1)), by=square(a=sqrt(t) - sqrt(t - 1)))


@lemma(step="1.2")
def inverse_sqrt_sum(proof: Proof) -> None:
    """The increments of √t telescope."""
    proof.given(T >= 1)
    proof.claim(Sum(1 / sqrt(t), rounds) <= 2 * sqrt(T))
    proof.chain(
        Sum(1 / sqrt(t), rounds),
        le(2 * Sum(sqrt(t) - sqrt(t - 1), rounds), by=termwise(sqrt_increment)),
        eq(2 * sqrt(T), by=telescoping),
    )


@lemma(step="1.2")
def gradient_sum(proof: Proof) -> None:
    """Bound each gradient by G."""
    proof.given(horizon, gradient_bound, coordinates)
    proof.claim(Sum(Abs(g(t, i)) / sqrt(t), rounds) <= 2 * G * sqrt(T))
    proof.chain(
        Sum(Abs(g(t, i)) / sqrt(t), rounds),
        le(G * Sum(1 / sqrt(t), rounds), by=termwise(gradient_bound)),
        le(2 * G * sqrt(T), by=[inverse_sqrt_sum, gradient_bound(t=1)]),
    )


@lemma(step="1.2")
def total_gradient(proof: Proof) -> None:
    """Add up the d coordinates."""
    proof.given(horizon, gradient_bound)
    proof.claim(W <= 2 * d * G * sqrt(T))
    each = Abs(g(t, i)) / sqrt(t)
    proof.chain(
        W,
        eq(Sum(each, coordinates, rounds), by=W),
        eq(Sum(each, rounds, coordinates), by=exchange),
        le(Sum(2 * G * sqrt(T), coordinates), by=termwise(gradient_sum)),
        eq(2 * d * G * sqrt(T)),
    )
