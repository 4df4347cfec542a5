"""The runs behind the report: a seeded sample that every claim is tried on, and those that it plots."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import product
from random import Random

from proofcheck.amsgrad import (
    AMSGrad,
    Arbitrary,
    Box,
    Constant,
    Geometric,
    Reciprocal,
    Run,
    Schedule,
    Simplex,
    adversaries,
)
from proofcheck.amsgrad.optimiser import Move

ROUNDS = 10  # at most, in the sample
PERIOD = 10
PLOTTED = {"geometric": Geometric("0.9"), "reciprocal": Reciprocal(), "constant": Constant()}


def sample() -> list[Run]:
    """Each kind of schedule against each adversary, on a box and on the simplex."""
    random = Random(0)
    schedules = ("constant", "geometric", "reciprocal", "arbitrary")
    kinds = ("random", "flips", "late", "watcher", "kink")
    return [_draw(random, *case) for case in product(schedules, kinds, (False, True))]


def plotted(schedule: Schedule) -> Run:
    """The usual β₁ and β₂, on Reddi, Kale and Kumar's gradients C, −1, …, −1 with C = PERIOD."""
    losses = adversaries.play(1000, adversaries.reddi(PERIOD))
    return AMSGrad("1/2", "0.9", "0.999", schedule).run(Box(-1, 1), start=1, losses=losses)


def _draw(random: Random, schedule: str, kind: str, simplex: bool) -> Run:
    def tenths(low: int, high: int) -> Fraction:
        return Fraction(random.randint(low, high), 10)

    beta1, beta2 = random.choice(
        [("0", "3/4"), ("1/2", "3/4"), ("0.9", "0.999"), ("0.7", "1/2"), ("3/4", "1/4")]
    )
    schedules = {
        "constant": Constant(),
        "geometric": Geometric(tenths(0, 9)),
        "reciprocal": Reciprocal(),
        "arbitrary": Arbitrary(Fraction(beta1) * tenths(0, 10) for _ in range(3)),
    }
    T, d = random.randint(1, ROUNDS), 2 if simplex else random.randint(1, 3)
    centre, axes = [tenths(0, 10) for _ in range(d)], range(d)
    flips = [adversaries.sign_flips(tenths(1, 50), i + 1) for i in axes]
    spikes = [adversaries.zero_prefix(3 * i, adversaries.reddi(3)) for i in axes]
    losses: dict[str, Sequence[Move]] = {
        "random": [[tenths(-50, 50) for _ in axes] for _ in range(T)],
        "flips": adversaries.play(T, *flips),
        "late": adversaries.play(T, *spikes),
        "watcher": [adversaries.watcher(centre)] * T,
        "kink": [adversaries.distance(centre)] * T,
    }
    domain = Simplex(d) if simplex else Box([-1] * d, [1] * d)
    optimiser = AMSGrad(tenths(1, 20), beta1, beta2, schedules[schedule])
    return optimiser.run(domain, random.choice(domain.corners()), losses[kind])
