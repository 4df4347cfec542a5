"""Proving one step from its reasons."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from operator import add

from proofcheck.kernel.rules import Theorem, discharge, generalise, unfold
from proofcheck.kernel.terms import ZERO, Term, shape

from .algebra import head
from .citing import cite
from .logic import CONNECTIVES, RELATIONS, both, bound, discharged, instance, part, slack
from .scope import Scope
from .script import Cases, Citation, Reason, Termwise
from .settle import settle, split


@dataclass
class Unproved(Exception):
    goal: Term
    scope: Scope
    cited: list[Theorem]
    unmet: list[tuple[Citation, Term]]  # conditions of cited facts that could not be established


@dataclass(frozen=True)
class Prover:
    theorem_of: Callable[[Citation], Theorem]

    def prove(self, goal: Term, reasons: tuple[Reason, ...], scope: Scope) -> Theorem:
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

    def _as_stated(self, goal: Term, reasons: tuple[Reason, ...], scope: Scope) -> Theorem | None:
        """A whole hypothesis is often cited, or given, just as it is wanted."""
        cited = (self.theorem_of(reason) for reason in reasons if isinstance(reason, Citation))
        return scope.stated(goal) or next(filter(None, (part(theorem, goal) for theorem in cited)), None)

    def _directly(
        self, goal: Term, reasons: tuple[Reason, ...], scope: Scope, cited: list[Theorem]
    ) -> Theorem:
        scope = scope.unfolding(reason for reason in reasons if isinstance(reason, Term)).knowing(cited)
        if cited and (theorem := _among(cited, goal) or scope.routine(goal)):
            return theorem
        pending = [reason for reason in reasons if isinstance(reason, Citation)]
        unmet: list[tuple[Citation, Term]] = []
        while pending:  # one citation may meet the conditions of another
            waiting, unmet, before = [], [], scope
            for citation in pending:
                facts, missing = self._facts(citation, goal, reasons, scope)
                scope, cited, unmet = (
                    scope.knowing(facts),
                    cited + facts,
                    unmet + [(citation, c) for c in missing],
                )
                waiting += [citation] * bool(missing)
            pending = waiting if scope is not before else []
        relations = list(dict.fromkeys(fact for fact in cited if fact.formula.op in RELATIONS))
        if theorem := _among(cited, goal) or settle(goal, relations, scope):
            return theorem
        raise Unproved(goal, scope, list(dict.fromkeys(cited)), unmet)

    def _facts(
        self, citation: Citation, goal: Term, reasons: tuple[Reason, ...], scope: Scope
    ) -> tuple[list[Theorem], list[Term]]:
        missing = []

        def establish(condition: Term) -> Theorem | None:
            if theorem := scope.routine(condition):
                return theorem
            if condition.op in CONNECTIVES or (
                condition.op in RELATIONS and not scope.algebra.normal(slack(condition)).is_linear()
            ):
                try:
                    return self.prove(condition, tuple(r for r in reasons if r is not citation), scope)
                except Unproved:
                    pass
            missing.append(condition)
            return None

        return list(cite(self.theorem_of(citation), citation, goal, scope, establish)), missing

    def _termwise(self, goal: Term, reasons: tuple[Reason, ...], scope: Scope) -> Theorem:
        opened: list[Term] = []
        groups: dict[tuple[Term, ...], list[tuple[int, Callable[[Term], Term], Term]]] = {}
        for side, term in enumerate(goal.args if goal.op in RELATIONS else ()):
            for weighted, total in _sums(term, opened):
                limits = tuple(shape(scope.algebra.normal(limit).term()) for limit in total.args[:2])
                groups.setdefault(limits, []).append((side, weighted, total))
        compared = []
        for members in groups.values():
            low, high, first = members[0][2].args
            k, inner = scope.ranging(first.args[0], low, high, goal)
            sides = (
                [weighted(total.args[2](k)) for s, weighted, total in members if s == side] for side in (0, 1)
            )
            left, right = (reduce(add, terms) if terms else ZERO for terms in sides)
            kind, limits = "eq" if goal.op == "eq" else "le", (low <= k, k <= high)
            each = self.prove(Term(kind, left, right), reasons, inner)
            f, g = Term("lambda", k, left), Term("lambda", k, right)
            law = scope.algebra.laws["sum_equal" if kind == "eq" else "sum_order"]()
            compared.append(instance(law, generalise(k, discharged(limits, each)), f=f, g=g, m=low, n=high))
        rest = tuple(reason for reason in reasons if isinstance(reason, Citation))
        return self._directly(goal, rest, scope.unfolding(opened), compared)


def _among(facts: list[Theorem], goal: Term) -> Theorem | None:
    return next((fact for fact in facts if shape(fact.formula) is shape(goal)), None)


def _sums(term: Term, opened: list[Term]) -> Iterator[tuple[Callable[[Term], Term], Term]]:
    """The sums in which a term is linear, each with a function that applies its coefficient."""
    if term.op == "sum":
        yield lambda summand: summand, term
    elif head(term).op == "def":
        if sums := list(_sums(unfold(term).formula.args[1], opened)):
            opened.append(head(term))
        yield from sums
    elif term.op == "add":
        for arg in term.args:
            yield from _sums(arg, opened)
    elif term.op in ("mul", "neg"):
        found = [(n, sums) for n, arg in enumerate(term.args) if (sums := list(_sums(arg, opened)))]
        for n, sums in found if len(found) == 1 else []:
            for inner, total in sums:
                yield _within(term, n, inner), total


def _within(term: Term, n: int, inner: Callable[[Term], Term]) -> Callable[[Term], Term]:
    return lambda summand: Term(term.op, *term.args[:n], inner(summand), *term.args[n + 1 :])
