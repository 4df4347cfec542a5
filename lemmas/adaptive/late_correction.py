"""Correcting the bias after the maximum lets the scale fall, but its rises total at most GL.

With s_t = √c₂, the corrected scale q_t/s_t is at most G. In one round it falls by at most the
fraction 1 − s_{t−1}/s_t, which is at most the growth of log s_t. So q_t/s_t + G·log s_t never falls.
"""

from lemmas.adaptive.bias_correction import *
from lemmas.adaptive.energy import above_scale, maximum_grows
from lemmas.scales import scale_monotone


@lemma(step="adaptive")
def corrected_moment_bound(proof: Proof) -> None:
    """The squares have a share c₂ of the average v_t."""
    proof.given(gradient_bound, second_moment, second_moment_range, (t, 0, T), coordinates)
    proof.claim(v(t, i) <= G**2 * c2(t))
    with proof.induction(t, start=0, base=[second_moment, c2]) as previous:
        small = proof.have(g(t, i) ** 2 <= G**2, by=gradient_bound)
        proof.chain(
            v(t, i),
            le(beta2 * G**2 * c2(t - 1) + (1 - beta2) * G**2, by=[second_moment, previous, small]),
            eq(G**2 * c2(t), by=c2),
        )


@lemma(step="adaptive")
def corrected_maximum_bound(proof: Proof) -> None:
    """c₂ never falls, so the bound on v_t holds for the earlier v too."""
    proof.given(gradient_bound, scales, (t, 0, T), coordinates)
    proof.claim(vhat(t, i) <= G**2 * c2(t))
    with proof.induction(t, start=0, base=[running_maximum, c2]) as previous:
        earlier = proof.have(vhat(t - 1, i) <= G**2 * c2(t), by=[previous, second_correction])
        proof.have(
            vhat(t, i) <= G**2 * c2(t),
            by=cases(vhat(t - 1, i) <= v(t, i), running_maximum, earlier, corrected_moment_bound),
        )


@hypothesis()
def late_denominator() -> Expr:
    """w is the corrected scale, plus a term a_t ≥ 0 that never rises."""
    return [
        ForAll([rounds], 0 <= a(t)),
        ForAll([later_rounds], a(t) <= a(t - 1)),
        ForAll([rounds, coordinates], Eq(w(t, i), q(t, i) / sqrt(c2(t)) + a(t))),
    ]


@lemma(step="adaptive")
def late_correction(proof: Proof) -> None:
    """The term a_t adds only its first value."""
    proof.given(horizon, gradient_bound, scales, late_denominator, coordinates)
    proof.claim(rises(w) <= G * L + a(1))

    def ceiling(t: Expr) -> Expr:
        return q(t, i) / sqrt(c2(t)) + G * log(c2(t)) / 2

    sign = proof.have(0 <= G, by=gradient_bound(t=1))
    with proof.suppose(rounds):
        capped = proof.chain(
            q(t, i),
            le(sqrt(G**2 * c2(t)), by=[q, corrected_maximum_bound]),
            le(
                G * sqrt(c2(t)),
                by=[sign, second_correction, compare_squares(a=sqrt(G**2 * c2(t)), b=G * sqrt(c2(t)))],
            ),
        )
    with proof.suppose(later_rounds):
        old, new, signs = sqrt(c2(t - 1)), sqrt(c2(t)), [sign, second_correction, second_correction(t=t - 1)]
        shrinks = proof.have(0 <= 1 - old / new, by=signs)
        logs = proof.have(
            2 * (1 - old / new) <= log(c2(t)) - log(c2(t - 1)),
            by=[signs, log_difference(a=c2(t), b=old * new), log_difference(a=old * new, b=c2(t - 1))],
        )
        fall = proof.chain(
            q(t - 1, i) / old - q(t, i) / new,
            le(q(t - 1, i) / old * (1 - old / new), by=[signs, scale_monotone]),
            le(G * (1 - old / new), by=[signs, shrinks, capped(t=t - 1)]),
            le(G * (log(c2(t)) - log(c2(t - 1))) / 2, by=[sign, logs]),
        )
        growth = proof.have(0 <= G * (log(c2(t)) - log(c2(t - 1))), by=[sign, shrinks, logs])
        covers = proof.have(
            w(t, i) - w(t - 1, i) <= ceiling(t) - ceiling(t - 1),
            by=[growth, late_denominator, late_denominator(t=t - 1)],
        )
        each = proof.have(
            Max(0, w(t, i) - w(t - 1, i)) <= ceiling(t) - ceiling(t - 1),
            by=cases(w(t - 1, i) <= w(t, i), covers, fall),
        )
    proof.chain(
        rises(w),
        le(w(1, i) + Sum(ceiling(t) - ceiling(t - 1), later_rounds), by=termwise(each(t=s))),
        eq(w(1, i) + ceiling(T) - ceiling(1), by=telescoping),
        eq(a(1) + ceiling(T) - G * log(1 - beta2) / 2, by=[c2, late_denominator(t=1)]),
        le(G * L + a(1), by=[L, sign, capped(t=T), second_correction(t=T), log_difference(a=1, b=c2(T))]),
    )


@lemma(step="adaptive")
def late_terms(proof: Proof) -> None:
    """So Λ = GL + a_1 will do."""
    proof.given(horizon, gradient_bound, constant_momentum, scales, positive_rates, monotone_rates)
    proof.given(late_denominator, corrected_weights)
    rise = G * L + a(1)
    proof.claim(
        adaptive_bound(r, M=d * G) <= framework_bound(rise),
        by=[V, H, maximum_grows, corrected_terms(Lambda=rise)],
    )
    proof.have(bounded_rises(Lambda=rise), by=late_correction)
    with proof.suppose(rounds, coordinates):
        root = proof.have(0 < sqrt(c2(t)), sqrt(c2(t)) <= 1, by=second_correction)
        above = proof.chain(q(t, i), le(q(t, i) / sqrt(c2(t)), by=root), le(w(t, i), by=late_denominator))
    proof.have(above_scale, by=above)
