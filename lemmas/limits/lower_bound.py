"""Nobody beats √T: against any learner, some linear losses force a regret of dDG√T/√12.

The adversary plays g = ±G in each coordinate. If the signs were random, the learner would gain
nothing on average, while the best corner of the cube [−D/2, D/2]^d would gain DG|s|/2, where the
sum s of the signs is about √T. To do without chance, put a quartic below |s|, and let U(s, n) be its
mean after n more random signs. The learner's loss plus U then stays level on average, so one of
the two signs does not lower it, and the adversary plays that one.

`rate-monotone`, at β₁ = β₂ = 0 and α = D/√2, is within a factor √24 of this bound.
The rate, and the argument by random signs, are classical. Nothing here is claimed as new.
"""

from lemmas.limits.losses import linear_losses, regret_by_coordinate
from lemmas.setting import *

sigma, walk = sequences("sigma walk", indices=2)
w = reals("w")
n = integers("n")


@definition(t, i)
def lean() -> Expr:
    """What the sign +1 would add to the learner's loss, in units of DG/2, and to the potential."""
    past = walk(t - 1, i)
    return 2 * x(t, i) / D + past * (3 * T + 6 * t - 2 - 2 * past**2) / sqrt(3 * T) ** 3


@hypothesis()
def adversary() -> Expr:
    """Each gradient is ±G. Its sign depends only on x_t and on the walk, the sum of the earlier signs."""
    each_round = ForAll(
        [rounds],
        Implies(lean(t, i) >= 0, Eq(sigma(t, i), 1)),
        Implies(lean(t, i) < 0, Eq(sigma(t, i), -1)),
        Eq(g(t, i), G * sigma(t, i)),
        Eq(walk(t, i), walk(t - 1, i) + sigma(t, i)),
    )
    return [D > 0, G > 0, ForAll([coordinates], Eq(walk(0, i), 0), each_round)]


@hypothesis()
def best_corner() -> Expr:
    """The comparator is the corner of the cube [−D/2, D/2]^d with the least total loss."""
    return ForAll(
        [coordinates],
        Implies(walk(T, i) >= 0, Eq(u(i), -D / 2)),
        Implies(walk(T, i) < 0, Eq(u(i), D / 2)),
    )


@definition(w, n)
def U() -> Expr:
    """The potential when the signs sum to w and n rounds are left."""
    a = sqrt(3 * T)
    return 3 * (w**2 + n) / (2 * a) - (w**4 + 6 * n * w**2 + 3 * n**2 - 2 * n) / (2 * a**3)


@lemma(step="limits")
def potential_at_start(proof: Proof) -> None:
    """The scale √(3T) of the quartic is chosen to make this large."""
    proof.given(horizon)
    proof.claim(2 * sqrt(T) / sqrt(12) <= U(0, T))
    a = sqrt(3 * T)
    proof.chain(
        2 * sqrt(T) / sqrt(12),
        le(T / a, by=compare_squares(a=2 * sqrt(T) / sqrt(12), b=T / a)),
        le(U(0, T), by=U),
    )


@lemma(step="limits")
def potential_at_end(proof: Proof) -> None:
    """With no round left, U is the quartic, which touches |w| from below at 0 and ±√(3T)."""
    proof.given(horizon)
    proof.claim(U(w, 0) <= Abs(w))
    a = sqrt(3 * T)
    gap = Abs(w) * (Abs(w) - a) ** 2 * (Abs(w) + 2 * a) / (2 * a**3)
    proof.chain(U(w, 0), eq(Abs(w) - gap, by=U), le(Abs(w)))


@lemma(step="limits")
def adversary_gains(proof: Proof) -> None:
    """In a round, the loss plus the potential changes by σ times the lean, and the two agree in sign."""
    proof.given(horizon, adversary, rounds, coordinates)
    past, sign = walk(t - 1, i), sigma(t, i)
    proof.claim(U(past, T - t + 1) <= 2 * sign * x(t, i) / D + U(walk(t, i), T - t))
    played = proof.have(Eq(sign**2, 1), 0 <= sign * lean(t, i), by=cases(lean(t, i) >= 0, adversary))
    with proof.suppose(Eq(sign**2, 1)):
        change = proof.have(
            Eq(U(past + sign, T - t) - U(past, T - t + 1), sign * (lean(t, i) - 2 * x(t, i) / D)),
            by=[U, lean],
        )
    moved = proof.have(Eq(U(walk(t, i), T - t), U(past + sign, T - t)), by=adversary)
    proof.have(
        U(past, T - t + 1) <= 2 * sign * x(t, i) / D + U(walk(t, i), T - t), by=[played, change, moved]
    )


@lemma(step="limits")
def coordinate_lower_bound(proof: Proof) -> None:
    """Add up the rounds. The potential ends below |walk|, which is what the comparator gains."""
    proof.given(horizon, adversary, best_corner, coordinates)
    proof.claim(D * G * sqrt(T) / sqrt(12) <= Sum(g(t, i) * (x(t, i) - u(i)), rounds))

    def banked(t: Expr) -> Expr:
        """The regret up to round t is at least G times this, less its value at 0."""
        return -D * U(walk(t, i), T - t) / 2 - u(i) * walk(t, i)

    corner = proof.have(
        Eq(-u(i) * walk(T, i), D * Abs(walk(T, i)) / 2), by=cases(walk(T, i) >= 0, best_corner)
    )
    with proof.suppose(rounds):
        each = proof.chain(
            G * (banked(t) - banked(t - 1)),
            le(G * (sigma(t, i) * x(t, i) - u(i) * (walk(t, i) - walk(t - 1, i))), by=adversary_gains),
            eq(g(t, i) * (x(t, i) - u(i)), by=adversary),
        )
    total = proof.have(Eq(Sum(banked(t) - banked(t - 1), rounds), banked(T) - banked(0)), by=telescoping)
    proof.chain(
        D * G * sqrt(T) / sqrt(12),
        le(D * G * U(0, T) / 2, by=potential_at_start),
        eq(-G * banked(0), by=adversary),
        le(G * (banked(T) - banked(0)), by=[corner, potential_at_end(w=walk(T, i))]),
        eq(G * Sum(banked(t) - banked(t - 1), rounds), by=total),
        le(Sum(g(t, i) * (x(t, i) - u(i)), rounds), by=termwise(each)),
    )


@lemma(step="limits")
def regret_lower_bound(proof: Proof) -> None:
    """Add up the d coordinates. The iterates are any at all: they may even leave the cube."""
    proof.given(horizon, linear_losses, adversary, best_corner)
    proof.claim(R_T >= d * D * G * sqrt(T) / sqrt(12))
    proof.chain(
        d * D * G * sqrt(T) / sqrt(12),
        eq(Sum(D * G * sqrt(T) / sqrt(12), coordinates)),
        le(Sum(g(t, i) * (x(t, i) - u(i)), rounds, coordinates), by=termwise(coordinate_lower_bound)),
        eq(R_T, by=regret_by_coordinate),
    )
