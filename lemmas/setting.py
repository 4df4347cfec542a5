"""The setting, the algorithm and the notation. Every claim is about these.

Rounds are t = 1..T and coordinates i = 1..d. Points are opaque: x(t) is the t-th iterate and
x(t, i) its i-th coordinate, and F(p) says that p lies in F. We write b(t) for β_{1,t}.

Division is total, with z/0 = 0. So a coordinate with q = 0 takes no step in `y` and adds nothing
to `E`, which is what the algorithm prescribes.

`from lemmas.setting import *` brings these names, the lemma language and the general laws.
"""

from sympy import Abs, Eq, Implies, Lambda, Max, Min, Ne, Rational, Sum, exp, log, sqrt

from proofcheck.proving import *
from proofcheck.proving.laws import *

T, d, t, s, i = integers("T d t s i")
alpha, beta1, beta2, lam, theta, D, G = reals("alpha beta1 beta2 lam theta D G")
u, p, p2 = points("u p p2")

b, alpha_t = sequences("b alpha_t")
g, m, v, vhat = sequences("g m v vhat", indices=2)
x = function("x", [INT], POINT)
F = function("F", [POINT], BOOL)
ell = function("ell", [INT, POINT])
mix = function("mix", [POINT, POINT, REAL], POINT)

rounds = (t, 1, T)
later_rounds = (t, 2, T)
coordinates = (i, 1, d)


# The setting


@hypothesis()
def horizon() -> Expr:
    """There is at least one round and one coordinate."""
    return [T >= 1, d >= 1]


@hypothesis()
def convex_domain() -> Expr:
    """F is convex, and holds the first iterate and the comparator u."""
    return [
        F(x(1)),
        F(u),
        ForAll(
            [(p, F(p)), (p2, F(p2)), (theta, 0, 1)],
            F(mix(p, p2, theta)),
            ForAll([coordinates], Eq(mix(p, p2, theta, i), (1 - theta) * p(i) + theta * p2(i))),
        ),
    ]


@hypothesis()
def diameter() -> Expr:
    """F is at most D wide in each coordinate."""
    return ForAll([(p, F(p)), (p2, F(p2)), coordinates], Abs(p(i) - p2(i)) <= D)


@hypothesis()
def subgradient() -> Expr:
    """[F5] g_t is a subgradient of the loss at x_t. The loss need not be differentiable."""
    return ForAll(
        [rounds, (p, F(p))], ell(t, x(t)) + Sum(g(t, i) * (p(i) - x(t, i)), coordinates) <= ell(t, p)
    )


@hypothesis()
def gradient_bound() -> Expr:
    """No coordinate of a gradient exceeds G."""
    return ForAll([rounds, coordinates], Abs(g(t, i)) <= G)


@hypothesis()
def step_size() -> Expr:
    """The step size decays as 1/√t."""
    return [alpha > 0, ForAll([rounds], Eq(alpha_t(t), alpha / sqrt(t)))]


@hypothesis()
def momentum_range() -> Expr:
    """The first-moment weights lie in [0, β₁], in any order: they may rise."""
    return [beta1 < 1, ForAll([rounds], 0 <= b(t), b(t) <= beta1)]


@hypothesis()
def second_moment_range() -> Expr:
    """The second-moment weight lies in [0, 1)."""
    return [0 <= beta2, beta2 < 1]


@definition()
def gamma() -> Expr:
    """The ratio of the rates at which the two moments forget."""
    return beta1 / sqrt(beta2)


@hypothesis("gamma")
def gamma_below_one() -> Expr:
    """The first moment forgets faster than the root of the second."""
    return [beta2 > 0, gamma < 1]


@hypothesis()
def geometric_schedule() -> Expr:
    """The first-moment weights decay geometrically."""
    return [0 <= lam, lam < 1, ForAll([rounds], Eq(b(t), beta1 * lam ** (t - 1)))]


@hypothesis()
def reciprocal_schedule() -> Expr:
    """The first-moment weights decay as 1/t."""
    return ForAll([rounds], Eq(b(t), beta1 / t))


@hypothesis()
def constant_schedule() -> Expr:
    """The first-moment weight is β₁ in every round."""
    return ForAll([rounds], Eq(b(t), beta1))


@hypothesis()
def monotone_schedule() -> Expr:
    """The first-moment weights never rise. A constant β₁ qualifies."""
    return ForAll([(t, 1, T - 1)], b(t + 1) <= b(t))


# The algorithm [F1], with no bias correction and no ε


@hypothesis()
def first_moment() -> Expr:
    """m_t is a running average of the gradients."""
    return ForAll(
        [coordinates],
        Eq(m(0, i), 0),
        ForAll([rounds], Eq(m(t, i), b(t) * m(t - 1, i) + (1 - b(t)) * g(t, i))),
    )


@hypothesis()
def second_moment() -> Expr:
    """v_t is a running average of their squares."""
    return ForAll(
        [coordinates],
        Eq(v(0, i), 0),
        ForAll([rounds], Eq(v(t, i), beta2 * v(t - 1, i) + (1 - beta2) * g(t, i) ** 2)),
    )


@hypothesis()
def running_maximum() -> Expr:
    """v̂_t is the running maximum of v_t. This is all that sets AMSGrad apart from Adam."""
    return ForAll(
        [coordinates],
        Eq(vhat(0, i), 0),
        ForAll([rounds], Eq(vhat(t, i), Max(vhat(t - 1, i), v(t, i)))),
    )


@definition(t, i)
def q() -> Expr:
    """The scale of a coordinate."""
    return sqrt(vhat(t, i))


@definition(t, i)
def y() -> Expr:
    """The iterate before projection."""
    return x(t - 1, i) - alpha_t(t - 1) * m(t - 1, i) / q(t - 1, i)


def nearest(target: Expr, weight: Expr) -> Expr:
    """x_{t+1} is any point of F nearest to the target, in the seminorm with these weights.

    Both are given by their i-th coordinate in round t. If F is the whole space and no weight is 0,
    x_{t+1} is the target itself.
    """

    def distance(point: Expr) -> Expr:
        return Sum(weight * (point - target) ** 2, coordinates)

    return ForAll([rounds], F(x(t + 1)), ForAll([(p, F(p))], distance(x(t + 1, i)) <= distance(p(i))))


@hypothesis()
def projected_step() -> Expr:
    """x_{t+1} is any point of F nearest to y_{t+1} in the seminorm with weights q_t."""
    return nearest(y(t + 1, i), weight=q(t, i))


scales = [second_moment, running_maximum, second_moment_range]
moments = [first_moment, *scales]
amsgrad = [*moments, projected_step, step_size]


# Notation


@definition(t)
def Phi() -> Expr:
    """The potential before the step of round t."""
    return Sum(q(t, i) * (x(t, i) - u(i)) ** 2, coordinates)


@definition(t)
def Psi() -> Expr:
    """The potential after that step, with the same weights."""
    return Sum(q(t, i) * (x(t + 1, i) - u(i)) ** 2, coordinates)


@definition(t, i)
def r() -> Expr:
    """The inverse of a coordinate's effective step size."""
    return q(t, i) / alpha_t(t)


@definition(t, s, notation="E_{t}(m_{s})")
def E() -> Expr:
    """The energy E_t(m_s) of the momentum of round s, at the scales of round t."""
    return Sum(m(s, i) ** 2 / q(t, i), coordinates)


@definition()
def R_T() -> Expr:
    """The regret against u."""
    return Sum(ell(t, x(t)) - ell(t, u), rounds)


@definition()
def H() -> Expr:
    """The total energy."""
    return Sum(alpha_t(t) * E(t, t), rounds)


@definition()
def W() -> Expr:
    """The total size of the gradients, discounted by √t."""
    return Sum(Abs(g(t, i)) / sqrt(t), coordinates, rounds)


@definition()
def Q() -> Expr:
    """The total final scale."""
    return Sum(q(T, i), coordinates)


@definition()
def S() -> Expr:
    """What the first-moment weights cost."""
    return Sum(b(t) * q(t, i) / alpha_t(t), coordinates, rounds)
