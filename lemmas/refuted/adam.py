"""Adam is AMSGrad without the running maximum. These steps toward a regret bound for it are false."""

from math import isqrt

from lemmas.bounded_gradients import gradient_sum
from lemmas.momentum_energy import momentum_energy
from lemmas.potential_telescoping import inverse_step_monotone
from lemmas.regret_bound import distance_term, gradient_term, problem, schedule_term
from lemmas.scales import scale_monotone
from lemmas.setting import *
from proofcheck.amsgrad import Adam, Box, Run
from proofcheck.refutation import refutation

KINGMA_AND_BA = "Kingma and Ba (arXiv:1412.6980)"


@hypothesis()
def no_maximum() -> Expr:
    """Adam scales by v_t itself."""
    return ForAll([(t, 0, T), coordinates], Eq(vhat(t, i), v(t, i)))


@definition()
def c() -> Expr:
    """What Kingma and Ba call γ."""
    return beta1**2 / sqrt(beta2)


@hypothesis()
def adam_gamma() -> Expr:
    """Their condition on the two weights."""
    return [beta2 > 0, c < 1]


def norm() -> Expr:
    """The Euclidean norm of one coordinate's gradients."""
    return sqrt(Sum(g(t, i) ** 2, rounds))


def one_spike() -> Run:
    return Adam(alpha=1, beta1=0, beta2="1/4").run(Box(-1, 1), start=0, losses=[2, 0])


@refutation(
    witness=one_spike,
    source=f"What telescoping the potentials would need of Adam, the algorithm of {KINGMA_AND_BA}.",
    avoided_by=inverse_step_monotone,
)
def adam_monotone_rate(proof: Proof) -> None:
    """The potentials telescope only if no coordinate's effective step size ever grows.

    After a large gradient v_t decays geometrically, which is faster than α_t. The running maximum
    is there to prevent this.
    """
    proof.given(second_moment, second_moment_range, step_size, later_rounds, coordinates)
    proof.claim(sqrt(v(t - 1, i)) / alpha_t(t - 1) <= sqrt(v(t, i)) / alpha_t(t))


def one_small_gradient() -> Run:
    return Adam(alpha=1).run(Box(-1, 1), start=0, losses=["1/4"])


@refutation(witness=one_small_gradient, source=f"{KINGMA_AND_BA}, Lemma 10.3.", avoided_by=gradient_sum)
def adam_lemma_10_3(proof: Proof) -> None:
    """The left side is linear in the gradients and the right side quadratic, so small ones break it.

    Our bound, 2G√T, scales as the left side does.
    """
    proof.given(horizon, gradient_bound, coordinates)
    proof.claim(Sum(Abs(g(t, i)) / sqrt(t), rounds) <= 2 * G * norm())


def fading_gradients() -> Run:
    gradients = [isqrt(100**2 // t) for t in range(1, 60)]  # ⌊100/√t⌋
    return Adam(alpha=1, beta1="0.1", beta2="0.1").run(Box(-1, 1), start=0, losses=gradients)


@refutation(
    witness=fading_gradients,
    source=f"{KINGMA_AND_BA}, Lemma 10.4. Akrout and Tweed (arXiv:2111.08162) first disproved it.",
    avoided_by=momentum_energy,
)
def adam_lemma_10_4(proof: Proof) -> None:
    """This would bound the energy of the bias-corrected moments by the norm of the gradients.

    With g_t near 1/√t the left side grows as log T and the right side only as its root. We bound
    the energy by W, which grows as fast as it does.
    """
    proof.given(horizon, momentum_range, constant_schedule, second_moment_range, adam_gamma)
    proof.given(first_moment, second_moment, coordinates)
    first, second = m(t, i) / (1 - beta1**t), v(t, i) / (1 - beta2**t)
    proof.claim(Sum(first**2 / sqrt(t * second), rounds) <= 2 * norm() / ((1 - c) * sqrt(1 - beta2)))


def reddi_kale_and_kumar() -> Run:
    return Adam(alpha="1/2", beta1=0, beta2="0.1").run(Box(-1, 1), start=1, losses=[3, -1, -1] * 100, u=-1)


@refutation(
    witness=reddi_kale_and_kumar,
    source="It is regret-bound, for Adam. The gradients are those of Reddi, Kale and Kumar.",
    avoided_by=scale_monotone,
)
def adam_regret(proof: Proof) -> None:
    """Without the running maximum the theorem itself is false.

    Adam scales the rare large gradient down and soon forgets it, so the frequent small ones win.
    The iterate stays near the worst point, and the regret is linear.
    """
    proof.given(problem, gamma_below_one, first_moment, second_moment, no_maximum, second_moment_range)
    proof.given(projected_step, step_size)
    proof.claim(R_T <= distance_term() + schedule_term() + gradient_term())
