"""Normal forms that hold unconditionally, and the step from a certificate to a theorem.

The kernel takes m(t + 1 − 1) and m(t), or Σ 2f and 2 Σ f, for unrelated atoms. Here each atom is
rewritten by a proved equation, which then joins the certificate.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from math import isqrt

from flint import fmpq

from proofcheck.kernel.axioms import AXIOMS
from proofcheck.kernel.rules import Theorem, arithmetic, generalise
from proofcheck.kernel.terms import INT, ONE, POINT, REAL, RING, ZERO, Term, eq, num, shape

from .logic import axiom, congruence, instance, slack, unfold
from .polynomial import ATOMS, Polynomial, expand, fraction, literal, monomial_term

Factor = Theorem | Term  # the slack of a relation, or the square of a term
Products = Sequence[tuple[Fraction, Sequence[Factor]]]
Multiples = Sequence[tuple[Term, Theorem]]


def head(term: Term) -> Term:
    return term.args[0] if term.op == "app" else term


@cache
def definitions_in(term: Term) -> frozenset[Term]:
    return frozenset([term] if term.op == "def" else ()).union(*map(definitions_in, term.args))


def value_of(factor: Factor) -> Term:
    return factor * factor if isinstance(factor, Term) else slack(factor.formula)


def operands(atom: Term) -> Iterator[Term]:
    """The numbers that an atom is built from, looking through points but not under binders."""
    for arg in {"app": atom.args[1:], "def": ()}.get(atom.op, atom.args):
        if arg.sort in (INT, REAL):
            yield arg
        elif arg.sort == POINT:
            yield from operands(arg)


@dataclass(frozen=True, eq=False)
class Algebra:
    """Normalises with the given laws, which are proved on first use, and unfolds the given definitions."""

    laws: Mapping[str, Callable[[], Theorem]]
    unfolded: frozenset[Term] = frozenset()
    family: dict[frozenset[Term], Algebra] = field(default_factory=dict)  # so that each keeps its caches

    def unfolding(self, definitions: frozenset[Term]) -> Algebra:
        return self._variant(self.unfolded | definitions)

    def _variant(self, unfolded: frozenset[Term]) -> Algebra:
        if unfolded == self.unfolded:
            return self
        self.family.setdefault(self.unfolded, self)
        return self.family.setdefault(unfolded, Algebra(self.laws, unfolded, self.family))

    def law(self, name: str) -> Theorem | None:
        return axiom(name) if name in AXIOMS else self.laws[name]() if name in self.laws else None

    @cache  # noqa: B019 (an algebra lives as long as its theorems)
    def normal(self, term: Term) -> Polynomial:
        if term.op not in RING and term.op != "num" and (equation := self.rewrite(term)):
            return self.normal(equation.formula.args[1])
        return expand(term, self.normal)

    @cache  # noqa: B019 (an algebra lives as long as its theorems)
    def rewrite(self, atom: Term) -> Theorem | None:
        """An equation that takes the atom a step nearer to its normal form."""
        if (plainer := self._variant(self.unfolded & definitions_in(atom))) is not self:
            return plainer.rewrite(atom)
        if head(atom) in self.unfolded:
            return unfold(atom)
        if atom.op == "inv" and atom.args[0].op in ("mul", "neg", "pow", "inv"):
            return self._inverse(atom.args[0])
        for operand in operands(atom):
            if shape(tidy := self.normal(operand).term()) is not shape(operand):
                return congruence(atom, self.certify(eq(operand, tidy)))
        if atom.op == "inv":
            return self._inverse(atom.args[0])
        return self._linearity(*atom.args) if atom.op == "sum" else self._numeral(atom)

    def _by(self, name: str, *premises: Term, **values: Term) -> Theorem | None:
        """An instance of a law whose premises are evident."""
        law = self.law(name)
        return law and instance(law, *map(self._evident, premises), **values)

    def _evident(self, relation: Term) -> Theorem:
        gap = self.normal(slack(relation))
        return self.certify(relation, [(fraction(gap[()]), ())] if gap else [])

    def _inverse(self, c: Term) -> Theorem | None:
        if c.op == "num":
            b = num(1 / c.value) if c.value else ZERO
            return self._by("inverse_unique", eq(c * b, ONE), a=c, b=b) if c.value else axiom("inverse_zero")
        if c.op == "inv":
            return self._by("inverse_inverse", a=c.args[0])
        if c.op == "mul":
            a, b = c.args[0], Term("mul", *c.args[1:]) if c.args[2:] else c.args[1]
        elif c.op == "neg":
            a, b = num(-1), c.args[0]
        elif c.op == "pow":
            a, b = (c.args[0], Term("pow", c.args[0], value=c.value - 1)) if c.value else (ONE, ONE)
        elif (lead := self.normal(c).ordered()[0][1]) != 1:
            a, b = num(fraction(lead)), self.normal(c).scaled(1 / lead).term()
        else:
            return None
        return self._by("inverse_product", eq(c, a * b), a=a, b=b, c=c)

    def _numeral(self, atom: Term) -> Theorem | None:
        if atom.op == "log" and atom.args[0].op == "exp":
            return self._by("log_exp", a=atom.args[0].args[0])
        if (atom.op, *atom.args) in (("log", ONE), ("exp", ZERO)):
            return self._by("log_one" if atom.op == "log" else "exp_zero")
        if atom.op not in ("sqrt", "power") or (last := atom.args[-1]).op != "num" or last.value < 0:
            return None
        if atom.op == "power":
            if last is ZERO:
                return self._by("power_zero", a=atom.args[0])
            return self._by("power_step", ONE <= last, a=atom.args[0], n=last) if last.value <= 20 else None
        root = num(Fraction(isqrt(last.value.numerator), isqrt(last.value.denominator)))
        exact = root.value**2 == last.value
        return self._by("sqrt_unique", ZERO <= root, eq(root * root, last), a=last, b=root) if exact else None

    def _linearity(self, low: Term, high: Term, summand: Term) -> Theorem | None:
        """Split one monomial off a sum, and move its constant factors out."""
        k, body = summand.args
        if body is ZERO:
            return self._by("sum_zero", m=low, n=high)
        polynomial = self.normal(body)
        groups = polynomial.grouped(lambda atom: k in ATOMS[atom].free)
        monomial, coefficient = next(iter(groups.items()), ((), Polynomial()))
        first, c = monomial_term(monomial), coefficient.term()
        if shape(first) is shape(body) or not (law := self.law("sum_linear")):
            return None
        rest = (polynomial - coefficient * Polynomial.of(monomial)).term()
        split = generalise(k, self.certify(eq(body, c * first + rest)))
        f, g = Term("lambda", k, first), Term("lambda", k, rest)
        return instance(law, split, f=f, g=g, h=summand, c=c, m=low, n=high)

    def certify(
        self,
        goal: Term,
        products: Products = (),
        multiples: Multiples = (),
        cancel: Callable[[Term], Theorem | None] = lambda denominator: None,
    ) -> Theorem:
        """Complete a certificate that holds up to normal forms and `cancel`'s equations a·(1/a) = 1."""
        multiples, residue = list(multiples), literal(slack(goal))
        for weight, factors in products:
            part = literal(num(weight))
            for factor in factors:
                part *= literal(value_of(factor))
            residue -= part
        for multiplier, equation in multiples:
            residue -= literal(multiplier) * literal(slack(equation.formula))
        while found := next(((a, e) for a in residue.atoms() if (e := self.rewrite(ATOMS[a]))), None):
            multiplier, residue = substituted(residue, found[0], literal(found[1].formula.args[1]))
            multiples.append((multiplier, found[1]))
        cleared: list[int] = []
        while inverses := [a for a in residue.atoms() if ATOMS[a].op == "inv" and a not in cleared]:
            cleared.append(outermost(inverses))
            if unit := cancel(denominator := ATOMS[cleared[-1]].args[0]):
                multiplier, residue = _cleared(residue, cleared[-1], literal(denominator))
                multiples.append((multiplier, unit))
        return arithmetic(goal, products, [(m, equation) for m, equation in multiples if m is not ZERO])


def outermost(inverses: list[int]) -> int:
    """An inverse that is in no other's denominator."""
    return max(inverses, key=lambda atom: len(repr(ATOMS[atom])))


def substituted(residue: Polynomial, atom: int, value: Polynomial) -> tuple[Term, Polynomial]:
    """M and R with residue = M·(value − atom) + R, by Horner's rule."""
    quotient, remainder = Polynomial(), Polynomial()
    for coefficient in reversed(residue.coefficients(atom)):
        quotient, remainder = (
            quotient * Polynomial.of(((atom, 1),)) + remainder,
            remainder * value + coefficient,
        )
    return quotient.scaled(fmpq(-1)).term(), remainder


def _cleared(residue: Polynomial, inverse: int, denominator: Polynomial) -> tuple[Term, Polynomial]:
    """M and R with residue = M·(1 − denominator·inverse) + R, and R over a common denominator."""
    multiplier, raised, power = Polynomial(), Polynomial(), Polynomial.of(())
    step = Polynomial.of(((inverse, 1),))
    for coefficient in residue.coefficients(inverse):
        multiplier, raised = multiplier + raised, raised * denominator * step + coefficient * power
        power *= step
    return multiplier.term(), raised
