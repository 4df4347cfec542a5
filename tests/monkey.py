"""Random terms, random applications of the kernel's rules, and random exact models."""

from fractions import Fraction
from functools import cache
from random import Random

from proofcheck.kernel import rules
from proofcheck.kernel.axioms import AXIOMS
from proofcheck.kernel.terms import BOOL, INT, ONE, REAL, ZERO, Term, num, summation, var

VARIABLES = {REAL: [var("a"), var("b")], INT: [var("k", INT), var("n", INT)]}
VALUES = [Fraction(value) for value in ("-2", "-1", "-1/2", "0", "0", "1/4", "1", "2", "4")]
WINDOW = range(-2, 4)
f = var("f", (INT, REAL))


class Monkey:
    """Applies rules at random. Most attempts are meant to be valid, and some are slightly off."""

    def __init__(self, seed):
        self.random, self.theorems = Random(seed), []

    def term(self, sort, depth=2):
        pick = self.random.choice
        if isinstance(sort, tuple):
            return Term("lambda", pick(VARIABLES[sort[0]]), self.term(sort[1], depth))
        if sort == BOOL:
            return Term(pick(["le", "lt", "eq"]), self.term(REAL, depth - 1), self.term(REAL, depth - 1))
        if depth <= 0 or self.random.random() < 0.3:
            return pick([*VARIABLES[sort], *VARIABLES[INT], ZERO, ONE, num(-1)])
        a, b, k = self.term(sort, depth - 1), self.term(sort, depth - 1), self.term(INT, 0)
        if sort == INT:
            return pick([a + ONE, a - b])
        unary = Term(pick(["neg", "inv", "sqrt", "abs"]), a)
        total = summation(pick(VARIABLES[INT]), k, self.term(INT, 1), a)
        named = Term("def", a, value="named")
        return pick([a + b, a * b, unary, unary, Term("max", a, b), Term("power", a, k), f(k), total, named])

    def theorem(self, *ops):
        return self.random.choice(
            [t for t in self.theorems[-40:] if not ops or t.formula.op in ops] or [None]
        )

    def step(self):
        pick, theorem = self.random.choice, self.theorem()
        move = pick(
            ["axiom", "axiom", "assume", "discharge", "apply", "generalise", "specialise", "unfold"]
            + ["sum"] * 3
        )
        if move == "axiom":
            theorem = rules.axiom(pick(sorted(AXIOMS)))
            while theorem.formula.op == "forall":
                theorem = self.specialised(theorem)
            return theorem
        if move == "unfold":
            function = Term("def", self.term((INT, REAL)), value="named")
            return rules.unfold(function(self.term(INT, 1)))
        if move == "apply" and (implication := self.theorem("implies")):
            return rules.apply(implication, pick([theorem, rules.assume(implication.formula.args[0])]))
        if move == "specialise" and (universal := self.theorem("forall")):
            return self.specialised(universal)
        if move == "generalise" and theorem:
            return rules.generalise(pick(VARIABLES[pick([INT, REAL])]), theorem)
        if move == "discharge" and theorem:
            return rules.discharge(pick([*sorted(theorem.hypotheses, key=repr), self.term(BOOL)]), theorem)
        return self.arithmetic() if move == "sum" else rules.assume(self.term(BOOL))

    def specialised(self, theorem):
        return rules.specialise(theorem, self.term(theorem.formula.args[0].args[0].sort))

    def arithmetic(self):
        pick, left = self.random.choice, self.term(REAL, 1)
        right, products, multiples = left, [], []
        for _ in range(pick([0, 1, 1, 2])):
            factors = [self.theorem("le", "lt") or self.term(REAL, 1) for _ in range(pick([0, 1, 1, 2]))]
            factors += [self.term(REAL, 1)] * pick([0, 0, 1])
            products.append((weight := Fraction(pick([1, 1, 2, 3, 0, -1])), factors))
            part = num(weight)
            for factor in factors:
                part *= factor * factor if isinstance(factor, Term) else slack(factor)
            right += part
        if fact := self.theorem(pick(["eq", "eq", "le"])) if pick([0, 1]) else None:
            multiples.append((self.term(REAL, 1), fact))
            right += multiples[0][0] * slack(fact)
        right = pick([right] * 5 + [right - self.term(REAL, 1)])
        return rules.arithmetic(Term(pick(["le", "le", "lt", "eq"]), left, right), products, multiples)


def slack(theorem):
    return theorem.formula.args[1] - theorem.formula.args[0]


def model(random):
    values = {v: random.choice(VALUES if v.sort == REAL else WINDOW) for vs in VARIABLES.values() for v in vs}
    seed = random.random()
    return values | {f: cache(lambda k: Random(f"{seed}{k}").choice(VALUES))}
