"""The lemma language and its automation. None of it is trusted: the kernel checks all that it finds."""

from proofcheck.kernel.gate import ForAll
from proofcheck.kernel.terms import BOOL, INT, POINT, REAL

from . import laws
from .language import Proof, cases, eq, le, lt, termwise
from .lemma import Lemma, lemma
from .script import ProofError
from .symbols import Expr, definition, function, hypothesis, integers, points, reals, sequences

__all__ = [
    "BOOL",
    "INT",
    "POINT",
    "REAL",
    "Expr",
    "ForAll",
    "Lemma",
    "Proof",
    "ProofError",
    "cases",
    "definition",
    "eq",
    "function",
    "hypothesis",
    "integers",
    "laws",
    "le",
    "lemma",
    "lt",
    "points",
    "reals",
    "sequences",
    "termwise",
]
