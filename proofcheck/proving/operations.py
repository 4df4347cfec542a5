"""What the definitions of √, |·|, max, powers and sums say about the atoms of one step."""

from collections.abc import Iterator
from itertools import permutations

from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import INT, ONE, Term, eq, num, shape

from .logic import congruence, replace
from .polynomial import Polynomial
from .scope import Scope

MOST_TERMS = 50  # a sum with a literal range up to this long is written out
MOST_NESTED = 5  # the same, where sums nest three deep


def facts_about(atoms: list[Term], scope: Scope) -> Iterator[Theorem]:
    for atom in atoms:
        yield from _alone(atom, scope)
        yield from _substitutions(atom, scope)
    for first, second in permutations(atoms[: 2 * MOST_TERMS], 2):
        if first.op == second.op:
            yield from _together(first, second, scope)


def _alone(atom: Term, scope: Scope) -> Iterator[Theorem]:
    if atom.op == "sqrt":
        yield from scope.about(atom, "sqrt_square") or scope.about(atom, "sqrt_negative")
    if atom.op == "abs":
        yield from scope.about(atom, "abs_square")
    if atom.op == "inv" and atom.args[0].op == "add":
        yield from scope.about(atom, "inverse")
    if atom.op == "power" and scope.routine(atom.args[1] <= ONE):
        yield from scope.about(atom, "power_step")
    if atom.op == "sum":
        yield from written_out(atom, scope)


def written_out(total: Term, scope: Scope) -> Iterator[Theorem]:
    """A sum of 1s, of a few literal terms, or of none."""
    low, high, f = total.args
    if f.args[1] is ONE:
        yield from scope.use("sum_count", m=low, n=high)
    gap = scope.algebra.normal(high - low)
    if set(gap) <= {()} and gap.get((), 0) < (MOST_TERMS if f.height < 3 else MOST_NESTED):
        for _ in range(int(gap.get((), 0)) + 1):
            yield from scope.use("sum_last", f=f, m=low, n=high)
            high = scope.algebra.normal(high - ONE).term()
    yield from scope.use("sum_empty", f=f, m=low, n=high)


def _together(first: Term, second: Term, scope: Scope) -> list[Theorem]:
    def exceeds_by_one(position: int) -> bool:
        others = [shape(a) is shape(b) for a, b in zip(first.args, second.args, strict=True)]
        gap = scope.algebra.normal(first.args[position] - second.args[position])
        return others.count(False) == 1 and gap == Polynomial.of(())

    # The search divides by atoms unaided, so the order of inverses helps only where one is of a sum.
    if first.op == "sqrt" or (first.op == "inv" and "add" in (first.args[0].op, second.args[0].op)):
        return scope.use(f"{first.op}_order", a=first.args[0], b=second.args[0])
    if first.op == "power" and exceeds_by_one(1):
        return scope.about(first, "power_step")
    if first.op == "sum" and exceeds_by_one(1):
        return scope.use("sum_last", f=first.args[2], m=first.args[0], n=first.args[1])
    if first.op == "sum" and exceeds_by_one(0):
        return scope.use("sum_first", f=second.args[2], m=second.args[0], n=second.args[1])
    return []


def _substitutions(atom: Term, scope: Scope) -> Iterator[Theorem]:
    """Equals for equals inside the atom: 1/q = 1/0 when q = 0."""
    for fact in scope.relations:
        if fact.formula.op == "eq":
            for sign, (old, new) in ((1, fact.formula.args), (-1, fact.formula.args[::-1])):
                tidy = scope.algebra.normal(old).term()
                if old.op == "num" or (tidy.sort == INT and new.sort != INT) or not tidy.free <= atom.free:
                    continue
                if shape(tidy) is not shape(atom) and replace(atom, {shape(tidy): ONE}) is not atom:
                    yield congruence(
                        atom, scope.algebra.certify(eq(tidy, new), multiples=[(num(sign), fact)])
                    )
