"""An optimiser subtracts η_t·m_t/w_t for some denominator w. Its weights are r_t = w_t/η_t."""

from lemmas.adaptive.potentials import monotone_rises
from lemmas.adaptive.regret import regret_adaptive
from lemmas.adaptive.setting import *


@hypothesis()
def preconditioned_step() -> Expr:
    """x_{t+1} is any point of F nearest to x_t − η_t·m_t/w_t in the seminorm with weights w_t."""
    return nearest(x(t, i) - eta(t) * m(t, i) / w(t, i), weight=w(t, i))


@hypothesis()
def preconditioned_weights() -> Expr:
    """A weight is the denominator over the learning rate."""
    return ForAll([rounds, coordinates], Eq(r(t, i), w(t, i) / eta(t)))


preconditioned = [positive_rates, denominators, preconditioned_step, preconditioned_weights]


@lemma(step="adaptive")
def preconditioning(proof: Proof) -> None:
    """The target is the same, and dividing every weight by η_t does not change which point is nearest."""
    proof.given(preconditioned)
    proof.claim(weights, adaptive_step)
    general, own = x(t, i) - m(t, i) / r(t, i), x(t, i) - eta(t) * m(t, i) / w(t, i)
    with proof.suppose(rounds):
        same = proof.chain(
            Sum(r(t, i) * (p(i) - general) ** 2, coordinates),
            eq(Sum(w(t, i) * (p(i) - own) ** 2, coordinates) / eta(t), by=termwise(preconditioned_weights)),
        )
    proof.have(weights, by=cases(Eq(w(t, i), 0), denominators, preconditioned_weights))
    with proof.suppose(rounds, F(p)):
        nearer = proof.chain(
            Sum(r(t, i) * (x(t + 1, i) - general) ** 2, coordinates),
            eq(Sum(w(t, i) * (x(t + 1, i) - own) ** 2, coordinates) / eta(t), by=same(p=x(t + 1))),
            le(Sum(w(t, i) * (p(i) - own) ** 2, coordinates) / eta(t), by=preconditioned_step),
            eq(Sum(r(t, i) * (p(i) - general) ** 2, coordinates), by=same),
        )
    proof.have(adaptive_step, by=[preconditioned_step, nearer])


@lemma(step="adaptive")
def regret_preconditioned(proof: Proof) -> None:
    """`regret-adaptive`, in the form that an optimiser's source gives its step."""
    proof.given(convex_problem, momentum, bounded_momentum, preconditioned)
    proof.claim(R_T <= adaptive_bound(r), by=[V, H, preconditioning, regret_adaptive])


@lemma(step="adaptive")
def final_weights(proof: Proof) -> None:
    """If the denominators never fall and the rates never rise, then V is the total of the last weights."""
    proof.given(horizon, positive_rates, monotone_rates, preconditioned_weights)
    growing = proof.given(nonnegative_weights(r=w), monotone_weights(r=w))
    proof.claim(Eq(V, Sum(w(T, i), coordinates) / eta(T)))
    with proof.suppose(later_rounds, coordinates):
        each = proof.chain(
            r(t - 1, i),
            eq(w(t - 1, i) / eta(t - 1), by=preconditioned_weights(t=t - 1)),
            le(w(t - 1, i) / eta(t), by=monotone_rates),
            le(w(t, i) / eta(t), by=growing),
            eq(r(t, i), by=preconditioned_weights),
        )
    rising = proof.have(monotone_weights, by=each)
    proof.chain(
        V,
        eq(Sum(r(T, i), coordinates), by=termwise(rising, monotone_rises)),
        eq(Sum(w(T, i), coordinates) / eta(T), by=termwise(preconditioned_weights(t=T))),
    )
