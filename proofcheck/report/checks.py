"""The checks that a page reports. They are run afresh for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tqdm import tqdm

from proofcheck import coq
from proofcheck.library import Claim
from proofcheck.library.verification import Result, verify
from proofcheck.printing.symbolic import sympy_confirms
from proofcheck.proving import Lemma, ProofError
from proofcheck.runs.attack import Outcome, Pool, attack
from proofcheck.runs.describe import settings

RUNS = 40  # for each claim


class Check(NamedTuple):
    by: str
    outcome: Literal["passed", "failed", "open"]  # open: not run, or run without a verdict
    summary: str
    detail: str = ""


@dataclass
class Findings:
    results: dict[Claim, Result]
    checks: dict[Claim, list[Check]]
    coq: coq.Verdict | None

    def failed(self, claim: Claim) -> bool:
        return any(check.outcome == "failed" for check in self.checks[claim])

    def having(self, by: str, outcome: str) -> list[Claim]:
        return [claim for claim, checks in self.checks.items() if any(c[:2] == (by, outcome) for c in checks)]

    @property
    def passed(self) -> bool:
        return not any(map(self.failed, self.checks)) and not (self.coq and self.coq.error)


def readable(claim: Claim) -> bool:
    try:
        return bool(claim.statement)
    except ProofError:
        return False


def examine(chosen: Sequence[Claim], with_coq: bool = False) -> Findings:
    results = {claim: verify(claim) for claim in chosen}
    stated = [claim for claim in chosen if isinstance(claim, Lemma) and readable(claim)]
    cited = {used for lemma in stated for used in lemma.uses}
    pool = Pool(hosts=[lemma.statement for lemma in stated if lemma not in cited])  # lemmas share their runs
    progress = tqdm(chosen, disable=None, leave=False)
    checks = {claim: list(_checks(claim, results[claim], pool)) for claim in progress}
    lemmas = [claim for claim in chosen if isinstance(claim, Lemma)]
    proved = [lemma for lemma in lemmas if results[lemma].status == "proved"]
    verdict = coq.recheck(proved) if with_coq else None
    for lemma in lemmas:
        checks[lemma].append(_by_coq(lemma, verdict if lemma in proved else None))
    return Findings(results, checks, verdict)


def _checks(claim: Claim, result: Result, pool: Pool) -> Iterator[Check]:
    by = "Kernel" if isinstance(claim, Lemma) else "Witness"
    yield Check(by, "failed" if result.status == "failed" else "passed", result.status, result.error or "")
    if isinstance(claim, Lemma) and readable(claim):
        yield _on_runs(attack(claim.statement, RUNS, pool))
        for closed_form in claim.proof.closed_forms:
            agrees = sympy_confirms(closed_form)
            yield Check(
                "SymPy", "passed" if agrees else "open", f"closed form {'not ' * (not agrees)}confirmed"
            )


def _on_runs(outcome: Outcome) -> Check:
    by = "Exact runs"
    if outcome.status == "violated" and outcome.case:
        return Check(by, "failed", "violated", "\n".join([outcome.reason, *settings(outcome.case.model.run)]))
    if outcome.status != "holds":
        why = {"unmet": "none meets its conditions", "no-run": "none can be made"}
        return Check(by, "open", why.get(outcome.status, outcome.status), outcome.reason)
    figures = [f"holds on {outcome.runs}"]
    if ties := outcome.ties:
        figures.append(f"{ties:,} tie{'s' * (ties > 1)}")
    if (outcome.ratio or 0) > 0:
        figures.append(f"tightest ratio {outcome.ratio:.3g}")
    return Check(by, "passed", ", ".join(figures))


def _by_coq(lemma: Lemma, verdict: coq.Verdict | None) -> Check:
    if verdict is None:
        return Check("Coq", "open", "not run")
    if verdict.accepts(lemma):
        return Check("Coq", "passed", "accepted")
    if verdict.rejects(lemma):
        return Check("Coq", "failed", "rejected", verdict.error or "")
    return Check("Coq", "open", "no verdict: it stopped at an error")
