"""What is printed is what was checked: random terms and formulas are printed, and then read back."""

import re
from fractions import Fraction
from math import prod
from operator import eq, le, lt, ne
from random import Random

import pytest
import sympy

from proofcheck.exact import Model, real, sqrt
from proofcheck.kernel.terms import FALSE, INT, ONE, Term, conjunction, forall, implies, num, summation, var
from proofcheck.printing.latex import latex
from proofcheck.printing.symbolic import ForAll, to_sympy
from proofcheck.printing.text import text
from proofcheck.statements.walks import conjuncts

VALUES = {"x": real("9/4"), "y": real("-5/2"), "z": real(0), "n": 3, "k": 2}
x, y, z, n, k = var("x"), var("y"), var("z"), var("n", INT), var("k", INT)
LEAVES = [x, y, z, n, k, k, ONE, num(2), num(-3), num(0), num(Fraction(2, 7)), num(Fraction(-1, 2))]
LEAVES += [Term("sqrt", x), Term("sqrt", y), Term("sqrt", n + ONE), Term("abs", y - x)]


def term(random, depth=3):
    if not depth or random.random() < 0.15:
        return random.choice(LEAVES)
    a, b = term(random, depth - 1), term(random, depth - 1)
    return random.choice(
        [
            *(Term(op, a) for op in ("neg", "neg", "inv")),
            *(Term(op, a, b) for op in ("add", "mul", "mul", "max")),
            *(Term(op, a, b, random.choice(LEAVES)) for op in ("add", "mul")),
            *(a * Term("inv", below) for below in (a, b)),
            Term("neg", Term("max", Term("neg", a), Term("neg", b))),
            Term("pow", a, value=2),
            Term("power", a, n - ONE),
            summation(k, ONE, n, a),
            Term("neg", summation(k, ONE, n, a)) * b,
        ]
    )


def formula(random, depth=3):
    def relation(a=None, b=None):
        sides = (random.choice([x, y, z, ONE]) if side is None else side for side in (a, b))
        return Term(random.choice(["le", "lt", "eq"]), *sides)

    if not depth:
        return relation()
    a, b, v = formula(random, depth - 1), formula(random, random.randrange(depth)), random.choice([x, y, z])
    return random.choice(
        [
            conjunction(a, b),
            implies(a, b),
            implies(relation(), FALSE),
            forall(v, a),
            forall(v, implies(relation(), a)),
            forall(v, implies(relation(b=v), relation(a=v), a)),
        ]
    )


TO_TEXT = [
    (r"\\lvert ", "⌈"),
    (r"\\rvert ", "|"),
    (r"\\left|\\right|\\(?=m)", ""),
    (r"\\sum_\{k=1\}\^\{n\} ", "Σ_{k=1..n} "),
    (r"\\text\{(.*?)\}", r"\1"),
    (r"\\[,;]", " "),
    *((rf"\\{name}", sign) for name, sign in {"cdot": "·", "sqrt": "√", "frac": "÷", "colon": ":"}.items()),
    *((rf"\\{name} ", sign) for name, sign in {"le": "≤", "ne": "≠", "implies": "⟹"}.items()),
    ("-", "−"),
]


def notations(term):
    printed = latex(term)
    for pattern, replacement in TO_TEXT:
        printed = re.sub(pattern, replacement, printed)
    return text(term), printed


class Reader:
    """The usual conventions: Σ and a minus sign take the whole product after them, and 2½ is 2 + ½."""

    def __init__(self, printed):
        self.tokens = re.findall(r"Σ_\{k=1\.\.n\}|for all|and|max|min|\d+|\S", printed)

    def take(self, *options):
        return self.tokens.pop(0) if self.tokens and (not options or self.tokens[0] in options) else None

    def formula(self):
        if self.take("for all"):
            binders = [self.chain()]
            while self.take(","):
                binders.append(self.chain())
            assert self.take(":")
            body = self.formula()
            for sides, links in reversed(binders):
                assert len(sides) in (1, 3), "which variable is bound?"
                body = forall(sides[len(sides) // 2], implies(*links, body))
            return body
        parts = self.relations()
        while self.take(",", "and"):
            parts += self.relations()
        return implies(conjunction(*parts), self.formula()) if self.take("⟹") else conjunction(*parts)

    def relations(self):
        if not self.take("("):
            return self.chain()[1]
        inside = self.formula()
        assert self.take(")")
        return [inside]

    def chain(self):
        sides, links = [self.leaf()], []
        while sign := self.take("≤", "<", "=", "≠"):
            sides.append(self.leaf())
            link = Term({"≤": "le", "<": "lt"}.get(sign, "eq"), *sides[-2:])
            links.append(implies(link, FALSE) if sign == "≠" else link)
        return sides, links

    def leaf(self):
        return num(int(token)) if (token := self.take()).isdigit() else var(token)

    def sum(self):
        parts = [(self.take("−"), self.product())]
        while sign := self.take("+", "−"):
            parts.append((sign, self.product()))
        return Term("add", num(0), *(Term("neg", part) if sign == "−" else part for sign, part in parts))

    def product(self):
        value = self.power()
        while sign := self.take("·", "/") or self.juxtaposed():
            value *= Term("inv", self.power()) if sign == "/" else self.power()
        return value

    def juxtaposed(self):
        return self.tokens and self.tokens[0] not in "+−)},|"

    def power(self):
        base = self.atom()
        if self.take("²"):
            return base * base
        return Term("power", base, self.atom()) if self.take("^") else base

    def until(self, closing):
        inside = self.sum()
        assert self.take(closing)
        return inside

    def atom(self):
        token = self.take()
        if token in "({":
            return self.until(")" if token == "(" else "}")
        if token in ("max", "min") and self.take("("):
            sign, value = num(1 if token == "max" else -1), self.sum()
            while self.take(","):
                value = sign * Term("max", sign * value, sign * self.sum())
            assert self.take(")")
            return value
        if token == "÷":
            return self.atom() * Term("inv", self.atom())
        if token in "√|⌈":
            return Term("sqrt", self.atom()) if token == "√" else Term("abs", self.until("|"))
        if token.startswith("Σ"):
            return summation(k, ONE, n, self.product())
        if token.isdigit():
            return num(int(token)) + self.atom() if self.tokens[:1] == ["÷"] else num(int(token))
        return {v.name: v for v in (x, y, z, n, k)}[token]


def flat(term):
    """Conjunctions in one standard bracketing."""
    if term.op == "and":
        return conjunction(*map(flat, conjuncts(term)))
    return Term(term.op, *map(flat, term.args), value=term.value)


def value(node, at):
    """Of a SymPy expression, by the kernel's conventions. A quantifier ranges over 0, 1 and 2."""
    if node.is_Symbol or node.is_Rational:
        return real(at[node.name] if node.is_Symbol else str(node))
    if isinstance(node, ForAll):
        return all(value(node.args[1], at | {node.bound_symbols[0].name: v}) for v in range(3))
    if isinstance(node, sympy.Sum):
        body = sympy.Sum(node.function, *node.limits[:-1]) if node.limits[1:] else node.function
        return sum((value(body, at | {"k": v}) for v in range(1, at["n"] + 1)), real(0))
    args = [value(arg, at) for arg in node.args]
    if node.is_Pow:
        exponent = Fraction(str(args[1]))
        base = sqrt(args[0]) if exponent.denominator == 2 else args[0]
        return (base if exponent >= 0 else 1 / base) ** abs(exponent.numerator)
    combine = {"Add": sum, "Mul": prod, "Max": max, "And": all}.get(name := type(node).__name__)
    relations = {"LessThan": le, "StrictLessThan": lt, "Equality": eq, "Unequality": ne, "Implies": le}
    return combine(args) if combine else {"Abs": abs, "BooleanFalse": bool, **relations}[name](*args)


def truth(formula, at):
    op, args = formula.op, formula.args
    if op in ("num", "var"):
        return formula.value if op == "num" else at[formula.name]
    if op == "forall":
        return all(truth(args[0].args[1], at | {args[0].args[0].name: v}) for v in range(3))
    return {"le": le, "lt": lt, "eq": eq, "implies": le, "and": min}[op](*(truth(arg, at) for arg in args))


def sizes(quick):
    return pytest.mark.parametrize("count", [quick, pytest.param(30 * quick, marks=pytest.mark.slow)])


@sizes(100)
def test_text_and_latex_read_back_to_the_same_value(count):
    for original in (term(Random(seed)) for seed in range(count)):
        for printed in notations(original):
            reader, model = Reader(printed), Model(VALUES)
            assert model.value(reader.sum()) == model.value(original) and not reader.tokens, printed


@sizes(100)
def test_text_and_latex_read_back_to_the_same_formula(count):
    for original in (formula(Random(seed)) for seed in range(count)):
        for printed in notations(original):
            reader = Reader(printed)
            assert flat(reader.formula()) is flat(original) and not reader.tokens, printed


@sizes(40)
def test_sympy_gets_a_term_of_the_same_value_and_a_formula_of_the_same_truth(count):
    for random in map(Random, range(count)):
        original = term(random)
        assert value(to_sympy(original), VALUES) == Model(VALUES).value(original), text(original)
        original, at = formula(random), {name: random.randrange(3) for name in "xyz"}
        assert value(to_sympy(original), at) == truth(original, at), text(original)
