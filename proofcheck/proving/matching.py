"""The values of an index, or of any variable, at which a general formula speaks of a step's own terms."""

from collections.abc import Iterable, Iterator

from proofcheck.kernel.terms import INT, POINT, REAL, RING, Term, shape

from .algebra import Algebra, head


def matches(variable: Term, pattern: Term, terms: Iterable[Term], algebra: Algebra) -> list[Term]:
    """f(t + 1) in the pattern and f(T) among the terms give T − 1 for t."""
    wanted = [(key, arg) for key, arg in _arguments(pattern, algebra) if variable in arg.free]
    found = dict.fromkeys(pair for term in terms for pair in _arguments(term, algebra, closed=True))
    values = (
        _solved(variable, arg, value, algebra)
        for key, arg in wanted
        for other, value in found
        if key == other
    )
    return list({shape(value): value for value in values if value is not None}.values())


def _arguments(term: Term, algebra: Algebra, closed: bool = False) -> Iterator[tuple[object, Term]]:
    """Each argument of a function or an operation, with whose it is and which. If `closed`, none is bound."""
    if term.op == "lambda":
        inside = _arguments(term.args[-1], algebra, closed)
        yield from ((key, arg) for key, arg in inside if not closed or arg.free.isdisjoint(term.args[:-1]))
    elif head(term) in algebra.unfolded:
        yield from _arguments(
            head(term).args[0](*term.args[1:]) if term.op == "app" else term.args[0], algebra, closed
        )
    elif term.op != "def":
        for position, arg in enumerate(term.args):
            if term.op not in (*RING, "eq", "le", "lt") and arg.sort in (INT, REAL, POINT):
                yield (head(term) if term.op == "app" else term.op, position), arg
            yield from _arguments(arg, algebra, closed)


def _solved(variable: Term, pattern: Term, value: Term, algebra: Algebra) -> Term | None:
    if pattern is not variable:
        if variable.sort != INT or pattern.sort != INT or value.sort != INT:
            return None
        rests = (
            (sign, algebra.normal(pattern + variable if sign < 0 else pattern - variable).term())
            for sign in (1, -1)
        )
        sign, rest = next(((sign, rest) for sign, rest in rests if variable not in rest.free), (0, pattern))
        if not sign:
            return None
        value = algebra.normal(value - rest if sign > 0 else rest - value).term()
    return value if variable.sort in (value.sort, REAL) and value.sort in (variable.sort, INT) else None
