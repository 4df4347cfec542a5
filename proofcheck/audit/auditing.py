"""The audit, from reading the log to the last claim."""

from collections.abc import Iterable

from proofcheck.collector import no_collection
from proofcheck.exact import Verdict, check
from proofcheck.kernel.terms import Term
from proofcheck.printing.text import text
from proofcheck.runs.instances import parts
from proofcheck.statements.statement import Statement

from . import scope, settings
from .iterates import Iterates
from .log import Layout
from .model import ReplayModel
from .progress import watch
from .reading import read_gradients, read_iterates
from .replay import Replay
from .result import Audit, Bound, Finding

_GRAVITY = ("not-applicable", "holds", "undecided", "violated")


@no_collection()
def audit(
    gradients: object,
    *,
    alpha: object,
    beta1: object = "0.9",
    beta2: object = "0.999",
    schedule: str = "constant",
    box: object = None,
    start: object = None,
    iterates: object = None,
    claims: Iterable[str] | None = None,
    columns: str | None = None,
    skip_rows: int | None = None,
    decimal: str | None = None,
) -> Audit:
    """Replay the gradients as linear losses, and decide the claims about that run exactly.

    `gradients` and `iterates` are paths, arrays or lists, with a row for each round. `box` is (low, high).
    Its ends and `start` are each one number, or one for each coordinate. By default the start is the first
    of the iterates, or else 0. Text such as "0.9" or "1/3" is read as typed, and a float at its binary value.
    Bad input raises `InputError`.
    """
    optimiser = settings.optimiser(alpha, beta1, beta2, schedule)
    chosen, layout = scope.choose(claims), Layout(columns, skip_rows, decimal)
    log = read_gradients(gradients, layout)
    d = log.floats.shape[1]
    domain = None if box is None else settings.box(box, d)
    x_1 = settings.point(0 if start is None else start, d, "--start")
    recorded = None if iterates is None else Iterates(read_iterates(iterates, layout, log))
    if recorded:
        x_1 = recorded.start(None if start is None else x_1, [domain.low, domain.high] if domain else [])
    setting = settings.Settings(optimiser, schedule, x_1, domain)
    comparison = recorded.compare(log, setting) if recorded else None

    model = ReplayModel(replay := Replay(log, setting))
    findings = {
        claim.id: Finding(claim.statement, _decide(claim.statement, model), scope.sampled(claim.statement))
        for claim in watch(chosen, "deciding claims")
    }
    holding = [claim for claim in chosen if findings[claim.id].verdict.status == "holds"]
    rights = {} if comparison and comparison.departure else {c.id: scope.bound(c) for c in holding}
    bounds = {id: _bound(right, model) for id, right in rights.items() if right is not None}
    regret, notes = model.value(scope.regret()), log.notes + (recorded.log.notes if recorded else [])
    return Audit(model, regret, replay.iterate(replay.T + 1), findings, bounds, comparison, notes)


def _decide(statement: Statement, model: ReplayModel) -> Verdict:
    """Relation by relation, so that one which is itself about all rounds is decided once, not for each T."""
    verdicts = [check(part, model) for part in parts(statement) or [statement]]
    gravest = max(verdicts, key=lambda verdict: _GRAVITY.index(verdict.status))
    if gravest.status == "not-applicable" and all(h.id != gravest.reason for h in statement.hypotheses):
        gravest.reason = f"no round has {text.listing(list(statement.given))}"
    gravest.relations = [tally for verdict in verdicts for tally in verdict.relations]
    return gravest


def _bound(right: Term, model: ReplayModel) -> Bound:
    return Bound(model.value(right), {text(term): model.value(term) for term in _summands(right)})


def _summands(term: Term) -> list[Term]:
    return [summand for arg in term.args for summand in _summands(arg)] if term.op == "add" else [term]
