"""The search: evolve runs of each shape, simplest first, and decide the winners exactly."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import ceil

import numpy as np
from tqdm import tqdm

from proofcheck.errors import InputError
from proofcheck.exact.sign import Undecided, impatience
from proofcheck.runs import Obstacle
from proofcheck.runs.generator import MOST, work
from proofcheck.statements.statement import Statement

from .arrays import TooLarge
from .evolution import Population
from .problem import Problem, rest_of_algorithm, stand_ins
from .rounding import CLOSE, Trial, rounded
from .runs import can_follow
from .samples import sampled
from .score import CLEAR, score
from .space import Shape, shapes
from .witness import Finding

ROUNDS = 1024
LONGEST = 2048
POPULATION = 60
GENERATIONS = 80
PATIENCE = 20  # generations with no gain
SAMPLES = 200  # exact runs, where floats cannot follow the hypotheses
BAR = "{l_bar}{bar}|"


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

    `without` names hypotheses to drop, and `fixed` gives values to real symbols, such as `beta1`.
    `effort` scales the work, and `rounds` is the longest run to try.
    """
    if not 0 < effort <= 1000:
        raise InputError(f"the effort must be above 0 and at most 1000, not {effort}")
    if not 1 <= rounds <= LONGEST:
        raise InputError(f"the rounds must be from 1 to {LONGEST}, not {rounds}")
    if seed < 0:
        raise InputError(f"the seed must be at least 0, not {seed}")
    budget = effort, np.random.default_rng(seed), progress
    try:
        played_with, rest = partial(Problem, statement, without, fixed or {}), rest_of_algorithm(statement)
        problem, samples = played_with(rest), min(SAMPLES, MOST // work(statement))
        if instead := stand_ins(without):  # a real optimiser is the more telling counterexample
            rival = played_with([*rest, *instead])
            finding = _evolved(rival, shapes(rounds), *budget, tightest=False)
            if finding and (finding := _plainest(finding, rival)).witness.optimiser != "stated":
                return finding
        finding = _evolved(problem, shapes(rounds), *budget)
        broken = finding and finding.instance.violated
        if rest and not broken:  # the claim may still fail away from that algorithm
            other = _evolved(played_with(), shapes(rounds)[:3], effort / 2, *budget[1:], tightest=False)
            finding = other or finding
        finding = finding or sampled(problem, ceil(effort * samples), rounds, seed)
    except Obstacle as obstacle:
        raise InputError(f"no run can be made: {obstacle}") from None
    if not finding:
        raise InputError("no run was found that meets the claim's hypotheses")
    return _plainest(finding, problem)


def _evolved(
    problem: Problem,
    tried: list[Shape],
    effort: float,
    random: np.random.Generator,
    progress: bool,
    tightest: bool = True,
) -> Finding | None:
    """A long run starts from the best of the shorter runs of its kind, and so needs fewer generations."""
    trials = [Trial(problem, part, shape) for shape in tried for part in problem.parts] * can_follow(problem)
    contenders: list[tuple[Trial, Population]] = []
    shorter: dict[tuple[Statement, Shape], tuple[Trial, Population]] = {}
    for trial in (bar := tqdm(trials, disable=None if progress else True, leave=False, bar_format=BAR)):
        bar.set_description(f"T = {trial.shape.T}")
        kind, generations, elders = (trial.part, replace(trial.shape, T=0)), effort * GENERATIONS, None
        if trial.shape.T > trial.shape.period and kind in shorter:
            before, population = shorter[kind]
            trial, elders = replace(trial, layout=before.layout), population.elders
            generations /= (trial.shape.T / 32) ** 0.4 if trial.shape.T > 32 else 1
        with suppress(TooLarge):
            population = Population(trial.fitness, trial.genome(), POPULATION, random, elders)
            for _ in range(ceil(generations / len(problem.parts))):
                if population.scores.max() > CLEAR or population.stalled > max(effort, 1) * PATIENCE:
                    break
                population.breed()
            if (
                population.scores.max() > 0
                and (finding := _decided(trial, population))
                and finding.instance.violated
            ):
                bar.close()
                return finding
            contenders.append((trial, population))
            shorter[kind] = trial, population
    return _tightest(contenders) if tightest else None


@impatience()
def _decided(trial: Trial, population: Population) -> Finding | None:
    with suppress(Undecided):
        return rounded(trial, population.best).decide(trial.part)
    return None


def _plainest(finding: Finding, problem: Problem) -> Finding:
    """The same run by AMSGrad or Adam as written by hand, if it is theirs. `audit` can replay the first."""
    for witness in finding.witness.by_hand():
        with suppress(LookupError):
            same = witness.decide(finding.part)
            if same and all(map(same.model.interprets, problem.system.symbols)):
                ours, theirs = finding.instance, same.instance
                if ours.left.ball.overlaps(theirs.left.ball) and ours.right.ball.overlaps(theirs.right.ball):
                    return same
    return finding


def _tightest(contenders: list[tuple[Trial, Population]]) -> Finding | None:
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
    return best
