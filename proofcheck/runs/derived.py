"""The exact run that follows from a system's equations, given what they leave open."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial
from typing import Any, NamedTuple, Protocol

from proofcheck.amsgrad import Domain, Linear, Loss, RunModel, setting
from proofcheck.amsgrad.losses import Move, answer
from proofcheck.amsgrad.record import Point, Record, fit
from proofcheck.amsgrad.vectors import Vector
from proofcheck.exact import ZERO, Real
from proofcheck.exact.history import rationalise
from proofcheck.exact.ranges import candidates
from proofcheck.kernel.terms import BOOL, INT, POINT, REAL, Term, conjunction

from .rules import Rule, arity
from .system import Obstacle, System
from .tables import At, Table

_BY_ROUND = (INT, REAL), (INT, POINT), (INT, INT, REAL)


class Limit(NamedTuple):
    value: Real
    rule: Rule

    @property
    def strict(self) -> bool:
        return self.rule.op in ("lt", "gt")


class Inputs(Protocol):
    """All that the equations leave open."""

    def domain(self, run: Derived) -> Domain: ...

    def move(self, run: Derived, t: int) -> Move: ...

    def number(self, run: Derived, symbol: Term, limits: list[Limit]) -> Real | int: ...

    def entry(self, run: Derived, symbol: Term, at: At, limits: list[Limit]) -> Real: ...

    def point(self, run: Derived, symbol: Term, at: At) -> Vector: ...

    def function(self, run: Derived, symbol: Term) -> Callable[..., Any] | str:
        """A function of reals; or a name, for the linear function with that symbol as its slope."""

    def confined(self, value: Real, limits: list[Limit]) -> Real: ...


class Derived(Record):
    """Each entry is computed when it is first read, and kept. Its repr replays it."""

    def __init__(self, system: System, inputs: Inputs) -> None:
        self.system, self.inputs = system, inputs
        self.chosen: dict[Term, dict[At, Any]] = {}  # the free numbers and entries, as far as they were read
        self.instances, self.rows = cache(self._enumerator), cache(self._rows)
        self._table = cache(self._table_of)
        self._move, self.loss = cache(self._move_of), cache(self._loss_of)  # type: ignore[method-assign]
        # The setting's symbols are always there; a statement's own may take their names.
        self._symbols: dict[Term, Any] = {setting.T: 0}
        for symbol in dict.fromkeys([setting.g, setting.x, *system.symbols]):
            if arity(symbol) != 0:
                self._symbols[symbol] = self._sequence(symbol) if arity(symbol) else self._function(symbol)
        self.affine = frozenset(symbol.name for symbol in self.chosen)
        self.model = RunModel(self)
        for number in system.numbers:
            self._set(number, self._number(number))
        self.model.window = range(-1, self.T + 1)

    def symbols(self) -> dict[Term, Any]:
        return {s: value for s, value in self._symbols.items() if self.system.names.get(s.name, s) is s}

    def value(self, name: str, *at: int) -> Any:
        """A number, or an entry of a sequence."""
        value = self.model.values[name]
        return value(*at) if at else value

    def iterate(self, t: int) -> Vector:
        return self._symbols[setting.x](t).coordinates  # type: ignore[no-any-return]

    def complete(self) -> Derived:
        """Compute every round, and with that meet any obstacle."""
        symbols = self.system.symbols
        rows = [self.rows(s) if arity(s) == 2 else self._symbols[s] for s in symbols if s.sort in _BY_ROUND]
        for t in range(1, self.T + 1):  # in order, since a tie opens the newest numbers first
            for row in rows:
                row(t)
        if setting.x in symbols:
            self.iterate(self.T + 1)
        for point in symbols:
            _ = point.sort == POINT and self._symbols[point].coordinates
        return self

    @property
    def T(self) -> int:
        return self._symbols[setting.T]  # type: ignore[no-any-return]

    @cached_property
    def d(self) -> int:  # type: ignore[override]
        return self._symbols[setting.d]  # type: ignore[no-any-return]

    @cached_property
    def domain(self) -> Domain:  # type: ignore[override]
        return self.inputs.domain(self)

    @cached_property
    def x(self) -> dict[int, Vector]:  # type: ignore[override]
        return {t: self.iterate(t) for t in range(1, self.T + 2)}

    @cached_property
    def g(self) -> dict[int, Vector]:  # type: ignore[override]
        return dict(enumerate(map(self.rows(setting.g), range(1, self.T + 1)), 1))

    @cached_property
    def losses(self) -> dict[int, Loss]:  # type: ignore[override]
        return {t: self.loss(t) for t in range(1, self.T + 1)}

    @cached_property
    def u(self) -> Vector:
        comparator: Point = self._symbols.get(setting.u) or self._sequence(setting.u)
        return comparator.coordinates

    def aim(self, t: int) -> tuple[Vector, Vector] | None:
        return (self._target.row(t + 1), self._weights(t + 1)) if self.system.step else None

    def _row(self, table: Callable[..., Real], *at: int) -> Vector:
        return tuple([table(*at, i) for i in range(1, self.d + 1)])

    def _set(self, number: Term, value: Real | int) -> None:
        self._symbols[number] = value
        if self.system.names.get(number.name, number) is number:
            self.model.values[number.name], self.model.sorts[number.name] = value, number.sort

    def _function(self, symbol: Term) -> Callable[..., Any]:
        if callable(slope := self.inputs.function(self, symbol)):
            return slope
        self.chosen[symbol] = {(): slope}
        return lambda *args: (self.value(slope, *args[:-1]) if slope else 1) * args[-1]

    # Numbers and entries

    def _number(self, symbol: Term) -> Real | int:
        for rule in self.system.equations.get(symbol, ()):
            for _ in self.instances(rule)(()):
                return self.model.function(rule.value, (), False, symbol.sort)()  # type: ignore[no-any-return]
        value = self.inputs.number(self, symbol, self._limits(symbol, ()))
        self.chosen[symbol] = {(): value}
        return value

    def _limits(self, symbol: Term, at: At) -> list[Limit]:
        return [
            Limit(self._bound(rule)(*args), rule)
            for rule in self.system.bounds.get(symbol, ())
            for args in self.instances(rule)(at)
        ]

    @cached_property
    def _bound(self) -> Callable[[Rule], Callable[..., Real]]:
        return cache(lambda rule: self.model.function(rule.value, (*rule.indices, *rule.others)))

    def _enumerator(self, rule: Rule) -> Callable[[At], Iterable[tuple[Any, ...]]]:
        """For an entry's indices, the arguments of each instance of the rule that applies to it."""
        parameters = (*rule.indices, *rule.others)
        applies = (
            self.model.function(conjunction(*rule.guards), parameters, False, BOOL) if rule.guards else None
        )
        if not rule.others:
            return lambda at: (at,) if applies is None or applies(*at) else ()
        ranges: list[Callable[[Any], Iterable[Any]]] = []
        for n, variable in enumerate(rule.others, len(rule.indices)):
            ready = [guard for guard in rule.guards if guard.free.isdisjoint(parameters[n + 1 :])]
            if variable.sort == POINT:
                ranges.append(lambda bound: [*map(Point, self.domain.corners())])
            else:
                ranges.append(candidates(self.model, variable, ready, frozenset(parameters[:n])))

        def instances(args: tuple[Any, ...]) -> Iterator[tuple[Any, ...]]:
            if len(args) < len(parameters):
                for value in ranges[len(args) - len(rule.indices)](dict(zip(parameters, args, strict=False))):
                    yield from instances((*args, value))
            elif applies is None or applies(*args):
                yield args

        return instances

    def _table_of(self, symbol: Term) -> Table:
        rules = [rule for rule in self.system.equations.get(symbol, ()) if rule.op == "eq"]
        rules.sort(key=lambda rule: rule.span(rule.indices[0])[1], reverse=True)  # initial values last
        return Table(self, symbol, rules, partial(self._free, symbol))

    def _rows(self, symbol: Term) -> Callable[[int], Vector]:
        """The coordinates of a sequence, by round."""
        row = self._table(symbol).row
        if symbol is setting.g and self._is_adversarial:
            return cache(lambda t: self._move(t)[1] if 0 < t <= self.T else row(t))
        if symbol is setting.x and (step := self.system.step):
            applies = self.instances(step)
            return cache(lambda t: self._project(t) if applies((t, 1)) else row(t))
        return row

    @cached_property
    def _is_adversarial(self) -> bool:
        """Whether no hypothesis has a say in the gradients."""
        return setting.g not in self.system.equations and setting.g not in self.system.bounds

    def _free(self, symbol: Term, *at: int) -> Real:
        limits = self._limits(symbol, at)
        if symbol is setting.g and 0 < at[0] <= self.T and 0 < at[1] <= self.d:
            value = self._move(at[0])[1][at[1] - 1]
        elif POINT in _sorts(symbol):
            value = self._drawn(symbol, at[:-1])[at[-1] - 1]
        else:
            self.chosen.setdefault(symbol, {})[at] = value = self.inputs.entry(self, symbol, at, limits)
            return value
        return self.inputs.confined(value, limits) if limits else value

    # Points, gradients and losses

    @cached_property
    def _drawn(self) -> Callable[[Term, At], Vector]:
        return cache(partial(self.inputs.point, self))

    def _sequence(self, symbol: Term) -> Any:
        entry = self._table(symbol).entry
        if symbol is setting.g and self._is_adversarial:
            row = self.rows(symbol)
            return cache(lambda t, i: row(t)[i - 1] if 0 < t <= self.T and 0 < i <= self.d else entry(t, i))
        if symbol.sort == POINT:
            return _Later(lambda: self._row(entry))
        if symbol.sort == (INT, POINT):
            return cache(lambda t: Point(self.rows(symbol)(t)))
        return cache(lambda *at: Point(self._row(entry, *at))) if POINT in _sorts(symbol) else entry

    def _project(self, t: int) -> Vector:
        y = self._target.row(t)
        if not self.domain.couples_coordinates:
            return self.domain.project(y, y)
        for symbol in self._moments:  # a tie between coordinates then shows at once, not after all of history
            for moment in self.rows(symbol)(t - 1):
                rationalise(moment)
        if any(weight < ZERO for weight in self._weights(t)):
            raise Obstacle(f"a weight of the projection is negative in round {t - 1}")
        return self.domain.project(y, self._weights(t))

    @cached_property
    def _moments(self) -> list[Term]:
        return [symbol for symbol in self.system.equations if symbol.sort == (INT, INT, REAL)]

    @cached_property
    def _target(self) -> Table:
        """The iterates before their projection."""
        assert (step := self.system.step)
        return Table(self, setting.x, [step], self._table(setting.x).entry)

    @cached_property
    def _weights(self) -> Callable[[int], Vector]:
        assert (step := self.system.step) and step.weight is not None
        return cache(partial(self._row, self.model.function(step.weight, step.indices)))

    def _move_of(self, t: int) -> tuple[Loss, Vector]:
        """The adversary's loss and its gradient. It looks at x_t only if it must."""
        move = self.inputs.move(self, t)
        x = self.iterate(t) if callable(move) and type(move) is not Linear else ()
        loss = answer(move, x)
        return loss, fit(f"the gradient of round {t}", loss.subgradient(x), self.domain)

    def _loss_of(self, t: int) -> Loss:
        """If hypotheses have a say in the gradients, the loss is the linear one."""
        return self._move(t)[0] if self._is_adversarial else Linear(self.rows(setting.g)(t))

    def given(self) -> dict[str, Any]:
        """The values with which `play` makes this run again, from its domain, start and losses."""
        values: dict[str, Any] = {}
        for symbol in self.system.symbols:
            if symbol.sort == POINT and self.system.is_free(symbol):
                values[symbol.name] = [*self._symbols[symbol].coordinates]
            elif symbol.sort == (INT, POINT) and self.system.is_free(symbol):
                values[symbol.name] = [[*self._symbols[symbol](t).coordinates] for t in self.x]
            elif chosen := self.chosen.get(symbol):
                value = chosen.get((), dict(sorted(chosen.items())))
                # An irrational number is a measured bound, which `play` measures again.
                if not (isinstance(value, Real) and value.exact is None):
                    values[symbol.name] = value
        return values

    def __repr__(self) -> str:
        values = self.given()
        if self.system.is_spatial:
            values = {
                "domain": self.domain,
                "start": [*self.x[1]],
                "losses": [*self.losses.values()],
            } | values
        return f"play(statement{''.join(f', {name}={value!r}' for name, value in values.items())})"


class _Later(Point):
    """A point, such as the best comparator, whose coordinates wait for the run."""

    def __init__(self, make: Callable[[], Vector]) -> None:
        self._make = make

    def __getattr__(self, name: str) -> Vector:
        if name != "coordinates":
            raise AttributeError(name)
        self.coordinates = self._make()
        return self.coordinates


def _sorts(symbol: Term) -> tuple[str, ...]:
    return symbol.sort if isinstance(symbol.sort, tuple) else (symbol.sort,)
