"""The AMSGrad of the written proof (Reddi, Kale and Kumar), with no bias correction and no ε.

`lemmas.setting` has its update and its weights. Its learning rates are called α_t.
"""

from lemmas import setting
from lemmas.adaptive.toolbox import *
from lemmas.iterates import feasible
from lemmas.potential_telescoping import inverse_step_monotone
from lemmas.scales import zero_scale

update = [momentum_range, *moments, projected_step]
defaults = {"beta1": "0.9", "beta2": "0.999"}
r = setting.r


@hypothesis()
def positive_steps() -> Expr:
    """Every α_t is positive. It need not be α/√t."""
    return ForAll([rounds], 0 < alpha_t(t))


@lemma(step="optimisers")
def amsgrad_is_preconditioned(proof: Proof) -> None:
    """It divides by q, which is 0 only where the momentum is."""
    proof.given(moments, projected_step)
    proof.claim(
        denominators(w=q),
        preconditioned_step(w=q, eta=alpha_t),
        preconditioned_weights(r=r, w=q, eta=alpha_t),
    )
    proof.have(denominators(w=q), by=zero_scale)
    proof.have(preconditioned_step(w=q, eta=alpha_t), by=[y, projected_step])
    proof.have(preconditioned_weights(r=r, w=q, eta=alpha_t), by=r)


@lemma("regret-adaptive-amsgrad", step="optimisers")
def general(proof: Proof) -> None:
    """The general bound at these weights. The learning rates may rise, as under warm-up."""
    proof.given(convex_problem, bounded_momentum, update, monotone_schedule, positive_steps)
    proof.claim(
        R_T <= adaptive_bound(r), by=[amsgrad_is_preconditioned, regret_preconditioned(r=r, w=q, eta=alpha_t)]
    )


@lemma(step="optimisers")
def amsgrad_is_adaptive(proof: Proof) -> None:
    """The paper's step is the general one, at the weights q/α_t."""
    proof.given(amsgrad)
    proof.claim(weights(r=r), adaptive_step(r=r), by=preconditioning(r=r, w=q, eta=alpha_t))
    proof.have(positive_steps)
    proof.have(
        denominators(w=q),
        preconditioned_step(w=q, eta=alpha_t),
        preconditioned_weights(r=r, w=q, eta=alpha_t),
        by=amsgrad_is_preconditioned,
    )


@lemma(step="optimisers")
def within_diameter(proof: Proof) -> None:
    """Both x_t and u lie in F."""
    proof.given(convex_domain, diameter, projected_step)
    proof.claim(bounded_iterates, by=[feasible, diameter(p=x(t), p2=u)])


@lemma(step="optimisers")
def total_rise(proof: Proof) -> None:
    """V, at the paper's weights."""
    proof.given(horizon, running_maximum, step_size)
    proof.claim(Eq(Sum(rises(r), coordinates), sqrt(T) * Q / alpha))
    rising = proof.have(monotone_weights(r=r), by=inverse_step_monotone)
    proof.chain(
        Sum(rises(r), coordinates),
        eq(Sum(r(T, i), coordinates), by=termwise(rising, monotone_rises(r=r))),
        eq(sqrt(T) * Q / alpha, by=termwise(r, step_size(t=T))),
    )
