"""From the genes of a winner to a witness that is as plain and short as its score allows."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from proofcheck.amsgrad import setting
from proofcheck.kernel.terms import POINT, REAL, Term
from proofcheck.runs.rules import arity
from proofcheck.statements.statement import Statement

from .arrays import Array
from .problem import Problem
from .runs import Runs
from .score import scores
from .space import DIGITS, Genes, Shape
from .witness import Witness

PLAIN = np.array([12, 0, 24, 6, 18, 3, 9, 15, 21, 4, 8, 16, 20, 2, 10, 14, 22]) / 24  # genes that hit knots
CLOSE = 1e-7  # scores that differ by less are as good as each other


@dataclass(frozen=True)
class Trial:
    """One relation of the claim, on runs of one shape."""

    problem: Problem
    part: Statement
    shape: Shape
    digits: int = DIGITS
    layout: dict[object, int] = field(default_factory=dict)
    kept: dict[Any, Any] = field(default_factory=dict, init=False)  # a copy with another shape starts afresh

    def runs(self, genes: Array) -> Runs:
        return Runs(self.problem, Genes(genes, self.layout, self.shape, self.digits), self.kept)

    def fitness(self, genes: Array) -> Array:
        with np.errstate(all="ignore"):
            return scores(self.runs(genes), self.part)[0]

    def genome(self) -> int:
        """How many genes it reads."""
        self.fitness(np.empty((0, 1)))
        return len(self.layout)


def rounded(trial: Trial, winner: Array) -> tuple[Witness, float]:
    """The witness, and its score."""
    genes = winner[:, None].copy()
    (score,) = trial.fitness(genes)
    enough = score / 2 if score > 0 else score - CLOSE
    for n in range(len(genes)):
        plainer = genes.repeat(len(PLAIN), axis=1)
        plainer[n] = PLAIN
        genes[n] = next(iter(PLAIN[trial.fitness(plainer) >= enough]), genes[n])
    coarser = (replace(trial, digits=digits) for digits in range(1, DIGITS))
    trial = next((other for other in coarser if other.fitness(genes) >= enough), trial)
    if score > 0:  # a counterexample need only be long enough
        lengths = np.unique(np.geomspace(1, trial.shape.T, 60).round().astype(int))
        shorter = (replace(trial, shape=replace(trial.shape, T=int(T))) for T in lengths)
        trial = next((other for other in shorter if other.fitness(genes) > 0), trial)
    return written(trial, genes), trial.fitness(genes)[0]


@np.errstate(all="ignore")
def written(trial: Trial, genes: Array) -> Witness:
    """The run that one column of genes spells out."""
    runs, shape, problem = trial.runs(genes), trial.shape, trial.problem
    factors = {"ell": _decimal(runs.factor("ell"))} if "ell" in problem.loose else {}
    return Witness(
        rounds=shape.T,
        gradients=_rows(runs.table(setting.g)[1 : shape.T + 1]),
        start=[*map(_decimal, runs.table(setting.x)[1])],
        domain="simplex" if shape.simplex else "box",
        radius=_decimal(runs.genes.radius),
        optimiser="stated",
        factors=factors,
        at={name: int(k[0]) for name, k in scores(runs, trial.part)[1].items()},
        values=dict(_values(runs)),
    ).of(problem.system)


def _values(runs: Runs) -> Iterator[tuple[str, Any]]:
    """All that the equations leave open, but for what `play` gives by default."""
    system, problem = runs.system, runs.problem
    yield from ((name, np.format_float_positional(float(z), trim="-")) for name, z in problem.fixed.items())
    yield from ((symbol.name, slope) for symbol, slope in problem.slopes.items())
    yield from ((k.name, runs.scope(k).item()) for k in problem.integers if k not in system.equations)
    for symbol in system.symbols:
        if symbol.sort == REAL and symbol not in system.equations and symbol not in problem.tight:
            yield symbol.name, _decimal(runs.scope(symbol))
        elif (
            symbol.sort == POINT
            and system.is_free(symbol)
            and (symbol is not setting.u or "u" in problem.loose or symbol in system.bounds)
        ):
            yield symbol.name, [_decimal(row[0]) for row in runs.table(symbol)[1 : runs.d + 1]]
        elif arity(symbol) and symbol.sort != POINT and symbol is not setting.g:
            yield from _sequence(runs, symbol)


def _sequence(runs: Runs, symbol: Term) -> Iterator[tuple[str, Any]]:
    table = runs.table(symbol)
    if runs.system.is_free(symbol):
        rows = _rows(table[1:])
        yield symbol.name, rows if arity(symbol) == 2 else [z for (z,) in rows]
    elif symbol is not setting.x and runs.problem.starts_freely(symbol):
        places = ["1"] if arity(symbol) == 1 else [f"1,{i + 1}" for i in range(runs.d)]
        yield symbol.name, dict(zip(places, map(_decimal, table[1]), strict=True))


def _rows(table: Array) -> list[list[str]]:
    """The shortest beginning that, repeated, gives all the rows."""
    n = next(n for n in range(1, len(table) + 1) if np.array_equal(table[n:], table[:-n]))
    return [[*map(_decimal, row)] for row in table[:n]]


def _decimal(x: Array) -> str:
    """The short decimal for which this float stands."""
    return np.format_float_positional(x[0] + 0.0, precision=13, fractional=False, trim="-")
