"""Theorems, and the eight rules that alone can make one."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NoReturn

from .axioms import AXIOMS
from .identity import is_identically_zero
from .terms import BOOL, KernelError, Term, eq, forall, implies, num, shape, substitute


class Theorem:
    """`formula` follows from `hypotheses` (kept as shapes), by `rule` from `premises` and `data`."""

    __slots__ = ("formula", "hypotheses", "rule", "premises", "data")
    formula: Term
    hypotheses: frozenset[Term]
    rule: str
    premises: tuple[Theorem, ...]
    data: Any

    def __new__(cls, *args: object, **kwargs: object) -> Theorem:
        raise KernelError("only the kernel's rules make a theorem")

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise KernelError("theorems cannot be changed")


def _derive(rule: str, formula: Term, premises: Sequence[Theorem] = (), data: Any = None) -> Theorem:
    if type(formula) is not Term or formula.sort != BOOL:
        raise KernelError("only a formula can be assumed or proved")
    hypotheses: frozenset[Term] = frozenset()
    for premise in premises:
        if type(premise) is not Theorem:
            raise KernelError("a premise is not a theorem")
        hypotheses = hypotheses | premise.hypotheses if hypotheses else premise.hypotheses
    if rule == "assume":
        hypotheses |= {shape(formula)}
    if rule == "discharge":
        hypotheses -= {shape(data)}
    theorem, put = object.__new__(Theorem), object.__setattr__
    put(theorem, "formula", formula)
    put(theorem, "hypotheses", hypotheses)
    put(theorem, "rule", rule)
    put(theorem, "premises", tuple(premises))
    put(theorem, "data", data)
    return theorem


def axiom(name: str) -> Theorem:
    return _derive("axiom", AXIOMS[name], data=name)


def assume(formula: Term) -> Theorem:
    """A ⊢ A."""
    return _derive("assume", formula)


def discharge(assumption: Term, theorem: Theorem) -> Theorem:
    """From Γ, A ⊢ B infer Γ ⊢ A → B."""
    return _derive("discharge", implies(assumption, theorem.formula), [theorem], assumption)


def apply(implication: Theorem, premise: Theorem) -> Theorem:
    """From A → B and A infer B."""
    formula = implication.formula
    if formula.op != "implies" or shape(formula.args[0]) is not shape(premise.formula):
        raise KernelError("the premise is not the one that the implication needs")
    return _derive("apply", formula.args[1], [implication, premise])


def generalise(variable: Term, theorem: Theorem) -> Theorem:
    """From Γ ⊢ A infer Γ ⊢ ∀x A, if Γ says nothing about x."""
    if any(variable in hypothesis.free for hypothesis in theorem.hypotheses):
        raise KernelError(f"{variable.name} is not arbitrary: an open hypothesis mentions it")
    return _derive("generalise", forall(variable, theorem.formula), [theorem], variable)


def specialise(theorem: Theorem, *values: Term) -> Theorem:
    """From ∀x ∀y … A infer A with the values for x, y, …. A function variable takes a lambda."""
    formula, chosen = theorem.formula, {}
    for value in values:
        if formula.op != "forall":
            raise KernelError("only a universal statement can be specialised")
        variable, formula = formula.args[0].args
        chosen[variable] = value
    return _derive("specialise", substitute(formula, chosen), [theorem], values)


def unfold(term: Term) -> Theorem:
    """A defined quantity equals what it abbreviates."""
    head, *args = term.args if term.op == "app" else [term]
    if head.op != "def":
        raise KernelError("only a definition can be unfolded")
    return _derive("unfold", eq(term, head.args[0](*args) if args else head.args[0]))


def arithmetic(
    goal: Term,
    products: Sequence[tuple[Fraction, Sequence[Theorem | Term]]] = (),
    multiples: Sequence[tuple[Term, Theorem]] = (),
) -> Theorem:
    """Infer a ≤ b, a < b or a = b from a polynomial identity: b − a = Σ products + Σ multiples.

    A product is a positive rational times factors: the slack of a proved inequality, or the square
    of any term. A multiple is any term times the slack of a proved equation. For a < b some product
    must have only strict inequalities as factors; for a = b there may be no products.
    """
    data = (
        tuple((weight, tuple(factors)) for weight, factors in products),
        tuple((m, e) for m, e in multiples),
    )
    residue, premises, strict = [Term("neg", _slack(goal, "le", "lt", "eq"))], list[Theorem](), False
    for weight, factors in data[0]:
        if goal.op == "eq" or (part := num(weight)).value <= 0:
            raise KernelError("a product needs a positive weight and an inequality to prove")
        for factor in factors:
            part *= factor * factor if isinstance(factor, Term) else _slack(factor.formula, "le", "lt")
        facts = [factor for factor in factors if not isinstance(factor, Term)]
        strict = strict or sum(fact.formula.op == "lt" for fact in facts) == len(factors)
        residue.append(part)
        premises += facts
    for multiplier, equation in data[1]:
        residue.append(Term("mul", multiplier, _slack(equation.formula, "eq")))
        premises.append(equation)
    if goal.op == "lt" and not strict:
        raise KernelError("a strict inequality needs a product of strict inequalities")
    if not is_identically_zero(residue):
        raise KernelError("the certificate is not a polynomial identity")
    return _derive("arithmetic", goal, premises, data)


def _slack(relation: Term, *kinds: str) -> Term:
    if relation.op not in kinds:
        raise KernelError(f"expected a relation of kind {' or '.join(kinds)}, not {relation.op}")
    return relation.args[1] - relation.args[0]
