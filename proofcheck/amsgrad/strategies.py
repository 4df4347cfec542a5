"""Hypothesis strategies for runs. Only this module needs Hypothesis.

Chance finds neither ties nor long runs, so T is drawn first and the rare cases are constructed.
Gradients repeat a short drawn pattern, which keeps a long run cheap to draw and quick to shrink.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import cycle

from hypothesis import strategies as st

from proofcheck.amsgrad import adversaries
from proofcheck.amsgrad.domains import Box, Domain, Simplex
from proofcheck.amsgrad.optimiser import AMSGrad, Move, Run
from proofcheck.amsgrad.schedules import Arbitrary, Constant, Geometric, Reciprocal, Schedule
from proofcheck.amsgrad.vectors import Vector, vector
from proofcheck.exact import Real, real

ADVERSARIES = (
    "free",
    "sign-flips",
    "rare-spikes",
    "reddi",
    "zero-prefix",
    "magnitudes",
    "scale-ties",
    "watcher",
    "kinks",
)
SCHEDULES = ("constant", "geometric", "reciprocal", "falling", "rising")


@cache
def _among(*values: str) -> st.SearchStrategy[Real]:
    return st.sampled_from(vector(values))


@cache
def _multiples(unit: str, low: int, high: int) -> st.SearchStrategy[Real]:
    return st.integers(low, high).map(real(unit).__mul__)


_gradients = _multiples("1/6", -30, 30)
_sizes = _among("1", "-1", "1/3", "-5/2", "1000")
_shares = st.lists(_multiples("1/4", 0, 4), max_size=4)
_exponents = st.lists(st.sampled_from([30, -30]) | st.integers(-30, 30), min_size=2, max_size=4)
_patterns = st.lists(_gradients, min_size=1, max_size=6)


def _optimiser(
    draw: st.DrawFn, schedule: str, T: int, gamma: bool, square: bool, kind: type[AMSGrad]
) -> AMSGrad:
    """`gamma` says whether that hypothesis holds; `square` makes 1 − β₂ a square, as ties of v need."""
    if gamma:
        beta2 = draw(
            _among("3/4", "0.99", "16/25") if square else _among("1/4", "0.999", "0.1", "0.81", "3/4")
        )
        root = real(beta2.sqrt().decimal(12)) - "1e-11"  # a rational just under √β₂
        beta1 = [real("1/4"), real(0), root, beta2 * "9/10"][draw(st.integers(0, 3))]
        if schedule == "rising" and not beta1:
            beta1 = root
    else:
        beta2 = draw(_among("0", "9/25") if square else _among("0", "1/4", "0.1"))
        beta1 = draw(_among("3/5", "0.9", "0.999"))
    alpha = draw(_among("1", "1/10", "1/1000", "1/2", "30"))
    return kind(alpha, beta1, beta2, _schedule(draw, schedule, beta1, T))


def _schedule(draw: st.DrawFn, name: str, beta1: Real, T: int) -> Schedule:
    if name == "constant":
        return Constant()
    if name == "reciprocal":
        return Reciprocal()
    if name == "geometric":
        return Geometric(draw(_among("1/2", "0", "0.99", "0.001")))
    shares = draw(_shares)
    if name == "rising":
        return Arbitrary(beta1 * share for share in [draw(_multiples("1/4", 0, 3)), real(1), *shares])
    shares = sorted([*shares, real("1/2")], reverse=True)
    return Arbitrary(beta1 * share for share in (shares + shares[-1:] * T)[:T])


@st.composite
def domains(draw: st.DrawFn, d: int) -> Domain:
    if d > 1 and draw(st.booleans()):
        return Simplex(d)
    low = [draw(_among("-1", "0", "1/3")) for _ in range(d)]
    return Box(low, [a + draw(_among("2", "1/10", "100", "0")) for a in low])


def _point(draw: st.DrawFn, domain: Domain) -> Vector:
    """A rational point of the domain, often on its boundary."""
    ones = vector([1] * domain.dimension)
    return domain.project(tuple(draw(_multiples("1/4", -5, 5)) for _ in ones), ones)


def _coordinate(draw: st.DrawFn, adversary: str, T: int, beta2: Real) -> Iterator[Real]:
    if adversary == "sign-flips":
        return adversaries.sign_flips(draw(_sizes), draw(st.integers(1, 3)))
    if adversary == "rare-spikes":
        return adversaries.rare_spikes(100 * draw(_sizes), draw(st.integers(3, 3 + T)), draw(_gradients))
    if adversary == "reddi":
        return adversaries.reddi(draw(st.integers(3, 11)))
    if adversary == "magnitudes":
        return adversaries.magnitudes([draw(_among("1", "-1", "7/3")), 1, -1], draw(_exponents))
    if adversary == "scale-ties":
        return adversaries.scale_ties(
            draw(_sizes), beta2, draw(st.sampled_from([(1,), (1, -1), (-1, -1, 1)]))
        )
    if adversary == "zero-prefix":
        return adversaries.zero_prefix(draw(st.integers((T + 1) // 2, T)), cycle(draw(_patterns)))
    return cycle(draw(_patterns))


@st.composite
def runs(
    draw: st.DrawFn,
    adversary: str | None = None,
    schedule: str | None = None,
    rounds: tuple[int, int] = (1, 10),
    dimension: int = 3,
    gamma: bool = True,
    kind: type[AMSGrad] = AMSGrad,
) -> Run:
    """Runs of an optimiser of class `kind` in the theorem's setting. What is left as None is drawn too."""
    if adversary not in (None, *ADVERSARIES) or schedule not in (None, *SCHEDULES):
        raise ValueError(f"the adversaries are {ADVERSARIES} and the schedules {SCHEDULES}")
    T, d = draw(st.integers(*rounds)), draw(st.integers(1, dimension))
    adversary = adversary or draw(st.sampled_from(ADVERSARIES))
    schedule = schedule or draw(st.sampled_from(SCHEDULES))
    optimiser = _optimiser(draw, schedule, T, gamma, adversary == "scale-ties", kind)
    domain = draw(domains(d))
    start, u = _point(draw, domain), _point(draw, domain) if draw(st.booleans()) else None
    losses: Sequence[Move]
    if adversary == "watcher":
        losses = [adversaries.watcher(u or _point(draw, domain), abs(draw(_sizes)))] * T
    elif adversary == "kinks":
        centres = [start, *(_point(draw, domain) for _ in range(draw(st.integers(0, 2))))]
        losses = [adversaries.distance(centres[t % len(centres)]) for t in range(T)]
    else:
        columns = [_coordinate(draw, adversary, T, optimiser.beta2) for _ in range(d)]
        if d > 1 and draw(st.booleans()):
            columns[0] = adversaries.dead() if draw(st.booleans()) else adversaries.zero_prefix(2, columns[0])
        losses = adversaries.play(T, *columns)
    if T > 1 and draw(st.booleans()):  # so that q = 0 meets every adversary
        losses = [[0] * d, *losses[:-1]]
    return optimiser.run(domain, start, losses, u=u)
