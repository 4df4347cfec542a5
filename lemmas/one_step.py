"""[F3] The one-step inequality: what a single round can cost.

A subgradient bounds the round's regret by ⟨g_t, x_t − u⟩. But the algorithm moves along m_t, not
g_t, so we write g_t = (m_t − b_t m_{t−1})/(1 − b_t) and bound the two parts separately:

    ⟨m_t, x_t − u⟩        by the fall in potential, since the step descends along m_t;
    −⟨m_{t−1}, x_t − u⟩   by Young's inequality, since stale momentum may point anywhere.

The second bound brings in b_t Φ_t/α_t, which is why the theorem needs b_t to decay.
"""

from lemmas.adaptive.descent import adaptive_descent
from lemmas.scales import zero_scale
from lemmas.setting import *


def along(direction: Expr) -> Expr:
    """⟨direction, x_t − u⟩, given the direction's i-th coordinate."""
    return Sum(direction * (x(t, i) - u(i)), coordinates)


def one_step_bound() -> Expr:
    """The right side of the one-step inequality."""
    return (
        (Phi(t) - Psi(t)) / alpha_t(t)
        + alpha_t(t) * E(t, t)
        + b(t) * alpha_t(t) * E(t, t - 1)
        + b(t) * Phi(t) / alpha_t(t)
    ) / (2 * (1 - b(t)))


@lemma(step="F3")
def momentum_descent(proof: Proof) -> None:
    """Expanding the square gives equality at y_{t+1}, and projecting can only help.

    That is `adaptive-descent`, for the weights q and the direction α_t m_t.
    """
    proof.given(convex_domain, amsgrad, rounds)
    descent = adaptive_descent(r=q, m=Lambda((t, i), alpha_t(t) * m(t, i)), p=u)
    proof.claim(
        along(m(t, i)) <= (Phi(t) - Psi(t)) / (2 * alpha_t(t)) + alpha_t(t) * E(t, t) / 2,
        by=[descent, projected_step, zero_scale, y, Phi, Psi, E],
    )


@lemma(step="F3")
def weighted_young(proof: Proof) -> None:
    """In each coordinate the gap is a square over 2α_t q; where q = 0, both sides vanish."""
    proof.given(moments, step_size, rounds)
    gap = square(a=alpha_t(t) * m(t - 1, i) + q(t, i) * (x(t, i) - u(i)))
    proof.claim(
        -along(m(t - 1, i)) <= alpha_t(t) * E(t, t - 1) / 2 + Phi(t) / (2 * alpha_t(t)),
        by=termwise(cases(Eq(q(t, i), 0), zero_scale, gap)),
    )


@lemma(step="F3")
def linearised_regret(proof: Proof) -> None:
    """Use the subgradient [F5], then solve the momentum's recurrence for g_t."""
    proof.given(convex_domain, subgradient, momentum_range, first_moment, rounds)
    split = (along(m(t, i)) - b(t) * along(m(t - 1, i))) / (1 - b(t))
    proof.claim(ell(t, x(t)) - ell(t, u) <= split)
    proof.chain(
        ell(t, x(t)) - ell(t, u),
        le(along(g(t, i)), by=subgradient(p=u)),
        eq(split, by=termwise(first_moment)),
    )


@lemma(step="F3")
def one_step(proof: Proof) -> None:
    """A round's regret is paid for by the fall in potential, two energies, and a share b_t of Φ_t."""
    proof.given(convex_domain, subgradient, momentum_range, amsgrad, rounds)
    proof.claim(ell(t, x(t)) - ell(t, u) <= one_step_bound())
    proof.chain(
        ell(t, x(t)) - ell(t, u),
        le((along(m(t, i)) - b(t) * along(m(t - 1, i))) / (1 - b(t)), by=linearised_regret),
        le(one_step_bound(), by=[momentum_descent, weighted_young]),
    )
