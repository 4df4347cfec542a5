"""From a citation to the facts that it gives at one step."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import islice, product

from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import BASE, Term, fresh, substitute, var

from .interpretation import fitted
from .logic import bound, consequences, indexed, leading, stem
from .matching import matches
from .polynomial import ATOMS
from .scope import Scope
from .script import Citation

MOST_GUESSES = 12


class Unread(Exception):
    """The variables of a law for which neither the citation nor the step has a value."""


def cite(
    theorem: Theorem,
    citation: Citation,
    goal: Term,
    scope: Scope,
    establish: Callable[[Term], Theorem | None],
    guess: Mapping[str, Term],
) -> Iterator[Theorem]:
    """A variable takes its given value, or stands for its namesake. A law reads its sums off the goal."""
    given = {name: scope.renamed(value) for name, value in citation.values.items()} | dict(guess)
    if functions := _functions(theorem, citation):
        patterns, targets = list(_sums(theorem.formula)), list(_sums(goal))
        read = _reading(patterns, targets, functions - given.keys())
        if read and functions - given.keys() and not _fits(patterns[0], read | given, targets, scope):
            raise Unread([v for v in leading(theorem.formula) if stem(v) in functions])
        given = read | given
    if citation.source.is_law:
        known = scope.mentioned.union(goal.free, *(value.free for value in given.values()))
        left = (variable for variable in leading(theorem.formula) if stem(variable) not in given)
        if unknown := [variable for variable in left if _value(variable, given, scope) not in known]:
            raise Unread(unknown)
    return consequences(
        theorem,
        lambda variable: _value(variable, given, scope),
        lambda condition: establish(indexed(condition, given.values())),
    )


def guesses(
    theorem: Theorem, citation: Citation, terms: list[Term], scope: Scope
) -> Iterator[dict[str, Term]]:
    """Values for the variables that the citation leaves open, at which the fact speaks of these terms."""
    given = {name: scope.renamed(value) for name, value in citation.values.items()}
    taken = theorem.formula.free.union(*(term.free for term in [*terms, *given.values()]))

    def walk(formula: Term, unknowns: tuple[Term, ...]) -> Iterator[dict[str, Term]]:
        if formula.op == "forall":
            if (variable := bound(formula)).sort in BASE and stem(variable) not in given:
                yield from walk(formula.args[0](k := fresh(variable, taken.union(unknowns))), (*unknowns, k))
            else:
                yield from walk(formula.args[0](_value(variable, given, scope)), unknowns)
        elif parts := _conclusions(formula):
            for part in parts:
                yield from walk(part, unknowns)
        else:
            options = {
                stem(k): found for k in unknowns if (found := matches(k, formula, terms, scope.algebra))
            }
            yield from (dict(zip(options, values, strict=True)) for values in product(*options.values()))

    found = [] if _functions(theorem, citation) else islice(walk(theorem.formula, ()), 4 * MOST_GUESSES)
    return islice(map(dict, dict.fromkeys(tuple(guess.items()) for guess in [{}, *found])), MOST_GUESSES)


def _value(variable: Term, given: Mapping[str, Term], scope: Scope) -> Term:
    name = stem(variable)
    return fitted(given[name], variable) if name in given else scope.renamed(var(name, variable.sort))


def _fits(total: Term, values: Mapping[str, Term], targets: list[Term], scope: Scope) -> bool:
    """Whether a law's sum, at the values that were guessed, is made of the goal's."""
    ours = substitute(total, {variable: _value(variable, values, scope) for variable in total.free})
    theirs = {atom for target in targets for atom in scope.algebra.normal(target).atoms()}
    return all(atom in theirs or ATOMS[atom].op != "sum" for atom in scope.algebra.normal(ours).atoms())


def _functions(theorem: Theorem, citation: Citation) -> set[str]:
    """Those that a general law is about."""
    return {stem(v) for v in quantified(theorem.formula) if v.sort not in BASE and citation.source.is_law}


def _reading(patterns: list[Term], targets: list[Term], functions: set[str]) -> dict[str, Term]:
    """Match the fact's sums with the first run of the goal's sums that determines the functions."""
    for start in range(len(targets)):
        first, found = (_match_all(patterns[:end], targets[start:], {}) for end in (1, None))
        if functions <= found.keys() and any(value.op == "lambda" for value in first.values()):
            return found
    return {}


@cache
def quantified(formula: Term) -> list[Term]:
    inner = [variable for part in _conclusions(formula) for variable in quantified(part)]
    return [bound(formula), *inner] if formula.op == "forall" else inner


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
