"""The verdict on each claim."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from proofcheck.errors import LimitError
from proofcheck.printing.text import text
from proofcheck.proving import Lemma, ProofError
from proofcheck.proving.verbatim import located
from proofcheck.statements.digest import digest_of_trees, tree

from . import Claim, headline_ids


@dataclass
class Result:
    id: str
    step: str
    file: str | None  # None for the project's own
    status: Literal["proved", "refuted", "failed"] = "failed"
    hypotheses: list[str] = field(default_factory=list)
    given: list[str] = field(default_factory=list)
    claims: list[str] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)
    error: str | None = None
    tree: str = field(default="", repr=False)  # the statement, as a digest takes it

    @property
    def digest(self) -> str | None:
        """Of this statement alone, if it is proved. No other claim enters, not even one that it cites."""
        return digest_of([self]) if self.status == "proved" else None

    def as_json(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if key != "tree"} | {"digest": self.digest}


def verify(claim: Claim) -> Result:
    """A claim is proved only if the kernel's theorem is its statement, on its listed hypotheses alone.

    It is refuted only if its witness meets all of those and breaks it, in exact arithmetic.
    """
    result = Result(claim.id, claim.step, None if claim.built_in else claim.where.file)
    try:
        with located(claim.where):  # a witness is the author's code too
            statement = claim.statement
            printer, result.tree = text.about(statement.formula), tree(statement)
            result.hypotheses = [hypothesis.id for hypothesis in statement.hypotheses]
            result.given, result.claims = [*map(printer, statement.given)], [*map(printer, statement.claims)]
            if isinstance(claim, Lemma):
                result.uses = [used.id for used in claim.uses if not used.is_law]
                statement.require(claim.theorem)
                result.status = "proved"
            elif claim.violation.violated:
                result.status = "refuted"
    except ProofError as error:
        from proofcheck.runs.counterexample import explained  # a proof that succeeds needs no run

        result.error = str(error)
        with suppress(ProofError, LimitError), located(claim.where):  # the verdict stands without an example
            result.error = explained(error)
    return result


def digest_of(results: Iterable[Result]) -> str:
    """Of the proved statements among these."""
    return digest_of_trees((result.id, result.tree) for result in results if result.status == "proved")


def headlines(results: Iterable[Result]) -> list[Result]:
    """The project's main results among these, in their own order. A user's claim is never one."""
    ours = {result.id: result for result in results if result.file is None}
    return [ours[id] for id in headline_ids() if id in ours]
