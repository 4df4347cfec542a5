"""Coq's verdict on some proved lemmas, as `verify --coq` reports it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from proofcheck.proving import Lemma
from proofcheck.refutation import Refutation

from .checking import Progress, check
from .compiler import Rejection, version
from .development import develop
from .files import Claim, Plain


@dataclass
class Verdict:
    version: str
    accepted: bool = False
    theorems: list[str] = field(default_factory=list)  # ids, with those of cited lemmas
    plain: list[str] = field(default_factory=list)  # the statements of Plain.v that were derived
    axioms: list[str] = field(default_factory=list)
    rejected: str | None = None  # Coq stops at the first
    error: str | None = None

    def __post_init__(self) -> None:
        self._outcomes: dict[Claim, bool] = {}  # ids may be shared. No field, so that `asdict` gives JSON

    def accepts(self, claim: Lemma | Refutation) -> bool:
        return isinstance(claim, Lemma) and self._outcomes.get(claim) is True

    def rejects(self, claim: Lemma | Refutation) -> bool:
        return isinstance(claim, Lemma) and self._outcomes.get(claim) is False

    def __str__(self) -> str:
        if not self.accepted:
            return self.error or "Coq had nothing to check"
        plain = f" and {len(self.plain)} statements of Plain.v: {', '.join(self.plain)}" if self.plain else ""
        count = f"{len(self.theorems)} theorem{'s' * (len(self.theorems) != 1)}"
        axioms = ", ".join(name.rpartition(".")[2] for name in self.axioms) or "none"
        return f"Coq {self.version} accepts {count}{plain}\naxioms, all from its standard library: {axioms}"


def recheck(claims: Iterable[Lemma | Refutation], progress: Progress = lambda name: None) -> Verdict:
    """Export, compile and audit. Raises InputError if Coq cannot judge, or ProofError for a failed lemma."""
    verdict, development = Verdict(version()), develop(claims)
    if not development.results:
        return verdict
    try:
        verdict.axioms = check(development, progress)
    except Rejection as rejection:
        verdict.error = str(rejection)
        if rejection.claim:
            verdict.rejected, verdict._outcomes[rejection.claim] = rejection.claim.id, False
    else:
        verdict.accepted = True
        for claim, _, _ in development.results:
            verdict._outcomes[claim] = True
            (verdict.plain if isinstance(claim, Plain) else verdict.theorems).append(claim.id)
    return verdict
