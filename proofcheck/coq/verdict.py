"""Coq's verdict on some proved lemmas, as `verify --coq` reports it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from proofcheck.proving import Lemma
from proofcheck.refutation import Refutation

from .checking import Progress, Rejection, check, version
from .development import develop


@dataclass
class Verdict:
    version: str
    accepted: bool = False
    theorems: list[str] = field(default_factory=list)  # ids, with those of cited lemmas
    plain: list[str] = field(default_factory=list)  # the statements of Plain.v that were derived
    axioms: list[str] = field(default_factory=list)
    rejected: str | None = None  # Coq stops at the first
    error: str | None = None

    def __str__(self) -> str:
        if not self.accepted:
            return self.error or "Coq had nothing to check"
        plain = f" and the {len(self.plain)} statements of Plain.v" if self.plain else ""
        count = f"{len(self.theorems)} theorem{'s' * (len(self.theorems) != 1)}"
        axioms = ", ".join(name.rpartition(".")[2] for name in self.axioms) or "none"
        return f"Coq {self.version} accepts {count}{plain}\naxioms, all from its standard library: {axioms}"


def recheck(claims: Iterable[Lemma | Refutation], progress: Progress = lambda name: None) -> Verdict:
    """Export, compile and audit. Raises InputError without Coq, and ProofError if a lemma is not proved."""
    verdict, development = Verdict(version()), develop(claims)
    if not development.results:
        return verdict
    try:
        verdict.axioms = check(development, progress)
    except Rejection as rejection:
        verdict.rejected, verdict.error = rejection.claim, str(rejection)
    else:
        verdict.accepted = True
        for result in development.results:
            (verdict.plain if result.statement.startswith("Plain.") else verdict.theorems).append(
                result.claim
            )
    return verdict
