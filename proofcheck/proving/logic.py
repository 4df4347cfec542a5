"""Derived rules of logic: short compositions of the kernel's rules, remembered once made."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, reduce

from proofcheck.kernel import rules
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import FALSE, INT, Term, eq, forall, fresh, shape, var

RELATIONS, CONNECTIVES = ("eq", "le", "lt"), ("and", "implies", "forall")

assume, axiom = cache(rules.assume), cache(rules.axiom)
apply, specialise, unfold = cache(rules.apply), cache(rules.specialise), cache(rules.unfold)


@cache
def slack(relation: Term) -> Term:
    return relation.args[1] - relation.args[0]


def is_disequation(formula: Term) -> bool:
    return formula.op == "implies" and formula.args[0].op == "eq" and formula.args[1] is FALSE


def is_integral(formula: Term) -> bool:
    return formula.op in RELATIONS and all(side.sort == INT for side in formula.args)


def bound(universal: Term) -> Term:
    return universal.args[0].args[0]


@cache
def leading(formula: Term) -> tuple[Term, ...]:
    """The variables of the ∀s that open a formula."""
    return (bound(formula), *leading(formula.args[0].args[1])) if formula.op == "forall" else ()


@cache
def stem(variable: Term) -> str:
    """The name that the author gave, before any renaming."""
    return variable.name.rstrip("'")


def indexed(condition: Term, functions: Iterable[Term]) -> Term:
    """A condition on every term of a sum speaks of the author's index, so that reasons apply to it."""
    for index in (f.args[0] for f in functions if f.op == "lambda" and condition.op == "forall"):
        if index.sort == bound(condition).sort and index not in condition.free:
            return forall(index, condition.args[0](index))
    return condition


def instance(theorem: Theorem, *premises: Theorem, **values: Term) -> Theorem:
    """Give the leading quantified variables their values, by name, and supply the premises."""
    if names := [stem(variable) for variable in leading(theorem.formula)]:
        theorem = specialise(theorem, *[values[name] for name in names])
    return reduce(apply, premises, theorem)


def both(first: Theorem, second: Theorem) -> Theorem:
    return instance(axiom("both"), first, second, P=first.formula, Q=second.formula)


def consequences(
    theorem: Theorem, value: Callable[[Term], Term], establish: Callable[[Term], Theorem | None]
) -> Iterator[Theorem]:
    """The plain facts in a theorem, at the variables' `value`s, whose conditions can be established."""
    formula = theorem.formula
    if formula.op == "forall":
        yield from consequences(specialise(theorem, *map(value, leading(formula))), value, establish)
    elif formula.op == "and":
        for half in halves(theorem):
            yield from consequences(half, value, establish)
    elif formula.op != "implies" or is_disequation(formula):
        yield theorem
    elif premise := establish(formula.args[0]):
        yield from consequences(apply(theorem, premise), value, establish)


@cache
def halves(conjunction: Theorem) -> list[Theorem]:
    first, second = conjunction.formula.args
    return [instance(axiom(side), conjunction, P=first, Q=second) for side in ("first", "second")]


def part(theorem: Theorem, goal: Term) -> Theorem | None:
    """The goal, if it is the theorem or a conjunct of it."""
    if shape(theorem.formula) is shape(goal):
        return theorem
    conjuncts = halves(theorem) if theorem.formula.op == "and" else []
    return next(filter(None, (part(half, goal) for half in conjuncts)), None)


def discharged(assumptions: Sequence[Term], theorem: Theorem) -> Theorem:
    for assumption in reversed(assumptions):
        theorem = rules.discharge(assumption, theorem)
    return theorem


def parameters(formula: Term, context: Iterable[Term]) -> list[Term]:
    """The variables of a formula that neither a definition nor the context pins down."""
    free = formula.free.difference(formula.fixed, *(other.free for other in context))
    return sorted(free, key=lambda variable: (variable.name, str(variable.sort)))


def closure(theorem: Theorem, context: Iterable[Term]) -> Theorem:
    return generalised(parameters(theorem.formula, context), theorem)


def generalised(variables: Sequence[Term], theorem: Theorem) -> Theorem:
    for variable in reversed(variables):
        theorem = rules.generalise(variable, theorem)
    return theorem


def replace(term: Term, changes: Mapping[Term, Term]) -> Term:
    """Replace subterms, given by their shapes, except where a binder gives them another meaning."""
    if shape(term) in changes:
        return changes[shape(term)]
    if term.op == "lambda":
        changes = {old: new for old, new in changes.items() if old.free.isdisjoint(term.args[:-1])}
    if term.op == "def" or not term.args:
        return term
    return Term(term.op, *(replace(arg, changes) for arg in term.args), value=term.value)


def _abstract(term: Term, old: Term, new: Term) -> tuple[Term, Term]:
    hole = fresh(var("#hole", INT if old.sort == new.sort == INT else "real"), term.free)
    return hole, replace(term, {shape(old): hole})


def _leibniz(hole: Term, motive: Term, equation: Theorem, theorem: Theorem) -> Theorem:
    left, right = equation.formula.args
    name = "equal_integers" if hole.sort == INT else "equal_reals"
    values = {"P": Term("lambda", hole, motive), "a": left, "b": right, "m": left, "n": right}
    return instance(axiom(name), equation, theorem, **values)


@cache
def congruence(term: Term, equation: Theorem) -> Theorem:
    """From a = b infer term = term[b for a]."""
    hole, template = _abstract(term, *equation.formula.args)
    return _leibniz(hole, eq(term, template), equation, rules.arithmetic(eq(term, term)))


def rewritten(theorem: Theorem, equation: Theorem) -> Theorem:
    """From A and a = b infer A[b for a]."""
    return _leibniz(*_abstract(theorem.formula, *equation.formula.args), equation, theorem)


def joined(first: Theorem, second: Theorem) -> Theorem:
    """From a = b and b = c infer a = c."""
    start = first.formula.args[0]
    hole = fresh(var("#hole"), start.free)
    return _leibniz(hole, eq(start, hole), second, first)


def transport(formula: Term, equation: Theorem) -> Theorem:
    """From a = b infer formula[b for a] → formula."""
    hole, template = _abstract(formula, *equation.formula.args)
    return _leibniz(
        hole, Term("implies", template, formula), equation, discharged([formula], assume(formula))
    )
