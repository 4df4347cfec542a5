"""Which universal hypotheses apply unasked: 0 ≤ b_t does, wherever b appears."""

from functools import cache

from proofcheck.kernel.terms import Term

from .algebra import head
from .logic import bound, slack
from .polynomial import ATOMS, literal


def is_bound(formula: Term) -> bool:
    return formula.op in ("le", "lt") and literal(slack(formula)).is_linear()


@cache
def triggers(formula: Term, variables: tuple[Term, ...] = ()) -> dict[Term, list[tuple[Term, ...]]]:
    """The terms f(t, i) that a universal formula bounds linearly or gives explicitly, by their f."""
    if formula.op == "forall":
        return triggers(formula.args[0].args[1], (*variables, bound(formula)))
    if formula.op == "implies":
        return triggers(formula.args[1], variables)
    if formula.op == "and":
        first, second = (triggers(half, variables) for half in formula.args)
        return {f: list(dict.fromkeys(first.get(f, []) + second.get(f, []))) for f in first | second}
    atoms = [ATOMS[atom] for atom in literal(slack(formula)).atoms()] if is_bound(formula) else []
    if formula.op == "eq" and head(formula.args[0]) not in formula.args[1].free:
        atoms = [formula.args[0]]
    return {a.args[0]: [a.args[1:]] for a in atoms if a.op == "app" and set(a.args[1:]) == set(variables)}
