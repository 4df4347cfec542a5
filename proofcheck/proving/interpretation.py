"""Citing a lemma with other functions for the symbols of its hypotheses and definitions.

The kernel lets no variable of a definition or of an open hypothesis vary. So the hypotheses become
conditions, and the definitions are written out by proved equations. What is left holds for all values.
"""

from collections.abc import Iterable, Mapping
from functools import cache

from proofcheck.kernel.rules import Theorem, discharge, generalise
from proofcheck.kernel.terms import BASE, KernelError, Term, fresh, shape, substitute, var

from .algebra import Algebra, definitions_in, head, operands
from .logic import (
    apply,
    assume,
    both,
    bound,
    congruence,
    discharged,
    halves,
    instance,
    joined,
    rewritten,
    specialise,
    transport,
    unfold,
)

Symbols = frozenset[Term]


def fitted(value: Term, variable: Term) -> Term:
    """A number stands for a constant function."""
    if variable.sort in BASE or value.sort not in BASE:
        return value
    indices = (fresh(var(f"k{n}", sort), value.free) for n, sort in enumerate(variable.sort[:-1]))
    return Term("lambda", *indices, value)


def changes(formula: Term, values: Mapping[str, Term]) -> dict[Term, Term]:
    """The formula's variables that these values replace."""
    named = (v for v in formula.free if v.name in values and values[v.name] is not v)
    return {variable: fitted(values[variable.name], variable) for variable in named}


def interpreted(formula: Term, values: Mapping[str, Term]) -> Term:
    changed = changes(formula, values)
    return substitute(opened(formula, frozenset(changed)), changed)


def require_variables(formula: Term, names: Iterable[str], variables: Iterable[Term]) -> None:
    known = sorted({variable.name.rstrip("'") for variable in variables})
    for name in sorted(set(names).difference(known)):
        for definition in definitions_in(formula):
            if definition.name == name:
                inside = ", ".join(sorted(variable.name for variable in definition.free))
                raise KernelError(f"{name} is a definition: set the symbols that it is built from, {inside}")
        raise KernelError(
            f"the cited fact has no variable {name} to set; its free ones are: {', '.join(known) or 'none'}"
        )


@cache
def opened(term: Term, symbols: Symbols) -> Term:
    """The term, with each definition that depends on the symbols written out."""
    if term.fixed.isdisjoint(symbols):
        return term
    if head(term).op == "def" and not head(term).free.isdisjoint(symbols):
        return opened(unfold(term).formula.args[1], symbols)
    return Term(term.op, *(opened(arg, symbols) for arg in term.args), value=term.value)


@cache
def freed(theorem: Theorem, hypotheses: tuple[Term, ...], symbols: Symbols, algebra: Algebra) -> Theorem:
    """The theorem on condition of these hypotheses, in a form in which the symbols may vary."""
    theorem = discharged(hypotheses, theorem)
    return _Opener(symbols, algebra).carry(theorem, opened(theorem.formula, symbols))


class _Opener:
    def __init__(self, symbols: Symbols, algebra: Algebra) -> None:
        self.symbols, self.algebra = symbols, algebra

    def carry(self, theorem: Theorem, goal: Term) -> Theorem:
        """The goal from a theorem that differs from it only in what is written out."""
        formula = theorem.formula
        if shape(formula) is shape(goal):
            return theorem
        if goal.op == "and":
            return both(*map(self.carry, halves(theorem), goal.args))
        if goal.op == "forall":
            k = fresh(bound(goal), goal.free.union(formula.free, *(h.free for h in theorem.hypotheses)))
            return generalise(k, self.carry(specialise(theorem, k), goal.args[0](k)))
        if goal.op == "implies":
            premise = self.carry(assume(goal.args[0]), formula.args[0])
            return discharge(goal.args[0], self.carry(apply(theorem, premise), goal.args[1]))
        if equation := self._inside(formula):
            return self.carry(rewritten(theorem, equation), goal)
        back = transport(goal, self._inside(goal))  # type: ignore[arg-type]
        return apply(back, self.carry(theorem, back.formula.args[0]))

    def _inside(self, term: Term) -> Theorem | None:
        """An equation that writes out the first operand that needs it."""
        folded = (operand for operand in operands(term) if not operand.fixed.isdisjoint(self.symbols))
        return next(map(self._equation, folded), None)

    def _equation(self, term: Term) -> Theorem:
        """term = opened(term)."""
        if term.op == "sum":
            low, high, f = term.args
            k = fresh(f.args[0], term.free)
            each = generalise(k, discharged([low <= k, k <= high], self._equation(f(k))))
            return instance(
                self.algebra.laws["sum_equal"](), each, f=f, g=opened(f, self.symbols), m=low, n=high
            )
        if head(term).op == "def" and not head(term).free.isdisjoint(self.symbols):
            step = unfold(term)
        else:
            step = congruence(term, self._inside(term))
        rest = step.formula.args[1]
        return step if rest.fixed.isdisjoint(self.symbols) else joined(step, self._equation(rest))
