"""Printing kernel terms as plain text, in the order in which the author wrote them."""

import re
from collections.abc import Mapping
from copy import copy
from functools import cache
from typing import NamedTuple, Self

from proofcheck.kernel.gate import COORDINATE
from proofcheck.kernel.terms import BOOL, FALSE, INT, ONE, POINT, Term, var
from proofcheck.statements.walks import conjuncts, parts

LOGIC, RELATION, SUM, PRODUCT, POWER, ATOM = range(6)  # how tightly a printed form binds

_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi "
    "chi psi omega Gamma Delta Theta Lambda Xi Pi Phi Psi Omega ell"  # Σ is kept for sums
)
GREEK = dict(zip(_NAMES.split(), "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΦΨΩℓ", strict=True))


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
    signs |= {"minus": "−", "times": "·", "forall": "for all {}: ", "also": " and "}
    signs |= {name: name for name in ("log", "exp", "max", "min")}

    primes: Mapping[Term, int] = {}

    def about(self, *terms: Term) -> Self:
        """This printer, but where two symbols of these terms would look alike, the later is primed."""
        printer = copy(self)
        printer.primes = _primes(terms)
        return printer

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
        return self.tight(self.form(term), level, closed).text

    def tight(self, form: Form, level: int, closed: bool = False) -> Form:
        """In brackets, if it binds less tightly than this, or must be `closed` and is not."""
        loose = form.level < level or (closed and form.open_ended)
        return Form(self.brackets(form.text), ATOM) if loose else form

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
            return Form(self.symbol(term, term.name), ATOM)
        if op == "app":
            return self.application(*args)
        if op == "add":
            return Form(self.at(args[0], SUM) + "".join(map(self.summand, args[1:])), SUM)
        if op == "neg" and args[0].op == "max" and (least := _negated(args[0])):
            return Form(signs["min"] + self.brackets(", ".join(map(self, least))), ATOM)
        if op == "neg":
            form = self.tight(self.form(args[0]), PRODUCT)
            return Form(signs["minus"] + form.text, SUM, form.open_ended)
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
        """The range of each leading ∀, and what is said under them.

        Only a ≤ x ≤ b and x ∈ F show which variable is bound. Any other condition stays an implication.
        """
        binders = []
        while term.op == "forall":
            variable, term = term.args[0].args
            conditions, rest = list[Term](), term
            while rest.op == "implies" and len(conditions) < 2 and not _is_range(variable, conditions):
                conditions, rest = [*conditions, rest.args[0]], rest.args[1]
            if _is_range(variable, conditions):
                binders.append(self.listing(conditions))
                term = rest
            else:
                binders.append(self(variable))
        return binders, term

    def listing(self, formulas: list[Term]) -> str:
        """A conjunction, with a ≤ b and b ≤ c run together. "0 < a, b < 1" would read as one range."""
        out, last = "", None
        for formula in formulas:
            ordered = formula.op in ("le", "lt")
            if ordered and formula.args[0] is last and last.op != "num":
                out += self.signs[formula.op] + self(formula.args[1])
            else:
                pair = ordered and last is not None and {last.op, formula.args[0].op} <= {"var", "def", "app"}
                out += self.signs["also" if pair else "and"] * bool(out) + self.at(formula, RELATION)
            last = formula.args[1] if ordered else None
        return out

    def summand(self, term: Term) -> str:
        text = self.at(term, PRODUCT if term.op == "add" else SUM)
        minus = self.signs["minus"]
        return f" {minus} {text[len(minus) :]}" if text.startswith(minus) else f" + {text}"

    def product(self, first: Term, last: Term) -> Form:
        left = self.factor(first, SUM if first.op in ("neg", "num") else PRODUCT, closed=True).text
        level = SUM if left.startswith(self.signs["minus"]) else PRODUCT
        right = self.factor(last, PRODUCT)
        return Form(left + self.times(left, right.text) + right.text, level, right.open_ended)

    def factor(self, term: Term, level: int, closed: bool = False) -> Form:
        divides = term.op == "inv" or (term.op == "mul" and term.args[-1].op == "inv")
        level = ATOM if divides or (term.op == "num" and term.sort != INT) else level
        return self.tight(self.form(term), level, closed)

    def application(self, function: Term, *args: Term) -> Form:
        function, args = subscripted(function, args)
        if function is COORDINATE:
            return Form(self(args[0]) + self.subscript(self(args[1])), ATOM)
        if function.sort == (POINT, BOOL):
            return Form(self(args[0]) + self.signs["in"] + self(function), RELATION)
        if function in DEFINITIONS and function not in self.primes:
            pattern, indices = DEFINITIONS[function].pattern, function.args[0].args[:-1]
            if pattern and len(indices) == len(args) and all(_shows(pattern, index) for index in indices):
                values = {index.name: self(arg) for index, arg in zip(indices, args, strict=True)}
                return Form(self.fill(pattern, values), ATOM)
        sorts = (INT,) if function.sort == POINT else function.sort[:-1]
        count = next((n for n, sort in enumerate(sorts) if sort != INT), len(args))
        name = self.symbol(function, function.name.removesuffix("_t") if count else function.name)
        below, rest = ",".join(map(self, args[:count])), ", ".join(map(self, args[count:]))
        return Form((self.indexed(name, below) if below else name) + (rest and self.brackets(rest)), ATOM)

    def symbol(self, symbol: Term, name: str) -> str:
        return self.name(name + "'" * self.primes.get(symbol, 0))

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
            return self.word(stem := name.rstrip("'")) + name[len(stem) :]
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


def subscripted(function: Term, args: tuple[Term, ...]) -> tuple[Term, tuple[Term, ...]]:
    """A coordinate of p or of x(t) is written as one more subscript."""
    if function is COORDINATE:
        point, *indices = args[0].args if args[0].op == "app" else args[:1]
        if all(index.sort == INT for index in indices):
            return point, (*indices, args[1])
    return function, args


def _negated(maximum: Term) -> list[Term]:
    """The a, b, … of max(max(−a, −b), …), if that is its form."""
    first, last = maximum.args
    earlier = _negated(first) if first.op == "max" else list(first.args) * (first.op == "neg")
    return [*earlier, *last.args] if earlier and last.op == "neg" else []


def _is_range(variable: Term, conditions: list[Term]) -> bool:
    if len(conditions) == 2 and all(condition.op in ("le", "lt") for condition in conditions):
        return conditions[0].args[1] is variable is conditions[1].args[0]
    return (
        [c.op == "app" and c.args[1:] == (variable,) for c in conditions]
        == [variable.sort == POINT]
        == [True]
    )


def _shows(pattern: str, index: Term) -> bool:
    return any(index.name in below.split(",") for below in re.findall(r"_\{([\w,]+)\}", pattern))


def _primes(terms: tuple[Term, ...]) -> dict[Term, int]:
    uses: dict[Term, dict[tuple[Term, ...], None]] = {}
    for part in parts(*terms):
        if part.op in ("var", "app") or (part.op == "def" and part.sort[0] != INT):  # c_t is never just c
            symbol, args = subscripted(part.args[0], part.args[1:]) if part.op == "app" else (part, ())
            uses.setdefault(symbol, {})[args] = None
    uses.pop(COORDINATE, None)
    primes, taken = dict[Term, int](), {"log(·)", "exp(·)", "max(·, ·)", "min(·, ·)", "Σ_·"}
    for symbol, arguments in uses.items():
        while not taken.isdisjoint(
            looks := {look for args in arguments for look in _looks(symbol, args, primes.get(symbol, 0))}
        ):
            primes[symbol] = primes.get(symbol, 0) + 1
        taken |= looks
    return primes


@cache
def _looks(symbol: Term, args: tuple[Term, ...], primes: int) -> list[str]:
    """How a use of the symbol prints: as it is, and with any arguments. β₁ and β_1 look the same."""
    printer = Printer()
    printer.primes = {symbol: primes} if primes else {}
    blanks = [var("·", arg.sort) for arg in args]
    forms = [printer.application(symbol, *each).text if args else printer(symbol) for each in (args, blanks)]
    return [re.sub("[₀-₉]+", r"_\g<0>", form).translate(_PLAIN) for form in forms]


_PLAIN = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789", "{}")
