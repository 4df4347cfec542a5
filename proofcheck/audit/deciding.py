"""Claims on a replay, decided exactly."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from multiprocessing import get_all_start_methods, get_context
from typing import Any

import numpy as np

from proofcheck.amsgrad.record import Point
from proofcheck.amsgrad.setting import t
from proofcheck.exact import Model, Verdict, check, meets
from proofcheck.exact.model import Values
from proofcheck.kernel.terms import POINT, Term
from proofcheck.printing.text import text
from proofcheck.runs.derived import Derived
from proofcheck.runs.instances import parts
from proofcheck.statements.statement import Hypothesis, Statement
from proofcheck.statements.walks import subterms

from .identities import evident_ties
from .progress import watch
from .replay import Replay
from .scope import FEW, Scope
from .settings import MOMENTUM, catalogue
from .tiles import CORES

GRAVITY = ("not-applicable", "holds", "undecided", "violated")
REACH = 2  # of all s ≤ t, this many at each end are tried
WORTH_A_PROCESS = 3000  # entries


class Judge:
    def __init__(self, replay: Replay, scope: Scope) -> None:
        self.replay, self.scope = replay, scope
        self.truths = replay.rounds.truths
        self.truths |= {h.formula: True for h in scope.constructed}

    def unmet(self, statement: Statement) -> Verdict | None:
        """The verdict, if a hypothesis is about another optimiser, or is seen to fail without the run."""
        for h in statement.hypotheses:
            if self.scope.is_about_rounds(h) and not self._meets(h):
                return Verdict("not-applicable", h.id)
            if any(
                isinstance(v.sort, tuple) or v.name == "epsilon" for v in h.formula.free - self.scope.symbols
            ):
                return Verdict("not-applicable", h.id)
        return None

    def _meets(self, h: Hypothesis) -> bool:
        """If t only picks a weight or a rate, a round that looks like the one before need not be tried."""
        model, setup = self.replay.rounds, self.replay.setup
        tables = [setup.tables.get(symbol) for symbol in h.formula.free & {MOMENTUM, setup.rate}]
        steady = [s for s in h.formula.free & {MOMENTUM, setup.rate} if s not in setup.tables]
        varying = any(t in setup.equations.flat(symbol(t)).free for symbol in steady)
        reads_t = any(t in term.args for term in subterms(h.formula) if term.op in ("sqrt", "inv", "power"))
        new = np.full(
            self.replay.T + 3, varying or reads_t or any(term.op == "power" for term in subterms(h.formula))
        )
        new[:4] = True
        for table in filter(None, tables):
            entries = np.resize(table.entries[:, 0], self.replay.T)
            for lag in range(3):
                new[1 + lag : self.replay.T + lag] |= entries[1:] != entries[:-1]
        model.watch = lambda variable, rounds: (n for n in _among(new, rounds))  # type: ignore[method-assign,assignment]
        return meets(h, model)

    def decide(self, statements: list[Statement], blocks: bool) -> list[Verdict]:
        """On the whole run; or on `blocks` of its coordinates, each of which is a run of its own."""
        T, d = self.replay.T, self.replay.d
        width = max(1, FEW // 4 // T) if blocks else d
        shares = CORES if width >= d and T * d > WORTH_A_PROCESS else 1
        jobs = [
            partial(self._share, statements[k::shares], slice(c, min(d, c + width)))
            for c in range(0, d, width)
            for k in range(min(shares, len(statements)))
        ]
        found: list[list[Verdict]] = [[] for _ in statements]
        for n, verdicts in enumerate(_in_parallel(jobs)):
            for k, verdict in enumerate(verdicts):
                found[n % shares + k * shares].append(verdict)
        return [_merged(verdicts) for verdicts in found]

    def _share(self, statements: list[Statement], columns: slice) -> list[Verdict]:
        run = self.replay.whole if columns == slice(0, self.replay.d) else self.replay.exact(columns)
        model = self.prepared(run)
        return [_decide(statement, model) for statement in watch(statements, "deciding claims")]

    def prepared(self, run: Derived) -> Model:
        model: Any = run.model
        model.truths, model.reach = model.truths | self.truths, REACH
        model.sample = partial(_sample, run, type(model).sample.__get__(model))
        if self.replay.setup.optimiser is catalogue.OPTIMISERS[0]:
            model.evident_ties = partial(evident_ties, run)
        return run.model


def _among(chosen: Any, rounds: Any) -> Iterator[int]:
    return (rounds.start + int(n) for n in np.flatnonzero(chosen[rounds.start : rounds.stop]))


def _sample(run: Derived, usual: Callable[..., Any], variable: Term, bound: Values) -> Iterable[Any]:
    """Of all p in F, the corner that round t's projection moves away from.

    The projection inequality is affine in p, and is tightest there.
    """
    if variable.sort != POINT or t not in bound:
        return usual(variable, bound)  # type: ignore[no-any-return]
    (low, high), x = run.domain.corners(), run.iterate(bound[t] + 1)
    return [Point(tuple(b if x_i is b else a for a, x_i, b in zip(low, x, high, strict=True)))]


def _decide(statement: Statement, model: Model) -> Verdict:
    """Relation by relation, so that one which is itself about all rounds is decided once, not for each T."""
    verdict = _merged([check(part, model) for part in parts(statement) or [statement]])
    if verdict.status == "not-applicable" and all(h.id != verdict.reason for h in statement.hypotheses):
        verdict.reason = f"no round has {text.listing(list(statement.given))}"
    for tally in verdict.relations:  # plain data, which can leave the process
        tally.at = {v.name: n for v, n in tally.at.items() if isinstance(n, int)}  # type: ignore[misc]
    return replace(
        verdict, witness={name: n if isinstance(n, int) else str(n) for name, n in verdict.witness.items()}
    )


def _merged(verdicts: list[Verdict]) -> Verdict:
    gravest = max(verdicts, key=lambda verdict: GRAVITY.index(verdict.status))
    return replace(gravest, relations=[tally for verdict in verdicts for tally in verdict.relations])


_jobs: list[Callable[[], list[Verdict]]] = []  # forked workers find them here: terms cannot be pickled


def _work(n: int) -> list[Verdict]:
    return _jobs[n]()


def _in_parallel(jobs: list[Callable[[], list[Verdict]]]) -> list[list[Verdict]]:
    if len(jobs) < 2 or "fork" not in get_all_start_methods():
        return [job() for job in watch(jobs, "blocks")]
    _jobs[:] = jobs
    pool = ProcessPoolExecutor(CORES, get_context("fork"))
    try:
        return [
            future.result() for future in watch([pool.submit(_work, n) for n in range(len(jobs))], "blocks")
        ]
    finally:
        pool.shutdown(cancel_futures=True)
        _jobs.clear()
