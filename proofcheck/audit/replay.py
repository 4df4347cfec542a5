"""An optimiser on a log's gradients, as linear losses on a box.

The regret and its bounds come from a sweep in rigorous balls, which keeps no history. The exact run,
hundreds of times slower and larger, is made only where a ball cannot decide, or cannot give 20 digits.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import add
from typing import Any

import numpy as np

from proofcheck.amsgrad import Box
from proofcheck.amsgrad.setting import T, coord, d, g, i, t, u, x
from proofcheck.amsgrad.vectors import Vector
from proofcheck.exact import ZERO, Model, Real, Tally, Verdict
from proofcheck.exact.real import deferred
from proofcheck.kernel.terms import INT, ONE, REAL, Term, summation, var
from proofcheck.runs.derived import Derived
from proofcheck.runs.recurrences import Unsupported
from proofcheck.runs.rules import Rule
from proofcheck.runs.system import System

from . import box
from .balls import Ball, Fine
from .log import Log
from .settings import MOMENTUM, Setup, catalogue
from .tiles import Tile, sums, sweep

SAMPLES = 120  # rounds on a curve
RECORDED = var("recorded", (INT, INT, REAL))  # the user's own iterates


def _total(summand: Term) -> Term:
    return summation(t, ONE, T, summation(i, ONE, d, summand))


REGRET, OWN_REGRET = (_total(g(t, i) * (p - coord(u, i))) for p in (coord(x(t), i), RECORDED(t, i)))
TRIVIAL = var("D") * _total(Term("abs", g(t, i)))


@dataclass
class Replay:
    setup: Setup
    start: Log
    box: tuple[Log, Log]
    projects: bool  # False if the box is known to hold the whole path
    iterates: Log | None

    def __post_init__(self) -> None:
        self.gradients = self.setup.gradients
        self.T, self.d = self.gradients.floats.shape
        self.u = box.comparator(self.gradients, *self.box)
        self.numbers = {**self.setup.numbers, "D": box.diameter(*self.box), "G": self.gradients.largest()}
        self.tables = {**self.setup.tables, **({RECORDED: self.iterates} if self.iterates else {})}
        if "lam" not in self.numbers:  # any schedule may happen to be geometric, as when β₁ = 0
            b = self.rounds.values[MOMENTUM.name]
            self.numbers["lam"] = self.rounds.values["lam"] = ratio if (ratio := b(2) / b(1)) < 1 else ZERO

    @cached_property
    def rounds(self) -> Model:
        """The parameters, b_t and the rates: all that does not depend on the gradients."""
        model = Model({**self.numbers, "T": self.T, "d": self.d}, horizon="T")
        for symbol in MOMENTUM, self.setup.rate:
            if table := self.tables.get(symbol):
                model.values[symbol.name] = table.exact
            else:
                (rule,) = self.setup.equations.system.equations[symbol]
                model.values[symbol.name] = model.function(rule.value, rule.indices)
        return model

    def exact(self, columns: slice) -> Derived:
        """The exact run of these coordinates, on the box, with the D, G and u of the whole log."""
        low, high, start, best = (p[:, columns].row(0) for p in (*self.box, self.start, self.u))
        run = self.setup.run(columns, Box(low, high), start, u=best, **self.numbers)
        for symbol, rule in self.measured.items():
            run.model.values[symbol.name] = max(map(run.model.function(rule.value, rule.others), run.g))
        return run

    @cached_property
    def whole(self) -> Derived:
        run = self.exact(slice(self.d))
        run.model.values[RECORDED.name] = self.iterates and self.iterates.exact
        return run

    @cached_property
    def measured(self) -> dict[Term, Rule]:
        """The numbers that bound the run in every round, and that the log alone does not give."""
        bounds = System.of(catalogue.SETTING).bounds.items()
        return {v: rules[0] for v, rules in bounds if v.sort == REAL and v.name not in self.numbers}


@dataclass
class Figures:
    """Terms about the whole run. Each of the `bounds` is compared with the regret after every round."""

    replay: Replay
    terms: list[Term]
    bounds: list[Term]
    verdicts: dict[Term, Verdict] = field(default_factory=dict)  # of those that the balls showed to hold
    curves: dict[Term, list[float]] = field(default_factory=dict)  # at the rounds `sampled`

    def __post_init__(self) -> None:
        self.sampled = np.unique(np.round(self.replay.T ** (np.arange(SAMPLES + 1) / SAMPLES)).astype(int))
        self._final: dict[int, Ball] = {}
        self._last: Tile | None = None
        try:
            self._sweep()
        except Unsupported:
            self._last, self._final, self.verdicts, self.curves = None, {}, {}, {}

    @np.errstate(all="ignore")
    def _sweep(self) -> None:
        replay, equations = self.replay, self.replay.setup.equations
        for symbol, rule in replay.measured.items():
            equations.maxima[symbol] = equations.flat(rule.value, rule.others, (t,))
        flat = {term: equations.flat(term) for term in [REGRET, *self.terms, *self.bounds]}
        maxima = [m for m in equations.maxima if any(m in term.free for term in flat.values())]
        wanted = [*flat.values(), *(equations.maxima[m] for m in maxima)]
        across = sums(wanted, i)
        outer = [*maxima, *(term for term in sums(wanted, t) if i not in term.free), *across]
        tables = {**replay.tables, x: replay.start, u: replay.u}
        fine, coarse = (replay.setup.arithmetic(kind, replay.numbers, tables) for kind in (Fine, Ball))
        fine.box = replay.box if replay.projects else None

        def job(rounds: range, columns: slice, carried: Any) -> list[Ball]:
            tile = Tile(fine, rounds, columns, carried)
            if rounds[-1] == replay.T:
                self._final[columns.start] = tile.series(x)[-1:].full((1, tile.shape[1])).each(np.copy)
            return [*map(tile, across)]

        carried: dict[Term, Ball] = {}
        self.verdicts = {bound: Verdict(relations=[Tally()]) for bound in self.bounds}
        for rounds, blocks in sweep((replay.T, replay.d), job, "replaying"):
            totals = {term: reduce(add, balls) for term, *balls in zip(across, *blocks, strict=True)}
            whole = Tile(fine, rounds, slice(0, 1), carried, totals)
            series: dict[Term, Any] = {term: whole(term) for term in outer}
            rough = Tile(coarse, rounds, slice(0, 1), {}, {term: z.coarse() for term, z in series.items()})
            self._compare({term: rough(flat[term]).full(rough.shape) for term in flat}, rounds)
        self._last = Tile(fine, rounds[-1:], slice(0, 1), {}, {term: z[-1:] for term, z in series.items()})

    def _compare(self, sides: Mapping[Term, Ball], rounds: range) -> None:
        shown = self.sampled[(rounds[0] <= self.sampled) & (self.sampled <= rounds[-1])] - rounds[0]
        for term, side in sides.items():
            self.curves.setdefault(term, []).extend(side.mid[shown, 0].tolist())
        for bound, verdict in [*self.verdicts.items()]:
            left, right, (tally,) = sides[REGRET], sides[bound], verdict.relations
            if not ((signs := (right - left).sign()) >= 0).all():
                del self.verdicts[bound]
                continue
            tally.instances, tally.ties = tally.instances + len(rounds), tally.ties + int((signs == 0).sum())
            ratios = np.where(right.mid > 0, left.mid / right.mid, -np.inf)
            if ratios[n := int(ratios.argmax()), 0] > -np.inf:
                tally.observe(float(ratios[n, 0]), {"T": rounds[n]})  # type: ignore[dict-item]

    @np.errstate(all="ignore")
    def value(self, term: Term) -> Real:
        """Of one of the terms or bounds, or of a part of one."""

        def exactly() -> Real:
            return self.replay.whole.model.value(term)

        flat = self.replay.setup.equations.flat
        return deferred(self._last(flat(term)).arb(), exactly, ()) if self._last else exactly()

    def curve(self, term: Term) -> list[float]:
        if np.isfinite(self.curves.get(term, np.nan)).all():
            return self.curves[term]
        return [float(self.replay.whole.model.value(term, T=n)) for n in self.sampled.tolist()]

    def final_iterate(self) -> Vector:
        def exactly(c: int) -> Real:
            return self.replay.exact(slice(c, c + 1)).iterate(self.replay.T + 1)[0]

        balls = [block.arb(0, c) for _, block in sorted(self._final.items()) for c in range(block.mid.size)]
        return tuple(deferred(balls[c], exactly, (c,)) if balls else exactly(c) for c in range(self.replay.d))
