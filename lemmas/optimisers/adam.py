"""Plain Adam (Kingma and Ba, arXiv:1412.6980), as `torch.optim.Adam` computes it in PyTorch 2.13.

With no maximum, the weights fall after each large gradient and rise again at the next. The general
bound holds, but its V can grow as fast as the regret does, which can be linear.
"""

from lemmas.adaptive.toolbox import *


@definition(t, i)
def denom() -> Expr:
    """What Adam divides the momentum by."""
    return sqrt(v(t, i)) / sqrt(c2(t)) + epsilon


@hypothesis()
def adam_step() -> Expr:
    """Adam's step, then a projection unless F is the whole space."""
    return nearest(x(t, i) - eta(t) / c1(t) * m(t, i) / denom(t, i), weight=denom(t, i))


update = [*constant_momentum, second_moment, second_moment_range, epsilon_range, adam_step]
defaults = {"beta1": "0.9", "beta2": "0.999", "epsilon": "1e-8"}


@definition(t, i)
def r() -> Expr:
    """Adam's weights."""
    return c1(t) * denom(t, i) / eta(t)


@hypothesis()
def memory_or_epsilon() -> Expr:
    """β₂ > 0 or ε > 0. Otherwise a zero gradient has Adam divide its momentum by 0."""
    return 0 < beta2 + epsilon


@lemma(step="optimisers")
def adam_dead(proof: Proof) -> None:
    """With β₂ > 0, v remembers every gradient. So it is 0 only if they all were."""
    proof.given(
        first_moment, second_moment, second_moment_range, 0 < beta2, (t, 0, T), coordinates, v(t, i) <= 0
    )
    proof.claim(Eq(m(t, i), 0))
    with proof.induction(t, start=0, base=first_moment) as previous:
        earlier = proof.have(v(t - 1, i) <= 0, by=second_moment)
        no_gradient = proof.have(Eq(g(t, i), 0), by=fresh_gradient)
        proof.have(Eq(m(t, i), 0), by=[first_moment, earlier, previous, no_gradient])


@lemma("regret-adaptive-adam", step="optimisers")
def general(proof: Proof) -> None:
    """The general bound at these weights. The learning rates may rise, as under warm-up."""
    proof.given(convex_problem, bounded_momentum, update, memory_or_epsilon, positive_rates)
    rate = Lambda(t, eta(t) / c1(t))
    proof.claim(
        R_T <= adaptive_bound(r), by=[constant_is_monotone, regret_preconditioned(r=r, w=denom, eta=rate)]
    )
    proof.have(positive_rates(eta=rate), by=first_correction)
    proof.have(preconditioned_weights(r=r, w=denom, eta=rate), by=r)
    proof.have(denominators(w=denom), by=cases(0 < epsilon, cases(0 < v(t, i), denom, adam_dead)))
