"""The search for a certificate of one nonlinear step. It is untrusted, and bounded.

It works back from the goal. A term that is not evidently nonnegative must be paid for by some
fact times a monomial, which may leave other terms to pay for. Linear programming picks the weights.
"""

from collections.abc import Iterator, Sized
from itertools import combinations_with_replacement, product

from flint import fmpq

from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import RING, ZERO, Term, num

from .algebra import Factor
from .known import POSITIVE_ONE, Known, polynomial_of
from .laurent import Laurent, Packing
from .logic import slack
from .operations import facts_about
from .polynomial import ATOMS, fraction
from .scope import Scope
from .simplex import combine

# Each stage: how many times to work back, whether to multiply facts, and how far degrees may stray.
STAGES = [(1, False, 0), (2, False, 0), (1, True, 0), (2, True, 0), (3, False, 1), (3, True, 0), (5, True, 1)]
MOST_COLUMNS = 1500


def search(goal: Term, cited: list[Theorem], scope: Scope) -> Theorem | None:
    if not scope.effort.spend(10):
        return None
    algebra = scope.algebra
    facts, factors = _ingredients(goal, cited, scope)
    if goal.op == "eq":
        facts, factors = [known for known in facts if known.kind == "eq"], []
    inequalities = [known for known in facts if known.kind != "eq"]
    chosen = [known for known in map(Known.of, cited) if known in inequalities]
    pairs = [*product(factors, inequalities), *combinations_with_replacement(chosen + factors, 2)]
    target = algebra.normal(slack(goal))
    polynomials = [target, *(polynomial_of(known, algebra) for known in facts + factors)]
    packing = Packing((atom for polynomial in polynomials for atom in polynomial.atoms()), scope)
    vector, tried = packing.pack(target), set()
    for depth, multiply, margin in STAGES:
        knowns = facts + factors + [first.times(second) for first, second in pairs * multiply]
        if not scope.effort.affords(len(knowns)):
            return None
        bases = {known: packing.pack(polynomial_of(known, algebra)) for known in knowns}
        columns: dict[Column, Laurent] = {}
        for column, entries in _columns(vector, goal.op, bases, packing, depth, margin):
            columns.setdefault(column, entries)
            if len(columns) >= MOST_COLUMNS or 4 * _cost(columns) >= scope.effort.left:
                break
        if not scope.effort.affords(_cost(columns)):
            return None
        if (key := frozenset(columns)) not in tried:
            tried.add(key)
            if (weights := _weights(vector, goal.op, columns, packing)) is not None:
                return _theorem(goal, weights, packing, scope)
    return None


def _cost(columns: Sized) -> int:
    return len(columns) * (1 + len(columns) // 100)


def _ingredients(goal: Term, cited: list[Theorem], scope: Scope) -> tuple[list[Known], list[Known]]:
    """The facts that bear on the step, and those of its factors that have a known sign."""
    formulas = [goal, *(theorem.formula for theorem in cited)]

    def atoms_of(formulas: list[Term]) -> list[int]:
        return list(
            dict.fromkeys(a for formula in formulas for a in scope.algebra.normal(slack(formula)).atoms())
        )

    atoms = atoms_of(formulas)
    inside = [ATOMS[atom].args[0] <= ZERO for atom in atoms if ATOMS[atom].op == "inv"]
    atoms, defining = atoms_of(formulas + inside), list[Theorem]()
    for _ in range(2):  # peeling a sum or squaring a root may bring out further sums and roots
        defining = list(facts_about([ATOMS[atom] for atom in atoms], scope))
        known, atoms = atoms, atoms_of(formulas + inside + [fact.formula for fact in defining])
        if all(ATOMS[atom].op in ("var", "app", "def") for atom in atoms if atom not in known):
            break
    nearby = [fact for fact in scope.relations if not set(atoms).isdisjoint(atoms_of([fact.formula]))]
    bounds = [bound for atom in atoms if ATOMS[atom].op != "var" for bound in scope.bounds(ATOMS[atom]) or ()]
    theorems = dict.fromkeys([*cited, *nearby, *bounds, *defining])
    formulas += [fact.formula for fact in nearby]
    signs = (scope.sign(factor) for formula in formulas for side in formula.args for factor in _factors(side))
    factors = [signed[1] for signed in signs if signed and len(polynomial_of(signed[1], scope.algebra)) > 1]
    return [*map(Known.of, theorems)], list(dict.fromkeys(factors))


def _factors(term: Term, inside_product: bool = False) -> Iterator[Term]:
    """The squares, sums and brackets that the author multiplied."""
    if term.op in ("pow", "sum") or (inside_product and term.op == "add"):
        yield term
    if term.op in RING:
        for arg in term.args:
            yield from _factors(arg, term.op == "mul" or (inside_product and term.op == "neg"))


Column = tuple[int, Known]  # a known product, times the absolute value of a monomial


def _columns(
    goal: Laurent, kind: str, bases: dict[Known, Laurent], packing: Packing, depth: int, margin: int
) -> Iterator[tuple[Column, Laurent]]:
    def degrees(vectors: list[Laurent]) -> list[tuple[int, ...]]:
        return list(zip(*map(packing.exponents, {0}.union(*vectors)), strict=True))

    ranges = list(
        zip(degrees([goal]), degrees([v for k, v in bases.items() if len(k.factors) == 1]), strict=True)
    )
    top = packing.top
    floor = top - packing.packed(min(ours) + min(theirs) - margin for ours, theirs in ranges)
    ceiling = top + packing.packed(max(ours) + max(theirs) + margin for ours, theirs in ranges)

    debts = [(m, c > 0) for m, c in goal.items()]
    if not goal:  # a contradiction must cancel something strictly positive
        debts = [
            (0, False),
            *((m, c < 0) for k, base in bases.items() if k.kind == "lt" for m, c in base.items()),
        ]
    seen = set(debts)
    for _ in range(depth):
        owed = [(m, up) for m, up in debts if kind == "eq" or packing.sign(m) != (1 if up else -1)]
        debts = []
        for (monomial, up), (known, base) in product(owed, bases.items()):
            for own, coefficient in base.items():
                multiplier = monomial - own
                if not packing.exists(multiplier):
                    continue
                sign = 1 if (coefficient > 0) == up else -1
                if known.kind != "eq" and packing.sign(multiplier) != sign:
                    continue
                if any((m + multiplier + floor) & (ceiling - m - multiplier) & top != top for m in base):
                    continue
                column = {m + multiplier: sign * c for m, c in base.items()}
                yield (multiplier, known), column if known.kind != "eq" else _scaled(column, sign)
                new = [debt for m, c in column.items() if m != monomial and (debt := (m, c < 0)) not in seen]
                seen.update(new)
                debts += new


def _scaled(vector: Laurent, sign: int) -> Laurent:
    return vector if sign > 0 else {m: -c for m, c in vector.items()}


def _weights(
    goal: Laurent, kind: str, columns: dict[Column, Laurent], packing: Packing
) -> dict[Column, fmpq] | None:
    if kind != "eq":
        monomials = dict.fromkeys(m for vector in [goal, {0: fmpq(1)}, *columns.values()] for m in vector)
        columns = {
            (m, POSITIVE_ONE): {m: fmpq(sign)} for m in monomials if (sign := packing.sign(m))
        } | columns
    kinds = ["le" if known.kind == "lt" and not packing.is_strict(m) else known.kind for m, known in columns]
    target, *vectors = packing.cleared([goal, *columns.values()])
    weights = combine(target, kind, list(zip(vectors, kinds, strict=True)))
    keys = list(columns)
    return None if weights is None else {keys[column]: weight for column, weight in weights.items()}


def _theorem(goal: Term, weights: dict[Column, fmpq], packing: Packing, scope: Scope) -> Theorem | None:
    products, multiples = [], []
    for (monomial, known), weight in weights.items():
        multiplier = packing.term(monomial)
        if known.kind == "eq":
            multiples.append((num(fraction(weight)) * multiplier, known.equation))
        elif signed := scope.sign(multiplier):
            factors: tuple[Factor, ...] = signed[1].factors if monomial else ()
            products.append((fraction(weight), factors + known.factors))
        else:
            return None
    return scope.algebra.certify(goal, products, multiples, scope.cancel)
