"""The symbols of online convex optimisation, and the forms in which hypotheses speak of all points of F."""

from functools import cache

from proofcheck.exact.clauses import clauses
from proofcheck.kernel.gate import COORDINATE
from proofcheck.kernel.terms import (
    BOOL,
    INT,
    ONE,
    POINT,
    REAL,
    ZERO,
    Term,
    conjunction,
    eq,
    forall,
    implies,
    shape,
    substitute,
    summation,
    var,
)

T, d, t, i = (var(name, INT) for name in "Tdti")
D, G, u = var("D"), var("G"), var("u", POINT)
x, g = var("x", (INT, POINT)), var("g", (INT, INT, REAL))
F, ell = var("F", (POINT, BOOL)), var("ell", (INT, POINT, REAL))
coord, mix = COORDINATE, var("mix", (POINT, POINT, REAL, POINT))


@cache
def says_convex(p: Term, claim: Term) -> bool:
    """Whether the claim is that F holds each segment from p, as `mix` traces it."""
    p2, theta = var("#p", POINT), var("#theta")
    between = mix(p, p2, theta)
    segment = eq(coord(between, i), (ONE - theta) * coord(p, i) + theta * coord(p2, i))
    both = conjunction(F(between), forall(i, implies(ONE <= i, i <= d, segment)))
    return shape(claim) is shape(
        forall(p2, implies(F(p2), forall(theta, implies(ZERO <= theta, theta <= ONE, both))))
    )


@cache
def tangent_round(p: Term, claim: Term) -> Term | None:
    """The round t, if the claim is that the tangent of ℓ_t at x_t with slope g_t is below ℓ_t at p."""
    if claim.op != "le" or claim.args[1].args[:1] != (ell,):
        return None
    t, k = claim.args[1].args[1], var("#i", INT)
    rise = summation(k, ONE, d, g(t, k) * (coord(p, k) - coord(x(t), k)))
    return t if shape(claim) is shape(ell(t, x(t)) + rise <= ell(t, p)) and t.op == "var" else None


@cache
def projection(p: Term, claim: Term) -> tuple[Term, Term, Term, Term] | None:
    """(z, i, target, weight), if the claim is Σ_i weight·(z_i − target)² ≤ Σ_i weight·(p_i − target)²."""
    if claim.op != "le" or any(side.op != "sum" or side.args[:2] != (ONE, d) for side in claim.args):
        return None
    i, summand = claim.args[1].args[2].args
    factors = summand.args if summand.op == "mul" else (summand,)
    squares = [factor for factor in factors if p in factor.free]
    if len(squares) != 1 or (squares[0].op, squares[0].value) != ("pow", 2):
        return None
    gap = squares[0].args[0]
    rest = [a for a in gap.args if a is not coord(p, i)]
    if gap.op != "add" or len(rest) != len(gap.args) - 1 or any(p in a.free for a in rest):
        return None
    negated = [a.args[0] if a.op == "neg" else Term("neg", a) for a in rest]
    weights = [factor for factor in factors if p not in factor.free] or [ONE]
    target, weight = _joined("add", negated), _joined("mul", weights)
    for z in _points(claim.args[0]):
        if not {p, i} & z.free and shape(substitute(claim.args[1], {p: z})) is shape(claim.args[0]):
            return z, i, target, weight
    return None


def reads_one_coordinate(p: Term, claim: Term) -> bool:
    """Whether each instance of the claim depends on p through a single coordinate."""

    def readings(term: Term) -> set[Term | None]:
        if p not in term.free or term.args[:2] == (coord, p):
            return {term} if p in term.free else set()
        return {None} if term.op in ("var", "sum") else set().union(*map(readings, term.args))

    return all(None not in (found := readings(c.atom)) and len(found) <= 1 for c in clauses(claim))


def _joined(op: str, terms: list[Term]) -> Term:
    return Term(op, *terms) if terms[1:] else terms[0]


def _points(term: Term) -> list[Term]:
    return [term] if term.sort == POINT else [p for a in term.args if a.op != "def" for p in _points(a)]
