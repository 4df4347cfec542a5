"""What a textbook takes for granted about roots, powers, log, exp and monotone sequences."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, combinations_with_replacement, permutations

from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import INT, ONE, RING, ZERO, Term, eq, fresh, num, shape, var

from ..algebra import head, operands
from ..logic import RELATIONS, congruence, replace, slack
from ..operations import facts_about
from ..polynomial import Polynomial, monomial_term
from ..squares import rationalised
from .step import Step

ALONE = {"log": "log_bounds", "exp": "exp_bounds", "power": "bernoulli"}
BESIDE_EXP = {"log": "exp_log", "power": "power_below_exp"}
IN_ORDER = {"log": "log_order", "exp": "exp_order", "sqrt": "sqrt_strict"}
MOST_ALIKE = 5  # terms of one kind among which all triples are tried


def defining(step: Step) -> Iterator[Theorem]:
    """The plain search knows these of the step's atoms, but not of those inside an argument."""
    nested = step.inside(*(arg for term in step.terms if term.op not in RING for arg in operands(term)))
    return facts_about(
        [atom for atom in step.atoms("sum", "sqrt", "abs", "power", "inv") if atom in nested], step.scope
    )


def radicands(step: Step) -> Iterator[Theorem]:
    """A sum of squares under a root is multiplied out there, so find its sign as it was written."""
    for root in step.having("sqrt"):
        if not step.scope.routine(ZERO <= step.tidy(root.args[0])):
            yield from filter(None, [step.scope.routine(ZERO <= root.args[0])])


def bounds(step: Step) -> Iterator[Theorem]:
    for atom in step.atoms(*ALONE):
        yield from step.scope.about(atom, ALONE[atom.op])
        if atom.op in BESIDE_EXP and step.having("exp"):
            yield from step.scope.about(atom, BESIDE_EXP[atom.op])


def squares_of_bounds(step: Step) -> Iterator[Theorem]:
    """|a| ≤ b gives a² ≤ b²."""
    for a, b in (fact.formula.args for fact in step.scope.relations if step.having("pow")):
        yield from step.scope.use("square_order", a=a.args[0], b=b) if a.op == "abs" else ()


def orders(step: Step) -> Iterator[Theorem]:
    for first, second in permutations(step.atoms("power", *IN_ORDER), 2):
        (a, *m), (b, *n) = first.args, second.args
        if first.op != second.op:
            continue
        if first.op in IN_ORDER:
            yield from step.use(IN_ORDER[first.op], a=a, b=b)
        elif m == n:
            yield from step.use("power_order", a=a, b=b, n=n[0])
        elif a is b:
            yield from step.use("exponent_order", a=a, m=m[0], n=n[0])
    for first, second in permutations(step.having("pow"), 2):
        if first.value == second.value > 2:
            yield from step.use("power_order", a=first.args[0], b=second.args[0], n=num(first.value))


def products(step: Step) -> Iterator[Theorem]:
    """√, |·|, log and an n-th power take products apart; exp and the powers of one base take sums apart."""
    for term in step.having("sqrt", "abs", "log", "power"):
        exponent = {"n": term.args[1]} if term.op == "power" else {}
        for a, b, c in _factorings(term.args[0], term.op):
            yield from step.use(f"{term.op}_product", a=a, b=b, c=c, **exponent)
        if term.op == "log" and (power := term.args[0]).op == "power":
            yield from step.use("log_power", a=power.args[0], n=power.args[1])
        if exponent and (half := step.tidy(exponent["n"] * num(Fraction(1, 2)))).sort == INT:
            yield from step.use("power_add", a=term.args[0], m=half, n=half)
    for op in ("sqrt", "log", "exp", "power"):
        alike = step.atoms(op)[:MOST_ALIKE]
        for first, second in combinations_with_replacement(alike, 2):
            for third in [*alike, Term("exp", ZERO)] if op == "exp" else alike:
                yield from _product(step, first, second, third) if third not in (first, second) else ()


def joined(step: Step) -> Iterator[Theorem]:
    """log a + log b in the goal, as one logarithm."""
    gap = step.normal(slack(step.goal)) if step.goal.op in RELATIONS else Polynomial()
    logs = {monomial_term(monomial): c for monomial, c in gap.items() if monomial_term(monomial).op == "log"}
    for first, second in combinations(logs, 2):
        if logs[first] == logs[second]:
            yield from step.use(
                "log_product", a=first.args[0], b=second.args[0], c=first.args[0] * second.args[0]
            )


def _product(step: Step, first: Term, second: Term, third: Term) -> list[Theorem]:
    """The law that makes the third term of the other two, if there is one."""
    (a, *m), (b, *n), (c, *total) = first.args, second.args, third.args
    if first.op == "exp":
        return step.use("exp_sum", a=a, b=b, c=c) if _may_be_zero(a + b - c, step) else []
    if first.op == "power" and a is b is c and not step.normal(m[0] + n[0] - total[0]):
        return step.use("power_add", a=a, m=m[0], n=n[0])
    if m == n == total and _may_be_zero(a * b - c, step):
        return step.use(f"{first.op}_product", a=a, b=b, c=c, **dict(zip("n", n, strict=False)))
    return []


def _may_be_zero(gap: Term, step: Step) -> bool:
    """It is, or else a quotient, a sum or a known equation might make it so."""
    equations = any(fact.formula.op == "eq" for fact in step.plain.relations)
    return not step.normal(gap) or equations or any(term.op in ("inv", "sum") for term in step.inside(gap))


def _factorings(c: Term, op: str) -> Iterator[tuple[Term, Term, Term]]:
    """Triples a·b = c that take the term apart, factor by factor."""
    if c.op == "mul":
        a, b = Term("mul", *c.args[:-1]) if c.args[2:] else c.args[0], c.args[-1]
    elif c.op == "pow" and c.value > 1:
        a, b = Term("pow", c.args[0], value=c.value - 1) if c.value > 2 else c.args[0], c.args[0]
        if c.value == 2 and op in ("sqrt", "log"):
            yield Term("abs", b), Term("abs", b), c
    else:
        if c.op == "inv":
            yield c.args[0], c, ONE
            yield from _factorings(c.args[0], op)
        if c.op == "sqrt" and op in ("log", "power"):
            yield c, c, c.args[0]
        return
    yield a, b, c
    for factor in dict.fromkeys([a, b]):
        yield from _factorings(factor, op)


def squared(step: Step) -> Iterator[Theorem]:
    """To be rid of roots and absolute values, compare the squares of the two sides."""
    goal = step.goal
    if goal.op not in RELATIONS or not any(term.op in ("sqrt", "abs") for term in step.inside(*goal.args)):
        return
    a, b = _sides(step.normal(slack(goal))) if ZERO in goal.args else goal.args
    if all(step.scope.routine(ZERO <= side) for side in ([a, b] if goal.op == "eq" else [b])):
        squares = Term(goal.op, a * a, b * b)
        simpler = Term(goal.op, *_sides(rationalised(step.normal(slack(squares)), step.scope)))
        if rational := step.attempt(simpler, True):
            yield rational
            yield from filter(None, [step.shows(squares)])
            yield from [*step.scope.use("root_order", a=a, b=b), *step.scope.use("root_order", a=b, b=a)]


def _sides(gap: Polynomial) -> tuple[Term, Term]:
    larger = Polynomial({monomial: c for monomial, c in gap.items() if c > 0})
    return (larger - gap).term(), larger.term()


def monotone(step: Step) -> Iterator[Theorem]:
    """f(m) against f(n), if f moves one way at every index in between."""
    sides = [side for side in step.goal.args if side.op == "mul"]
    for first, second in permutations([*sides, *step.having("app")], 2):
        ours, theirs = (_indices(term) for term in (first, second))
        for m, n in dict.fromkeys(zip(ours, theirs, strict=False)):
            if m is n or not step.scope.routine(m <= n) or step.tidy(n - m) is ONE:
                continue
            k = fresh(var("k", INT), first.free | second.free)
            body = replace(first, {m: k}) if m.op != "num" else replace(second, {n: k})
            f = Term("lambda", k, body)
            if not (step.normal(f(m) - first) or step.normal(f(n) - second)):
                falling = Term("lambda", k, Term("neg", body))
                yield from step.use("monotone", f=f, m=m, n=n) or step.use("monotone", f=falling, m=m, n=n)
                if step.scope.routine(step.goal):
                    return


def _indices(term: Term) -> list[Term]:
    return [
        index
        for arg in operands(term)
        if arg.op != "num" or term.op == "app"
        for index in ([arg] if arg.sort == INT else _indices(arg))
    ]


def equal_arguments(step: Step) -> Iterator[Theorem]:
    """f(a) = f(b), where a = b is a step of its own."""
    for first, second in combinations(
        step.atoms("app", "inv", "sqrt", "abs", "max", "log", "exp", "power"), 2
    ):
        if step.scope.effort.left <= 0:
            return
        if first.op != second.op or (first.op == "app" and head(first) is not head(second)):
            continue
        for a, b in zip(operands(first), operands(second), strict=False):
            if shape(a) is not shape(b):
                if not step.normal(a - b).atoms() or not (equation := step.shows(eq(a, b))):
                    break
                yield (moved := congruence(first, equation))
                first = moved.formula.args[1]
