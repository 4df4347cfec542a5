"""What a lemma and a refuted claim share: an id, and a function that states the claim."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable
from inspect import getdoc
from traceback import walk_stack
from typing import Any

from proofcheck.statements.limits import bounded
from proofcheck.statements.statement import Statement

from .language import Proof
from .script import Location, ProofError
from .verbatim import verbatim

Author = Callable[[Proof], None]

MADE: list["Authored"] = []  # every claim so far, in order


class Authored(ABC):
    def __init__(self, author: Author, id: str, step: str) -> None:
        self.id, self.step = str(id), "" if step is None else str(step)
        self.doc, self.module = getdoc(author) or "", author.__module__
        self.where = Location(author.__code__.co_filename, author.__code__.co_firstlineno)
        self.namespace, self._author = author.__globals__, author
        self.maker = _importing()
        self._recorded: Proof | ProofError | None = None
        MADE.append(self)

    @property
    def built_in(self) -> bool:
        """It is the project's own, and not a user's, whatever its id."""
        return self.maker.partition(".")[0] in ("lemmas", "proofcheck")

    @property
    def steps(self) -> list[str]:
        return steps_in(self.step)

    @property
    @abstractmethod
    def statement(self) -> Statement: ...

    def _record(self) -> Proof:
        """The author's function runs once, so that every view of the claim is of the same one."""
        if self._recorded is None:
            try:
                with verbatim(self._author):
                    self._author(proof := Proof())
                    bounded(proof.statement.formula)
                self._recorded = proof
            except ProofError as error:
                self._recorded = error
        if isinstance(self._recorded, ProofError):
            raise self._recorded
        return self._recorded

    def to_sympy(self, unfold: bool = False) -> Any:
        return self._record().statement.to_sympy(unfold)

    def _repr_latex_(self) -> str:
        return self._record().statement._repr_latex_(f"{self.id} [{self.step}]" if self.step else self.id)


def steps_in(label: str) -> list[str]:
    return [step.strip() for step in label.split(",") if step]


def _importing() -> str:
    """The module whose import is under way, or "" if there is none. A helper's claim is its caller's."""
    for frame, _ in walk_stack(sys._getframe()):
        spec = frame.f_globals.get("__spec__")
        if frame.f_code.co_name == "<module>" and spec and frame.f_globals["__name__"] == spec.name:
            return str(spec.name)
    return ""
