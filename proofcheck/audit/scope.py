"""Which claims an audit decides, and how far."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from proofcheck import library
from proofcheck.amsgrad import setting
from proofcheck.kernel.gate import read
from proofcheck.kernel.terms import POINT, Term
from proofcheck.runs.system import System
from proofcheck.statements.statement import Hypothesis, Statement

from .settings import MOMENTUM, Setup, catalogue

FEW = 10**5  # entries, past which the default is to decide only the bounds


@dataclass
class Scope:
    setup: Setup

    @cached_property
    def constructed(self) -> list[Hypothesis]:
        """What holds of the replay by the way in which it is made. The tests decide these."""
        about_the_run = [h for h in self.setup.optimiser.update if not self.is_about_rounds(h)]
        return [*catalogue.SETTING, *self.setup.closed_forms, *about_the_run]

    @cached_property
    def symbols(self) -> frozenset[Term]:
        """Those that have a value on the replay."""
        schedules = [*catalogue.SCHEDULES.values(), self.setup.optimiser.rates]
        stated = [*catalogue.SETTING, *self.setup.optimiser.update, *schedules]
        return frozenset().union(*(h.formula.free for h in stated))

    @cached_property
    def records(self) -> set[Term]:
        """The sequences that make up a run."""
        return {setting.g, MOMENTUM, self.setup.rate, *System.of(self.setup.optimiser.update).equations}

    def is_about_rounds(self, h: Hypothesis) -> bool:
        """Whether it speaks only of the parameters, b_t and the rates."""
        numbers = {v for v in self.symbols if v.name in (*self.setup.numbers, "lam")}
        return h.formula.free <= {*numbers, MOMENTUM, self.setup.rate, setting.T}

    def covers(self, statement: Statement) -> bool:
        return all(h in self.constructed or self.is_about_rounds(h) for h in statement.hypotheses)

    def choose(self, names: Iterable[str] | None) -> dict[str, Any]:
        """By id. The general bound stands for its instance for this optimiser."""
        general = self.setup.optimiser.general
        if names is None and self.setup.gradients.floats.size > FEW:
            found = [c for c in self._about_the_run() if self.bound(c) is not None]
        else:
            found = []
            for name in ["all"] if names is None else [names] if isinstance(names, str) else names:
                among: Any = {} if name == "all" else {**library.claims(), **library.refutations()}
                found += library.named(name, among) if among else self._about_the_run()
        found = [general if claim.id == catalogue.GENERAL else claim for claim in found]
        return {catalogue.GENERAL if claim is general else claim.id: claim for claim in found}

    def _about_the_run(self) -> Iterator[Any]:
        for claim in library.claims().values():
            statement = claim.statement
            if (
                claim not in catalogue.COSTLY
                and statement.conclusion.free & self.records
                and self.covers(statement)
                and not self.sampled(statement)
            ):
                yield claim

    def sampled(self, statement: Statement) -> list[str]:
        """The claim's own variables that cannot be exhausted in linear time: a real, or a second round.

        Every round and coordinate is tried, and of all points of F the worst.
        """
        fixed = self.symbols.difference(v for v in self.symbols if v.name == "lam")
        fixed = fixed.union(*(h.formula.free for h in statement.hypotheses), [setting.t, setting.i])
        return sorted(v.name for v in statement.conclusion.free - fixed if (v.name, v.sort) != ("p", POINT))

    def bound(self, claim: Any) -> Term | None:
        """The right side, if the claim is a proved bound on this optimiser's regret that needs no iterate.

        Of those that need the momentum, all but the general one are steps on the way to a bound.
        """
        statement = claim.statement
        if library.claims().get(claim.id) is not claim or statement.conclusion.op != "le":
            return None
        left, right = statement.conclusion.args
        final = claim is self.setup.optimiser.general or {"x", "m"}.isdisjoint(v.name for v in right.free)
        fits = self.covers(statement) and right.free <= self.symbols
        return right if left is read(catalogue.REGRET) and final and fits else None
