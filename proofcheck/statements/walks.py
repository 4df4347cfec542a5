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


def parts(*terms: Term) -> dict[Term, None]:
    """Their subterms, each once, in the order of reading."""
    found: dict[Term, None] = {}
    pending = list(reversed(terms))
    while pending:
        if (term := pending.pop()) not in found:
            found[term] = None
            pending += reversed(term.args)
    return found
