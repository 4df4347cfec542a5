"""Kernel terms as LaTeX, set as in a paper. It needs amsmath and no other package."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from proofcheck.kernel.terms import ONE, Term
from proofcheck.printing.linebreaks import lines, width
from proofcheck.printing.text import GREEK, POWER, Form, Printer
from proofcheck.statements.walks import conjuncts

LINE = 60  # letters that fit the text width of the class `article`
NUMERATOR = 20  # a wider sum stands beside its fraction, where a line can break it

_COMMANDS = {letter: name for name, letter in GREEK.items()}
_NAMED = {"\\": "backslash", "^": "asciicircum", "~": "asciitilde", "<": "less", ">": "greater", "|": "bar"}
_ESCAPES = {sign: f"\\{sign}" for sign in "#$%&_{}"} | {s: rf"\text{name}{{}}" for s, name in _NAMED.items()}


class Latex(Printer):
    signs = {"eq": " = ", "ne": r" \ne ", "le": r" \le ", "lt": " < ", "in": r" \in ", "minus": "-"}
    signs |= {"and": r",\; ", "implies": r" \implies ", "forall": r"\text{{for all }}{}\colon\; "}
    signs |= {"also": r" \text{ and } "}
    signs |= {name: f"\\{name}" for name in ("log", "exp", "max", "min")}

    def clauses(self, *formulas: Term, binders: Sequence[str] = ()) -> Iterator[str]:
        """A conjunction as a paper displays it: no nesting, and each line followed by its range."""
        parts = conjuncts(*formulas)
        for quantified, group in groupby(parts, lambda part: part.op == "forall"):
            if quantified:
                for more, body in map(self.binders, group):
                    yield from self.clauses(body, binders=[*binders, *more])
            else:
                ranges = r" \quad \text{for all }" + self.signs["and"].join(binders) if binders else ""
                yield self.listing(list(group)) + ranges

    def name(self, name: str) -> str:
        """A prime is a superscript, so it needs braces to take another."""
        return f"{{{super().name(name)}}}" if "'" in name else super().name(name)

    def word(self, name: str) -> str:
        """Only letters and digits pass as they are, so no name can hold a command."""
        if name == "‖":
            return r"\|"
        if name[:1] in _COMMANDS:
            return self.greek(_COMMANDS[name[0]]) + (name[1:] and self.word(name[1:]))
        name = re.sub(r"[\W_]", lambda sign: r"\_" if sign[0] == "_" else "?", name)
        return rf"\mathrm{{{name}}}" if name.isascii() else rf"\text{{{name}}}"

    def greek(self, name: str) -> str:
        return f"\\{name} "

    def hat(self, letter: str) -> str:
        return f"\\hat{{{letter.strip()}}}"

    def numbered(self, digits: str) -> str:
        return self.subscript(digits)

    def subscript(self, index: str) -> str:
        return f"_{{{index}}}"

    def indexed(self, name: str, indices: str) -> str:
        return (f"{{{name}}}" if "_{" in name else name) + self.subscript(indices)

    def exponent(self, power: str) -> str:
        return f"^{{{power}}}"

    def brackets(self, inside: str) -> str:
        return rf"\left({inside}\right)" if _tall(inside) else f"({inside})"

    def bars(self, inside: str) -> str:
        return rf"\left\lvert {inside}\right\rvert " if _tall(inside) else rf"\lvert {inside}\rvert "

    def times(self, left: str, right: str) -> str:
        if right[0].isdigit() or (right.startswith(r"\frac") and left[-1].isdigit()):  # 2½ is not a product
            return r" \cdot "
        return r"\, " if re.search(r"\\(sqrt|mathrm|text)", left) or right.startswith(r"\mathrm") else " "

    def factor(self, term: Term, level: int, closed: bool = False) -> Form:
        return self.tight(self.form(term), level, closed)

    def quotient(self, above: str, below: str) -> Form:
        return Form(rf"\frac{{{above}}}{{{below}}}", POWER)

    def fraction(self, above: Term, below: Term) -> Form:
        factors, last = list[Term](), above
        while last.op == "mul" and last.args[-1].op != "inv":
            *more, last = last.args
            factors += more
        if last.op == "sum" or (last.op == "add" and width(self(last)) > NUMERATOR):
            rest = Term("mul", *factors) if factors[1:] else factors[0] if factors else ONE
            return self.product(rest * Term("inv", below), last)
        return self.quotient(self(above), self(below))

    def root(self, radicand: Term) -> Form:
        return Form(rf"\sqrt{{{self(radicand)}}}", POWER)

    def sigma(self, index: str, low: str, high: str) -> str:
        return rf"\sum_{{{index}={low}}}^{{{high}}} "

    def maps_to(self, variables: str, value: str) -> str:
        return rf"{variables} \mapsto {value}"


def _tall(formula: str) -> bool:
    return r"\frac" in formula or r"\sum" in formula


latex = Latex()


def escape(text: str) -> str:
    """Text that stays text, on one line. A character that pdfLaTeX may not know is given by its number."""
    return re.sub(
        r"[#$%&_{}\\^~<>|]|[^ -~]",
        lambda sign: _ESCAPES.get(sign[0]) or f"U+{ord(sign[0]):04X}",
        text,
    )


def tidy(formula: str) -> str:
    """Without the spaces that only ended a command."""
    return re.sub(r"(\\[A-Za-z]+) (?=[ _^)},]|$)", r"\1", formula)


def aligned(formulas: Iterable[str], limit: int = LINE) -> str:
    """One below the other, each broken into lines that fit."""
    rows = (" \\\\\n  &\\quad ".join(lines(formula, limit)) for formula in formulas)
    return tidy("\\begin{aligned}\n&" + " \\\\\n&".join(rows) + "\n\\end{aligned}")
