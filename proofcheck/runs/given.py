"""The run of some hypotheses on given inputs."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from proofcheck.amsgrad import Domain, Space, setting
from proofcheck.amsgrad.losses import Move
from proofcheck.amsgrad.record import fit
from proofcheck.amsgrad.vectors import Numbers, Vector
from proofcheck.collector import no_collection
from proofcheck.exact import ZERO, Real, real
from proofcheck.exact.model import interpret
from proofcheck.kernel.terms import INT, Term

from .derived import Derived, Limit
from .rules import arity
from .system import Obstacle, System
from .tables import At


def play(
    hypotheses: Any,
    /,
    domain: Domain | None = None,
    start: Numbers | None = None,
    losses: Iterable[Move] | None = None,
    **values: Any,
) -> Derived:
    """Follow the equations of a statement, or of a list of hypotheses, for one round per loss.

    `values` gives the symbols that no equation does, by name. A sequence takes a number, a list by round
    that repeats if it is short, a dict by indices, or a function. By default the domain is the whole
    space, the start is the origin, u is the best comparator, and a bound such as D, G or M is the least
    that the hypotheses allow. Nothing here decides the other hypotheses: `check` does.
    """
    system = System.of(hypotheses, values)
    for name in values:  # a dict may hold an initial value that no equation gives
        symbol = system.names[name]
        if arity(symbol) and not system.is_free(symbol) and not isinstance(values[name], Mapping):
            raise ValueError(f"the equations give {name}, so it takes no values")
    moves = None if losses is None else list(losses)
    if moves is not None and values.setdefault("T", len(moves)) != len(moves):
        raise ValueError(f"T is {values['T']}, but there are {len(moves)} losses")
    if moves == []:
        raise ValueError("a run needs at least one round")
    if domain and values.setdefault("d", domain.dimension) != domain.dimension:
        raise ValueError(f"d is {values['d']}, but the domain has {domain.dimension} coordinate(s)")
    with no_collection():  # all that a run makes, it keeps
        return Derived(system, Given(domain, start, moves, values)).complete()


@dataclass
class Given:
    region: Domain | None
    start: Numbers | None
    moves: list[Move] | None
    values: Mapping[str, Any]

    def domain(self, run: Derived) -> Domain:
        return self.region or Space(run.d)

    def move(self, run: Derived, t: int) -> Move:
        if self.moves is None or t > len(self.moves):
            raise Obstacle(f"give a loss for each of the {run.T} rounds")
        return self.moves[t - 1]

    def number(self, run: Derived, symbol: Term, limits: list[Limit]) -> Real | int:
        if symbol.name in self.values and run.system.names.get(symbol.name, symbol) is symbol:
            if symbol.sort == INT and not isinstance(self.values[symbol.name], int):
                raise ValueError(f"{symbol.name} is an integer, not {self.values[symbol.name]!r}")
            return interpret(symbol, self.values[symbol.name])  # type: ignore[no-any-return]
        if symbol is setting.d or symbol not in run.system.symbols:
            return 1
        lows = [limit.value for limit in limits if limit.rule.op == "ge"]
        if lows and run.system.is_measured(symbol):
            return max(lows)
        raise Obstacle(f"give a value for {symbol.name}")

    def entry(self, run: Derived, symbol: Term, at: At, limits: list[Limit]) -> Real:
        if symbol.name in self.values:
            return real(_at(self.values[symbol.name], at))
        if 0 < at[0] <= run.T and symbol not in run.system.equations and symbol is not setting.g:
            raise Obstacle(f"give values for {symbol.name}")
        return ZERO

    def point(self, run: Derived, symbol: Term, at: At) -> Vector:
        if symbol.name in self.values and all(0 < k <= run.T + 1 for k in at):
            return fit(symbol.name, _at(self.values[symbol.name], at), run.domain)
        if symbol is setting.u:
            return run.best()
        if at == (1,) and self.start is not None:
            return fit("the start", self.start, run.domain)
        return (ZERO,) * run.d

    def function(self, run: Derived, symbol: Term) -> Callable[..., Any] | str:
        if symbol.name not in self.values:
            raise Obstacle(f"give a function for {symbol.name}")
        value = self.values[symbol.name]
        return value if isinstance(value, str) else interpret(symbol, value)

    def confined(self, value: Real, limits: list[Limit]) -> Real:
        return value


def _at(value: Any, at: At) -> Any:
    if callable(value):
        return value(*at)
    if isinstance(value, Mapping):
        return value.get(at, value.get(at[0], 0) if len(at) == 1 else 0)
    if at and isinstance(value, Sequence) and not isinstance(value, str):
        return _at(value[(at[0] - 1) % len(value)], at[1:]) if at[0] > 0 else 0
    return value
