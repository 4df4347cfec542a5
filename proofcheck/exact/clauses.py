"""A formula as a list of clauses, and two things that can be read from their form."""

from __future__ import annotations

from collections.abc import Container, Iterator
from functools import cache
from typing import NamedTuple

from proofcheck.kernel.terms import INT, Term, forall, fresh, implies
from proofcheck.statements.walks import conjuncts

AFFINE, CONVEX, CONCAVE = 0, 1, -1


class Clause(NamedTuple):
    """For all values of the `variables` that meet the `guards`, the `atom` holds."""

    variables: tuple[Term, ...]
    guards: tuple[Term, ...]
    atom: Term

    @property
    def formula(self) -> Term:
        formula, waiting = self.atom, self.guards
        for variable in reversed(self.variables):  # each guard goes with its innermost variable
            formula = forall(variable, implies(*(g for g in waiting if variable in g.free), formula))
            waiting = tuple(g for g in waiting if variable not in g.free)
        return implies(*waiting, formula)


@cache
def clauses(formula: Term, only_integers: bool = False) -> list[Clause]:
    """Its conjuncts. With `only_integers`, a ∀ over anything else stays whole, as an atom."""

    def split(part: Term, variables: tuple[Term, ...], guards: tuple[Term, ...]) -> Iterator[Clause]:
        if part.op == "and":
            for conjunct in part.args:
                yield from split(conjunct, variables, guards)
        elif part.op == "implies":
            yield from split(part.args[1], variables, (*guards, *conjuncts(part.args[0])))
        elif part.op == "forall" and (part.args[0].args[0].sort == INT or not only_integers):
            variable = fresh(part.args[0].args[0], formula.free.union(variables))
            yield from split(part.args[0](variable), (*variables, variable), guards)
        else:
            yield Clause(variables, guards, part)

    return list(split(formula, (), ()))


@cache
def is_hereditary(formula: Term, horizon: Term) -> bool:
    """Whether it stays true if the horizon is lowered as far as 1, because that only ends its ranges."""

    def is_capped(relation: Term) -> bool:
        if relation.op not in ("le", "lt"):
            return False
        low, high = relation.args
        rest = [a for a in (high.args if high.op == "add" else [high]) if a is not horizon]
        return not any(horizon in term.free for term in [low, *rest])

    def is_at_least_one(atom: Term) -> bool:
        low = atom.args[0]
        return (
            is_capped(atom)
            and atom.args[1] is horizon
            and low.op == "num"
            and low.value + (atom.op == "lt") <= 1
        )

    return all(
        (horizon not in atom.free or is_at_least_one(atom))
        and all(is_capped(guard) for guard in guards if horizon in guard.free)
        for _, guards, atom in clauses(formula)
    )


def is_convex(formula: Term, variable: Term, affine: Container[str]) -> bool:
    """Whether the values at which it holds visibly form a convex set, so that the extreme ones decide it.

    `affine` names the functions that are affine in their real or point argument.
    """

    def bend(term: Term) -> int | None:
        op, moving = term.op, [a for a in term.args if variable in a.free]
        if not moving:
            return AFFINE
        bends = set(map(bend, moving))
        if None in bends or {CONVEX, CONCAVE} <= bends:
            return None
        total = next(filter(None, bends), AFFINE)
        if op in ("add", "lambda") or (op == "sum" and moving == [term.args[2]]):
            return total
        if op == "neg":
            return -total
        if op == "mul" and len(moving) == 1:
            positive = all(a.op == "num" and a.value > 0 for a in term.args if a is not moving[0])
            return total if positive or total == AFFINE else None
        if op == "app" and len(moving) == 1 and term.args[0].op == "var" and term.args[0].name in affine:
            return AFFINE if total == AFFINE else None
        if op == "abs" or (op == "pow" and term.value == 2):
            return CONVEX if total == AFFINE else None
        return CONVEX if op == "max" and total != CONCAVE else None

    allowed = {"le": (AFFINE, CONVEX), "lt": (AFFINE, CONVEX), "eq": (AFFINE,)}
    return all(
        not any(variable in guard.free for guard in guards)
        and (
            variable not in atom.free
            or (atom.op in allowed and bend(atom.args[0] - atom.args[1]) in allowed[atom.op])
        )
        for _, guards, atom in clauses(formula)
    )
