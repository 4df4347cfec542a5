"""The symbols of a claim, and a printer that lets each lead to its row in the table of notation."""

from collections.abc import Mapping

from proofcheck.kernel.gate import COORDINATE
from proofcheck.kernel.terms import BASE, BOOL, INT, POINT, Term, var
from proofcheck.printing.latex import Latex
from proofcheck.printing.text import Form

SET = (POINT, BOOL)
MARKS = "".join(map(chr, range(0xE000, 0xF900)))  # private use: no name can hold one


def anchor(mark: str) -> str:
    return f"symbol:{MARKS.index(mark)}"


class Marking(Latex):
    """It puts a symbol's mark before it. The mark survives line breaking and the way to MathML."""

    def __init__(self, marks: Mapping[Term, str]) -> None:
        self.marks = marks

    def form(self, term: Term) -> Form:
        form, symbol = super().form(term), term
        while symbol.op == "app" and symbol.args[0].sort != SET:  # in p ∈ F, each marks itself
            symbol = symbol.args[symbol.args[0] is COORDINATE]
        return form._replace(text=self.marks.get(symbol, "") + form.text)

    def times(self, left: str, right: str) -> str:
        return super().times(left, right.lstrip(MARKS))


def applied(variable: Term) -> Term:
    """A function at some arguments, as it appears in formulas. A set stands by itself."""
    if variable.sort in (*BASE, SET):
        return variable
    names = {INT: ["t", "i"], POINT: ["p", "p2"]}
    return variable(*(var((names.get(sort) or ["z"]).pop(0), sort) for sort in variable.sort[:-1]))
