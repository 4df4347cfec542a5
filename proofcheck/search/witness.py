"""A run written down in exact decimals, and what the exact evaluator finds on it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from typing import Any, ClassVar, Literal

from proofcheck.amsgrad import Adam, AMSGrad, Box, Domain, RunModel, Simplex, Space
from proofcheck.amsgrad.losses import Move
from proofcheck.amsgrad.record import Point, Record
from proofcheck.amsgrad.schedules import Arbitrary, Constant, Geometric, Reciprocal, Schedule
from proofcheck.exact import Undecided, check, real
from proofcheck.kernel.terms import POINT
from proofcheck.runs import Derived, Obstacle, play
from proofcheck.runs.instances import Instance, whole
from proofcheck.runs.rules import arity
from proofcheck.runs.system import System
from proofcheck.statements.statement import Statement

from .problem import reading, rest_of_algorithm
from .variants import Corners, Misreported, Skewed, SkewedAdam


@dataclass(frozen=True)
class Witness:
    """Plain data, as in JSON. Numbers are text, and u is the best comparator unless `values` has another.

    The optimiser is one of the two written by hand, or else the one that the claim's hypotheses state.
    """

    rounds: int
    gradients: Sequence[Sequence[str]]  # repeated if the run is longer
    start: Sequence[str]
    alpha: str | None = None  # these four are for an optimiser written by hand
    beta1: str | None = None
    beta2: str | None = None
    schedule: str = "constant"  # as `audit` spells it
    domain: Literal["box", "simplex", "corners", "space"] = "box"
    radius: str = "1"  # of the box
    optimiser: Literal["AMSGrad", "Adam", "stated"] = "AMSGrad"
    factors: dict[str, str] = field(default_factory=dict)  # by which symbols are off what they should be
    at: dict[str, int | str] = field(default_factory=dict)  # the claim's own variables; a point is u
    values: dict[str, Any] = field(default_factory=dict)  # for a stated optimiser, as `play` takes them
    _system: ClassVar[System | None] = None

    def of(self, system: System) -> Witness:
        """Remember whose run this is, which its JSON does not say."""
        object.__setattr__(self, "_system", system)
        return self

    def rows(self) -> list[Sequence[str]]:
        return list(islice(cycle(self.gradients), self.rounds))

    def run(self, statement: Statement | None = None) -> Record:
        """The exact run. One of a stated optimiser that was read from JSON needs the claim's statement."""
        d, radius = len(self.start), real(self.radius)
        box = Corners if self.domain == "corners" else Box
        kind = {"simplex": Simplex, "space": Space}.get(self.domain)
        domain = kind(d) if kind else box([-radius] * d, [radius] * d)
        losses: list[Move] = [
            Misreported(g, self.factors["ell"]) if "ell" in self.factors else g for g in self.rows()
        ]
        if self.optimiser != "stated":
            return self._by_hand(domain, losses)
        if not (
            system := self._system
            or (statement and reading(statement, rest_of_algorithm(statement, self._tables())))
        ):
            raise Obstacle("the optimiser is the one that the claim states: pass the claim's statement")
        values = {name: _indexed(value) for name, value in self.values.items()}
        return play(system, domain, self.start, losses, **values)

    def _tables(self) -> list[str]:
        return [name for name, value in self.values.items() if not isinstance(value, str)]

    def _by_hand(self, domain: Domain, losses: list[Move]) -> Record:
        factors = self.factors
        skews = {name: factors[name] for name in ("alpha_t", "m", "v", "y") if name in factors}
        kinds: Any = {"AMSGrad": (AMSGrad, Skewed), "Adam": (Adam, SkewedAdam)}[self.optimiser]
        optimiser: AMSGrad = kinds[bool(skews)](self.alpha, self.beta1, self.beta2, self._schedule(), **skews)
        run = optimiser.run(domain, self.start, losses)
        chosen: dict[str, Any] = {
            name: getattr(run, name) * factors[name] for name in "DG" if name in factors
        }
        chosen |= {name: self.at[name] for name in "DG" if name in self.at}
        if "u" in factors:
            chosen["u"] = [u_i * factors["u"] for u_i in run.u]
        return optimiser.run(domain, self.start, losses, **chosen) if chosen else run

    def by_hand(self) -> Iterator[Witness]:
        """The runs of AMSGrad and of Adam on the same inputs, if it has no others."""
        numbers = {name: value for name, value in self.values.items() if isinstance(value, str)}
        if self._tables() not in ([], ["b"]) or not self._system or None in map(arity, self._system.symbols):
            return
        parameters: dict[str, Any] = {
            name: numbers.pop(name, z) for name, z in (("alpha", "1"), ("beta1", "0"), ("beta2", "0"))
        }
        beta1, schedule = real(parameters["beta1"]), "constant"
        if "lam" in numbers and "b" in self._system.names:
            schedule = f"geometric:{numbers['lam']}"
        elif "b" in self.values and any(real(b) != beta1 for b in self.values["b"][: self.rounds]):
            schedule = f"weights:{','.join(self.values['b'][: self.rounds])}"
        for optimiser in "AMSGrad", "Adam":
            for spelt in [schedule] + ["reciprocal"] * ("b" not in self.values):
                yield replace(
                    self, **parameters, schedule=spelt, optimiser=optimiser, at=self.at | numbers, values={}
                )

    def _schedule(self) -> Schedule:
        name, _, numbers = self.schedule.partition(":")
        if numbers:
            return Geometric(numbers) if name == "geometric" else Arbitrary(numbers.split(","))
        return Constant() if name == "constant" else Reciprocal()

    def log(self) -> str:
        """The gradients as `audit` reads them."""
        rows = self.rows()
        if "g" in self.values and isinstance(run := self.run(), Derived):  # a sequence with no coordinates
            rows = [[str(run.value("g", t + 1))] for t in range(self.rounds)]
        return "".join(",".join(row) + "\n" for row in rows)

    def options(self) -> list[str] | None:
        """Those with which `audit` replays the log, if it can: it plays only AMSGrad, on a box."""
        if self.factors or {"D", "G"} & {*self.at} or (self.optimiser, self.domain) != ("AMSGrad", "box"):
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
        """The one relation of `part` on this run, unless a hypothesis fails. Raises Undecided."""
        model = whole(run := self.run(part))
        at: dict[str, Any] = {
            name: value if isinstance(value, int) else real(value) for name, value in self.at.items()
        }
        points = [v for v in part.formula.free if v.sort == POINT and not model.interprets(v)]
        at |= {v.name: Point(run.u) for v in points}
        model.values = {**model.values, **at}
        if (verdict := check(part, model)).status == "undecided":
            raise Undecided(verdict.reason)
        if verdict.status == "not-applicable":
            return None
        return Finding(self, part, model, Instance.of(part.claims[0], model, at))


def _indexed(value: Any) -> Any:
    """JSON has no tuples for keys, so it spells the indices as "1,2"."""
    return (
        {tuple(map(int, at.split(","))): z for at, z in value.items()} if isinstance(value, dict) else value
    )


@dataclass(frozen=True)
class Finding:
    """A run that meets the hypotheses, with the exact values of both sides."""

    witness: Witness
    part: Statement  # the claim, with that one relation
    model: RunModel  # the run, with the values of the claim's own variables
    instance: Instance
    doubt: str = ""  # why another run, which floats say breaks the claim, could not be decided
