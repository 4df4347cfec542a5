"""An optimiser subtracts η_t·m_t/w_t for some denominator w. Its weights are r_t = w_t/η_t."""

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
    with proof.suppose(rounds):
        same = proof.have(
            Eq(
                Sum(r(t, i) * (p(i) - (x(t, i) - m(t, i) / r(t, i))) ** 2, coordinates),
                Sum(w(t, i) * (p(i) - (x(t, i) - eta(t) * m(t, i) / w(t, i))) ** 2, coordinates) / eta(t),
            ),
            by=termwise(preconditioned_weights),
        )
    proof.have(weights, by=cases(Eq(w(t, i), 0), denominators, preconditioned_weights))
    proof.have(adaptive_step, by=[preconditioned_step, same, same(p=x(t + 1))])


@lemma(step="adaptive")
def regret_preconditioned(proof: Proof) -> None:
    """`regret-adaptive`, in the form that an optimiser's source gives its step."""
    proof.given(convex_problem, momentum, bounded_momentum, preconditioned)
    proof.claim(R_T <= adaptive_bound(r), by=[V, H, preconditioning, regret_adaptive])
