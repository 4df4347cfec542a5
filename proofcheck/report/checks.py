"""The checks that a page reports. They are run afresh for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from tqdm import tqdm

from proofcheck import coq
from proofcheck.amsgrad import RunModel
from proofcheck.exact import check
from proofcheck.kernel.terms import INT, REAL, Term
from proofcheck.library import Claim, claims
from proofcheck.library.verification import verify
from proofcheck.printing.symbolic import sympy_confirms
from proofcheck.proving import Lemma, ProofError
from proofcheck.statements.statement import Statement

from .examples import sample

VARIABLES = 4  # each is tried at several values, so the work grows as a power of their number


class Check(NamedTuple):
    by: str
    outcome: Literal["passed", "failed", "open"]  # open: not run, or run without a verdict
    summary: str
    detail: str = ""


@dataclass
class Findings:
    checks: dict[Claim, list[Check]]
    runs: int
    coq: coq.Verdict | None

    def failed(self, claim: Claim) -> bool:
        return any(check.outcome == "failed" for check in self.checks[claim])

    @property
    def passed(self) -> bool:
        return not any(map(self.failed, self.checks)) and not (self.coq and self.coq.error)


def readable(claim: Claim) -> bool:
    try:
        return bool(claim.statement)
    except ProofError:
        return False


def examine(chosen: Sequence[Claim], with_coq: bool = False) -> Findings:
    models = [RunModel(run) for run in sample()]
    checks = {claim: list(_checks(claim, models)) for claim in tqdm(chosen, disable=None, leave=False)}
    lemmas = [claim for claim in chosen if isinstance(claim, Lemma)]
    proved = [lemma for lemma in lemmas if checks[lemma][0].outcome == "passed"]
    verdict = coq.recheck(proved) if with_coq else None
    for lemma in lemmas:
        checks[lemma].append(_by_coq(lemma, verdict if lemma in proved else None))
    return Findings(checks, len(models), verdict)


def _checks(claim: Claim, models: list[RunModel]) -> Iterator[Check]:
    result = verify(claim)
    by = "Kernel" if isinstance(claim, Lemma) else "Witness"
    yield Check(by, "failed" if result.status == "failed" else "passed", result.status, result.error or "")
    if isinstance(claim, Lemma) and readable(claim):
        yield _on_runs(claim.statement, models)
        for closed_form in claim.proof.closed_forms:
            agrees = sympy_confirms(closed_form)
            yield Check(
                "SymPy", "passed" if agrees else "open", f"closed form {'not ' * (not agrees)}confirmed"
            )


def _on_runs(statement: Statement, models: list[RunModel]) -> Check:
    by, variables = "Exact runs", statement.formula.free
    if any(v.sort not in (INT, REAL) and v not in _symbols() for v in variables):
        return Check(by, "open", "not run, as it has symbols that a run lacks")
    if sum(v.sort in (INT, REAL) and not models[0].interprets(v) for v in variables) > VARIABLES:
        return Check(by, "open", "not run, as it has too many variables to sample")
    verdicts = [check(statement, model) for model in models]
    for model, verdict in zip(models, verdicts, strict=True):
        if verdict.status == "violated":
            return Check(by, "failed", "violated", f"{verdict.reason}\non {model.run}")
    if undecided := [verdict for verdict in verdicts if verdict.status == "undecided"]:
        return Check(by, "open", f"undecided on {len(undecided)}", undecided[0].reason)
    if not (held := [verdict for verdict in verdicts if verdict.status == "holds"]):
        return Check(by, "open", "none meets its conditions")
    figures = [f"holds on {len(held)}"]
    if ties := sum(verdict.ties for verdict in held):
        figures.append(f"{ties:,} tie{'s' * (ties > 1)}")
    if (ratio := max(verdict.ratio or 0 for verdict in held)) > 0:
        figures.append(f"tightest ratio {ratio:.3g}")
    return Check(by, "passed", ", ".join(figures))


@cache
def _symbols() -> frozenset[Term]:
    """Those of the project's own claims, to which a run gives meaning."""
    return frozenset().union(*(c.statement.formula.free for c in claims().values() if readable(c)))


def _by_coq(lemma: Lemma, verdict: coq.Verdict | None) -> Check:
    if verdict is None:
        return Check("Coq", "open", "not run")
    if verdict.accepted and lemma.id in verdict.theorems:
        return Check("Coq", "passed", "accepted")
    if verdict.rejected == lemma.id:
        return Check("Coq", "failed", "rejected", verdict.error or "")
    return Check("Coq", "open", "no verdict: it stopped at an error")
