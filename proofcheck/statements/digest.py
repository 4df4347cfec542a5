"""Naming exactly what was checked: a digest of the statements, and the versions that checked them."""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import sha256
from importlib.metadata import version
from platform import python_version

from proofcheck.kernel.terms import Term, shape
from proofcheck.statements.statement import Statement


def digest(statements: Mapping[str, Statement]) -> str:
    """SHA-256 of the ids and their statements, with every hypothesis and definition written out.

    Proofs, comments, the names of bound variables and the order of the claims do not enter.
    """
    return digest_of_trees((id, tree(statement)) for id, statement in statements.items())


def digest_of_trees(trees: Iterable[tuple[str, str]]) -> str:
    """This hashes a JSON object from ids to trees. An id that two statements share stands in it twice."""
    members = ", ".join(f"{json.dumps(id)}: {tree}" for id, tree in sorted(set(trees)))
    return sha256(f"{{{members}}}".encode("ascii")).hexdigest()


def tree(statement: Statement) -> str:
    return _tree(shape(statement.formula))


@cache
def _tree(term: Term) -> str:
    head = json.dumps([term.op, str(term.value) if term.op == "num" else term.value])
    return ", ".join([head[:-1], *[_tree(shape(arg)) for arg in term.args]]) + "]"


def versions() -> dict[str, str]:
    packages = ("amsgrad-proofcheck", "sympy", "python-flint")
    return {package: version(package) for package in packages} | {"python": python_version()}
