"""[F1] The iterates stay in F, hence within D of the comparator, and their steps shrink. Also 0 ≤ β₁."""

from lemmas.setting import *


@lemma(step="F1")
def feasible(proof: Proof) -> None:
    """The run starts in F, and every step projects back into it."""
    proof.given(convex_domain, projected_step, (t, 1, T + 1))
    proof.claim(F(x(t)), by=cases(Eq(t, 1), projected_step(t=t - 1)))


@lemma(step="F1")
def squared_distance(proof: Proof) -> None:
    """Both x_t and u lie in F."""
    proof.given(convex_domain, diameter, projected_step, (t, 1, T + 1), coordinates)
    proof.claim((x(t, i) - u(i)) ** 2 <= D**2, by=[feasible, diameter(p=x(t), p2=u)])


@lemma(step="F1")
def step_decreasing(proof: Proof) -> None:
    """α/√t falls as t grows."""
    proof.given(step_size, later_rounds)
    proof.claim(alpha_t(t) <= alpha_t(t - 1), by=[step_size, step_size(t=t - 1)])


@lemma(step="F1")
def beta1_nonnegative(proof: Proof) -> None:
    """The first weight lies between 0 and β₁."""
    proof.given(momentum_range, T >= 1)
    proof.claim(0 <= beta1, by=momentum_range(t=1))
