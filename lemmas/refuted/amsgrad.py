"""Three shortcuts through the analysis of AMSGrad itself."""

from lemmas.beyond.regret import monotone_gradient_term, regret_monotone
from lemmas.potential_telescoping import potential_telescoping
from lemmas.projection import projection
from lemmas.regret_bound import distance_term, problem
from lemmas.setting import *
from proofcheck.amsgrad import AMSGrad, Arbitrary, Box, Geometric, Run, Simplex
from proofcheck.refutation import refutation


def tran_and_le() -> Run:
    optimiser = AMSGrad(alpha="0.001", beta1="0.9", beta2="0.999", schedule=Geometric("0.001"))
    return optimiser.run(Box(-1, 1), start=1, losses=[1010, -10], u=-1)


@refutation(
    witness=tran_and_le,
    source="The 2018 proof for AMSGrad. Tran and Le (2019, arXiv:1904.03590) found the error and this run.",
    avoided_by=potential_telescoping,
)
def naive_telescoping(proof: Proof) -> None:
    """Replacing 1/(1 − b_t) by the larger 1/(1 − β₁) would let the potentials telescope at once.

    But Φ_t − Ψ_t is negative whenever a step moves away from u, and there the larger factor makes
    the sum smaller. Only that proof is wrong: `regret-2018` proves its bound. Ours pairs each
    Ψ_{t−1} with Φ_t first, and pays for the change in b_t.
    """

    def potentials(weight: Expr) -> Expr:
        return Sum((Phi(t) - Psi(t)) / (2 * alpha_t(t) * (1 - weight)), rounds)

    proof.given(problem, gamma_below_one, amsgrad)
    proof.claim(potentials(b(t)) <= potentials(beta1))


def off_the_simplex() -> Run:
    optimiser = AMSGrad(alpha="1/4", beta1=0, beta2="3/4")
    return optimiser.run(Simplex(2), start=["1/2", "1/2"], losses=[[2, 2]], u=[0, 1])


@refutation(
    witness=off_the_simplex,
    source="No paper's claim: it is what an argument made one coordinate at a time would need.",
    avoided_by=projection,
)
def coordinatewise_projection(proof: Proof) -> None:
    """On a box, projecting brings each coordinate no further from p.

    On other convex sets it trades one coordinate against another. Our proof uses only the sum.
    """
    proof.given(convex_domain, amsgrad, rounds, coordinates, F(p))
    proof.claim(q(t, i) * (x(t + 1, i) - p(i)) ** 2 <= q(t, i) * (y(t + 1, i) - p(i)) ** 2)


def in_resonance() -> Run:
    optimiser = AMSGrad(alpha=1, beta1="1/2", beta2="1/2", schedule=Arbitrary([0, "1/2"]))
    return optimiser.run(Box(-1, 1), start=0, losses=[2, -3] * 500, u=1)


@refutation(
    witness=in_resonance,
    source="No paper's claim: it is regret-monotone without monotone-schedule.",
    avoided_by=regret_monotone,
)
def oscillating_schedule(proof: Proof) -> None:
    """The bound for a constant β₁ does not mention the schedule, so it might hold for any.

    But a b_t that rises whenever the gradient is negative damps just those gradients. The iterate
    heads the wrong way, and the regret is linear: it first passes the bound at T = 424. So
    regret-monotone assumes that b_t never rises, and regret-bound, which does not, pays the term S.
    """
    proof.given(problem, amsgrad)
    proof.claim(R_T <= distance_term() + monotone_gradient_term())
