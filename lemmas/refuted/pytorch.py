"""The written proof's key fact is false for the AMSGrad that PyTorch ships."""

from lemmas.adaptive.late_correction import late_correction
from lemmas.adaptive.setting import *
from lemmas.optimisers import pytorch
from proofcheck.amsgrad import Space
from proofcheck.refutation import refutation
from proofcheck.runs import Derived, play


def one_gradient() -> Derived:
    settings = {"beta1": 0, "beta2": "3/4", "epsilon": 0, "alpha": 1}
    return play([*pytorch.update, constant_rates], Space(1), start=0, losses=[1, 0], u=0, **settings)


@refutation(
    witness=one_gradient,
    source="No paper's claim: it is what the written proof would need of PyTorch's Adam(amsgrad=True).",
    avoided_by=late_correction,
)
def pytorch_monotone_rate(proof: Proof) -> None:
    """The maximum is there to keep each step size from growing, so at a constant rate none should.

    But PyTorch divides the maximum by c₂, which keeps growing after v̂ has stopped. Here the weight
    is 1, and then 2/√7. At the default βs, after one gradient, the step size grows from round 12
    toward 6.57 times its size there. So `regret-pytorch` pays for the rises of the weights instead.
    """
    proof.given(pytorch.update, constant_rates, later_rounds, coordinates)
    proof.claim(pytorch.r(t - 1, i) <= pytorch.r(t, i))
