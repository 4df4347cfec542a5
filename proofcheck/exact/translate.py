"""Translate a kernel term into a Python function, over balls or over exact reals.

The source is built from the term's operations and from generated names only: nothing that a user typed
is in it. A `Model` supplies what the names stand for.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from types import CodeType
from typing import Any, NamedTuple

from flint import arb

from proofcheck.exact.real import ZERO, Real, real
from proofcheck.kernel.terms import INT, REAL, Term

Variables = tuple[Term, ...]

DEPTH = 30  # of one lambda; Python parses only so many brackets


class Need(NamedTuple):
    """A symbol, number, definition or running sum that the code calls by name."""

    term: Term
    varying: Variables
    balls: bool


class Code(NamedTuple):
    code: CodeType
    needs: dict[str, Need]


def _ball_power(x: arb, n: int) -> arb:
    return x**n if n >= 0 or not x.is_zero() else x


# Where a ball cannot tell which convention applies, Arb gives NaN, and the exact function takes over.
_OPERATIONS: dict[str, tuple[Callable[..., Any], Callable[..., Any]]] = {  # exact, on balls
    "lift": (real, arb),
    "divide": (Real.__truediv__, lambda x, y: y if y.is_zero() else x / y),
    "sqrt": (Real.sqrt, arb.sqrt),
    "abs": (abs, abs),
    "log": (Real.log, arb.log),
    "exp": (Real.exp, arb.exp),
    "max": (max, arb.max),
    "square": (lambda x: x**2, lambda x: x * x),
    "power": (pow, _ball_power),
    "sum": (lambda terms: sum(terms, ZERO), lambda terms: sum(terms, arb(0))),
}
_CONNECTIVES = {
    "le": "{} <= {}",
    "lt": "{} < {}",
    "eq": "{} == {}",
    "and": "{} and {}",
    "implies": "not {} or {}",
}
BUILTINS = {f"{name}{k}": f for name, pair in _OPERATIONS.items() for k, f in enumerate(pair)}


@cache
def varying(term: Term, scope: frozenset[Term]) -> Variables:
    """The variables in scope on which the term depends, in a fixed order."""
    return tuple(sorted(term.free.intersection(scope), key=_name))


def runs(term: Term, scope: Iterable[Term]) -> bool:
    """Whether this is a sum with a moving end, whose partial sums are worth keeping."""
    return term.op == "sum" and not (term.args[0].free | term.args[1].free).isdisjoint(scope)


@cache
def translate(term: Term, parameters: Variables, balls: bool, sort: object = REAL) -> Code:
    """The term as a function of `parameters`. These are always exact; only the result may be a ball."""
    writer = _Writer()
    body = writer.write(term, frozenset(parameters), balls, sort)
    return Code(compile(f"lambda {_names(parameters)}: {body}", "<term>", "eval"), writer.needs)


def _invariants(summand: Term, index: Term) -> Iterator[Term]:
    """The largest real parts of a summand that are the same in every term."""
    if summand.sort != REAL or summand.op in ("var", "num"):
        return
    if index not in summand.free and summand.op not in ("inv", "neg"):  # these merge with what they follow
        yield summand
    elif summand.op not in ("app", "sum"):
        for arg in summand.args:
            yield from _invariants(arg, index)


_numbering: dict[object, int] = {}


def _name(thing: object) -> str:
    return f"x{_numbering.setdefault(thing, len(_numbering))}"


def _names(things: Iterable[object]) -> str:
    return ", ".join(map(_name, things))


class _Writer:
    def __init__(self) -> None:
        self.needs: dict[str, Need] = {}
        self.depth = 0
        self.hoisted: dict[Term, str] = {}  # the balls that the innermost sum computes before its loop

    def need(self, term: Term, scope: frozenset[Term], balls: bool) -> str:
        need = Need(term, varying(term, scope), balls)
        self.needs[_name(need)] = need
        return _name(need)

    def write(self, term: Term, scope: frozenset[Term], balls: bool, sort: object = REAL) -> str:
        """Source for the term where one of `sort` is expected. A deep part becomes a function of its own."""
        if self.depth >= DEPTH and term.args and sort == REAL:
            return self.apply(Term("def", term, value="part"), scope=scope, balls=balls)
        self.depth += 1
        source = self._write(term, scope, balls, sort)
        self.depth -= 1
        return source

    def _write(self, term: Term, scope: frozenset[Term], balls: bool, sort: object) -> str:
        """Integers are Python's."""
        op, args = term.op, term.args

        def call(name: str, *sources: str) -> str:
            return f"{name}{int(balls)}({', '.join(sources)})"

        def write(arg: Term, sort: object = term.sort) -> str:
            return self.write(arg, scope, balls, sort)

        if balls and sort == REAL and term in self.hoisted:
            return self.hoisted[term]
        if op == "num":
            return f"({term.value})" if sort == INT else self.need(term, scope, balls)
        if term.sort == INT and sort == REAL:
            return call("lift", write(term))
        if op in ("var", "def", "app"):
            return self.apply(*(args if op == "app" else [term]), scope=scope, balls=balls)
        if op == "lambda":
            body = self.write(args[-1], scope.union(args[:-1]), False, term.sort[-1])
            return f"(lambda {_names(args[:-1])}: {body})"
        if op in _CONNECTIVES:  # always decided exactly
            sides = args[0].sort if args[0].sort == args[1].sort else REAL
            return f"({_CONNECTIVES[op].format(*[self.write(a, scope, False, sides) for a in args])})"
        if op == "add":
            rest = [f" - {write(a.args[0])}" if a.op == "neg" else f" + {write(a)}" for a in args[1:]]
            return f"({write(args[0])}{''.join(rest)})"
        if op == "mul":
            source = write(args[0])
            for a in args[1:]:
                source = (
                    call("divide", source, write(a.args[0])) if a.op == "inv" else f"{source} * {write(a)}"
                )
            return f"({source})"
        if op == "neg":
            return f"(-{write(args[0])})"
        if op == "inv":
            return call("divide", call("lift", "1"), write(args[0]))
        if op == "pow":
            base = write(args[0])
            return call("square", base) if term.value == 2 else f"({base} ** {term.value})"
        if op == "power":
            return call("power", write(args[0]), write(args[1], INT))
        if op == "sum":
            low, high, (index, summand) = write(args[0], INT), write(args[1], INT), args[2].args
            if runs(term, scope):
                # The ends stay out of the name, so that sums of the same terms share their partial sums.
                series = self.need(args[2], scope, balls)
                backwards = not args[0].free.isdisjoint(scope)
                ends = f"{high}, {low}, -1" if backwards else f"{low}, {high}, 1"
                return f"{series}({ends}, {_names(varying(args[2], scope))})"
            fixed = dict.fromkeys(_invariants(summand, index)) if balls else {}
            once = "".join(f"for {_name((a, index))} in [{write(a, REAL)}] " for a in fixed)
            outer, self.hoisted = self.hoisted, {a: _name((a, index)) for a in fixed}
            body, self.hoisted = self.write(summand, scope | {index}, balls), outer
            return call("sum", f"[{body} {once}for {_name(index)} in range({low}, {high} + 1)]")
        return call(op, *map(write, args))

    def apply(self, head: Term, *args: Term, scope: frozenset[Term], balls: bool) -> str:
        sources = [self.write(a, scope, False, sort) for a, sort in zip(args, head.sort, strict=False)]
        if head.op == "def":
            name, extra = self.need(head, scope, balls), list(map(_name, varying(head, scope)))
            if not args and head.args[0].op == "lambda":  # a function passed on, not called
                return f"(lambda *args: {name}({', '.join(['*args', *extra])}))"
            return f"{name}({', '.join(sources + extra)})"
        balls = balls and (head.sort[-1] if args else head.sort) == REAL
        call = f"({', '.join(sources)})" if args else ""
        name = _name(head) if head in scope else self.need(head, frozenset(), False)
        return name + call + ".ball" * balls
