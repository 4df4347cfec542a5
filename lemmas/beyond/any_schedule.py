"""The theorem as first printed is true, although its proof was not.

That proof solves the momentum's recurrence for g_t, which leaves a factor 1/(1 − b_t) on each
potential, and then telescopes as if the factor were constant: `naive-telescoping` refutes the step.
Split the gradient this way instead:

    g_t = m_t + b_t (g_t − m_{t−1}).

The first part telescopes with no factor at all, and Young's inequality bounds the second by a share
b_t of the potential and of two energies. The result is below the bound of 2018, term by term.

The bound of 2018 is Theorem 4 of Reddi, Kale and Kumar. The Lean development in the GitHub
repository fxeqxmulfx/transformer proves its constant by the same split.
"""

from lemmas.beyond.comparison import gradient_norms, norms
from lemmas.beyond.energy import energy_no_gamma
from lemmas.beyond.regret import plain_telescoping, potential_bound
from lemmas.energy_terms import energy_shift
from lemmas.iterates import beta1_nonnegative, squared_distance
from lemmas.one_step import along, momentum_descent
from lemmas.regret_bound import gradient_term, problem
from lemmas.scales import gradient_scale, zero_scale
from lemmas.setting import *


def energies_term() -> Expr:
    """What the energies of the momentum and of the gradients cost together."""
    return (1 + 4 * beta1 - 2 * beta1**2) * alpha * W / (2 * (1 - beta1) * sqrt(1 - beta2))


def fresh_energy() -> Expr:
    """A bound on the energy E_t(g_t) of the gradient."""
    return Sum(Abs(g(t, i)), coordinates) / sqrt(1 - beta2)


@lemma(step="beyond")
def innovation_young(proof: Proof) -> None:
    """Young's inequality for g_t and for m_{t−1}, each against half of the potential."""
    proof.given(moments, step_size, rounds)
    proof.claim(
        along(g(t, i) - m(t - 1, i))
        <= Phi(t) / (2 * alpha_t(t)) + alpha_t(t) * (fresh_energy() + E(t, t - 1))
    )
    half = Phi(t) / (4 * alpha_t(t))

    def young(direction: Expr) -> object:
        """In each coordinate the gap is a square; where q = 0, both sides vanish."""
        gap = square(a=2 * alpha_t(t) * direction - q(t, i) * (x(t, i) - u(i)))
        return termwise(cases(Eq(q(t, i), 0), zero_scale, gap))

    proof.chain(
        along(g(t, i)),
        le(half + alpha_t(t) * Sum(Abs(g(t, i)) ** 2 / q(t, i), coordinates), by=young(g(t, i))),
        le(half + alpha_t(t) * fresh_energy(), by=termwise(cases(Eq(q(t, i), 0), gradient_scale))),
    )
    proof.have(-along(m(t - 1, i)) <= half + alpha_t(t) * E(t, t - 1), by=young(-m(t - 1, i)))


@lemma(step="beyond")
def regret_any_schedule(proof: Proof) -> None:
    """The b_t may come in any order, and there is no condition on γ."""
    proof.given(problem, amsgrad)
    proof.claim(R_T <= potential_bound() + D**2 * S / 2 + energies_term())
    fall = (Phi(t) - Psi(t)) / (2 * alpha_t(t))
    share = b(t) * Phi(t) / (2 * alpha_t(t))
    fresh, stale = alpha_t(t) * fresh_energy(), alpha_t(t) * E(t, t - 1)
    with proof.suppose(rounds):
        descent = fall + alpha_t(t) * E(t, t) / 2
        each = proof.chain(
            ell(t, x(t)) - ell(t, u),
            le(along(g(t, i)), by=subgradient(p=u)),
            eq(along(m(t, i)) + b(t) * along(g(t, i) - m(t - 1, i)), by=termwise(first_moment)),
            le(descent + share + b(t) * (fresh + stale), by=[momentum_descent, innovation_young]),
            le(descent + share + beta1 * (fresh + stale)),
        )
    shares = proof.have(Sum(share, rounds) <= D**2 * S / 2, by=termwise(termwise(squared_distance)))
    gradients = proof.have(
        Eq(Sum(fresh, rounds), alpha * W / sqrt(1 - beta2)), by=termwise(termwise(step_size))
    )
    lag = proof.have(Sum(stale, rounds) <= Sum(alpha_t(t) * E(t, t), rounds), by=[lagging(c=0), energy_shift])
    sign = proof.have(0 <= beta1, by=beta1_nonnegative)
    distances = potential_bound() + D**2 * S / 2
    energies = H / 2 + beta1 * (Sum(fresh, rounds) + Sum(stale, rounds))
    proof.chain(
        R_T,
        le(Sum(fall, rounds) + Sum(share, rounds) + energies, by=termwise(each)),
        le(distances + energies, by=[plain_telescoping, shares]),
        le(distances + H / 2 + beta1 * (alpha * W / sqrt(1 - beta2) + H), by=[H, gradients, lag, sign]),
        le(distances + energies_term(), by=[energy_no_gamma, sign]),
    )


@lemma(step="beyond")
def regret_2018(proof: Proof) -> None:
    """The theorem as printed. Its own proof rests on `naive-telescoping`, which is false."""
    proof.given(problem, gamma_below_one, amsgrad)
    first, second = D**2 * sqrt(T) * Q / (alpha * (1 - beta1)), D**2 * S / (2 * (1 - beta1))
    third = gradient_term(W=sqrt(1 + log(T)) * norms())
    proof.claim(R_T <= first + second + third, by=regret_any_schedule)
    signs = proof.have(0 <= beta1, 0 <= gamma, by=[gamma, beta1_nonnegative])
    proof.have(potential_bound() <= first, D**2 * S / 2 <= second, by=signs)
    cubic = proof.have((1 + 4 * beta1 - 2 * beta1**2) * (1 - beta1) <= 2, by=[signs, square(a=1 - 2 * beta1)])
    proof.chain(
        energies_term(),
        le(alpha * W / ((1 - beta1) ** 2 * sqrt(1 - beta2)), by=cubic),
        le(gradient_term(), by=signs),
        le(third, by=gradient_norms),
    )
