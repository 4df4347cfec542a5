"""The algorithm with any weights r, and what the optimisers that people run have in common.

A weight is the inverse of a coordinate's step size. F may be the whole space, since frameworks do
not project, so D bounds only the distances that the run really has.

Here r is a free sequence, and H is built from it. At the paper's weights they are its r and H.
"""

from lemmas.setting import *

M, epsilon = reals("M epsilon")
eta = sequences("eta")
r, w = sequences("r w", indices=2)


# The algorithm


@hypothesis()
def weights() -> Expr:
    """The weights are nonnegative, and 0 only where the momentum is. They may fall."""
    return ForAll([rounds, coordinates], 0 <= r(t, i), Implies(Eq(r(t, i), 0), Eq(m(t, i), 0)))


@hypothesis()
def nonnegative_weights() -> Expr:
    """No weight is negative."""
    return ForAll([rounds, coordinates], 0 <= r(t, i))


@hypothesis()
def denominators() -> Expr:
    """What an optimiser divides its momentum by is nonnegative, and 0 only where the momentum is."""
    return ForAll([rounds, coordinates], 0 <= w(t, i), Implies(Eq(w(t, i), 0), Eq(m(t, i), 0)))


@hypothesis()
def monotone_weights() -> Expr:
    """No weight ever falls. The general bound does not need this."""
    return ForAll([later_rounds, coordinates], r(t - 1, i) <= r(t, i))


@hypothesis()
def adaptive_step() -> Expr:
    """x_{t+1} is any point of F nearest to x_t − m_t/r_t in the seminorm with weights r_t."""
    return nearest(x(t, i) - m(t, i) / r(t, i), weight=r(t, i))


@hypothesis()
def bounded_iterates() -> Expr:
    """Each iterate is within D of the comparator, in each coordinate. F itself may be unbounded."""
    return ForAll([rounds, coordinates], Abs(x(t, i) - u(i)) <= D)


@hypothesis()
def bounded_momentum() -> Expr:
    """M bounds ‖m_t‖₁."""
    return ForAll([rounds], Sum(Abs(m(t, i)), coordinates) <= M)


convex_problem = [horizon, convex_domain, bounded_iterates, subgradient]
momentum = [momentum_range, monotone_schedule, first_moment]
constant_momentum = [momentum_range, constant_schedule, first_moment]


# Learning rates, ε and bias correction


@hypothesis()
def positive_rates() -> Expr:
    """Every learning rate is positive."""
    return ForAll([rounds], 0 < eta(t))


@hypothesis()
def monotone_rates() -> Expr:
    """The learning rates never rise: constant, in steps, cosine with a floor, or α/√t."""
    return ForAll([later_rounds], eta(t) <= eta(t - 1))


@hypothesis()
def constant_rates() -> Expr:
    """The learning rate is α in every round."""
    return [alpha > 0, ForAll([rounds], Eq(eta(t), alpha))]


@hypothesis()
def decaying_rates() -> Expr:
    """The learning rate decays as 1/√t."""
    return [alpha > 0, ForAll([rounds], Eq(eta(t), alpha / sqrt(t)))]


@hypothesis()
def horizon_rates() -> Expr:
    """The learning rate is constant, and chosen for the length of the run."""
    return [alpha > 0, ForAll([rounds], Eq(eta(t), alpha / sqrt(T)))]


@hypothesis()
def epsilon_range() -> Expr:
    """ε may be 0, and it may be larger than every gradient."""
    return 0 <= epsilon


@definition(t)
def c1() -> Expr:
    """The bias correction of the first moment."""
    return 1 - beta1**t


@definition(t)
def c2() -> Expr:
    """The bias correction of the second moment."""
    return 1 - beta2**t


# Notation


def rises(w: Expr, last: Expr = T) -> Expr:
    """Σ_s max(0, w_s − w_{s−1}) in coordinate i, counted from w_0 = 0."""
    return w(1, i) + Sum(Max(0, w(s, i) - w(s - 1, i)), (s, 2, last))


def energies(r: Expr) -> Expr:
    """H, for these weights."""
    return Sum(m(t, i) ** 2 / r(t, i), coordinates, rounds)


@definition()
def V() -> Expr:
    """The total rise of the weights, counted from r_0 = 0."""
    return Sum(rises(r), coordinates)


@definition()
def H() -> Expr:
    """The total energy."""
    return energies(r)


@definition()
def c() -> Expr:
    """The odds of β₁."""
    return beta1 / (1 - beta1)


@definition()
def k() -> Expr:
    """What a unit of energy costs."""
    return (1 + beta1) / (2 * (1 - beta1))


@definition()
def L() -> Expr:
    """The factor by which correcting the bias after the maximum can add to the rises. 4.45 at β₂ = 0.999."""
    return 1 - log(1 - beta2) / 2


def adaptive_bound(r: Expr, M: Expr = M) -> Expr:
    """D²V/2 + kH + cDM, for these weights."""
    return D**2 * Sum(rises(r), coordinates) / 2 + k * energies(r) + c * D * M


def gradient_cost() -> Expr:
    """A bound on H, from the gradients and the learning rates alone."""
    return Sum(eta(t) * Abs(g(t, i)), coordinates, rounds) / sqrt(1 - beta2)


def framework_bound(rise: Expr) -> Expr:
    """The bound of the three frameworks. They differ only in Λ, which is `rise`."""
    return d * D**2 * rise / (2 * eta(T)) + k * gradient_cost() + c * d * D * G
