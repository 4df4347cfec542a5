"""The parameters of an audit, read from what the user typed and checked against their ranges."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import import_module
from typing import Any

import numpy as np

from proofcheck.amsgrad import Domain
from proofcheck.amsgrad.setting import d, g
from proofcheck.amsgrad.vectors import Vector
from proofcheck.errors import InputError
from proofcheck.exact import Real, real
from proofcheck.kernel.terms import INT, REAL, Term, var
from proofcheck.runs.derived import Derived
from proofcheck.runs.given import Given
from proofcheck.runs.system import System
from proofcheck.statements.statement import Hypothesis

from .balls import Ball
from .log import Log
from .numerals import checked, exact, number
from .progress import watch
from .tiles import Arithmetic, Equations

catalogue: Any = import_module("lemmas.optimisers.catalogue")

SEQUENCE = (INT, REAL)
MOMENTUM = var("b", SEQUENCE)
_equations = cache(Equations)


@dataclass(frozen=True)
class Setup:
    """One optimiser with the user's settings, on the user's gradients."""

    optimiser: Any  # from the catalogue
    given: dict[str, Real]  # the parameters that the user gave
    schedule: str  # as typed
    gradients: Log
    rates: Log | None
    inferred: dict[str, Real] = field(default_factory=dict)

    @cached_property
    def numbers(self) -> dict[str, Real]:
        defaults = {name: real(value) for name, value in self.optimiser.defaults.items()}
        own = {name: value for name, value in self.given.items() if name in (*defaults, "alpha", "lam")}
        return defaults | own | self.inferred

    @cached_property
    def tables(self) -> dict[Term, Log]:
        tables = {g: self.gradients}
        if self.rates:
            tables[self.rate] = self.rates
        if self.schedule.startswith("weights:"):
            tables[MOMENTUM] = Log.of("", [[checked(b, "")] for b in self.schedule[8:].split(",")])
        return tables

    @cached_property
    def rate(self) -> Term:
        rates: Hypothesis = self.optimiser.rates
        return next(symbol for symbol in rates.formula.free if symbol.sort == SEQUENCE)

    @cached_property
    def closed_forms(self) -> list[Hypothesis]:
        """Of b_t and of the rates, where no table has them."""
        schedule = catalogue.SCHEDULES.get(self.schedule.partition(":")[0])
        return [*filter(None, [schedule, None if self.rates else self.optimiser.rates])]

    @cached_property
    def hypotheses(self) -> list[Hypothesis]:
        return [*self.closed_forms, *self.optimiser.update]

    @property
    def takes_schedule(self) -> bool:
        return self.schedule == "constant" or catalogue.SCHEDULES["constant"] not in self.optimiser.update

    @cached_property
    def equations(self) -> Equations:
        return _equations(System.of(self.hypotheses))

    def run(self, columns: slice, domain: Domain, start: Vector, **values: Any) -> Derived:
        """The exact run of these coordinates."""
        gradients = self.gradients[:, columns]
        moves: list[Any] = [*map(gradients.row, range(len(gradients.floats)))]
        values |= {**self.numbers, "T": len(moves), "d": len(start)}
        tables = {symbol.name: table.exact for symbol, table in self.tables.items() if symbol is not g}
        run = Derived(System.of(self.hypotheses, values), Given(domain, start, moves, values | tables))
        for n in watch(range(1, len(moves) + 2), "replaying exactly"):
            run.iterate(n)  # round by round: a tie opens the newest numbers first, and must not open them all
        return run

    def arithmetic(self, kind: type[Ball], numbers: dict[str, Real], tables: dict[Term, Log]) -> Arithmetic:
        known = {var(name): kind.around(value.ball) for name, value in (self.numbers | numbers).items()}
        known[d] = kind.near(self.gradients.floats.shape[1])
        return Arithmetic(kind, self.equations, known, self.tables | tables)


def optimiser(name: str | None) -> Any:
    named = {optimiser.name: optimiser for optimiser in catalogue.OPTIMISERS}
    if name is not None and name not in named:
        raise InputError(f"--optimiser takes {', '.join(named)}; not {name!r}")
    return named[name] if name else catalogue.OPTIMISERS[0]


def parameters(schedule: str, **typed: object) -> dict[str, Real]:
    given = {name: number(value, f"--{name}") for name, value in typed.items() if value is not None}
    for name, value in given.items():
        if name == "alpha" and value <= 0:
            raise InputError(f"--alpha must be positive, not {typed[name]}")
        if name == "epsilon" and value < 0:
            raise InputError(f"--epsilon cannot be negative, as {typed[name]} is")
        if name.startswith("beta"):
            _weight(typed[name], f"--{name}")
    match schedule.partition(":"):
        case "constant" | "reciprocal", "", _:
            pass
        case "geometric", ":", lam:
            given["lam"] = _weight(lam, "--schedule: λ")
        case "weights", ":", weights:
            for b in weights.split(","):
                _weight(b, "--schedule: a weight")
        case _:
            raise InputError(
                f"--schedule takes constant, reciprocal, geometric:λ or weights:b1,b2,…; not {schedule!r}"
            )
    return given


def box(ends: Any, width: int) -> tuple[Log, Log]:
    if isinstance(ends, str) or not isinstance(ends, Iterable) or len(ends := list(ends)) != 2:
        raise InputError("--box takes two ends, LOW and HIGH")
    low, high = (point(end, width, "--box") for end in ends)
    if not below(low, high):
        raise InputError("--box: LOW exceeds HIGH")
    return low, high


def point(value: Any, width: int, name: str) -> Log:
    """One number for all coordinates, or one for each."""
    if hasattr(value, "__array__"):
        value = np.asarray(value).ravel()
    parts = value.split(",") if isinstance(value, str) else value if isinstance(value, Iterable) else [value]
    coordinates = [checked(part, name) for part in parts]
    if len(coordinates) not in (1, width):
        raise InputError(f"{name} has {len(coordinates)} coordinates, but the gradients have {width}")
    return Log.of(name, [coordinates]).spread((1, width))


def below(p: Log, q: Log) -> bool:
    """Whether p ≤ q in each coordinate. Rounding keeps order, so only equal floats need a closer look."""
    close = p.floats == q.floats
    pairs = set(zip(p.entries[close].tolist(), q.entries[close].tolist(), strict=True))
    return bool((p.floats <= q.floats).all()) and all(a == b or exact(a) <= exact(b) for a, b in pairs)


def _weight(value: object, name: str) -> Real:
    if not 0 <= (weight := number(value, name)) < 1:
        raise InputError(f"{name} must be at least 0 and below 1, not {value}")
    return weight
