"""Proving one step from its reasons."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from math import inf

from proofcheck.kernel.rules import Theorem, discharge, generalise
from proofcheck.kernel.terms import ZERO, Term, shape

from .citing import Unread, cite, guesses
from .effort import ALLOWANCE, GUESS
from .logic import CONNECTIVES, RELATIONS, assume, both, bound, is_integral, part, slack
from .scope import Scope
from .script import Assumed, Cases, Citation, Reason, Termwise, leaves
from .settle import settle, split
from .termwise import Comparison, comparisons
from .textbook import Step, persevere

Reasons = tuple[Reason, ...]
Unmet = list[tuple[Citation, Term]]  # conditions of cited facts that could not be established


@dataclass
class Unproved(Exception):
    goal: Term
    scope: Scope
    cited: list[Theorem]
    unmet: Unmet


@dataclass(frozen=True)
class Prover:
    theorem_of: Callable[[Citation], Theorem]
    reached: list[Scope]  # each in which something was proved, with all that was cited there
    named: int  # how many of a scope's assumptions are named hypotheses, which must be cited
    depth: int = 3  # how deeply a textbook's steps may nest
    allowance: float = inf  # for each search: less for a condition, and least for a guess
    conditions: int = 2  # how deeply the conditions of cited facts may nest
    tried: dict[tuple[Term, Scope, float, int], Theorem | None] = field(default_factory=dict)

    @property
    def thorough(self) -> bool:
        return self.allowance > GUESS

    def prove(self, goal: Term, reasons: Reasons, scope: Scope) -> Theorem:
        if goal.op in CONNECTIVES and (stated := self._as_stated(goal, reasons, scope)):
            return stated
        if goal.op == "and":
            return both(*(self.prove(half, reasons, scope) for half in goal.args))
        if goal.op == "forall":
            variable, inner = scope.arbitrary(bound(goal), goal)
            return generalise(variable, self.prove(goal.args[0](variable), reasons, inner))
        if goal.op == "implies":
            return discharge(goal.args[0], self.prove(goal.args[1], reasons, scope.assuming(goal.args[0])))
        plain = tuple(reason for reason in reasons if not isinstance(reason, Termwise | Cases))
        for reason in reasons:
            if isinstance(reason, Termwise):
                return self._termwise(goal, reason.reasons + plain, scope)
            if isinstance(reason, Cases):
                inside = reason.reasons + plain
                condition = scope.renamed(reason.condition)
                return split(condition, goal, scope, lambda case: self.prove(goal, inside, case))  # noqa: B023
        return self._directly(goal, reasons, scope, [])

    def attempt(self, goal: Term, reasons: Reasons, scope: Scope) -> Theorem | None:
        with suppress(Unproved):
            return self.prove(goal, reasons, scope)
        return None

    def _as_stated(self, goal: Term, reasons: Reasons, scope: Scope) -> Theorem | None:
        """A whole hypothesis is often cited, or given, just as it is wanted."""
        cited = (self.theorem_of(reason) for reason in reasons if isinstance(reason, Citation))
        return scope.stated(goal) or next(filter(None, (part(theorem, goal) for theorem in cited)), None)

    def _directly(self, goal: Term, reasons: Reasons, scope: Scope, cited: list[Theorem]) -> Theorem:
        scope = scope.unfolding(reason for reason in reasons if isinstance(reason, Term))
        known, unmet = scope.knowing(cited), Unmet()
        if not (theorem := cited and (_among(cited, goal) or known.routine(goal))):
            known, facts, unmet = replace(self, depth=0, allowance=min(self.allowance, ALLOWANCE))._gather(
                goal, reasons, known
            )
            cited = list(dict.fromkeys(cited + facts))
            relations = [fact for fact in cited if fact.formula.op in RELATIONS]
            with scope.effort.limited(self.allowance):
                theorem = _among(cited, goal) or settle(goal, relations, known)
            if not theorem and self.depth:
                laws = [getattr(r.source, "id", "") for r in reasons if isinstance(r, Citation)]
                step = self._stuck(goal, reasons, scope, known, relations)
                with scope.effort.limited(ALLOWANCE if self.thorough else scope.effort.left / 2):
                    theorem, known = persevere(step, laws) or (None, known)
        if not theorem:
            raise Unproved(goal, known, cited, unmet)
        self.reached.append(known)
        return theorem

    def _gather(self, goal: Term, reasons: Reasons, scope: Scope) -> tuple[Scope, list[Theorem], Unmet]:
        """What the citations give. One may meet the conditions of another."""
        pending = [reason for reason in reasons if isinstance(reason, Citation)]
        cited, unmet = list[Theorem](), Unmet()
        while pending:
            before, unmet = scope, []
            for citation in pending:
                facts = self._facts(citation, goal, reasons, scope, unmet)
                scope, cited = scope.knowing(facts), cited + facts
            pending = list(dict(unmet)) if scope is not before else []
        return scope, cited, unmet

    def _facts(
        self, citation: Citation, goal: Term, reasons: Reasons, scope: Scope, unmet: Unmet, **guess: Term
    ) -> list[Theorem]:
        def establish(condition: Term) -> Theorem | None:
            theorem = scope.routine(condition)
            is_hard = condition.op in RELATIONS and not scope.algebra.normal(slack(condition)).is_linear()
            if not theorem and (is_hard or condition.op in CONNECTIVES):
                theorem = self._condition(condition, tuple(r for r in reasons if r is not citation), scope)
            if not theorem:
                unmet.append((citation, condition))
            return theorem

        try:
            return list(cite(self.theorem_of(citation), citation, goal, scope, establish, guess))
        except Unread as unread:
            unmet += [(citation, variable) for variable in unread.args[0]]
            return []

    def _condition(self, condition: Term, reasons: Reasons, scope: Scope) -> Theorem | None:
        if not self.conditions:
            return self._as_stated(condition, reasons, scope)
        if (key := (condition, scope, self.allowance, self.depth)) not in self.tried:
            self.tried[key] = replace(self, conditions=self.conditions - 1).attempt(condition, reasons, scope)
        return self.tried[key]

    def _stuck(self, goal: Term, reasons: Reasons, bare: Scope, scope: Scope, cited: list[Theorem]) -> Step:
        smaller = replace(self, depth=self.depth - 1, allowance=GUESS)
        if self.thorough:  # here what the lemma itself assumes counts as cited
            own = bare.assumptions[self.named :]
            uncited = (f for f in own if f.op in CONNECTIVES and not _is_cited(f, reasons))
            reasons += tuple(Citation(Assumed((formula,))) for formula in uncited)
            relations = (assume(f) for f in own if f.op in RELATIONS and not is_integral(f))
            cited = list(dict.fromkeys([*relations, *cited]))
        general = tuple(r for r in reasons if not (isinstance(r, Citation) and r.source.is_law))
        reasons = reasons if self.thorough else general

        def instances(terms: list[Term], scope: Scope) -> list[Theorem]:
            prover = smaller if self.thorough else replace(smaller, depth=0)
            return [
                fact
                for citation in reasons
                if isinstance(citation, Citation)
                for guess in guesses(self.theorem_of(citation), citation, terms, scope)
                for fact in prover._facts(citation, goal, reasons, scope, [], **guess)
            ]

        def termwise() -> Theorem | None:
            found, opened = comparisons(goal, bare)
            ways = [found, [found[0].spreading(goal)]] if len(found) == 1 else [found] * bool(found)
            for way in ways[::-1] if found and ZERO in found[0].sides else ways:
                with suppress(Unproved):
                    compared = [fact for each in way for fact in smaller._compare(goal, each, general, bare)]
                    return replace(smaller, depth=0)._directly(goal, (), scope.unfolding(opened), compared)
            return None

        def attempt(goal: Term, is_hard: bool) -> Theorem | None:
            prover = smaller if is_hard else replace(smaller, depth=min(1, smaller.depth))
            return prover.attempt(goal, general, bare) if scope.effort.spend(10) else None

        return Step(goal, scope, bare, [*cited], self.depth, self.thorough, attempt, instances, termwise)

    def _compare(self, goal: Term, comparison: Comparison, reasons: Reasons, scope: Scope) -> list[Theorem]:
        strict = goal.op == "lt" and self.attempt(Term("lt", *comparison.sides), reasons, comparison.scope)
        weak = Term("eq" if goal.op == "eq" else "le", *comparison.sides)
        return comparison.summed(strict or self.prove(weak, reasons, comparison.scope), scope)

    def _termwise(self, goal: Term, reasons: Reasons, scope: Scope) -> Theorem:
        (found, opened), rest = comparisons(goal, scope), tuple(leaves(reasons))
        compared: list[Theorem] = []
        for comparison in found:
            try:
                compared += self._compare(goal, comparison, reasons, scope)
            except Unproved as failure:
                try:
                    return self._directly(goal, rest, scope, [])
                except Unproved as whole:  # a sum with no partner was not meant to be compared with 0
                    is_meant = ZERO not in comparison.sides or ZERO in goal.args
                    raise failure if is_meant else whole from None
        citations = tuple(reason for reason in reasons if isinstance(reason, Citation))
        return self._directly(goal, citations, scope.unfolding(opened), compared)


def _is_cited(formula: Term, reasons: Reasons) -> bool:
    sources = (reason.source for reason in reasons if isinstance(reason, Citation))
    return any(isinstance(source, Assumed) and formula in source.formulas for source in sources)


def _among(facts: list[Theorem], goal: Term) -> Theorem | None:
    return next((fact for fact in facts if shape(fact.formula) is shape(goal)), None)
