"""A clause, solved for one entry of one symbol: m(t, i) = …, η(t + 1) ≤ …, or M ≥ …."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from math import inf

from proofcheck.amsgrad import setting
from proofcheck.exact import Model
from proofcheck.exact.clauses import Clause
from proofcheck.exact.ranges import bounds
from proofcheck.kernel.terms import INT, POINT, REAL, Term, eq, num, substitute, var
from proofcheck.statements.walks import subterms

MIRROR = {"eq": "eq", "le": "ge", "lt": "gt", "ge": "le", "gt": "lt"}
ROUND, COORDINATE = var("#0", INT), var("#1", INT)  # the first two indices of every rule
_INTEGERS = Model({})


@dataclass(frozen=True, eq=False)
class Rule:
    """symbol(indices) `op` value, for all values of the `others` that meet the `guards`.

    A number has no indices, and a point has its coordinate as the last. If `op` is "nearest", the point is
    the one of F nearest to the value, in the seminorm with this `weight`.
    """

    symbol: Term
    indices: tuple[Term, ...]
    others: tuple[Term, ...]
    guards: tuple[Term, ...]
    op: str
    value: Term
    source: str  # the hypothesis
    weight: Term | None = None

    @property
    def defines(self) -> bool:
        return self.op in ("eq", "nearest")

    @cached_property
    def reads(self) -> frozenset[Term]:
        """The symbols that it needs."""
        terms = [self.value, *self.guards, *([] if self.weight is None else [self.weight])]
        return frozenset().union(*(term.free for term in terms)) - {*self.indices, *self.others}

    def span(self, index: Term) -> tuple[float, float]:
        """The numerals between which the guards keep an index."""
        return _span(self.guards, index)

    def excludes(self, other: Rule) -> bool:
        """Whether the two visibly never speak of the same entry."""
        spans = [(self.span(index), other.span(index)) for index in self.indices]
        return any(a[1] < b[0] or b[1] < a[0] for a, b in spans) or any(
            _signs(a, a).isdisjoint(_signs(b, a))
            for a in self.guards
            for b in other.guards
            if a.op in MIRROR and b.op in MIRROR and {*a.args} == {*b.args} and a.free.isdisjoint(self.others)
        )


@cache
def _span(guards: tuple[Term, ...], index: Term) -> tuple[float, float]:
    lows, highs = [-inf], [inf]
    for guard in guards:
        if guard.op in MIRROR and guard.free == {index} and all(a.sort == INT for a in guard.args):
            for op, (small, large) in (guard.op, guard.args), (MIRROR[guard.op], guard.args[::-1]):
                if (k := constant(small - large - index)) is not None:  # index + k `op` 0
                    highs += [-k - (op == "lt")] * (op in ("le", "lt", "eq"))
                    lows += [-k + (op == "gt")] * (op in ("ge", "gt", "eq"))
    return max(lows), min(highs)


def _signs(relation: Term, like: Term) -> set[int]:
    """Those that it allows to the left side of `like`, less the right."""
    way = 1 if relation.args == like.args else -1
    return {way * sign for sign in {"lt": [-1], "le": [-1, 0], "eq": [0]}[relation.op]}


def constant(term: Term) -> int | None:
    """The value of an integer term, if its variables cancel."""
    variables = tuple(term.free)
    value = _INTEGERS.function(term, variables, False, INT)
    found = {value(*[base ** (n + 1) for n in range(len(variables))]) for base in (0, 101, 10007)}
    return found.pop() if len(found) == 1 else None


def entry(term: Term) -> tuple[Term, tuple[Term, ...]] | None:
    """The symbol and the indices, if the term is a number, an entry of a sequence, or a coordinate."""
    if term.op == "var":
        return (term, ()) if term.sort in (INT, REAL) else None
    if term.op != "app" or term.args[0].op != "var" or term.sort != REAL:
        return None
    symbol, *indices = term.args
    if symbol is setting.coord:
        point, i = indices
        symbol, *indices = (*point.args, i) if point.op == "app" else (point, i)
    return (symbol, tuple(indices)) if symbol.op == "var" and all(k.sort == INT for k in indices) else None


@cache
def arity(symbol: Term) -> int | None:
    """How many indices the symbol's entries have, if it has entries."""
    *arguments, result = symbol.sort if isinstance(symbol.sort, tuple) else [symbol.sort]
    if result in (INT, REAL, POINT) and set(arguments) <= {INT}:
        return len(arguments) + (result == POINT)
    return None


def solutions(clause: Clause, source: str) -> Iterator[list[Rule]]:
    """For each entry that the clause can be solved for, from left to right, rules that say the same."""
    atom, found = clause.atom, dict[Term, list[tuple[str, Term]]]()
    if atom.op not in MIRROR:
        return
    for (side, other), op in (atom.args, atom.op), (atom.args[::-1], MIRROR[atom.op]):
        for term, relation, value in _isolated(side, op, other):
            found.setdefault(term, []).append((relation, value))
    for term, relations in found.items():
        symbol, indices = entry(term) or (term, ())
        read = [*clause.guards, *(value for _, value in relations)]
        if symbol not in clause.variables and all(
            _precedes(symbol, indices, other, atom.op == "eq") for other in read
        ):
            yield [indexed(clause, symbol, indices, op, value, source) for op, value in relations]


def _isolated(side: Term, op: str, other: Term) -> Iterator[tuple[Term, str, Term]]:
    if entry(side):
        yield side, op, other
    elif side.op == "neg":
        yield from _isolated(side.args[0], MIRROR[op], Term("neg", other))
    elif side.op == "abs" and op in ("le", "lt"):
        yield from _isolated(side.args[0], op, other)
        yield from _isolated(side.args[0], MIRROR[op], Term("neg", other))
    elif side.op in ("add", "mul"):
        for n, part in enumerate(side.args):
            rest, value = side.args[:n] + side.args[n + 1 :], other
            for term in rest:
                value = value - term if side.op == "add" else value * Term("inv", term)
            if side.op == "add" or all(map(_is_positive, rest)):
                yield from _isolated(part, op, value)


def _is_positive(term: Term) -> bool:
    return _is_positive(term.args[0]) if term.op in ("inv", "sqrt") else term.op == "num" and term.value > 0


def _precedes(symbol: Term, indices: tuple[Term, ...], term: Term, trusting: bool) -> bool:
    """Whether the term reads the symbol only before these indices; `trusting`, if that is unclear."""
    if symbol not in term.free:
        return True
    if not indices:
        return False
    if (found := entry(term)) and found[0] is symbol:
        lags = [constant(a - b) for a, b in zip(indices, found[1], strict=True)]
        return trusting if None in lags else lags > [0] * len(lags)
    return all(_precedes(symbol, indices, arg, trusting) for arg in term.args if arg.op != "def")


def indexed(
    clause: Clause,
    symbol: Term,
    at: tuple[Term, ...],
    op: str,
    value: Term,
    source: str,
    weight: Term | None = None,
) -> Rule:
    """The rule in terms of the entry's own indices: for x(t + 1), t becomes the index less 1."""
    indices = tuple(var(f"#{n}", INT) for n in range(len(at)))
    others, guards, values = list(clause.variables), list(clause.guards), dict[Term, Term]()
    for index, place in zip(indices, at, strict=True):
        equation = eq(index, substitute(place, values))
        if solved := [
            (v, bounds(equation, v)[0]) for v in others if v.sort == INT and any(bounds(equation, v))
        ]:
            variable, (term,) = solved[-1]
            values = {v: substitute(old, {variable: term}) for v, old in values.items()} | {variable: term}
            others.remove(variable)
        else:
            guards.append(equation)

    def written(term: Term) -> Term:
        return folded(substitute(term, values), indices)

    # Those on integers come first, so that no entry is read outside its range.
    guards.sort(key=lambda guard: any(term.sort == REAL for term in subterms(guard)))
    weight = None if weight is None else written(weight)
    return Rule(
        symbol, indices, tuple(others), tuple(map(written, guards)), op, written(value), source, weight
    )


def folded(term: Term, indices: tuple[Term, ...]) -> Term:
    """With t − 1 + 1 written as t."""
    if term.op in ("var", "def") or term.free.isdisjoint(indices):
        return term
    if (
        term.sort == INT
        and len(term.free) == 1
        and (k := constant(term - (index := next(iter(term.free))))) is not None
    ):
        return index + num(k) if k else index
    return Term(term.op, *(folded(arg, indices) for arg in term.args), value=term.value)


def unfolded(term: Term, variable: Term) -> Term:
    """A rule's value, with the definitions written out wherever it reads the variable."""
    if variable not in term.free or term.op in ("var", "def"):
        return term
    if term.op == "app" and term.args[0].op == "def":
        return unfolded(folded(term.args[0].args[0](*term.args[1:]), (ROUND, COORDINATE)), variable)
    return Term(term.op, *(unfolded(arg, variable) for arg in term.args), value=term.value)
