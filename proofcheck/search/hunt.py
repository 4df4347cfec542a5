"""The search: evolve runs of each shape, simplest first, and decide the winners exactly."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from math import ceil

import numpy as np
from tqdm import tqdm

from proofcheck.errors import InputError
from proofcheck.statements.statement import Statement

from .arrays import TooLarge
from .evolution import Population
from .problem import Problem
from .rounding import CLOSE, Trial, rounded
from .score import CLEAR, score
from .space import genome, shapes
from .witness import Finding

ROUNDS = 1024
LONGEST = 2048
POPULATION = 60
GENERATIONS = 80
BAR = "{l_bar}{bar}| {remaining} left"


def search(
    statement: Statement,
    without: Sequence[str] = (),
    *,
    fixed: Mapping[str, float] | None = None,
    seed: int = 0,
    effort: float = 1,
    rounds: int = ROUNDS,
    progress: bool = False,
) -> Finding:
    """The first counterexample found, or else the tightest run. The arguments alone determine the result.

    `without` names hypotheses to drop, and `fixed` gives values to `alpha`, `beta1` or `beta2`.
    `effort` scales the work, and `rounds` is the longest run to try.
    """
    if not 0 < effort <= 1000:
        raise InputError(f"the effort must be above 0 and at most 1000, not {effort}")
    if not 1 <= rounds <= LONGEST:
        raise InputError(f"the rounds must be from 1 to {LONGEST}, not {rounds}")
    if seed < 0:
        raise InputError(f"the seed must be at least 0, not {seed}")
    problem, random = Problem(statement, without, fixed or {}), np.random.default_rng(seed)
    trials = [Trial(problem, part, shape) for shape in shapes(rounds) for part in problem.parts]
    generations = ceil(effort * GENERATIONS / len(problem.parts))
    contenders: list[tuple[Trial, Population]] = []
    work = generations * sum(map(_cost, trials))
    with tqdm(total=work, disable=not progress, leave=False, bar_format=BAR) as bar:
        for trial in trials:
            bar.set_description(f"T = {trial.shape.T}", refresh=False)
            with suppress(TooLarge):
                population = Population(trial.fitness, genome(problem, trial.shape), POPULATION, random)
                for _ in range(generations):
                    population.breed()
                    bar.update(_cost(trial))
                    if population.scores.max() > CLEAR:
                        break
                if population.scores.max() > 0:
                    finding = _decided(trial, population)
                    if finding and finding.instance.violated:
                        return finding
                contenders.append((trial, population))
    return _tightest(contenders)


def _cost(trial: Trial) -> int:
    """Roughly, for the progress bar: a generation costs as much as 60 rounds more than it has."""
    return 60 + trial.shape.T


def _decided(trial: Trial, population: Population) -> Finding | None:
    return rounded(trial, population.best).decide(trial.part)


def _tightest(contenders: list[tuple[Trial, Population]]) -> Finding:
    """Decide the winners in turn, while one may still beat the best. Of equals, the simplest counts."""
    best, best_score = None, -np.inf
    for trial, population in sorted(contenders, key=lambda pair: -pair[1].scores.max().round(5)):
        if population.scores.max() <= best_score + 100 * CLOSE:
            break
        if finding := _decided(trial, population):
            instance = finding.instance
            if instance.violated:
                return finding
            if (
                exact := float(score(instance.relation, float(instance.left), float(instance.right)))
            ) > best_score:
                best, best_score = finding, exact
    if not best:
        raise InputError("no run was found that meets the claim's hypotheses")
    return best
