"""How `regret-bound` compares with the bound for monotone schedules, and with the published form."""

from lemmas.beyond.regret import monotone_gradient_term
from lemmas.iterates import beta1_nonnegative
from lemmas.regret_bound import distance_term, gradient_term, problem, regret_bound, schedule_term
from lemmas.setting import *


@lemma(step="beyond")
def monotone_dominates(proof: Proof) -> None:
    """Where both theorems apply, `regret-monotone` is never the weaker."""
    proof.given(horizon, momentum_range, second_moment_range, gamma_below_one, step_size)
    proof.claim(
        distance_term() + monotone_gradient_term() <= distance_term() + schedule_term() + gradient_term()
    )
    signs = proof.have(0 <= beta1, 0 <= gamma, by=[gamma, beta1_nonnegative])
    proof.chain(
        monotone_gradient_term(),
        le(alpha * W / ((1 - beta1) * sqrt(1 - beta2))),
        le(alpha * W / ((1 - beta1) ** 2 * sqrt(1 - beta2)), by=signs),
        le(gradient_term(), by=signs),
    )


@lemma(step="beyond")
def harmonic_sum(proof: Proof) -> None:
    """Each term after the first is at most an increment of the logarithm."""
    proof.given(T >= 1)
    proof.claim(Sum(1 / t, rounds) <= 1 + log(T))
    with proof.induction(T, start=1) as previous:
        proof.chain(
            Sum(1 / t, rounds),
            le(1 + log(T - 1) + 1 / T, by=previous),
            le(1 + log(T), by=log_difference(a=T, b=T - 1)),
        )


def norms() -> Expr:
    """Σ_i ‖g_{1:T,i}‖₂."""
    return Sum(sqrt(Sum(g(t, i) ** 2, rounds)), coordinates)


@lemma(step="beyond")
def gradient_norms(proof: Proof) -> None:
    """Cauchy–Schwarz in each coordinate."""
    proof.given(horizon)
    proof.claim(W <= sqrt(1 + log(T)) * norms())
    each, norm = Abs(g(t, i)) / sqrt(t), sqrt(Sum(g(t, i) ** 2, rounds))
    coordinate = proof.chain(
        Sum(each, rounds),
        le(norm * sqrt(Sum(1 / t, rounds)), by=cauchy_schwarz),
        le(norm * sqrt(1 + log(T)), by=harmonic_sum),
    )
    proof.chain(
        W,
        eq(Sum(each, coordinates, rounds), by=W),
        eq(Sum(each, rounds, coordinates), by=exchange),
        le(sqrt(1 + log(T)) * norms(), by=termwise(coordinate)),
    )


@lemma(step="beyond")
def regret_log_form(proof: Proof) -> None:
    """The form in Reddi, Kale and Kumar's revised Theorem 4 follows from `regret-bound`."""
    proof.given(problem, gamma_below_one, amsgrad)
    doubled = D**2 * sqrt(T) * Q / (alpha * (1 - beta1))
    proof.claim(
        R_T <= doubled + schedule_term() + gradient_term(W=sqrt(1 + log(T)) * norms()),
        by=[regret_bound, gradient_norms],
    )
