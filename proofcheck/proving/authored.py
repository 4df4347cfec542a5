"""What a lemma and a refuted claim share: an id, and a function that states the claim."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from inspect import getdoc
from typing import Any

from proofcheck.statements.statement import Statement

from .language import Proof
from .script import Location
from .symbols import verbatim

Author = Callable[[Proof], None]


class Authored(ABC):
    def __init__(self, author: Author, id: str, step: str) -> None:
        self.id, self.step, self.doc, self.module = id, step, getdoc(author) or "", author.__module__
        self.where = Location(author.__code__.co_filename, author.__code__.co_firstlineno)
        self.namespace, self._author = author.__globals__, author

    @property
    def steps(self) -> list[str]:
        return [step.strip() for step in self.step.split(",") if step]

    @property
    @abstractmethod
    def statement(self) -> Statement: ...

    def _record(self) -> Proof:
        def run() -> Proof:
            self._author(proof := Proof())
            _ = proof.statement  # refuses a function that claims nothing
            return proof

        return verbatim(self._author, run)

    def to_sympy(self, unfold: bool = False) -> Any:
        return self.statement.to_sympy(unfold)

    def _repr_latex_(self) -> str:
        return self.statement._repr_latex_(f"{self.id} [{self.step}]" if self.step else self.id)
