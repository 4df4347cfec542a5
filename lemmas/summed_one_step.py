"""Step 1.1. Add up the one-step inequality. Steps 2.1 and 2.2 bound the result, half each."""

from lemmas.one_step import one_step, one_step_bound
from lemmas.setting import *


@lemma(step="1.1")
def summed_one_step(proof: Proof) -> None:
    """The regret is the sum of the rounds' regrets."""
    proof.given(convex_domain, subgradient, momentum_range, amsgrad)
    proof.claim(R_T <= Sum(one_step_bound(), rounds), by=termwise(one_step))
