"""The audit, from reading the log to the last claim."""

from collections.abc import Iterable
from typing import Any

from proofcheck import library
from proofcheck.collector import no_collection
from proofcheck.errors import InputError
from proofcheck.exact import Verdict
from proofcheck.kernel.terms import Term
from proofcheck.printing.text import text

from . import archives, settings
from .box import around
from .deciding import WIDEST, Judge
from .iterates import Comparison, Iterates
from .log import Layout, Log
from .reading import read_gradients, read_iterates, read_rates
from .replay import OWN_REGRET, REGRET, TRIVIAL, Figures, Replay
from .result import Audit, Bound, Finding
from .scope import FEW, Scope
from .settings import Setup


def audit(
    gradients: object,
    *,
    optimiser: str | None = None,
    alpha: object = None,
    rates: object = None,
    beta1: object = None,
    beta2: object = None,
    epsilon: object = None,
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

    `gradients`, `iterates` and `rates` are paths, arrays or lists, with a row for each round. `box` is
    (low, high). Its ends and `start` are each one number, or one for each coordinate. By default the start is
    the first of the iterates, or else 0. Text such as "0.9" or "1/3" is read as typed, and a float at its
    binary value. A recording gives whatever is left out. Bad input raises `InputError`.
    """
    typed = {name: value for name, value in locals().items() if value is not None}
    recorded = archives.recording(gradients)
    if alpha is not None:
        recorded.pop("rates", None)
    with no_collection():
        options = recorded | typed
        return _audit(options, declared="notes" in recorded and options["optimiser"] == recorded["optimiser"])


def _audit(options: dict[str, Any], declared: bool) -> Audit:
    layout = Layout(*map(options.get, ("columns", "skip_rows", "decimal")))
    setup = _setup(options, layout)
    log, d = setup.gradients, setup.gradients.floats.shape[1]
    scope = Scope(setup)
    chosen = scope.choose(options.get("claims"))
    box = settings.box(options["box"], d) if "box" in options else None
    start = settings.point(options.get("start", 0), d, "--start")
    path = read_iterates(options["iterates"], layout, log) if "iterates" in options else None
    if path:
        start = (recorded := Iterates(path, box)).start(start if "start" in options else None)
    if box and not (settings.below(box[0], start) and settings.below(start, box[1])):
        raise InputError("the start lies outside --box; give a point inside it with --start")
    notes = [
        *options.get("notes", ()),
        *(n for table in (log, path, setup.rates) if table for n in table.notes),
    ]
    comparison = recorded.compare(setup, declared) if path else None
    if comparison and comparison.certified:
        comparison.doubt = options.get("uncovered", "")
    if comparison and comparison.infinite:
        notes.append(f"{comparison.infinite}, so the iterates have no regret")
    theirs = not comparison or comparison.certified
    if not theirs and "claims" not in options:
        chosen = {}
    elif log.floats.size > FEW and "claims" not in options:
        notes.append(
            f"past {FEW:,} entries only the regret bounds are decided; --claims all decides the rest"
        )

    finite = None if comparison and comparison.infinite else path
    free = not box and (theirs or not finite)  # then the box is made to hold the replay too
    replay = Replay(setup, start, box or around(start, setup if free else None, finite), not free, finite)
    return _decide(replay, scope, chosen, comparison, notes, bool(box))


def _setup(options: dict[str, Any], layout: Layout) -> Setup:
    optimiser, schedule = settings.optimiser(options.get("optimiser")), str(options["schedule"])
    given = settings.parameters(
        schedule, **{n: options.get(n) for n in ("alpha", "beta1", "beta2", "epsilon")}
    )
    if ("alpha" in options) == ("rates" in options):
        raise InputError("give the learning rate with either --alpha or --rates")
    log = read_gradients(options["gradients"], layout)
    rates: Log | None = read_rates(options["rates"], layout, len(log.floats)) if "rates" in options else None
    setup = Setup(optimiser, given | ({"alpha": rates.exact(1)} if rates else {}), schedule, log, rates)
    if not setup.takes_schedule:
        raise InputError(f"{optimiser.title} has a constant β₁: leave out --schedule")
    for name in {*given} - {*setup.numbers} if "iterates" not in options else ():
        raise InputError(f"{optimiser.title} has no --{name}: leave it out, or choose another --optimiser")
    return setup


def _decide(
    replay: Replay,
    scope: Scope,
    chosen: dict[str, Any],
    comparison: Comparison | None,
    notes: list[str],
    given_box: bool,
) -> Audit:
    judge = Judge(replay, scope)
    verdicts: dict[str, Verdict] = {id: v for id, c in chosen.items() if (v := judge.unmet(c.statement))}
    rights = {id: r for id, c in chosen.items() if id not in verdicts and (r := scope.bound(c)) is not None}
    figures = Figures(replay, [TRIVIAL, *[OWN_REGRET] * bool(replay.iterates)], [*rights.values()])
    verdicts |= {id: figures.verdicts[right] for id, right in rights.items() if right in figures.verdicts}

    # What is proved holds on any block of coordinates. A false claim may fail only on them all.
    large = replay.d > WIDEST or (replay.T * replay.d > FEW and replay.d > 1)
    rest = [id for id in chosen if id not in verdicts]
    apart = [id for id in rest if large and id not in rights and chosen[id].id in library.claims()]
    for ids, blocks in (apart, True), ([id for id in rest if id not in apart], False):
        verdicts |= zip(ids, judge.decide([chosen[id].statement for id in ids], blocks), strict=True)
    if apart:
        notes.append("claims other than the regret bounds are decided on blocks of coordinates, each a run")

    findings = {
        id: Finding(c.statement, verdicts[id], scope.sampled(c.statement)) for id, c in chosen.items()
    }
    covered = not comparison or comparison.certified
    bounds = {
        id: Bound(figures.value(right), {text(term): figures.value(term) for term in _summands(right)}, right)
        for id, right in rights.items()
        if covered and verdicts[id].status == "holds"
    }
    own = figures.value(OWN_REGRET) if replay.iterates else None
    return Audit(
        figures,
        figures.value(REGRET),
        own,
        figures.value(TRIVIAL),
        findings,
        bounds,
        comparison,
        notes,
        given_box,
    )


def _summands(term: Term) -> list[Term]:
    return [summand for arg in term.args for summand in _summands(arg)] if term.op == "add" else [term]
