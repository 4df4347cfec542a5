"""The table of what `regret-bound` needs. Each witness is decided exactly whenever the table is made."""

from functools import partial

from proofcheck.exact import check
from proofcheck.exact.decide import SIGNS
from proofcheck.library import claims
from proofcheck.printing.text import text
from proofcheck.runs.instances import parts, violation, whole
from proofcheck.search import Witness, without
from proofcheck.statements.statement import Hypothesis, Statement

from .tables import markdown

but = partial(Witness, rounds=1, gradients=[["1"]], start=["1"], alpha="1", beta1="0", beta2="3/4")

WITNESSES = {
    "convex-domain": {
        "F = {−1, 1}, β₂ = 1/4, α = 3/4, T = 4": but(domain="corners", beta2="1/4", alpha="3/4", rounds=4),
        "x_1 = 3": but(start=["3"]),
        "u = −3": but(factors={"u": "3"}),
    },
    "diameter": {"D = 1, α = 1/2": but(factors={"D": "1/2"}, alpha="1/2")},
    "subgradient": {"ℓ(p) = 2p": but(factors={"ell": "2"})},
    "momentum-range": {"b_1 = −1": but(schedule="weights:-1")},
    "gamma": {"β₁ = 3/4, β₂ = 1/4, b_1 = 0": but(beta1="3/4", beta2="1/4", schedule="weights:0")},
    "first-moment": {"m_t = 0, T = 10": but(factors={"m": "0"}, rounds=10)},
    "second-moment": {"v_t = 0, α = 1/2": but(factors={"v": "0"}, alpha="1/2")},
    "running-maximum": {
        "Adam, g = (1, 0), β₂ = 1/100": but(
            optimiser="Adam", gradients=[["1"], ["0"]], rounds=2, beta2="0.01"
        )
    },
    "second-moment-range": {"β₂ = 1": but(beta2="1")},
    "projected-step": {"x_t = 1, T = 10": but(factors={"y": "0"}, rounds=10)},
    "step-size": {
        "α_t = 1/(100√t), T = 6": but(factors={"alpha_t": "1/100"}, rounds=6),
        "α = −1": but(alpha="-1"),
    },
}
REMARKS = {
    "horizon": "none: every run has a round and a coordinate",
    "momentum-range": "open for `b_t ≤ β₁` alone, keeping 0 ≤ β₁ and b_t < 1",
    "gamma": "needed only as the bound is written: `regret-no-gamma` does without it",
}


def table() -> str:
    bound, rate = (claims()[id].statement for id in ("regret-bound", "rate-geometric"))
    rows = []
    for hypothesis in bound.hypotheses:
        name, witnesses = f"`{hypothesis.id}`", WITNESSES.get(hypothesis.id, {})
        rows += [[name, words, *_decided(bound, hypothesis, witness)] for words, witness in witnesses.items()]
        if hypothesis.id in REMARKS or not witnesses:
            rows.append([name, REMARKS.get(hypothesis.id, "open"), "", "", ""])
    unused = [hypothesis.id for hypothesis in rate.hypotheses if hypothesis not in bound.hypotheses]
    rows += [[f"`{id}`", "unused: only the rates need it", "", "", ""] for id in unused]
    return markdown(["dropped", "witness", "regret", "bound", "what fails"], rows)


def _decided(bound: Statement, dropped: Hypothesis, witness: Witness) -> list[str]:
    """The run must meet every other hypothesis and break the bound."""
    run = witness.run()
    instance, model = violation(without(bound, [dropped.id]), run), whole(run)
    conditions = parts(Statement((), (), (dropped.formula,)), {*SIGNS, "app"})
    failed = [f"`{text(*c.claims)}`" for c in conditions if check(c, model).status == "violated"]
    return [instance.left.decimal(6), instance.right.decimal(6), ", ".join(failed)]
