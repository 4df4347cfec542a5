"""From a citation to the facts that it gives at one step."""

from collections.abc import Callable, Iterator, Sequence

from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import BASE, Term, forall, var

from .authored import Authored
from .interpretation import fitted
from .logic import bound, consequences, stem
from .scope import Scope
from .script import Citation


def cite(
    theorem: Theorem,
    citation: Citation,
    goal: Term,
    scope: Scope,
    establish: Callable[[Term], Theorem | None],
) -> Iterator[Theorem]:
    """A variable takes its given value, or is read off a sum in the goal, or stands for its namesake."""
    given = {name: scope.renamed(value) for name, value in citation.values.items()}
    functions = {stem(variable) for variable in quantified(theorem.formula) if variable.sort not in BASE}
    if functions and isinstance(source := citation.source, Authored) and not source.statement.hypotheses:
        given = _reading(list(_sums(theorem.formula)), list(_sums(goal)), functions - given.keys()) | given
    indices = [function.args[0] for function in given.values() if function.op == "lambda"]

    def value(variable: Term) -> Term:
        return fitted(given.get(stem(variable), scope.renamed(var(stem(variable), variable.sort))), variable)

    def renamed(condition: Term) -> Term:
        """A condition on every term of a sum speaks of the author's index, so that reasons apply to it."""
        for index in indices if condition.op == "forall" else ():
            if index.sort == bound(condition).sort and index not in condition.free:
                return forall(index, condition.args[0](index))
        return condition

    return consequences(theorem, value, lambda condition: establish(renamed(condition)))


def _reading(patterns: list[Term], targets: list[Term], functions: set[str]) -> dict[str, Term]:
    """Match the fact's sums with the first run of the goal's sums that determines the functions."""
    for start in range(len(targets)):
        first, found = (_match_all(patterns[:end], targets[start:], {}) for end in (1, None))
        if functions <= found.keys() and any(value.op == "lambda" for value in first.values()):
            return found
    return {}


def quantified(formula: Term) -> Iterator[Term]:
    if formula.op == "forall":
        yield bound(formula)
    for part in _conclusions(formula):
        yield from quantified(part)


def _conclusions(formula: Term) -> tuple[Term, ...]:
    if formula.op == "forall":
        return formula.args[0].args[1:]
    return {"and": formula.args, "implies": formula.args[1:]}.get(formula.op, ())


def _sums(term: Term) -> Iterator[Term]:
    """The outermost sums, from left to right, leaving out those in conditions."""
    if term.op == "sum":
        yield term
    elif term.op != "def":
        for part in _conclusions(term) or term.args:
            yield from _sums(part)


def _match(pattern: Term, target: Term, binders: dict[Term, Term]) -> dict[str, Term]:
    """A guess at the values that make the pattern the target. The first guess for a name wins."""
    if pattern.op == "var" and pattern not in binders and pattern.sort in (target.sort, "real"):
        return {stem(pattern): target} if target.free.isdisjoint(binders.values()) else {}
    if pattern.op == "app" and all(arg in binders for arg in pattern.args[1:]):
        function = Term("lambda", *(binders[arg] for arg in pattern.args[1:]), target)
        return {stem(pattern.args[0]): function} if function.free.isdisjoint(binders.values()) else {}
    if pattern.op != target.op or pattern.op == "app" or len(pattern.args) != len(target.args):
        return {}
    if pattern.op == "lambda":
        return _match(pattern.args[1], target.args[1], binders | {pattern.args[0]: target.args[0]})
    return _match_all(pattern.args, target.args, binders)


def _match_all(
    patterns: Sequence[Term], targets: Sequence[Term], binders: dict[Term, Term]
) -> dict[str, Term]:
    found: dict[str, Term] = {}
    for pattern, target in zip(patterns, targets, strict=False):
        found = _match(pattern, target, binders) | found
    return found
