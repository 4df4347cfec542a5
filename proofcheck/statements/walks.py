"""Walking through a term."""

from collections.abc import Iterator

from proofcheck.kernel.terms import Term


def conjuncts(*formulas: Term) -> Iterator[Term]:
    for formula in formulas:
        yield from conjuncts(*formula.args) if formula.op == "and" else [formula]


def subterms(term: Term) -> Iterator[Term]:
    """The term and all inside it, the bodies of definitions included."""
    yield term
    for arg in term.args:
        yield from subterms(arg)
