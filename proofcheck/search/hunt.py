"""The search: evolve runs of each shape, simplest first, and decide the winners exactly."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from math import ceil, isclose
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from proofcheck.errors import InputError
from proofcheck.exact.sign import Undecided, impatience
from proofcheck.runs import Obstacle
from proofcheck.runs.generator import MOST, work
from proofcheck.statements.statement import Statement
from proofcheck.workers import workers

from .arrays import Array, TooLarge
from .evolution import Population
from .problem import Problem, rest_of_algorithm, stand_ins
from .rounding import CLOSE, Trial, rounded
from .runs import can_follow
from .samples import sampled
from .score import CLEAR, NOISE, score
from .space import Shape, shapes
from .witness import Finding

ROUNDS = 1024
LONGEST = 2048
POPULATION = 60
GENERATIONS = 80
PATIENCE = 20  # generations with no gain
SAMPLES = 200  # exact runs, where floats cannot follow the hypotheses
BAR = "{l_bar}{bar}|"


class Winners(NamedTuple):
    """The better third of a population, the best first."""

    genes: Array
    score: float
    layout: dict[object, int]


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
    budget = effort, seed, progress
    try:
        played_with, rest = partial(Problem, statement, without, fixed or {}), rest_of_algorithm(statement)
        problem, samples = played_with(rest), min(SAMPLES, MOST // work(statement))
        if instead := stand_ins(without):  # a real optimiser is the more telling counterexample
            rival = played_with([*rest, *instead])
            finding = _evolved(rival, shapes(rounds), *budget, tightest=False)
            if finding and finding.witness.optimiser != "stated":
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
    return finding


def _evolved(
    problem: Problem, tried: list[Shape], effort: float, seed: int, progress: bool, tightest: bool = True
) -> Finding | None:
    """Each trial has its own seed and is judged in its turn, so the number of cores changes nothing."""
    if problem.integers:
        tried = [replace(shape, stretch=z) for shape in tried for z in (0, 0.5, 1)[: shape.T]]
        effort /= 2
    trials = [Trial(problem, part, shape) for shape in tried for part in problem.parts] * can_follow(problem)
    longer = _successors(trials)

    def work(n: int, elders: Winners | None) -> Winners | None:
        with suppress(TooLarge):
            return _winners(trials[n], elders, effort, np.random.default_rng([seed, n]))
        return None

    contenders, doubts = list[tuple[Trial, Winners]](), list[str]()
    with workers(work, len(trials)) as start:
        started = {n: start(n, None) for n in range(len(trials)) if n not in longer.values()}
        with tqdm(trials, disable=None if progress else True, leave=False, bar_format=BAR) as bar:
            for n, trial in enumerate(bar):
                bar.set_description(f"T = {trial.shape.T}")
                if winners := started[n]():
                    finding = _decided(trial, winners, doubts) if winners.score > 0 else None
                    if finding and finding.instance.violated:
                        return finding
                    contenders.append((trial, winners))
                if n in longer:
                    started[longer[n]] = start(longer[n], winners)
    best = _tightest(contenders) if tightest else None
    return replace(best, doubt=doubts[0]) if best and doubts and not best.instance.violated else best


def _successors(trials: list[Trial]) -> dict[int, int]:
    """For each trial, the next that only repeats or stretches the same genes over more rounds."""
    latest, successors = dict[object, int](), dict[int, int]()
    for n, trial in enumerate(trials):
        if (kind := (trial.part, replace(trial.shape, T=0))) in latest and trial.shape.T > trial.shape.period:
            successors[latest[kind]] = n
        latest[kind] = n
    return successors


def _winners(trial: Trial, elders: Winners | None, effort: float, random: np.random.Generator) -> Winners:
    """A long run starts from the best of the shorter runs of its kind, and so needs fewer generations."""
    generations = effort * GENERATIONS / len(trial.problem.parts)
    if elders:
        trial = replace(trial, layout=dict(elders.layout))
        generations /= max(1, trial.shape.T / 32) ** 0.4
    population = Population(trial.fitness, trial.genome(), POPULATION, random, elders and elders.genes)
    for _ in range(ceil(generations)):
        if population.scores.max() > CLEAR or population.stalled > max(effort, 1) * PATIENCE:
            break
        population.breed()
    return Winners(population.elders, population.scores.max(), trial.layout)


@impatience()
def _decided(trial: Trial, winners: Winners, doubts: list[str]) -> Finding | None:
    """By AMSGrad or Adam as written by hand, if one scores the same. `audit` can replay the first."""
    witness, expected = rounded(replace(trial, layout=winners.layout), winners.genes[:, 0])
    for twin in witness.by_hand() if trial.problem.is_written else ():
        with suppress(LookupError, Undecided):
            same = twin.decide(trial.part)
            complete = same and all(map(same.model.interprets, trial.problem.system.symbols))
            if same and complete and isclose(_score(same), expected, rel_tol=CLOSE, abs_tol=NOISE / 10):
                return same
    try:
        return witness.decide(trial.part)
    except Undecided as reason:
        doubts += [str(reason)] * bool(expected > CLEAR / 4)  # a narrower gap may be rounding
        return None


def _score(finding: Finding) -> float:
    instance = finding.instance
    return float(score(instance.relation, float(instance.left), float(instance.right)))


def _tightest(contenders: list[tuple[Trial, Winners]]) -> Finding | None:
    """Decide the winners in turn, while one may still beat the best. Of equals, the simplest counts."""
    best, best_score = None, -np.inf
    for trial, winners in sorted(contenders, key=lambda pair: -round(pair[1].score, 5)):
        if winners.score <= best_score + 100 * CLOSE:
            break
        if finding := _decided(trial, winners, []):
            if finding.instance.violated:
                return finding
            if _score(finding) > best_score:
                best, best_score = finding, _score(finding)
    return best
