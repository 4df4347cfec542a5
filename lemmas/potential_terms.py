"""Step 2.2, concluded. The last term of step 1.1 is another multiple of S."""

from lemmas.iterates import beta1_nonnegative, squared_distance
from lemmas.potential_telescoping import bounded_run, potential_telescoping
from lemmas.setting import *


def potential_sum() -> Expr:
    """The potentials' share of step 1.1."""
    return Sum((Phi(t) - Psi(t) + b(t) * Phi(t)) / (2 * alpha_t(t) * (1 - b(t))), rounds)


@lemma(step="2.2")
def potential_terms(proof: Proof) -> None:
    """The two multiples of S combine, since 2 − β₁ ≤ 2."""
    proof.given(horizon, bounded_run)
    first = D**2 * Q / (2 * alpha_t(T) * (1 - beta1))
    proof.claim(potential_sum() <= first + D**2 * S / (1 - beta1) ** 2)
    last_term = proof.chain(
        Sum(b(t) * Phi(t) / (2 * alpha_t(t) * (1 - b(t))), rounds),
        le(Sum(b(t) * Phi(t) / alpha_t(t), rounds) / (2 * (1 - beta1)), by=termwise()),
        le(D**2 * S / (2 * (1 - beta1)), by=termwise(termwise(squared_distance))),
    )
    proof.chain(
        potential_sum(),
        le(
            first + D**2 * S / (2 * (1 - beta1) ** 2) + D**2 * S / (2 * (1 - beta1)),
            by=[potential_telescoping, last_term],
        ),
        eq(first + (2 - beta1) * D**2 * S / (2 * (1 - beta1) ** 2)),
        le(first + D**2 * S / (1 - beta1) ** 2, by=beta1_nonnegative),
    )
