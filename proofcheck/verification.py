"""The verdict on one claim."""

from dataclasses import dataclass, field
from typing import Literal

from proofcheck.notation import text
from proofcheck.proving import Lemma, ProofError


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


def verify(lemma: Lemma) -> Result:
    """A claim is proved only if the kernel's theorem is its statement, on its listed hypotheses alone."""
    result = Result(lemma.id, lemma.step)
    try:
        statement = lemma.statement
        result.hypotheses = [hypothesis.id for hypothesis in statement.hypotheses]
        result.given, result.claims = [*map(text, statement.given)], [*map(text, statement.claims)]
        result.uses = [used.id for used in lemma.uses if not used.is_law]
        statement.require(lemma.theorem)
    except ProofError as error:
        result.error = str(error)
    else:
        result.status = "proved"
    return result
