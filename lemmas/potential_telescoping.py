"""Step 2.2. The potentials telescope, at a price when b_t moves. The 2018 proof went wrong here.

In one coordinate the sum is Σ w_t (Δ_t − Δ_{t+1}), with weights w_t = r_t/(1 − b_t) and squared
distances 0 ≤ Δ_t ≤ D². Were the weights increasing, it would be at most w_T D². They need not be,
and the terms have either sign, so b_t cannot simply be replaced by β₁.

Instead, pair each Δ_t with itself first. Its coefficient w_t − w_{t−1} splits into the growth of r,
which telescopes, and a correction for the change in b, which adds up to a multiple of S.
"""

from lemmas.iterates import squared_distance, step_decreasing
from lemmas.scales import scale_monotone
from lemmas.setting import *

# Neither the losses nor the recurrences of m and v matter in this step.
bounded_run = [convex_domain, diameter, momentum_range, running_maximum, projected_step, step_size]


@definition(t, i)
def Delta() -> Expr:
    """The squared distance to the comparator in one coordinate."""
    return (x(t, i) - u(i)) ** 2


def w(t: Expr) -> Expr:
    """The weight of round t."""
    return r(t, i) / (1 - b(t))


def growth() -> Expr:
    """The part of w_t − w_{t−1} that comes from r."""
    return (r(t, i) - r(t - 1, i)) / (1 - b(t - 1))


def difference() -> Expr:
    """The reciprocal difference, which comes from b."""
    return 1 / (1 - b(t)) - 1 / (1 - b(t - 1))


def cost() -> Expr:
    """A nonnegative bound on w_t − w_{t−1}: the growth of r, and the correction for b."""
    return (r(t, i) - r(t - 1, i)) / (1 - beta1) + b(t) * r(t, i) / (1 - beta1) ** 2


@lemma(step="2.2")
def inverse_step_monotone(proof: Proof) -> None:
    """q grows and α_t shrinks, so r = q/α_t grows. It starts from r_0 = 0."""
    proof.given(running_maximum, step_size, rounds, coordinates)
    proof.claim(Eq(r(0, i), 0), r(t - 1, i) <= r(t, i))
    start = proof.have(Eq(r(0, i), 0), by=[r, q, running_maximum])
    with proof.case(Eq(t, 1)):
        proof.have(r(t - 1, i) <= r(t, i), by=start)
    with proof.case(t > 1):
        proof.chain(
            r(t - 1, i),
            le(q(t, i) / alpha_t(t - 1), by=[r, scale_monotone]),
            le(r(t, i), by=[r, step_decreasing]),
        )


@lemma(step="2.2")
def coefficient_split(proof: Proof) -> None:
    """First let r change, then b."""
    proof.given(later_rounds, coordinates)
    proof.claim(Eq(w(t) - w(t - 1), growth() + r(t, i) * difference()))


@lemma(step="2.2")
def reciprocal_difference(proof: Proof) -> None:
    """A fall in b costs nothing, and a rise is at most b_t itself."""
    proof.given(momentum_range, later_rounds)
    proof.claim(difference() <= b(t) / (1 - beta1) ** 2)
    with proof.case(b(t) <= b(t - 1)):
        proof.have(difference() <= 0)
    with proof.case(b(t) > b(t - 1)):
        proof.chain(
            difference(),
            eq((b(t) - b(t - 1)) / ((1 - b(t)) * (1 - b(t - 1)))),
            le(b(t) / ((1 - b(t)) * (1 - b(t - 1)))),
            le(b(t) / (1 - beta1) ** 2),
        )


@lemma(step="2.2")
def paired_potentials(proof: Proof) -> None:
    """Bound the coefficient by something nonnegative, and only then replace Δ_t by D²."""
    proof.given(bounded_run, later_rounds, coordinates)
    proof.claim((w(t) - w(t - 1)) * Delta(t, i) <= D**2 * cost())
    coefficient = proof.chain(
        w(t) - w(t - 1),
        eq(growth() + r(t, i) * difference(), by=coefficient_split),
        le(growth() + b(t) * r(t, i) / (1 - beta1) ** 2, by=reciprocal_difference),
        le(cost(), by=inverse_step_monotone),
    )
    near = proof.have(Delta(t, i) <= D**2, by=[Delta, squared_distance])
    proof.chain(
        (w(t) - w(t - 1)) * Delta(t, i),
        le(cost() * Delta(t, i), by=coefficient),
        le(D**2 * cost(), by=[near, inverse_step_monotone]),
    )


@lemma(step="2.2")
def potential_nonnegative(proof: Proof) -> None:
    """They are weighted sums of squares. So Ψ_T, which has no partner, may be dropped."""
    proof.given(rounds)
    proof.claim(0 <= Phi(t), 0 <= Psi(t))


@lemma(step="2.2")
def first_potential(proof: Proof) -> None:
    """The first round has no partner, so bound it by itself."""
    proof.given(horizon, convex_domain, diameter, momentum_range, projected_step, step_size, coordinates)
    proof.claim(w(1) * Delta(1, i) <= D**2 * r(1, i) / (1 - beta1))
    proof.chain(
        w(1) * Delta(1, i),
        le(w(1) * D**2, by=[Delta, squared_distance(t=1)]),
        le(D**2 * r(1, i) / (1 - beta1)),
    )


@lemma(step="2.2")
def coordinate_telescoping(proof: Proof) -> None:
    """Pair the rounds, drop the last potential, and let the growth of r add up to r_T."""
    proof.given(horizon, bounded_run, coordinates)
    total = Sum(w(t) * Delta(t, i) - w(t) * Delta(t + 1, i), rounds)
    bound = D**2 * r(T, i) / (1 - beta1) + D**2 * Sum(b(t) * r(t, i), rounds) / (1 - beta1) ** 2
    proof.claim(total <= bound)
    adds_up = proof.have(Eq(r(1, i) + Sum(r(t, i) - r(t - 1, i), later_rounds), r(T, i)), by=telescoping)
    proof.chain(
        total,
        eq(
            w(1) * Delta(1, i) + Sum((w(t) - w(t - 1)) * Delta(t, i), later_rounds) - w(T) * Delta(T + 1, i),
            by=pairing,
        ),
        le(w(1) * Delta(1, i) + Sum((w(t) - w(t - 1)) * Delta(t, i), later_rounds)),  # this is Ψ_T ≥ 0
        le(w(1) * Delta(1, i) + D**2 * Sum(cost(), later_rounds), by=termwise(paired_potentials)),
        le(D**2 * r(1, i) / (1 - beta1) + D**2 * Sum(cost(), later_rounds), by=first_potential),
        le(bound, by=adds_up),
    )


@lemma(step="2.2")
def potential_telescoping(proof: Proof) -> None:
    """Add up the coordinates."""
    proof.given(horizon, bounded_run)
    total = Sum((Phi(t) - Psi(t)) / (2 * alpha_t(t) * (1 - b(t))), rounds)
    bound = D**2 * Q / (2 * alpha_t(T) * (1 - beta1)) + D**2 * S / (2 * (1 - beta1) ** 2)
    proof.claim(total <= bound)

    each = w(t) * Delta(t, i) - w(t) * Delta(t + 1, i)
    first = D**2 * Sum(r(T, i), coordinates) / (2 * (1 - beta1))
    proof.chain(
        total,
        eq(Sum(each, coordinates, rounds) / 2, by=[Phi, Psi, Delta, r]),
        eq(Sum(each, rounds, coordinates) / 2, by=exchange),
        le(
            first + D**2 * Sum(b(t) * r(t, i), rounds, coordinates) / (2 * (1 - beta1) ** 2),
            by=termwise(coordinate_telescoping),
        ),
        eq(first + D**2 * Sum(b(t) * r(t, i), coordinates, rounds) / (2 * (1 - beta1) ** 2), by=exchange),
        eq(bound, by=[Q, S, r]),
    )
