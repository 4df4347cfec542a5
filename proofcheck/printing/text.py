"""Printing kernel terms as plain text, in the order in which the author wrote them."""

import re
from typing import NamedTuple

from proofcheck.kernel.gate import COORDINATE
from proofcheck.kernel.terms import BOOL, FALSE, INT, ONE, POINT, Term
from proofcheck.statements.walks import conjuncts

LOGIC, RELATION, SUM, PRODUCT, POWER, ATOM = range(6)  # how tightly a printed form binds

_NAMES = "alpha beta gamma delta epsilon eta theta lambda mu rho sigma tau Gamma Delta Phi Psi ell"
GREEK = dict(zip(_NAMES.split(), "αβγδεηθλμρστΓΔΦΨℓ", strict=True))


class Notation(NamedTuple):
    doc: str
    pattern: str | None  # such as "E_{t}(m_{s})", with the definition's indices in braces


DEFINITIONS: dict[Term, Notation] = {}


class Form(NamedTuple):
    text: str
    level: int
    open_ended: bool = False  # it ends in a Σ, which would swallow a factor after it


class Printer:
    """Plain text. `proofcheck.printing.latex` overrides the signs and the last few methods."""

    signs = {"eq": " = ", "ne": " ≠ ", "le": " ≤ ", "lt": " < ", "and": ", ", "implies": " ⟹ ", "in": " ∈ "}
    signs |= {"minus": "−", "times": "·", "forall": "for all {}: "}
    signs |= {name: name for name in ("log", "exp", "max", "min")}

    def __call__(self, term: Term) -> str:
        return self.form(term).text

    def defined(self, definition: Term, bare: bool = False) -> str:
        """The defining equation, or if `bare` only its left side."""
        body = definition.args[0]
        left, right = (
            (definition(*body.args[:-1]), body.args[-1]) if body.op == "lambda" else (definition, body)
        )
        return self(left) if bare else self(left) + self.signs["eq"] + self(right)

    def at(self, term: Term, level: int, closed: bool = False) -> str:
        form = self.form(term)
        return self.brackets(form.text) if form.level < level or (closed and form.open_ended) else form.text

    def form(self, term: Term) -> Form:
        op, args, signs = term.op, term.args, self.signs
        if op == "num":
            size = abs(term.value)
            digits = (
                self.quotient(*map(str, size.as_integer_ratio()))
                if size.denominator > 1
                else Form(str(size), ATOM)
            )
            return Form(signs["minus"] + digits.text, SUM) if term.value < 0 else digits
        if op in ("var", "def"):
            return Form(self.name(term.name), ATOM)
        if op == "app":
            return self.application(*args)
        if op == "add":
            return Form(self.at(args[0], SUM) + "".join(map(self.summand, args[1:])), SUM)
        if op == "neg" and args[0].op == "max" and all(arg.op == "neg" for arg in args[0].args):
            return Form(
                signs["min"] + self.brackets(", ".join(self(arg.args[0]) for arg in args[0].args)), ATOM
            )
        if op == "neg":
            return Form(signs["minus"] + self.at(args[0], PRODUCT), SUM)
        if op == "inv":
            return self.fraction(ONE, args[0])
        if op == "mul":
            first, last = Term(op, *args[:-1]) if args[2:] else args[0], args[-1]
            return self.fraction(first, last.args[0]) if last.op == "inv" else self.product(first, last)
        if op in ("pow", "power"):
            return Form(
                self.at(args[0], ATOM) + self.exponent(self(args[1]) if args[1:] else str(term.value)), POWER
            )
        if op in ("sqrt", "abs"):
            return self.root(args[0]) if op == "sqrt" else Form(self.bars(self(args[0])), ATOM)
        if op in ("log", "exp", "max"):
            return Form(signs[op] + self.brackets(", ".join(map(self, args))), ATOM)
        if op == "sum":
            index, body = args[2].args
            return Form(
                self.sigma(self(index), self(args[0]), self(args[1])) + self.at(body, PRODUCT), PRODUCT, True
            )
        if op == "lambda":
            return Form(self.maps_to(", ".join(map(self, args[:-1])), self(args[-1])), LOGIC)
        return self.formula(term)

    def formula(self, term: Term) -> Form:
        op, args, signs = term.op, term.args, self.signs
        if op == "forall":
            binders, term = self.binders(term)
            return Form(signs[op].format(signs["and"].join(binders)) + self(term), LOGIC)
        if op == "and":
            return Form(self.listing(list(conjuncts(term))), LOGIC)
        if op == "implies" and args[1] is FALSE and args[0].op == "eq":
            op, args = "ne", args[0].args
        if op == "implies":
            return Form(self.at(args[0], RELATION) + signs[op] + self(args[1]), LOGIC)
        return Form(self(args[0]) + signs[op] + self(args[1]), RELATION)

    def binders(self, term: Term) -> tuple[list[str], Term]:
        """The range of each leading ∀, and what is said under them."""
        binders = []
        while term.op == "forall":
            variable, term = term.args[0].args
            conditions = []
            while term.op == "implies" and term.args[1] is not FALSE and variable in term.args[0].args:
                conditions.append(term.args[0])
                term = term.args[1]
            binders.append(self.listing(conditions) or self(variable))
        return binders, term

    def listing(self, formulas: list[Term]) -> str:
        """A conjunction, with a ≤ b and b ≤ c run together."""
        out, last = "", None
        for formula in formulas:
            ordered = formula.op in ("le", "lt")
            if ordered and formula.args[0] is last and last.op != "num":
                out += self.signs[formula.op] + self(formula.args[1])
            else:
                out += self.signs["and"] * bool(out) + self.at(formula, RELATION)
            last = formula.args[1] if ordered else None
        return out

    def summand(self, term: Term) -> str:
        text = self.at(term, PRODUCT if term.op == "add" else SUM)
        minus = self.signs["minus"]
        return f" {minus} {text[len(minus) :]}" if text.startswith(minus) else f" + {text}"

    def product(self, first: Term, last: Term) -> Form:
        left = self.factor(first, SUM if first.op in ("neg", "num") else PRODUCT, closed=True)
        level = SUM if left.startswith(self.signs["minus"]) else PRODUCT
        right = self.factor(last, PRODUCT)
        return Form(
            left + self.times(left, right) + right, level, right == self(last) and self.form(last).open_ended
        )

    def factor(self, term: Term, level: int, closed: bool = False) -> str:
        divides = term.op == "inv" or (term.op == "mul" and term.args[-1].op == "inv")
        return self.at(term, ATOM if divides or (term.op == "num" and term.sort != INT) else level, closed)

    def application(self, function: Term, *args: Term) -> Form:
        if function is COORDINATE and (args[0].op == "var" or all(a.sort == INT for a in args[0].args[1:])):
            point, index = args
            function, args = (
                (point, (index,)) if point.op == "var" else (point.args[0], (*point.args[1:], index))
            )
        elif function is COORDINATE:
            return Form(self(args[0]) + self.subscript(self(args[1])), ATOM)
        if function.sort == (POINT, BOOL):
            return Form(self(args[0]) + self.signs["in"] + self(function), RELATION)
        if function in DEFINITIONS and (pattern := DEFINITIONS[function].pattern):
            values = {index.name: self(arg) for index, arg in zip(function.args[0].args, args, strict=False)}
            return Form(self.fill(pattern, values), ATOM)
        sorts = (INT,) if function.sort == POINT else function.sort[:-1]
        count = next((n for n, sort in enumerate(sorts) if sort != INT), len(args))
        name = self.name(function.name.removesuffix("_t") if count else function.name)
        indices, rest = ",".join(map(self, args[:count])), ", ".join(map(self, args[count:]))
        return Form((self.indexed(name, indices) if indices else name) + (rest and self.brackets(rest)), ATOM)

    def fill(self, pattern: str, values: dict[str, str]) -> str:
        pieces = re.split(r"_\{([\w,]+)\}", pattern)
        pieces[::2] = [
            re.sub(r"[^\W_]+|[^(), ]", lambda word: self.name(word[0]), piece) for piece in pieces[::2]
        ]
        for n, piece in list(enumerate(pieces))[1::2]:
            indices = ",".join(values.get(name) or self.name(name) for name in piece.split(","))
            pieces[n] = self.numbered(piece) if piece.isdigit() else self.subscript(indices)
        return "".join(pieces)

    def name(self, name: str) -> str:
        """beta1 is β₁, vhat is v̂, lam is λ, R_T has a subscript."""
        parts = re.fullmatch(r"([A-Za-z]+?)(hat)?(\d*)(?:_([A-Za-z\d]+))?('*)", name)
        if not parts or (parts[3] and parts[4]):
            return self.word(name)
        stem = "lambda" if parts[1] == "lam" else parts[1]
        letter = self.greek(stem) if stem in GREEK else stem if len(stem) == 1 else self.word(stem)
        letter = (self.hat(letter) if parts[2] else letter) + parts[5]
        return letter + (
            self.numbered(parts[3]) if parts[3] else self.subscript(parts[4]) if parts[4] else ""
        )

    # The rest is what LaTeX does differently.

    def word(self, name: str) -> str:
        return name

    def greek(self, name: str) -> str:
        return GREEK[name]

    def hat(self, letter: str) -> str:
        return letter + "\N{COMBINING CIRCUMFLEX ACCENT}"

    def numbered(self, digits: str) -> str:
        return digits.translate(str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉"))

    def subscript(self, index: str) -> str:
        return f"_{index}" if len(index) == 1 else f"_{{{index.replace(' ', '')}}}"

    def indexed(self, name: str, indices: str) -> str:
        return name + self.subscript(indices)

    def exponent(self, power: str) -> str:
        return {"2": "²", "3": "³"}.get(power) or "^" + self.subscript(power)[1:]

    def brackets(self, inside: str) -> str:
        return f"({inside})"

    def bars(self, inside: str) -> str:
        return f"|{inside}|"

    def times(self, left: str, right: str) -> str:
        return "·"

    def quotient(self, above: str, below: str) -> Form:
        return Form(f"{above}/{below}", PRODUCT)

    def fraction(self, above: Term, below: Term) -> Form:
        top = self.at(above, SUM if above.op == "neg" else PRODUCT, closed=True)
        return Form(f"{top}/{self.at(below, POWER)}", SUM if top.startswith("−") else PRODUCT)

    def root(self, radicand: Term) -> Form:
        return Form("√" + self.at(radicand, ATOM), POWER)

    def sigma(self, index: str, low: str, high: str) -> str:
        return f"Σ{self.subscript(f'{index}={low}..{high}')} "

    def maps_to(self, variables: str, value: str) -> str:
        return f"{variables} ↦ {value}"


text = Printer()
