"""Step 4.1. Under either decaying schedule, the regret is O(√T).

Step 1.2 bounds the first and third terms of `regret-bound`. The second is a multiple of Σ b_t √t.
The bounds hold for every comparator u, so they hold for the best one.
"""

from lemmas.bounded_gradients import inverse_sqrt_sum, scale_bound, total_gradient, total_scale
from lemmas.iterates import beta1_nonnegative
from lemmas.regret_bound import distance_term, gradient_term, problem, regret_bound, schedule_term
from lemmas.setting import *
from lemmas.weighted_geometric import weighted_geometric


@definition()
def C() -> Expr:
    """The rate of the terms that do not depend on the schedule."""
    return (
        d
        * G
        * (D**2 / (2 * alpha * (1 - beta1)) + 2 * alpha / ((1 - beta1) ** 2 * (1 - gamma) * sqrt(1 - beta2)))
    )


@definition()
def K() -> Expr:
    """The constant of the schedule's term."""
    return d * G * D**2 * beta1 / (alpha * (1 - beta1) ** 2)


def schedule_sum() -> Expr:
    return Sum(b(t) * sqrt(t), rounds)


@lemma(step="4.1")
def root_below(proof: Proof) -> None:
    """√t ≤ t, since t ≤ t²."""
    proof.given(t >= 1)
    proof.claim(sqrt(t) <= t)


@lemma(step="4.1")
def geometric_schedule_sum(proof: Proof) -> None:
    """For the geometric schedule the sum is bounded, whatever T is."""
    proof.given(horizon, momentum_range, geometric_schedule)
    proof.claim(schedule_sum() <= beta1 / (1 - lam) ** 2)
    proof.chain(
        schedule_sum(),
        le(Sum(b(t) * t, rounds), by=termwise(root_below)),
        eq(beta1 * Sum(t * lam ** (t - 1), rounds), by=termwise(geometric_schedule)),
        le(beta1 / (1 - lam) ** 2, by=[weighted_geometric, beta1_nonnegative]),
    )


@lemma(step="4.1")
def reciprocal_schedule_sum(proof: Proof) -> None:
    """For the reciprocal schedule the sum grows as √T."""
    proof.given(horizon, momentum_range, reciprocal_schedule)
    proof.claim(schedule_sum() <= 2 * beta1 * sqrt(T))
    proof.chain(
        schedule_sum(),
        eq(beta1 * Sum(1 / sqrt(t), rounds), by=termwise(reciprocal_schedule)),
        le(2 * beta1 * sqrt(T), by=[inverse_sqrt_sum, beta1_nonnegative]),
    )


@lemma(step="4.1")
def schedule_cost(proof: Proof) -> None:
    """Bound each scale by G."""
    proof.given(horizon, gradient_bound, momentum_range, scales, step_size)
    proof.claim(S <= d * G / alpha * schedule_sum())
    proof.chain(
        S,
        le(Sum(b(t) * G / alpha_t(t), coordinates, rounds), by=termwise(termwise(scale_bound))),
        eq(d * G / alpha * schedule_sum(), by=termwise(step_size)),
    )


@lemma(step="4.1")
def rate_by_schedule(proof: Proof) -> None:
    """Put the bounds on Q, S and W into the theorem."""
    proof.given(problem, gradient_bound, gamma_below_one, amsgrad)
    bound = C * sqrt(T) + d * G * D**2 / (alpha * (1 - beta1) ** 2) * schedule_sum()
    proof.claim(R_T <= bound)
    proof.chain(
        R_T,
        le(distance_term() + schedule_term() + gradient_term(), by=regret_bound),
        le(bound, by=[C, total_scale, schedule_cost, total_gradient]),
    )


@lemma(step="4.1")
def rate_geometric(proof: Proof) -> None:
    """With b_t = β₁λ^(t−1), momentum costs only a constant."""
    proof.given(problem, gradient_bound, gamma_below_one, geometric_schedule, amsgrad)
    proof.claim(
        R_T <= C * sqrt(T) + K / (1 - lam) ** 2,
        by=[K, rate_by_schedule, geometric_schedule_sum, gradient_bound(t=1, i=1)],
    )


@lemma(step="4.1")
def rate_reciprocal(proof: Proof) -> None:
    """With b_t = β₁/t, momentum costs another multiple of √T."""
    proof.given(problem, gradient_bound, gamma_below_one, reciprocal_schedule, amsgrad)
    proof.claim(
        R_T <= (C + 2 * K) * sqrt(T),
        by=[K, rate_by_schedule, reciprocal_schedule_sum, gradient_bound(t=1, i=1)],
    )
