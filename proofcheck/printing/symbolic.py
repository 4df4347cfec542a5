"""Kernel terms as ordinary SymPy, for cross-checks and further work. Nothing here proves anything.

SymPy simplifies as it builds, and has its own conventions for x/0 and reversed sums.
"""

from collections.abc import Callable
from typing import Any

import sympy

from proofcheck.kernel.gate import COORDINATE
from proofcheck.kernel.terms import BOOL, FALSE, INT, Term

_BUILDERS: dict[str, Callable[..., Any]] = {
    "add": sympy.Add,
    "mul": sympy.Mul,
    "neg": lambda a: -a,
    "inv": lambda a: 1 / a,
    "power": sympy.Pow,
    "sqrt": sympy.sqrt,
    "abs": sympy.Abs,
    "log": sympy.log,
    "exp": sympy.exp,
    "max": sympy.Max,
    "and": sympy.And,
    "implies": sympy.Implies,
    "eq": lambda a, b: sympy.Eq(a, b, evaluate=False),
    "le": lambda a, b: sympy.Le(a, b, evaluate=False),
    "lt": lambda a, b: sympy.Lt(a, b, evaluate=False),
    "sum": lambda low, high, f: sympy.Sum(f.expr, (f.variables[0], low, high)),
    "lambda": lambda *args: sympy.Lambda(args[:-1], args[-1]),
}


def to_sympy(term: Term, unfold: bool = False) -> Any:
    """p ∈ F is a predicate, and a universal variable is left free. `unfold` writes out definitions."""
    if unfold:
        term = _unfolded(term)
    op, args = term.op, term.args
    if op == "num":
        return sympy.Rational(term.value)
    if op in ("var", "def"):
        return sympy.Symbol(term.name, integer=True) if term.sort == INT else sympy.Symbol(term.name)
    if op == "app":
        function, *arguments = args
        if function is COORDINATE and all(index.sort == INT for index in arguments[0].args[1:]):
            function, *indices = arguments[0].args if arguments[0].op == "app" else arguments[:1]
            arguments = [*indices, arguments[1]]
        values = [to_sympy(argument) for argument in arguments]
        if term.sort == BOOL:
            return sympy.Predicate(function.name)(*values)
        return sympy.Function(function.name)(*values)
    if op == "forall":
        return to_sympy(args[0].args[1])
    if op == "pow":
        return to_sympy(args[0]) ** term.value
    if op == "implies" and args[1] is FALSE and args[0].op == "eq":
        return sympy.Ne(*map(to_sympy, args[0].args), evaluate=False)
    return _BUILDERS[op](*map(to_sympy, args))


def _unfolded(term: Term) -> Term:
    args = [*map(_unfolded, term.args)]
    if term.op == "def":
        return args[0]
    return args[0](*args[1:]) if term.op == "app" else Term(term.op, *args, value=term.value)


def sympy_confirms(closed_form: Term) -> bool:
    """Whether SymPy's own summation of the left side gives the right side, apart from special cases."""
    series, value = map(to_sympy, closed_form.args)
    generic = series.doit().replace(sympy.Piecewise, lambda *branches: branches[-1].expr)
    gap, _ = sympy.posify(generic - value)  # SymPy splits r^(n + 1) only if r cannot be 0
    return not generic.has(sympy.Sum) and sympy.cancel(sympy.expand(gap)) == 0
