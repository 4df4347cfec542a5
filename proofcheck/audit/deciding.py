"""Claims on a replay, decided exactly."""

import gc
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from proofcheck.amsgrad import setting
from proofcheck.amsgrad.record import Point
from proofcheck.amsgrad.setting import t
from proofcheck.exact import Model, Verdict, check, meets
from proofcheck.exact.clauses import Clause, clauses
from proofcheck.exact.decide import SIGNS
from proofcheck.exact.model import Values
from proofcheck.kernel.terms import POINT, Term, num
from proofcheck.printing.text import text
from proofcheck.runs.derived import Derived
from proofcheck.runs.instances import parts
from proofcheck.statements.statement import Hypothesis, Statement
from proofcheck.workers import CORES, workers

from .balls import Ball
from .identities import evident_ties
from .log import Array
from .progress import watch
from .replay import Replay
from .scope import FEW, Scope
from .settings import catalogue
from .tiles import Tile, sweep

GRAVITY = ("not-applicable", "holds", "undecided", "violated")
REACH = 2  # of all s ≤ t, this many at each end are tried
WORTH_A_PROCESS = 3000  # entries
WIDEST = 128  # coordinates in a block: a tie between sums over more costs too much algebra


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
        """Only the rounds that balls cannot settle are tried exactly."""
        model: Any = self.replay.rounds
        if h.formula not in self.truths:
            doubtful = np.arange(self.replay.T + 2) <= 2
            for clause in clauses(h.formula):
                self._mark(clause, doubtful)
            model.watch = lambda _, rounds: (n for n in map(int, np.flatnonzero(doubtful)) if n in rounds)
        return meets(h, model)

    def _mark(self, clause: Clause, doubtful: Array) -> None:
        replay, op = self.replay, clause.atom.op
        variables, values = (setting.T, *clause.variables), (num(replay.T), *[t] * len(clause.variables))
        left, right = (replay.setup.equations.flat(side, variables, values) for side in clause.atom.args)
        if left is right or t not in left.free | right.free:
            return
        arithmetic = replay.setup.arithmetic(Ball, replay.numbers, {})

        def job(rounds: range, columns: slice, carried: Any) -> None:
            signs = Tile(arithmetic, rounds, columns, carried)(left - right).sign()
            doubtful[rounds.start : rounds.stop] |= ~np.isin(signs[:, 0], SIGNS[op])

        list(sweep((replay.T, 1), job, "checking hypotheses"))

    def decide(self, statements: list[Statement], blocks: bool) -> list[Verdict]:
        """On the whole run; or on `blocks` of its coordinates, each of which is a run of its own."""
        T, d = self.replay.T, self.replay.d
        width = min(max(1, FEW // 4 // T), WIDEST) if blocks else d
        shares = CORES if width >= d and T * d > WORTH_A_PROCESS else 1
        if shares > 1 and statements:
            _ = self.replay.whole  # once, before the processes part
        jobs = [
            partial(self._share, statements[k::shares], slice(c, min(d, c + width)))
            for c in range(0, d, width)
            for k in range(min(shares, len(statements)))
        ]
        found: list[list[Verdict]] = [[] for _ in statements]
        with workers(lambda n: jobs[n](), len(jobs)) as start:
            for n, verdicts in enumerate(watch([*map(start, range(len(jobs)))], "blocks")):
                for k, verdict in enumerate(verdicts()):
                    found[n % shares + k * shares].append(verdict)
        return [_merged(verdicts) for verdicts in found]

    def _share(self, statements: list[Statement], columns: slice) -> list[Verdict]:
        if columns.start:
            gc.collect()  # the block before, since an audit turns the collector off
        run = self.replay.whole if columns == slice(0, self.replay.d) else self.replay.exact(columns)
        model = self._prepared(run)
        return [_decide(statement, model) for statement in watch(statements, "deciding claims")]

    def _prepared(self, run: Derived) -> Model:
        model: Any = run.model
        model.truths, model.reach = model.truths | self.truths, REACH
        model.sample = partial(_sample, run, type(model).sample.__get__(model))
        if self.replay.setup.optimiser is catalogue.OPTIMISERS[0]:
            model.evident_ties = partial(evident_ties, run)
        return run.model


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
