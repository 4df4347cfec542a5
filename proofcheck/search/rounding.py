"""From the genes of a winner to a witness that is as plain and short as its score allows."""

from dataclasses import dataclass, replace

import numpy as np

from proofcheck.statements.statement import Statement

from .arrays import Array
from .problem import Problem
from .runs import Runs
from .score import scores
from .space import DIGITS, Shape, draw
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

    def runs(self, genes: Array) -> Runs:
        return Runs(self.problem, draw(self.problem, self.shape, genes, self.digits))

    def fitness(self, genes: Array) -> Array:
        return scores(self.runs(genes), self.part)[0]


def rounded(trial: Trial, winner: Array) -> Witness:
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
    return written(trial, genes)


def written(trial: Trial, genes: Array) -> Witness:
    """The run that one column of genes spells out."""
    runs = trial.runs(genes)
    drawn, shape, numbers = runs.draw, trial.shape, runs.draw.numbers
    at: dict[str, int | str] = {name: int(k[0]) for name, k in scores(runs, trial.part)[1].items()}
    return Witness(
        rounds=shape.T,
        gradients=[[*map(_decimal, row)] for row in _period(drawn.g)],
        start=[*map(_decimal, drawn.start)],
        alpha=_decimal(numbers["alpha"]),
        beta1=_decimal(numbers["beta1"]),
        beta2=_decimal(numbers["beta2"]),
        schedule=_schedule(runs),
        domain="simplex" if shape.simplex else "box",
        radius=_decimal(drawn.radius),
        optimiser="Adam" if trial.problem.adam else "AMSGrad",
        factors={name: _decimal(factor) for name, factor in drawn.factors.items()},
        at=at | {name: _decimal(numbers[name]) for name in trial.problem.numbers},
    )


def _schedule(runs: Runs) -> str:
    ids, numbers = {h.id for h in runs.problem.statement.hypotheses}, runs.draw.numbers
    if "geometric-schedule" in ids:
        return f"geometric:{_decimal(numbers['lam'])}"
    if "reciprocal-schedule" in ids:
        return "reciprocal"
    weights = [*map(_decimal, _period(runs.table("b")[1:-1, 0]))]
    return "constant" if weights == [_decimal(numbers["beta1"])] else f"weights:{','.join(weights)}"


def _period(rows: Array) -> Array:
    """The shortest beginning that, repeated, gives all the rows."""
    return next(rows[:n] for n in range(1, len(rows) + 1) if np.array_equal(rows[n:], rows[:-n]))


def _decimal(x: Array) -> str:
    """The short decimal for which this float stands."""
    return np.format_float_positional(x[0] + 0.0, precision=12, fractional=False, trim="-")
