"""Declaring variables, definitions and named hypotheses."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import getdoc, isfunction
from traceback import walk_tb
from types import CodeType
from typing import Any, TypeAlias, TypeVar

import sympy

from proofcheck.kernel.gate import Name, read
from proofcheck.kernel.terms import BOOL, INT, POINT, REAL, KernelError, Sort, Term, var
from proofcheck.printing.text import DEFINITIONS, Notation
from proofcheck.statements import statement

from .script import Citable, Location, ProofError, read_all

Expr: TypeAlias = Any  # SymPy has no type annotations
R = TypeVar("R")


def _declare(names: str, sort: Sort) -> Any:
    symbols = []
    for name in names.split():
        if not name.isidentifier():
            raise ProofError(Location.of_caller(), f"{name!r} is not a valid name")
        symbols.append(Name(var(name, sort)))
    return symbols if len(symbols) != 1 else symbols[0]


def reals(names: str) -> Any:
    """Like `sympy.symbols`. Signs and ranges are hypotheses, never properties of a symbol."""
    return _declare(names, REAL)


def integers(names: str) -> Any:
    return _declare(names, INT)


def points(names: str) -> Any:
    return _declare(names, POINT)


def sequences(names: str, indices: int = 1) -> Any:
    """Real-valued functions of integers."""
    return _declare(names, (INT,) * indices + (REAL,))


def function(name: str, arguments: list[str], result: str = REAL) -> Any:
    return _declare(name, (*arguments, result))


def verbatim(author: Callable[..., Any], run: Callable[[], R]) -> R:
    """Run the author's function with SymPy's simplifications off, and locate whatever goes wrong."""
    code = author.__code__
    outside = {name: author.__globals__.get(name) for name in _global_names(code)}
    outside |= {
        name: cell.cell_contents
        for name, cell in zip(code.co_freevars, author.__closure__ or (), strict=True)
    }
    where = Location(code.co_filename, code.co_firstlineno)
    for name, value in outside.items():
        if _holds_expression(value):
            raise ProofError(
                where, f"{name} was built outside, where SymPy may have simplified it: move it inside"
            )
    try:
        with sympy.evaluate(False):
            return run()
    except ProofError:
        raise
    except Exception as error:
        lines = [
            line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == where.file
        ]
        message = str(error) if isinstance(error, KernelError) else f"{type(error).__name__}: {error}"
        if "truth value of Relational" in message:
            message = "Python cannot test a relation: write a <= b <= c as the two relations a <= b, b <= c"
        raise ProofError(Location(where.file, lines[-1]) if lines else where, message) from error


def _holds_expression(value: object) -> bool:
    if isinstance(value, list | tuple):
        return any(map(_holds_expression, value))
    return isinstance(value, sympy.Basic) and not isinstance(value, sympy.Symbol)


def _global_names(code: CodeType) -> list[str]:
    inner = [
        name
        for constant in code.co_consts
        if isinstance(constant, CodeType)
        for name in _global_names(constant)
    ]
    return [*code.co_names, *inner]


def identifier(author: Callable[..., Any]) -> str:
    return author.__name__.replace("_", "-")


def called(first_argument: object, decorator: str) -> None:
    """Without its brackets a decorator would swallow the function, and a lemma would go unchecked."""
    if isfunction(first_argument):
        raise ProofError(Location.of_caller(), f"write @{decorator}(), with the brackets")


def definition(*indices: Expr, notation: str | None = None) -> Callable[[Callable[[], Expr]], Expr]:
    """Name a quantity. It stays folded until a step cites it, and it can assume nothing."""
    called(indices and indices[0], "definition")

    def define(body: Callable[[], Expr]) -> Expr:
        def build() -> Term:
            value = read(body())
            return Term(
                "def", Term("lambda", *map(read, indices), value) if indices else value, value=body.__name__
            )

        term = verbatim(body, build)
        DEFINITIONS[term] = Notation(getdoc(body) or "", notation)
        return Name(term)

    return define


@dataclass(frozen=True)
class Hypothesis(statement.Hypothesis, Citable):
    pass


def hypothesis(id: str | None = None) -> Callable[[Callable[[], Expr]], Hypothesis]:
    """Name a formula, or a list of them, that lemmas may list among their givens."""
    called(id, "hypothesis")

    def name(body: Callable[[], Expr]) -> Hypothesis:
        return Hypothesis(
            id or identifier(body), verbatim(body, lambda: formula(read_all(body()))), getdoc(body) or ""
        )

    return name


def formula(term: Term) -> Term:
    if term.sort != BOOL:
        raise KernelError("expected a relation, such as a <= b or Eq(a, b), not a quantity")
    return term
