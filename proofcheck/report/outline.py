"""A proof as numbered lines with reasons, ready for any format."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from proofcheck.kernel.terms import Term
from proofcheck.printing.text import Printer
from proofcheck.proving import Lemma
from proofcheck.proving.script import (
    Assumed,
    Axiom,
    Case,
    Cases,
    Chain,
    Citable,
    Citation,
    Have,
    Induction,
    Reason,
    Step,
    Termwise,
)
from proofcheck.statements.statement import Hypothesis, Statement
from proofcheck.statements.walks import conjuncts


class Piece(NamedTuple):
    kind: Literal["words", "math", "citation"]
    text: str
    source: Lemma | Hypothesis | None = None


class Line(NamedTuple):
    depth: int
    pieces: list[Piece]
    reasons: list[Piece]
    number: int | None = None
    is_link: bool = False  # of the chain that an earlier line opens


def _words(text: str) -> Piece:
    return Piece("words", text)


class _Outliner:
    def __init__(self, printer: Printer) -> None:
        self.printer = printer
        self.numbers: dict[Citable, int] = {}
        self.inductive: set[Term] = set()

    def math(self, *terms: Term) -> Piece:
        return Piece("math", self.printer.listing([*conjuncts(*terms)]))

    def lines(self, steps: list[Step], depth: int) -> Iterator[Line]:
        for step in steps:
            if isinstance(step, Have | Chain):
                number = self.numbers[step] = len(self.numbers) + 1
            if isinstance(step, Have):
                yield Line(depth, [self.math(step.formula)], self.reasons(step.reasons), number)
            elif isinstance(step, Chain):
                yield Line(depth, [Piece("math", self.printer(step.formula.args[0]))], [], number)
                for link in step.links:
                    relation = self.printer.signs[link.formula.op].lstrip() + self.printer(
                        link.formula.args[1]
                    )
                    yield Line(depth + 1, [Piece("math", relation)], self.reasons(link.reasons), is_link=True)
            elif isinstance(step, Induction):
                self.inductive.add(step.assumptions[1])
                start = self.math(Term("eq", step.index, step.start))
                yield Line(
                    depth, [_words("By induction. The claim holds at "), start], self.reasons(step.base)
                )
                yield Line(depth, [_words("For "), self.math(step.assumptions[0]), _words(":")], [])
                yield from self.lines(step.steps, depth + 1)
            else:
                opening = _words("Case " if isinstance(step, Case) else "Suppose ")
                yield Line(depth, [opening, self.math(*step.assumptions), _words(":")], [])
                yield from self.lines(step.steps, depth + 1)

    def reasons(self, reasons: tuple[Reason, ...]) -> list[Piece]:
        return [piece for reason in reasons for piece in [_words(", "), *self.reason(reason)]][1:]

    def reason(self, reason: Reason) -> list[Piece]:
        if isinstance(reason, Term):
            return [_words("the definition of "), Piece("math", self.printer.defined(reason, bare=True))]
        if isinstance(reason, Citation):
            values = [f"{self.printer.name(name)} := {self.printer(v)}" for name, v in reason.values.items()]
            setting = [_words(" ["), Piece("math", self.printer.signs["and"].join(values)), _words("]")]
            return [self.source(reason.source), *(setting if values else [])]
        how = [_words("cases on "), self.math(reason.condition)] if isinstance(reason, Cases) else []
        if not how and len(reason.reasons) == 1 and isinstance(reason.reasons[0], Termwise):
            return self.reason(reason.reasons[0])
        inside = self.reasons(reason.reasons)
        return [*(how or [_words("each term")]), *([_words(" ("), *inside, _words(")")] if inside else [])]

    def source(self, source: Citable) -> Piece:
        if isinstance(source, Lemma | Hypothesis):
            return Piece("citation", source.id, source)
        if isinstance(source, Axiom):
            return _words(f"the axiom {source.id.replace('_', '-')}")
        if isinstance(source, Assumed):
            return _words(
                "the induction hypothesis" if self.inductive & set(source.formulas) else "what is assumed"
            )
        return _words(f"({self.numbers.get(source, '?')})")


def outline(lemma: Lemma, printer: Printer) -> list[Line]:
    outliner = _Outliner(printer)
    lines = list(outliner.lines(lemma.proof.body.steps, 0))
    if lemma.proof.closing or not lines:
        reasons = outliner.reasons(lemma.proof.closing) or [_words("algebra and signs")]
        lines.append(Line(0, [_words("The claim follows")], reasons))
    return lines


def definitions(statement: Statement, more: Iterable[Term] = ()) -> list[Term]:
    """The named quantities that a reader needs, each before those that it is built from."""
    found: dict[Term, None] = {}

    def visit(term: Term) -> None:
        if term not in found:
            found[term] = None
            for arg in term.args:
                visit(arg)

    for term in (*statement.claims, *statement.given, *more, *(h.formula for h in statement.hypotheses)):
        visit(term)
    return [term for term in found if term.op == "def"]
