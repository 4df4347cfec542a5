"""Both limits already hold for the simplest convex losses."""

from lemmas.setting import *


@hypothesis()
def linear_losses() -> Expr:
    """The loss of round t is ⟨g_t, p⟩."""
    return ForAll([rounds, p], Eq(ell(t, p), Sum(g(t, i) * p(i), coordinates)))


@lemma(step="limits")
def regret_by_coordinate(proof: Proof) -> None:
    """With linear losses, the regret is the sum of each coordinate's own."""
    proof.given(linear_losses)
    each = g(t, i) * (x(t, i) - u(i))
    proof.claim(Eq(R_T, Sum(each, rounds, coordinates)))
    proof.chain(
        R_T,
        eq(Sum(each, coordinates, rounds), by=termwise(linear_losses(p=x(t)), linear_losses(p=u))),
        eq(Sum(each, rounds, coordinates), by=exchange),
    )
