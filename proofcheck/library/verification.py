"""The verdict on one claim."""

from dataclasses import dataclass, field
from typing import Literal

from proofcheck.printing.text import text
from proofcheck.proving import Lemma, ProofError
from proofcheck.refutation import Refutation


@dataclass
class Result:
    id: str
    step: str
    status: Literal["proved", "refuted", "failed"] = "failed"
    hypotheses: list[str] = field(default_factory=list)
    given: list[str] = field(default_factory=list)
    claims: list[str] = field(default_factory=list)
    uses: list[str] = field(default_factory=list)
    error: str | None = None


def verify(claim: Lemma | Refutation) -> Result:
    """A claim is proved only if the kernel's theorem is its statement, on its listed hypotheses alone.

    It is refuted only if its witness meets all of those and breaks it, in exact arithmetic.
    """
    result = Result(claim.id, claim.step)
    try:
        statement = claim.statement
        result.hypotheses = [hypothesis.id for hypothesis in statement.hypotheses]
        result.given, result.claims = [*map(text, statement.given)], [*map(text, statement.claims)]
        if isinstance(claim, Lemma):
            result.uses = [used.id for used in claim.uses if not used.is_law]
            statement.require(claim.theorem)
            result.status = "proved"
        elif claim.violation.violated:
            result.status = "refuted"
    except ProofError as error:
        result.error = str(error)
    return result
