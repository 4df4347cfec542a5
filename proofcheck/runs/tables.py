"""The entries of one sequence. Each is computed when it is first read, and kept.

Rationals are written out while they are small, since ties among them are then seen at once. After that an
equation is run on balls, and recorded as one step.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from itertools import repeat, starmap
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from proofcheck.amsgrad import setting
from proofcheck.amsgrad.vectors import Vector
from proofcheck.exact import Real
from proofcheck.exact.real import SMALL, deferred
from proofcheck.kernel.terms import BOOL, ONE, REAL, Term, conjunction, var
from proofcheck.printing.text import text
from proofcheck.statements.walks import subterms

from .rules import COORDINATE, ROUND, Rule, arity, entry, unfolded
from .system import Obstacle

if TYPE_CHECKING:
    from .derived import Derived

K = TypeVar("K")
V = TypeVar("V")
At = tuple[int, ...]
Step = Callable[[tuple[Any, ...], Real | None], Real]  # from a formula's arguments, and the entry before
DEPTH = 8  # rounds that an entry may recurse through; before a later one, the earlier are computed in order


class Table:
    """An entry that none of the `rules` gives is `free`."""

    def __init__(self, run: Derived, symbol: Term, rules: Sequence[Rule], free: Callable[..., Real]) -> None:
        self.run, self.symbol, self.rules, self.free = run, symbol, rules, free
        self.entry, self.row = cache(self._entry), cache(self._row)
        self._entries: dict[At, Real | None] = {}  # None while one is being computed
        self._rows: dict[int, Vector | None] = {}  # likewise

    def _row(self, t: int) -> Vector:
        """All the coordinates of a round: at once, if one rule gives them all."""
        rows = self._rows
        for sweep in self._sweeps if t not in rows else ():
            if sweep.applies(t):
                if t - 1 not in rows and DEPTH < t <= self.run.T + 1:
                    for earlier in range(1, t):
                        self.row(earlier)
                return self._kept(rows, t, sweep.row, rows.get(t - 1))
        return tuple([self.entry(t, i) for i in range(1, self.run.d + 1)])

    def _entry(self, *at: int) -> Real:
        t, entries = at[0], self._entries
        if self._sweeps and 0 < at[1] <= self.run.d and self._rows.get(t, True):
            for sweep in self._sweeps:
                if sweep.applies(t):
                    return self.row(t)[at[1] - 1]
        last = entries.get((t - 1, *at[1:]))
        if last is None and DEPTH < t <= self.run.T + 1:
            last = [self.entry(earlier, *at[1:]) for earlier in range(1, t)][-1]
        if at in entries:
            raise self._circular()
        return self._kept(entries, at, self._value, last)

    def _value(self, at: At, last: Real | None) -> Real:
        for instances, step in self._steps:
            for args in instances(at):
                return step(args, last)
        return self.free(*at)

    def _kept(self, known: dict[K, V | None], at: K, make: Callable[[K, V | None], V], last: V | None) -> V:
        known[at] = None
        try:
            known[at] = value = make(at, last)
            return value
        except RecursionError:
            raise self._circular() from None
        finally:
            if known[at] is None:
                del known[at]

    def _circular(self) -> Obstacle:
        source = self.rules[-1].source if self.rules else "the hypotheses"
        return Obstacle(f"{source}: {text(self.symbol)} cannot be computed from what comes before it")

    # The rules are compiled on first use, when the numbers are known.

    @cached_property
    def _steps(self) -> list[tuple[Any, Step]]:
        return [(self.run.instances(r), self._step(r.value, (*r.indices, *r.others))) for r in self.rules]

    def _step(self, formula: Term, parameters: tuple[Term, ...]) -> Step:
        exact = self.run.model.function(formula, parameters)
        if _is_urgent(formula):
            return lambda args, last: exact(*args)
        ball = self.run.model.function(formula, parameters, True)

        def step(args: tuple[Any, ...], last: Real | None) -> Real:
            if last is None or (last.exact is not None and last.exact.height_bits() <= SMALL):
                return exact(*args)  # type: ignore[no-any-return]
            return deferred(ball(*args), exact, args)

        return step

    @cached_property
    def _sweeps(self) -> list[_Sweep]:
        return [self._sweep(form) for form in map(_by_row, self.rules) if form]

    def _sweep(self, form: _Row) -> _Sweep:
        function = self.run.model.function

        def shared(term: Term) -> Callable[[int], Iterable[Real]]:
            if ROUND not in term.free:
                always = repeat(function(term, ())())
                return lambda t: always
            value = function(term, (ROUND,))
            return lambda t: repeat(value(t))

        def column(symbol: Term, k: Term) -> Callable[[int], Iterable[Real]]:
            rows, round = self.run.rows(symbol), function(k, (ROUND,), False, k.sort)
            return rows if k is ROUND else lambda t: rows(round(t))

        return _Sweep(
            function(form.guard, (ROUND,), False, BOOL),
            [*map(shared, form.shared), *starmap(column, form.columns)],
            self._step(form.formula, (ROUND, COORDINATE, *form.shared.values(), *form.columns.values())),
            range(1, self.run.d + 1),
        )


class _Sweep(NamedTuple):
    applies: Callable[[int], bool]
    parts: list[Callable[[int], Iterable[Real]]]
    step: Step
    coordinates: range

    def row(self, t: int, last: Vector | None) -> Vector:
        arguments = zip(repeat(t), self.coordinates, *[part(t) for part in self.parts])
        return tuple(map(self.step, arguments, last or repeat(None)))


class _Row(NamedTuple):
    """A rule for all coordinates alike, with a variable in its `formula` for each part that it reads."""

    guard: Term
    formula: Term
    shared: dict[Term, Term]  # what is the same in every coordinate
    columns: dict[tuple[Term, Term], Term]  # a sequence and a round, at the entry's own coordinate


@cache
def _by_row(rule: Rule) -> _Row | None:
    ranges = {guard for guard in rule.guards if COORDINATE in guard.free}
    if rule.others or arity(rule.symbol) != 2 or ranges != {ONE <= COORDINATE, COORDINATE <= setting.d}:
        return None
    shared: dict[Any, Term] = {}
    columns: dict[Any, Term] = {}

    def named(term: Term) -> Term:
        if term.sort != REAL or term.op in ("var", "num"):
            return term
        if COORDINATE not in term.free and term.op not in ("inv", "neg"):  # these merge with what they follow
            return shared.setdefault(term, var(f"#shared{len(shared)}"))
        symbol, at = entry(term) or (term, ())
        if at[1:] == (COORDINATE,) and COORDINATE not in at[0].free:
            return columns.setdefault((symbol, at[0]), var(f"#column{len(columns)}"))
        return term if term.op in ("app", "sum") else Term(term.op, *map(named, term.args), value=term.value)

    guard = conjunction(ONE <= ONE, *(guard for guard in rule.guards if guard not in ranges))
    return _Row(guard, named(unfolded(rule.value, COORDINATE)), shared, columns)


@cache
def _is_urgent(term: Term) -> bool:
    """If put off, each maximum would wait on the one before, through the whole run."""
    return any(part.op in ("max", "abs") for part in subterms(term))
