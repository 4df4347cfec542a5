"""An arithmetic step as a lemma about real numbers, closed by its certificate with no search."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import reduce

from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import INT, RING, Term, shape

from .files import Block
from .terms import BINDER, algebraic, bracket

_IMPORTS = "Import Certificate Coq.Lists.List.ListNotations."
_INNERMOST = re.compile(r"\((?:Atom|Whole|Ratio|Neg|Pow|Add|Mul)(?: \w+| \(-?\d+\))+\)")
_OFTEN = 8


class Step:
    """Atoms and facts are numbered as they appear, so steps of the same form have the same `text`."""

    def __init__(self, theorem: Theorem) -> None:
        self.atoms: list[Term] = []
        self.facts = list(dict.fromkeys(theorem.premises))
        self._numbers: dict[Term, int] = {}
        relations = [step.formula for step in (*self.facts, theorem)]
        statement = " ->\n  ".join(map(self._write, relations))
        *facts, goal = map(self._quote, relations)
        reason = self._reason(theorem)
        names = [f"x{number}" for number in self._numbers.values()]
        binders = f"({' '.join(names)} : R) " if names else ""
        certificate = "\n    ".join([f"[{'; '.join(names)}]", f"[{'; '.join(facts)}]", goal, reason])
        self.text = f"{binders}:\n  {statement}.\nProof.\n  refine (certified {certificate} _). run.\nQed."

    def _number(self, atom: Term) -> int:
        if shape(atom) not in self._numbers:
            self.atoms.append(atom)
        return self._numbers.setdefault(shape(atom), len(self.atoms))

    def _write(self, term: Term, level: int = BINDER) -> str:
        form = algebraic(term, self._write)
        return bracket(form, level) if form else f"x{self._number(term)}"

    def _quote(self, term: Term) -> str:
        """The term as data for the checker in Prelude.v. Coq confirms that it means what `_write` wrote."""
        if term.op == "num":
            top, bottom = term.value.as_integer_ratio()
            return f"(Whole ({top}))" if term.sort == INT else f"(Ratio ({top}) {bottom})"
        if term.op not in (*RING, "eq", "le", "lt"):
            return f"(Atom {self._number(term)})"
        args = [self._quote(arg) for arg in term.args]
        if term.op == "neg":
            return f"(Neg {args[0]})"
        if term.op == "pow":
            return f"(Pow {args[0]} {term.value})"
        return _fold(term.op.title() if term.op in RING else f"Is {term.op.upper()}", args)

    def _reason(self, theorem: Theorem) -> str:
        products, multiples = theorem.data
        summands = [
            _fold("Times", [f"(Weight {weight.numerator} {weight.denominator})", *map(self._factor, factors)])
            for weight, factors in products
        ]
        summands += [
            f"(Multiple {self._quote(term)} {self._factor(equation)})" for term, equation in multiples
        ]
        return _fold("Plus", summands or ["Nothing"])

    def _factor(self, factor: Theorem | Term) -> str:
        return (
            f"(Square {self._quote(factor)})"
            if isinstance(factor, Term)
            else f"(Fact {self.facts.index(factor)})"
        )


def abbreviated(steps: list[Block]) -> list[Block]:
    """The steps, after a name for each quoted term that they often repeat. Coq is a third faster."""
    names: dict[str, str] = {}

    def shortened(step: Block) -> Block:
        return Block(_INNERMOST.sub(lambda term: names.get(term[0], term[0]), step.text), step.claim)

    while common := _common(steps):
        names.update({term: f"c{n}" for n, term in enumerate(common, len(names))})
        steps = [*map(shortened, steps)]
    definitions = [f"Local Definition {name} := {term}." for term, name in names.items()]
    return [Block("\n".join([_IMPORTS, *definitions])), *steps]


def _common(steps: list[Block]) -> list[str]:
    counts = Counter(term for step in steps for term in _INNERMOST.findall(step.text))
    return [term for term, count in counts.items() if count >= _OFTEN]


def _fold(constructor: str, parts: Iterable[str]) -> str:
    return reduce(lambda a, b: f"({constructor} {a} {b})", parts)
