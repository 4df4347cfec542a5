"""Exact real numbers, and the truth of a statement in a model. No float and no tolerance decides anything."""

from proofcheck.exact.decide import Tally, Verdict, check, holds, meets
from proofcheck.exact.model import Model
from proofcheck.exact.real import ONE, ZERO, Number, Real, fused, log, real, sqrt
from proofcheck.exact.sign import Undecided

__all__ = [
    "ONE",
    "ZERO",
    "Model",
    "Number",
    "Real",
    "Tally",
    "Undecided",
    "Verdict",
    "check",
    "fused",
    "holds",
    "log",
    "meets",
    "real",
    "sqrt",
]
