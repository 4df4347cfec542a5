"""A run written down in exact decimals, and what the exact evaluator finds on it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import Any, Literal

from proofcheck.amsgrad import Adam, AMSGrad, Box, Run, RunModel, Simplex
from proofcheck.amsgrad.schedules import Arbitrary, Constant, Geometric, Reciprocal, Schedule
from proofcheck.exact import check, real
from proofcheck.kernel.terms import POINT
from proofcheck.runs.instances import Instance, whole
from proofcheck.statements.statement import Statement

from .variants import Corners, Misreported, Skewed, SkewedAdam


@dataclass(frozen=True)
class Witness:
    """Plain data, as in JSON. Numbers are text, and u is the best comparator."""

    rounds: int
    gradients: Sequence[Sequence[str]]  # repeated if the run is longer
    start: Sequence[str]
    alpha: str
    beta1: str
    beta2: str
    schedule: str = "constant"  # as `audit` spells it
    domain: Literal["box", "simplex", "corners"] = "box"
    radius: str = "1"  # of the box
    optimiser: Literal["AMSGrad", "Adam"] = "AMSGrad"
    factors: dict[str, str] = field(default_factory=dict)  # by which symbols are off what they should be
    at: dict[str, int | str] = field(default_factory=dict)  # the claim's own variables; a point is u

    def rows(self) -> list[Sequence[str]]:
        return list(islice(cycle(self.gradients), self.rounds))

    def run(self) -> Run:
        d, factors, radius = len(self.start), dict(self.factors), real(self.radius)
        box = Corners if self.domain == "corners" else Box
        domain = Simplex(d) if self.domain == "simplex" else box([-radius] * d, [radius] * d)
        skews = {name: factors.pop(name) for name in ("alpha_t", "m", "v", "y") if name in factors}
        kinds = {"AMSGrad": (AMSGrad, Skewed), "Adam": (Adam, SkewedAdam)}[self.optimiser]
        optimiser = kinds[bool(skews)](self.alpha, self.beta1, self.beta2, self._schedule(), **skews)
        losses = [Misreported(g, factors["ell"]) if "ell" in factors else g for g in self.rows()]
        run = optimiser.run(domain, self.start, losses)
        chosen: dict[str, Any] = {
            name: getattr(run, name) * factors[name] for name in "DG" if name in factors
        }
        if "u" in factors:
            chosen["u"] = [u_i * factors["u"] for u_i in run.u]
        return optimiser.run(domain, self.start, losses, **chosen) if chosen else run

    def _schedule(self) -> Schedule:
        name, _, numbers = self.schedule.partition(":")
        if numbers:
            return Geometric(numbers) if name == "geometric" else Arbitrary(numbers.split(","))
        return Constant() if name == "constant" else Reciprocal()

    def log(self) -> str:
        """The gradients as `audit` reads them."""
        return "".join(",".join(row) + "\n" for row in self.rows())

    def options(self) -> list[str] | None:
        """Those with which `audit` replays the log, if it can: it plays only AMSGrad, on a box."""
        if self.factors or (self.optimiser, self.domain) != ("AMSGrad", "box"):
            return None
        values = {name: getattr(self, name) for name in ("alpha", "beta1", "beta2", "schedule")}
        values |= {"start": ",".join(self.start)}
        values |= {"columns": "all", "skip-rows": "0"}  # no column counts the rounds, and no row is a header
        if len(self.start) > 1:
            values["decimal"] = "point"  # so that 1,5 is two numbers
        return [
            *(f"--{name}={value}" for name, value in values.items()),
            "--box",
            f"-{self.radius}",
            self.radius,
        ]

    def decide(self, part: Statement) -> Finding | None:
        """The one relation of `part` on this run, unless a hypothesis fails or something is undecided."""
        model = whole(self.run())
        at = {name: value if isinstance(value, int) else real(value) for name, value in self.at.items()}
        at |= {v.name: model.values["u"] for v in part.formula.free if v.sort == POINT and v.name != "u"}
        model.values = {**model.values, **at}
        if check(part, model).status not in ("holds", "violated"):
            return None
        return Finding(self, model, Instance.of(part.claims[0], model, at))


@dataclass(frozen=True)
class Finding:
    """A run that meets the hypotheses, with the exact values of both sides."""

    witness: Witness
    model: RunModel  # the run, with the values of the claim's own variables
    instance: Instance
