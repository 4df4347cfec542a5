"""Declaring variables, definitions and named hypotheses."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from inspect import getdoc, isfunction
from typing import Any, TypeAlias

from proofcheck.kernel.gate import Name
from proofcheck.kernel.terms import BOOL, INT, POINT, REAL, KernelError, Sort, Term, conjunction, var
from proofcheck.printing.text import DEFINITIONS, Notation
from proofcheck.statements import statement
from proofcheck.statements.limits import bounded, read

from .script import Citable, Location, ProofError
from .verbatim import verbatim

Expr: TypeAlias = Any  # SymPy has no type annotations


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
        with verbatim(body):
            value = Term("lambda", *map(read, indices), read(body())) if indices else read(body())
            term = bounded(Term("def", value, value=body.__name__))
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
        with verbatim(body):
            parts = flat(said if isinstance(said := body(), tuple) else [said])
            whole = bounded(conjunction(*(formula(read(part)) for part in parts)))
        return Hypothesis(str(id or identifier(body)), whole, getdoc(body) or "")

    return name


def flat(items: Iterable[Any]) -> Iterator[Any]:
    """The items of lists to any depth."""
    for item in items:
        yield from flat(item) if isinstance(item, list) else [item]


def formula(term: Term) -> Term:
    if term.sort != BOOL:
        raise KernelError("expected a relation, such as a <= b or Eq(a, b), not a quantity")
    return term
