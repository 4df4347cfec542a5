"""Naming exactly what was checked: a digest of the statements, and the versions that checked them."""

import json
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from platform import python_version
from typing import Any

from proofcheck.kernel.terms import Term, shape
from proofcheck.statements.statement import Statement


def digest(statements: Mapping[str, Statement]) -> str:
    """SHA-256 of the ids and their statements, with every hypothesis and definition written out.

    Proofs, comments, the names of bound variables and the order of the claims do not enter.
    """
    trees = {id: _tree(shape(statement.formula)) for id, statement in statements.items()}
    return sha256(json.dumps(trees, sort_keys=True).encode("ascii")).hexdigest()


@cache
def _tree(term: Term) -> list[Any]:
    value = str(term.value) if term.op == "num" else term.value
    return [term.op, value, *(_tree(shape(arg)) for arg in term.args)]


def versions() -> dict[str, str]:
    packages = ("amsgrad-proofcheck", "sympy", "python-flint")
    return {package: version(package) for package in packages} | {"python": python_version()}
