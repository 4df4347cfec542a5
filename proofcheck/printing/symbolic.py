"""Kernel terms as ordinary SymPy, for cross-checks and further work. Nothing here proves anything.

SymPy has its own conventions for x/0, √(negative) and reversed sums. It may tidy a term as it is built here,
but not so that a quotient or a root disappears.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from typing import Any

import sympy

from proofcheck.kernel import gate
from proofcheck.kernel.terms import BOOL, FALSE, INT, Term
from proofcheck.printing.text import subscripted
from proofcheck.statements.walks import parts


class ForAll(gate.ForAll):
    """With what SymPy needs to know of a bound variable."""

    @property
    def bound_symbols(self) -> list[Any]:
        return [binder[0] for binder in self.args[0]]

    @property
    def free_symbols(self) -> set[Any]:
        return set(super().free_symbols) - set(self.bound_symbols)

    def _eval_subs(self, old: Any, new: Any) -> Any:
        return self if old in self.bound_symbols else None


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": sympy.Add,
    "mul": sympy.Mul,
    "neg": partial(sympy.Mul, -1),
    "inv": partial(sympy.Pow, e=-1),
    "pow": sympy.Pow,
    "power": sympy.Pow,
    "sqrt": sympy.sqrt,
    "abs": sympy.Abs,
    "log": sympy.log,
    "exp": sympy.exp,
    "max": sympy.Max,
}
_FORMS: dict[str, Callable[..., Any]] = {
    "and": sympy.And,
    "implies": lambda a, b: sympy.Implies(a, b, evaluate=False),
    "eq": lambda a, b: sympy.Eq(a, b, evaluate=False),
    "le": lambda a, b: sympy.Le(a, b, evaluate=False),
    "lt": lambda a, b: sympy.Lt(a, b, evaluate=False),
    "sum": lambda low, high, f: sympy.Sum(f[1], (f[0], low, high)),
    "forall": lambda f: ForAll([f[0]], f[1]),
    "lambda": lambda *args: args,
}


def to_sympy(term: Term, unfold: bool = False) -> Any:
    """p ∈ F is a predicate. A symbol that shares an earlier one's name is primed."""
    term, names = _unfolded(term) if unfold else term, dict[Term, str]()
    for symbol in (part for part in parts(term) if part.op in ("var", "def")):
        names[symbol] = symbol.name + "'" * sum(other.name == symbol.name for other in names)

    @cache
    def convert(term: Term) -> Any:
        op, args = term.op, term.args
        if op == "num":
            return sympy.Rational(term.value)
        if op in ("var", "def"):
            return sympy.Symbol(names[term], integer=True) if term.sort == INT else sympy.Symbol(names[term])
        if op == "app":
            function, args = subscripted(args[0], args[1:])
            kind = sympy.Predicate if term.sort == BOOL else sympy.Function
            return kind(names[function])(*map(convert, args))
        if op == "implies" and args[1] is FALSE and args[0].op == "eq":
            return sympy.Ne(*map(convert, args[0].args), evaluate=False)
        values = [*map(convert, args), *[sympy.Integer(term.value or 0)] * (op == "pow")]
        return _FORMS[op](*values) if op in _FORMS else _tidied(_OPERATIONS[op], values)

    return convert(term)


def _tidied(operation: Callable[..., Any], values: list[Any]) -> Any:
    typed = operation(*values, evaluate=False)
    with suppress(ValueError, TypeError):  # SymPy takes no maximum of what it holds to be imaginary
        if _undefined(typed) <= _undefined(tidy := operation(*values)):
            return tidy
    return typed


def _undefined(expression: Any) -> set[tuple[Any, str]]:
    """Each operand that could be out of its operation's range, with the operation."""
    found = {(node.args[0], "log") for node in expression.atoms(sympy.log) if not node.args[0].is_positive}
    for base, exponent in (node.args for node in expression.atoms(sympy.Pow) if not node.base.is_positive):
        if exponent.is_Rational and not exponent.is_Integer:
            found.add((base, "root"))
        if not exponent.is_nonnegative:
            factors = (factor.as_base_exp()[0] for factor in sympy.Mul.make_args(base))
            found |= {(factor, "quotient") for factor in factors if not factor.is_nonzero}
    return found


def _unfolded(term: Term) -> Term:
    args = [*map(_unfolded, term.args)]
    if term.op == "def":
        return args[0]
    return args[0](*args[1:]) if term.op == "app" else Term(term.op, *args, value=term.value)


def sympy_confirms(closed_form: Term) -> bool:
    """Whether SymPy's own summation of the left side gives the right side, apart from special cases."""
    series, value = to_sympy(closed_form).args
    generic = series.doit().replace(sympy.Piecewise, lambda *branches: branches[-1].expr)
    gap, _ = sympy.posify(generic - value)  # SymPy splits r^(n + 1) only if r cannot be 0
    return not generic.has(sympy.Sum) and sympy.cancel(sympy.expand(gap)) == 0
