"""Cutting and moving ranges gives many linear equations between sums. Solve them before any search."""

from fractions import Fraction

from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import ONE, ZERO, Term

from ..algebra import substituted
from ..logic import RELATIONS, slack
from ..polynomial import ATOMS, Polynomial, numeral
from ..scope import Scope
from ..settle import settle


def without_sums(goal: Term, facts: list[Theorem], scope: Scope) -> Theorem | None:
    """Settle the goal with each sum that an equation gives replaced, in it and in the other facts."""
    algebra = scope.algebra
    solved: list[tuple[int, Theorem]] = []  # each sum, and the equation that it is the left side of

    def reduced(relation: Term) -> tuple[Polynomial, list[tuple[Term, Theorem]]]:
        rest, multiples = algebra.normal(slack(relation)), []
        for atom, equation in solved:
            if atom in rest.atoms():
                multiplier, rest = substituted(rest, atom, algebra.normal(equation.formula.args[1]))
                multiples.append((multiplier, equation))
        return rest, multiples

    def restated(fact: Theorem, left: Term, right: Term, weight: Term) -> Theorem:
        multiples = [
            (Term("neg", weight * multiplier), equation) for multiplier, equation in reduced(fact.formula)[1]
        ]
        if fact.formula.op == "eq":
            return algebra.certify(Term("eq", left, right), (), [(weight, fact), *multiples])
        return algebra.certify(Term(fact.formula.op, left, right), [(Fraction(1), [fact])], multiples)

    others = []
    for fact in facts:
        rest = reduced(fact.formula)[0] if fact.formula.op == "eq" else Polynomial()
        linear = (a for a in reversed(rest.atoms()) if [*map(list, rest.coefficients(a)[1:])] == [[()]])
        if (atom := next((a for a in linear if ATOMS[a].op in ("sum", "log")), None)) is None:
            others.append(fact)
            continue
        constant, lead = rest.coefficients(atom)
        weight = -1 / lead[()]
        solved.append((atom, restated(fact, ATOMS[atom], constant.scaled(weight).term(), numeral(weight))))
    if not solved or goal.op not in RELATIONS:
        return None
    others = [restated(fact, ZERO, reduced(fact.formula)[0].term(), ONE) for fact in others]
    rest, multiples = reduced(goal)
    if not (theorem := settle(Term(goal.op, ZERO, rest.term()), others, scope.knowing(others))):
        return None
    if goal.op == "eq":
        return algebra.certify(goal, (), [(ONE, theorem), *multiples])
    return algebra.certify(goal, [(Fraction(1), [theorem])], multiples)
