"""The same derivations, checked again by Coq against its standard real numbers.

`develop(lemmas).write(folder)` exports them, and `recheck(lemmas)` returns Coq's verdict.
"""

from .checking import STANDARD_AXIOMS
from .compiler import version
from .development import develop
from .verdict import Verdict, recheck

__all__ = ["STANDARD_AXIOMS", "Verdict", "develop", "recheck", "version"]
