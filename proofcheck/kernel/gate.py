"""The gate from SymPy: a whitelist of nodes, read once into kernel terms and never evaluated.

SymPy simplifies as it builds (x/x becomes 1), so our symbols enter it only under `evaluate(False)`.
"""

from __future__ import annotations

from fractions import Fraction
from functools import partial, reduce
from typing import Any

import sympy
from sympy.core.parameters import global_parameters
from sympy.logic.boolalg import Boolean, BooleanAtom

from .terms import (
    BOOL,
    FALSE,
    INT,
    ONE,
    POINT,
    REAL,
    KernelError,
    Term,
    conjunction,
    forall,
    implies,
    num,
    summation,
    var,
)

COORDINATE = var("coord", (POINT, INT, REAL))
LONG_SUM = 400  # a + b + c + … nests to the left as it is typed; from this length on it is read flat
OUTSIDE = "build this inside a lemma, definition or hypothesis, or a helper: SymPy would simplify it here"

_OPERATIONS = {
    sympy.Add: "add",
    sympy.Abs: "abs",
    sympy.log: "log",
    sympy.exp: "exp",
    sympy.Eq: "eq",
    sympy.Le: "le",
    sympy.Lt: "lt",
    sympy.Implies: "implies",
}
_REVERSED = {sympy.Ge: "le", sympy.Gt: "lt"}
_MINUS_ONE, _HALF = num(-1), num(Fraction(1, 2))
_READ: dict[int, tuple[Term, Any]] = {}


class _Unsimplified:
    @property
    def __sympy__(self) -> bool:
        """Every constructor in SymPy asks this of each of its arguments."""
        if global_parameters.evaluate:
            raise KernelError(OUTSIDE)
        return True

    def __neg__(self) -> Any:
        return sympy.Mul(-1, self)  # SymPy's own skips the constructor


class Name(_Unsimplified, sympy.Symbol):  # type: ignore[misc]
    """A SymPy symbol, with no assumptions, that stands for a kernel variable or definition."""

    term: Term

    def __new__(cls, term: Term) -> Name:
        name: Name = sympy.Symbol.__xnew__(cls, term.name)
        name.term = term
        return name

    def _hashable_content(self) -> tuple[str, int]:
        return self.name, id(self.term)

    def __call__(self, *args: Any) -> Any:
        """Apply a function. One more argument after a point picks a coordinate, as in x(t, i)."""
        return Applied(self, *map(strict, args))


class Applied(_Unsimplified, sympy.Expr, Boolean):  # type: ignore[misc]
    is_commutative = True

    def __call__(self, index: Any) -> Any:
        """x(t)(i) is x(t, i)."""
        return Applied(self, strict(index))


class ForAll(Boolean):  # type: ignore[misc]
    """All the formulas hold for each binder: `x`, `(x, condition)` or `(x, low, high)`."""

    def __new__(cls, binders: list[Any], *formulas: Any) -> Any:
        scopes = (sympy.Tuple(*(b if isinstance(b, tuple | sympy.Tuple) else [b])) for b in binders)
        return Boolean.__new__(cls, sympy.Tuple(*scopes), *map(strict, formulas))


def strict(expression: Any) -> Any:
    if isinstance(expression, bool | BooleanAtom):
        raise KernelError(
            f"a bool ({expression}) is not a statement: write Eq(a, b) or Ne(a, b) for == or !="
        )
    if isinstance(expression, float | sympy.Float):
        raise KernelError(f"a float ({float(expression)}) is not exact: write Rational(1, 3) for 1/3")
    if not isinstance(expression, int | Fraction | sympy.Basic):
        raise KernelError(f"a {type(expression).__name__} is not a SymPy expression")
    return expression if isinstance(expression, sympy.Basic) else sympy.Rational(expression)


def read(expression: Any) -> Term:
    """A part that occurs twice is read once, or repeated squaring would take for ever."""
    if id(expression) not in _READ:
        _READ[id(expression)] = _read(strict(expression)), expression  # kept, so that its id is not reused
    return _READ[id(expression)][0]


def _read(node: Any) -> Term:
    kind = type(node)
    if kind is Name:
        term: Term = node.term
        return term
    if kind is sympy.Symbol:
        if node.assumptions0 != {"commutative": True}:
            raise KernelError(f"the symbol {node} carries assumptions: state them as hypotheses")
        return var(node.name)
    if isinstance(node, sympy.Rational):
        return num(Fraction(int(node.p), int(node.q)))
    if kind is sympy.Pow:
        return _power(read(node.base), read(node.exp))
    if kind is sympy.Sum:
        term = read(node.function)
        for index, low, high in node.limits:
            term = summation(read(index), read(low), read(high), term)
        return term
    if kind is sympy.Lambda:
        return Term("lambda", *map(read, node.signature), read(node.expr))
    if kind is ForAll:
        term = conjunction(*map(read, node.args[1:]))
        for binder in reversed(node.args[0]):
            term = forall(read(binder[0]), implies(*conditions(binder), term))
        return term
    if kind not in (Applied, sympy.Mul, sympy.Max, sympy.Min, sympy.And, sympy.Ne, *_OPERATIONS, *_REVERSED):
        raise KernelError(f"{kind.__name__} is not part of the language of statements")
    args = [read(arg) for arg in (_summands(node) if kind is sympy.Add else node.args)]
    if kind is Applied:
        head, *args = args
        if head.sort == POINT:
            return COORDINATE(head, *args)
        if head.sort[-1] == POINT and len(args) == len(head.sort):
            return COORDINATE(head(*args[:-1]), args[-1])
        return head(*args)
    if kind is sympy.Mul:
        return _product([arg for arg in args if arg is not ONE] or [ONE])  # Sum adds a factor 1
    if kind is sympy.Max:
        return reduce(partial(Term, "max"), args)
    if kind is sympy.Min:
        return Term("neg", reduce(partial(Term, "max"), [Term("neg", arg) for arg in args]))
    if kind is sympy.And:
        return conjunction(*args)
    if kind is sympy.Ne:
        return implies(Term("eq", *args), FALSE)
    return Term(_REVERSED[kind], *args[::-1]) if kind in _REVERSED else Term(_OPERATIONS[kind], *args)


def conditions(binder: Any) -> list[Term]:
    """What a binder of `ForAll` assumes of its variable."""
    variable, *rest = map(read, binder)
    if variable.op != "var" or (rest and variable.sort == BOOL):
        raise KernelError("a tuple is a range, such as (t, 1, T): put several relations in a list")
    return [rest[0] <= variable, variable <= rest[1]] if len(rest) == 2 else rest


def _summands(node: Any) -> Any:
    first, later = node, list[Any]()
    while type(first) is sympy.Add:
        first, *rest = first.args
        later += reversed(rest)
    return [first, *reversed(later)] if len(later) >= LONG_SUM else node.args


def _product(factors: list[Term]) -> Term:
    if len(factors) == 1:
        return factors[0]
    return Term("neg", _product(factors[1:])) if factors[0] is _MINUS_ONE else Term("mul", *factors)


def _power(base: Term, exponent: Term) -> Term:
    if exponent is _HALF:
        return Term("sqrt", base)
    if exponent.sort != INT:
        raise KernelError("an exponent must be an integer; write sqrt for a square root")
    if exponent.op != "num":
        return Term("power", base, exponent)
    size = abs(int(exponent.value))
    power = base if size == 1 else Term("pow", base, value=size)
    return Term("inv", power) if exponent.value < 0 else power
