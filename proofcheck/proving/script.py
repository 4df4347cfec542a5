"""A recorded proof: plain data, which the checker proves and `show` prints."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from proofcheck.kernel.terms import Term
from proofcheck.statements.limits import read


class Location(NamedTuple):
    file: str
    line: int

    @staticmethod
    def of_caller() -> Location:
        """The nearest frame outside the lemma language: the author's line."""
        frame = sys._getframe(1)
        while frame.f_back and frame.f_globals.get("__name__") in _LANGUAGE:
            frame = frame.f_back
        return Location(frame.f_code.co_filename, frame.f_lineno)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


_LANGUAGE = {
    "contextlib",
    *(f"{__package__}.{module}" for module in ("script", "language", "lemma", "symbols")),
}


class ProofError(Exception):
    """A statement that cannot be read, or a step that does not follow."""

    def __init__(self, where: Location, message: str) -> None:
        super().__init__(f"{where}: {message}")
        self.where = where


class Citable:
    @property
    def is_law(self) -> bool:
        return False

    def __call__(self, **values: Any) -> Citation:
        """Cite it at these values. Other variables stand for the ones with the same name."""
        return Citation(self, {name: read(value) for name, value in values.items()})


@dataclass(frozen=True, eq=False)
class Citation:
    source: Citable
    values: Mapping[str, Term] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Termwise:
    reasons: tuple[Reason, ...]


@dataclass(frozen=True, eq=False)
class Cases:
    condition: Term
    reasons: tuple[Reason, ...]


Reason = Citation | Termwise | Cases | Term  # a term is a definition to unfold


def leaves(reasons: tuple[Reason, ...]) -> Iterator[Citation | Term]:
    for reason in reasons:
        yield from leaves(reason.reasons) if isinstance(reason, Termwise | Cases) else [reason]


@dataclass(frozen=True)
class Axiom(Citable):
    id: str


@dataclass(frozen=True, eq=False)
class Assumed(Citable):
    formulas: tuple[Term, ...]


@dataclass(frozen=True, eq=False)
class Have(Citable):
    formula: Term
    reasons: tuple[Reason, ...]
    where: Location


@dataclass(frozen=True, eq=False)
class Chain(Citable):
    """Each link's left side is the right side of the one before."""

    links: tuple[Have, ...]

    @property
    def formula(self) -> Term:
        kind = max((link.formula.op for link in self.links), key=["eq", "le", "lt"].index)
        return Term(kind, self.links[0].formula.args[0], self.links[-1].formula.args[1])


@dataclass(eq=False)
class Block:
    """Steps under further assumptions. Outside the block, they hold on those conditions."""

    where: Location
    assumptions: tuple[Term, ...] = ()
    steps: list[Step] = field(default_factory=list)


class Case(Block):
    """A block that ends by reaching the claim."""


@dataclass(eq=False, kw_only=True)
class Induction(Block):
    """It assumes start < index and the claim at index − 1, and ends by reaching the claim."""

    index: Term
    start: Term
    base: tuple[Reason, ...]
    given: tuple[Term, ...]  # the conditions on the index, which are part of what is carried along


Step = Have | Chain | Block


def _walk(steps: Iterable[Step]) -> Iterator[Have | Block]:
    for step in steps:
        yield from step.links if isinstance(step, Chain) else [step]
        yield from _walk(step.steps if isinstance(step, Block) else ())


def formulas_in(steps: list[Step]) -> Iterator[Term]:
    return (step.formula for step in _walk(steps) if isinstance(step, Have))


def reasons_in(steps: list[Step]) -> Iterator[Citation | Term]:
    for step in _walk(steps):
        yield from leaves(
            step.reasons if isinstance(step, Have) else step.base if isinstance(step, Induction) else ()
        )
