"""A false claim: stated like a lemma, with an exact run in place of a proof. It can never be cited."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from proofcheck.amsgrad.record import Record
from proofcheck.proving import Lemma, ProofError
from proofcheck.proving.authored import Author, Authored
from proofcheck.proving.symbols import called, identifier
from proofcheck.proving.verbatim import located
from proofcheck.runs.instances import Instance, NoViolation, violation
from proofcheck.statements.statement import Statement


class Refutation(Authored):
    def __init__(
        self, author: Author, id: str, witness: Callable[[], Record], source: str, avoided_by: Lemma | None
    ) -> None:
        super().__init__(author, id, "refuted")  # it is no step of the proof; `avoided_by.step` is
        self.source, self.avoided_by, self._witness = source, avoided_by, witness

    def __repr__(self) -> str:
        return f"<refutation {self.id}>"

    @cached_property
    def statement(self) -> Statement:
        return self._record().statement

    @cached_property
    def witness(self) -> Record:
        with located(self.where):
            run = self._witness()
        if not isinstance(run, Record):
            raise ProofError(
                self.where, "the witness must return a run, such as AMSGrad(...).run(...) or play(...)"
            )
        return run

    @cached_property
    def violation(self) -> Instance:
        """Both sides where the witness, meeting every hypothesis, breaks the claim. Raises ProofError."""
        try:
            return violation(self.statement, self.witness)
        except NoViolation as reason:
            raise ProofError(self.where, f"the witness does not refute the claim: {reason}") from None


def refutation(
    id: str | None = None, *, witness: Callable[[], Record], source: str = "", avoided_by: Lemma | None = None
) -> Callable[[Author], Refutation]:
    """Make a refutation of a function that calls `given` and `claim`. `witness` returns the run."""
    called(id, "refutation")
    return lambda author: Refutation(author, id or identifier(author), witness, source, avoided_by)
