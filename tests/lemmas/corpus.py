"""The adversarial runs that all claims share, drawn by Hypothesis in seeded batches."""

from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from operator import eq
from random import Random

from hypothesis import HealthCheck, find, settings
from hypothesis import strategies as st
from hypothesis.errors import NoSuchExample

from proofcheck.amsgrad import AMSGrad, Box, Geometric, RunModel, Simplex
from proofcheck.amsgrad.strategies import ADVERSARIES, runs
from proofcheck.amsgrad.vectors import dot
from proofcheck.exact import real

RUNS = 200  # that each claim must meet in each shard
SHARDS = range(max(1, settings.default.max_examples // RUNS))
BATCHES = 8  # the most that a claim may use up: one about a single schedule needs three or four


@dataclass(frozen=True)
class Family:
    """Each batch has runs from every family, so that no adversary or schedule is left to chance."""

    size: int
    adversary: str | None
    schedule: str | None
    rounds: tuple[int, int] = (1, 8)
    dimension: int = 3
    gamma: bool = True

    def first(self, condition, seed, kind):
        """The smallest case for which the condition holds. The same seed draws the same cases."""
        drawn = runs(self.adversary, self.schedule, self.rounds, self.dimension, self.gamma, kind)
        fraction = st.integers(1, 999).map(lambda n: Fraction(n, 1000))
        cases = st.builds(Case, drawn, fraction, st.just(self), st.just(seed))
        quiet = settings(max_examples=self.size + 1, suppress_health_check=list(HealthCheck))
        return find(cases, condition, settings=quiet, random=Random(f"{seed} {self}"))


SIZES = {"geometric": 8, "reciprocal": 8, "rising": 5, "constant": 2, "falling": 1}
FAMILIES = [
    *(Family(size, adversary, schedule) for adversary in ADVERSARIES for schedule, size in SIZES.items()),
    *(Family(8, None, schedule, gamma=False) for schedule in ("constant", "rising", None)),
    *(Family(1, None, schedule, (201, 220), 2) for schedule in ("geometric", "reciprocal", "rising")),
]


@dataclass
class Case:
    run: object
    fraction: Fraction  # where a claim's own real variables are tried, besides the ends of their ranges
    family: Family
    seed: tuple

    @cached_property
    def model(self):
        return RunModel(self.run, [self.fraction], reach=4)  # which leaves out nothing of a short run

    @cached_property
    def branches(self):
        met = {name for name, test in (BRANCHES | PARAMETERS).items() if test(self.run)}
        return met | {self.family.adversary}

    def shrink(self, fails):
        return self.family.first(fails, self.seed, type(self.run.optimiser))

    def __str__(self):
        return (
            f"from proofcheck.amsgrad import *\nrun = {self.run}\nmodel = RunModel(run, ['{self.fraction}'])"
        )


@lru_cache(BATCHES)
def batch(shard, number, kind=AMSGrad):
    cases = {}
    for family in FAMILIES:
        drawn = []
        with suppress(NoSuchExample):
            family.first(drawn.append, (shard, number), kind)
        cases |= {repr(case.run): case for case in drawn[1:]}  # the first is always the simplest
    return list(cases.values())


def steps(run):
    """(v̂_{t−1}, v_t, g_t) for every round and coordinate."""
    return (step for t in run.g for step in zip(run.vhat[t - 1], run.v[t], run.g[t], strict=True))


def projections(run):
    """For each round, whether the projection moved the point."""
    for t in run.g:
        q = [vhat.sqrt() for vhat in run.vhat[t]]
        yield run.x[t + 1] != tuple(map(AMSGrad.descend, run.x[t], [run.alpha_t[t]] * run.d, run.m[t], q))


def gamma(run):
    return run.optimiser.beta1 / run.optimiser.beta2.sqrt()


def on_a_kink(run):
    return any(
        sum(dot(g, run.x[t]) + c == loss(run.x[t]) for g, c in getattr(loss, "pieces", ())) > 1
        for t, loss in run.losses.items()
    )


# Read off the run itself, so that a strategy cannot claim a branch that it misses. Every claim meets these.
BRANCHES = {
    "past 200 rounds": lambda run: run.T > 200,
    "v_t = v̂_{t−1} > 0": lambda run: any(0 < v == vhat for vhat, v, _ in steps(run)),
    "v_t < v̂_{t−1}": lambda run: any(v < vhat for vhat, v, _ in steps(run)),
    "q = 0, then q > 0": lambda run: any(
        a == 0 < b for a, b in zip(run.vhat[1], run.vhat[run.T], strict=True)
    ),
    "a dead coordinate": lambda run: 0 in run.vhat[run.T] and any(run.vhat[run.T]),
    "a gradient of 1e30": lambda run: run.G >= "1e30",
    "a gradient of 1e-30": lambda run: any(0 < abs(g) <= "1e-30" for _, _, g in steps(run)),
    "a step that is projected": lambda run: any(projections(run)),
    "a step that is not": lambda run: not all(projections(run)),
    "a side of zero width": lambda run: (
        isinstance(run.domain, Box) and any(map(eq, run.domain.low, run.domain.high))
    ),
    "a simplex with a weight of 0": lambda run: isinstance(run.domain, Simplex) and 0 in run.vhat[1],
    "a simplex with unequal weights": lambda run: (
        isinstance(run.domain, Simplex) and 0 < min(run.vhat[run.T]) < max(run.vhat[run.T])
    ),
    "an iterate on a kink": on_a_kink,
}

# Some claims' hypotheses rule these out. The first batch has them all, and every claim is tried on it.
PARAMETERS = {
    "γ just under 1": lambda run: 1 - real("1e-9") < gamma(run) < 1,
    "γ ≥ 1": lambda run: gamma(run) >= 1,
    "β₂ = 0": lambda run: run.optimiser.beta2 == 0,
    "β₁ = 0": lambda run: run.optimiser.beta1 == 0,
    "λ = 0": lambda run: isinstance(schedule := run.optimiser.schedule, Geometric) and schedule.lam == 0,
    "b_t rises": lambda run: any(a < b for a, b in pairwise(run.b.values())),
    "b_t falls": lambda run: any(a > b for a, b in pairwise(run.b.values())),
    "b_t is constant": lambda run: any(0 < a == b for a, b in pairwise(run.b.values())),
}
