"""A step that is stuck: its terms, the facts gathered for it so far, and ways to gather more."""

from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass, field

from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import RING, Term, shape
from proofcheck.statements.walks import subterms

from ..algebra import head, operands
from ..effort import GUESS
from ..logic import RELATIONS, consequences, indexed, is_integral, slack, stem, unfold
from ..polynomial import ATOMS, Polynomial, literal
from ..scope import Scope
from ..settle import settle
from .elimination import without_sums

MOST_FACTS, MOST_MULTIPLIED = 80, 6


@dataclass
class Step:
    goal: Term
    scope: Scope
    start: Scope  # before anything was cited or gathered
    facts: list[Theorem]
    depth: int  # how deeply such steps may still nest
    thorough: bool  # it is the author's own step, not a guess
    attempt: Callable[
        [Term, bool], Theorem | None
    ]  # a smaller step, from the same reasons; and how hard to try
    cite: Callable[[list[Term], Scope], list[Theorem]]  # what the reasons say of these terms
    termwise: Callable[[], Theorem | None]
    terms: list[Term] = field(init=False)  # as written and in normal form, the innermost first

    def __post_init__(self) -> None:
        self.plain = self.scope  # it is enough for questions about indices
        self.look()

    def look(self) -> None:
        formulas = [self.goal, *(fact.formula for fact in self.scope.relations)]
        self.terms = self.inside(*(operand for formula in formulas for operand in operands(formula)))

    def at(self, scope: Scope, *terms: Term) -> "Step":
        """The same reasons, for these terms in an inner scope."""
        inner = copy(self)
        inner.scope = inner.plain = inner.start = scope
        inner.facts, inner.terms = [], self.inside(*terms)
        return inner

    def inside(self, *terms: Term, as_written: bool = False) -> list[Term]:
        """The terms and all that they are built from, short of what a sum binds."""
        found: dict[Term, Term] = {}

        def visit(term: Term) -> None:
            if term.op != "num" and shape(term) not in found:
                is_open = head(term) in self.scope.algebra.unfolded
                for part in unfold(term).formula.args[1:] if is_open else operands(term):
                    visit(part)
                found.setdefault(shape(term), term)
                for atom in self.normal(term).atoms() if term.op not in RING and not as_written else ():
                    visit(ATOMS[atom])

        for term in terms:
            visit(term)
        return list(found.values())

    def having(self, *ops: str) -> list[Term]:
        return [term for term in self.terms if term.op in ops]

    def atoms(self, *ops: str) -> list[Term]:
        """Those of these kinds that are in normal form."""
        return [term for term in self.having(*ops) if self.normal(term) == literal(term)]

    def sums(self) -> list[Term]:
        """Those that were written, each without its constant factors if it has one summand."""
        formulas = [self.goal, *(fact.formula for fact in self.scope.relations)]
        written = self.inside(*(side for formula in formulas for side in operands(formula)), as_written=True)
        parts = {
            term: [ATOMS[a] for a in self.normal(term).atoms() if ATOMS[a].op == "sum"]
            for term in written
            if term.op == "sum"
        }
        return list(dict.fromkeys(atoms[0] if len(atoms) == 1 else total for total, atoms in parts.items()))

    def normal(self, term: Term) -> Polynomial:
        return self.scope.algebra.normal(term)

    def tidy(self, term: Term) -> Term:
        return self.normal(term).term()

    def summand(self, f: Term) -> Term:
        """The same for all functions with one normal form."""
        return shape(Term("lambda", f.args[0], self.tidy(f.args[1])))

    def learn(self, facts: Iterable[Theorem]) -> bool:
        """Whether any is news."""
        before = self.scope
        for fact in facts:
            formula = fact.formula
            if not self.scope.effort.spend(5):
                break
            if formula.op in RELATIONS and not self.normal(slack(formula)) and formula.op != "lt":
                continue
            if not self.scope.stated(formula) and len(self.facts) < MOST_FACTS:
                self.scope = self.scope.knowing([fact])
                self.facts = self.facts + [fact] * (formula.op in RELATIONS)
        if self.scope is not before:
            self.look()
        return self.scope is not before

    def instances(self) -> list[Theorem]:
        return self.cite(self.terms, self.scope)

    def shows(self, goal: Term) -> Theorem | None:
        """From the facts gathered so far. Only a few are worth multiplying together."""
        if is_integral(goal) and goal is not self.goal:
            return self.plain.routine(goal)
        with self.scope.effort.limited(GUESS * (4 if self.thorough and goal is self.goal else 1)):
            return (
                self.scope.routine(goal)
                or without_sums(goal, self.facts, self.plain)
                or settle(goal, self.facts[-MOST_MULTIPLIED:], self.scope)
            )

    def use(self, name: str, **values: Term) -> list[Theorem]:
        """What a law says at these values, as far as its conditions can be shown."""

        def establish(condition: Term) -> Theorem | None:
            if is_integral(condition):
                return self.plain.routine(condition)
            if condition.op != "forall":
                return self.scope.routine(condition) if condition.op != "eq" else self.shows(condition)
            is_nested = any(term.op == "sum" for term in subterms(condition))
            return self.attempt(indexed(condition, values.values()), is_nested)

        law = self.scope.algebra.law(name)
        return list(consequences(law, lambda variable: values[stem(variable)], establish)) if law else []
