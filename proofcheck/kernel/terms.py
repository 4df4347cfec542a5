"""Terms and formulas: immutable, sort-checked, and interned so that `is` compares them.

Integers are a subsort of the reals. Every operation is total: 1/0 = 0, √(negative) = 0, 0⁰ = 1,
and a sum over a reversed range is empty. `lambda` is the only binder; sums and ∀ take one.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any, NoReturn, TypeAlias

INT, REAL, POINT, BOOL = BASE = ("integer", "real", "point", "formula")
Sort: TypeAlias = str | tuple[str, ...]  # a function's sort lists its arguments, then its result

SIGNATURES: dict[str, tuple[Sort, ...]] = {
    "neg": (REAL, REAL),
    "inv": (REAL, REAL),
    "sqrt": (REAL, REAL),
    "abs": (REAL, REAL),
    "log": (REAL, REAL),
    "exp": (REAL, REAL),
    "max": (REAL, REAL, REAL),
    "pow": (REAL, REAL),  # the exponent is the literal natural number in `value`
    "power": (REAL, INT, REAL),
    "sum": (INT, INT, (INT, REAL), REAL),
    "eq": (REAL, REAL, BOOL),
    "le": (REAL, REAL, BOOL),
    "lt": (REAL, REAL, BOOL),
    "and": (BOOL, BOOL, BOOL),
    "implies": (BOOL, BOOL, BOOL),
}
RING = ("add", "mul", "neg", "pow")


class KernelError(Exception):
    """The kernel refuses a term or a step."""


class Term:
    """An operation `op` on `args`. Besides SIGNATURES there are:

    num     `value` is a Fraction
    var     `value` is (name, sort)
    def     `value` is a name for `args[0]`, which stays folded and which substitution never enters
    app     `args` are a var or def, then its arguments
    lambda  `args` are the bound variables, then the body
    forall  `args[0]` is a lambda of one variable
    add, mul, on two or more `args`
    """

    __slots__ = ("op", "args", "value", "sort", "free", "fixed", "height")
    op: str
    args: tuple[Term, ...]
    value: Any
    sort: Sort
    free: frozenset[Term]
    fixed: frozenset[Term]  # the free variables inside definitions: they cannot be bound or replaced
    height: int  # how deeply binders nest

    def __new__(cls, op: str, *args: Term, value: Any = None) -> Term:
        key = (op, args, value, type(value))
        if (term := _interned.get(key)) is not None:
            return term
        free, fixed, height = _NONE, _NONE, 0
        for arg in args:
            if type(arg) is not Term:
                raise KernelError(f"the arguments of {op} must be terms")
            free = _union(free, arg.free)
            if arg.fixed:
                fixed = _union(fixed, arg.fixed)
            if arg.height > height:
                height = arg.height
        term = object.__new__(Term)
        _set(term, "sort", _sort(op, args, value))
        if op == "var":
            free = frozenset([term])
        elif op == "def":
            fixed, height = free, 0
        elif op == "lambda":
            _may_vary(args[:-1], fixed)
            free, height = _without(free, args[:-1]), height + 1
        _set(term, "op", op)
        _set(term, "args", args)
        _set(term, "value", value)
        _set(term, "free", free)
        _set(term, "fixed", fixed)
        _set(term, "height", height)
        _interned[key] = term
        return term

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise KernelError("terms cannot be changed")

    def __bool__(self) -> NoReturn:
        raise KernelError("a term is neither true nor false to Python")

    @property
    def name(self) -> str:
        return str(self.value[0] if self.op == "var" else self.value)

    def __repr__(self) -> str:
        if self.op in ("num", "var", "def"):
            return self.name
        return f"{self.op}{self.value or ''}({', '.join(map(repr, self.args))})"

    def __add__(self, other: Term) -> Term:
        return Term("add", self, other)

    def __sub__(self, other: Term) -> Term:
        return Term("add", self, Term("neg", other))

    def __mul__(self, other: Term) -> Term:
        return Term("mul", self, other)

    def __le__(self, other: Term) -> Term:
        return Term("le", self, other)

    def __lt__(self, other: Term) -> Term:
        return Term("lt", self, other)

    def __call__(self, *args: Term) -> Term:
        if self.op != "lambda":
            return Term("app", self, *args)
        _check("a function", self.sort[:-1], *[arg.sort for arg in args])
        return substitute(self.args[-1], dict(zip(self.args, args, strict=False)))


_interned: dict[tuple[Any, ...], Term] = {}
_NONE: frozenset[Term] = frozenset()
_union, _without = cache(frozenset.union), cache(frozenset.difference)  # many terms, few sets of variables
_set = object.__setattr__


@cache
def _check(what: str, expected: tuple[Sort, ...], *found: Sort) -> None:
    if len(found) != len(expected):
        raise KernelError(f"{what} takes {len(expected)} argument(s), not {len(found)}")
    for sort, other in zip(expected, found, strict=True):
        if other != sort and (other, sort) != (INT, REAL):
            raise KernelError(f"{what} needs an argument of sort {sort}, not {other}")


@cache
def _result(op: str, *sorts: Sort) -> Sort:
    signature = SIGNATURES.get(op, (REAL,) * (len(sorts) + 1))
    _check(op, signature[:-1], *sorts)
    return INT if op in RING and set(sorts) == {INT} else signature[-1]


def _may_vary(variables: Iterable[Term], fixed: frozenset[Term]) -> None:
    for variable in variables:
        if variable in fixed:
            raise KernelError(f"{variable.name} cannot vary here: a definition depends on it")


def _widen(sort: Sort) -> Any:
    return REAL if sort == INT else sort


def _sort(op: str, args: tuple[Term, ...], value: Any) -> Any:
    """The sort of a well-formed term. Anything else is refused."""
    if op == "num" and type(value) is Fraction and not args:
        return INT if value.denominator == 1 else REAL
    if op == "var" and not args and type(value[0]) is str:
        sort = value[1]
        if sort in BASE or (len(sort) > 1 and set(sort) <= set(BASE) and sort[-1] != INT):
            return sort
    if op == "def" and len(args) == 1 and type(value) is str and BOOL not in (args[0].sort, args[0].sort[-1]):
        return _widen(args[0].sort)
    if not (type(value) is int and value >= 0 if op == "pow" else value is None) or not args:
        raise KernelError(f"malformed term: {op}")
    if op == "app" and args[0].op in ("var", "def"):
        if args[0].sort in BASE:
            raise KernelError(f"{args[0].name} is not a function")
        _check(args[0].name, args[0].sort[:-1], *[arg.sort for arg in args[1:]])
        return args[0].sort[-1]
    if op == "lambda" and args[-1].sort in BASE and all(v.op == "var" for v in args[:-1]):
        if len(set(args[:-1])) == len(args) - 1 > 0:
            return (*(v.sort for v in args[:-1]), _widen(args[-1].sort))
    elif op == "forall" and [arg.op for arg in args] == ["lambda"] and args[0].sort[1:] == (BOOL,):
        return BOOL
    elif (
        op in ("add", "mul")
        and len(args) > 1
        or op in SIGNATURES
        and (op != "sum" or args[-1].op == "lambda")
    ):
        return _result(op, *[arg.sort for arg in args])
    raise KernelError(f"malformed term: {op}")


def num(value: int | Fraction) -> Term:
    return Term("num", value=Fraction(value) if type(value) is int else value)


def var(name: str, sort: Sort = REAL) -> Term:
    return Term("var", value=(name, sort))


def eq(left: Term, right: Term) -> Term:
    return Term("eq", left, right)


def implies(*formulas: Term) -> Term:
    """A → B → … → Z."""
    return Term("implies", formulas[0], implies(*formulas[1:])) if formulas[1:] else formulas[0]


def conjunction(*formulas: Term) -> Term:
    return Term("and", formulas[0], conjunction(*formulas[1:])) if formulas[1:] else formulas[0]


def forall(variable: Term, body: Term) -> Term:
    return Term("forall", Term("lambda", variable, body))


def summation(index: Term, low: Term, high: Term, body: Term) -> Term:
    return Term("sum", low, high, Term("lambda", index, body))


def fresh(variable: Term, taken: frozenset[Term] | set[Term]) -> Term:
    """The variable, primed until it is not among `taken`."""
    while variable in taken:
        variable = var(variable.name + "'", variable.sort)
    return variable


def substitute(term: Term, values: Mapping[Term, Term]) -> Term:
    """Replace free variables all at once, renaming any bound variable that would capture."""
    for variable, value in values.items():
        _check(variable.name, (variable.sort,), value.sort)
    changes = {v: value for v, value in values.items() if v is not value}
    _may_vary(changes, term.fixed)
    return term if term.free.isdisjoint(changes) else _substitute(term, changes)


def _substitute(term: Term, values: dict[Term, Term]) -> Term:
    if term.op == "var":
        return values[term]
    if term.op == "lambda":
        values = {v: value for v, value in values.items() if v in term.free}
        incoming = frozenset().union(*[value.free for value in values.values()])
        for bound in term.args[:-1]:
            if bound in incoming:
                values[bound] = fresh(bound, incoming.union(term.free, term.args, values.values()))
    args = [arg if arg.free.isdisjoint(values) else _substitute(arg, values) for arg in term.args]
    return args[0](*args[1:]) if term.op == "app" else Term(term.op, *args, value=term.value)


@cache
def shape(term: Term) -> Term:
    """The term with standard names for its bound variables: the kernel compares shapes."""
    if not term.height:
        return term
    args = term.args
    if term.op == "lambda":
        names = [fresh(var(f"#{term.height}.{n}", v.sort), term.free) for n, v in enumerate(args[:-1])]
        args = (*names, term(*names))
    return Term(term.op, *map(shape, args), value=term.value)


ZERO, ONE = num(0), num(1)
FALSE = ZERO < ZERO
