"""Replay a log of gradients exactly, and decide the library's claims on that run.

>>> from proofcheck.audit import audit
>>> result = audit([[2], [0], [-1]], alpha="0.1", box=(-1, 1))
>>> result.passed, all(result.regret < bound.value for bound in result.bounds.values())
(True, True)
"""

from .auditing import audit
from .output import describe
from .progress import showing_progress
from .result import Audit

__all__ = ["Audit", "audit", "describe", "showing_progress"]
