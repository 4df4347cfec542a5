"""A proof as numbered lines with reasons, ready for any format."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from proofcheck.kernel.terms import Term, shape, var
from proofcheck.printing.text import Printer
from proofcheck.proving import Lemma, script
from proofcheck.proving.algebra import Algebra
from proofcheck.proving.lemma import LAWS
from proofcheck.proving.logic import RELATIONS, is_disequation
from proofcheck.proving.scope import Scope
from proofcheck.proving.script import Block, Case, Chain, Citable, Citation, Have, Induction, Location, Reason
from proofcheck.statements.statement import Hypothesis, Statement
from proofcheck.statements.walks import conjuncts, parts


class Piece(NamedTuple):
    kind: Literal["words", "math", "citation"]
    text: str
    source: Lemma | Hypothesis | Term | None = None


class Line(NamedTuple):
    depth: int
    pieces: list[Piece]
    reasons: list[Piece]
    where: Location | None = None  # the very object that a ProofError holds if this line fails
    number: int | None = None
    is_link: bool = False  # of the chain that an earlier line opens


def _words(text: str) -> Piece:
    return Piece("words", text)


def _joined(groups: Iterable[list[Piece]], by: str = ", ") -> list[Piece]:
    return [piece for group in groups for piece in [_words(by), *group]][1:]


class _Outliner:
    def __init__(self, lemma: Lemma, printer: Printer) -> None:
        self.printer = printer
        self.claim = {*map(shape, conjuncts(*lemma.statement.claims))}
        self.numbers: dict[Citable, int] = {}
        self.inductive: set[Term] = set()

    def math(self, *terms: Term) -> Piece:
        return Piece("math", self.printer.listing([*conjuncts(*terms)]))

    def argument(self, block: Block, known: Sequence[Reason], depth: int, scope: Scope) -> Iterator[Line]:
        """The steps of a block that must reach the claim, and how it does unless they state it."""
        yield from self.lines(block.steps, depth, scope)
        facts = [step.formula for step in block.steps if isinstance(step, Have | Chain)]
        if self.claim <= {*map(shape, conjuncts(*facts))}:
            return
        reasons = self.reasons([*map(Citation, _results(block.steps)), *known])
        ending = [_words("The claim follows")]
        denials = _opposites(facts[-1]) if facts and isinstance(block, Case) else []
        if any(scope.assuming(*facts[:-1]).routine(denial) for denial in denials):
            ending = [_words("This case is a contradiction")]
        elif cases := [_condition(step) for step in block.steps if isinstance(step, Case | Induction)]:
            if not (rest := _joined(([self.math(*case)] for case in _uncovered(cases, scope)), " or ")):
                return
            ending = [_words("In the remaining case, "), *rest, _words(", the claim follows")]
        yield Line(depth, ending, reasons, block.where)

    def lines(self, steps: list[script.Step], depth: int, scope: Scope) -> Iterator[Line]:
        for n, step in enumerate(steps):
            if isinstance(step, Have | Chain):
                number = self.numbers[step] = len(self.numbers) + 1
            if isinstance(step, Have):
                pieces = [Piece("math", self.printer(step.formula), step.formula)]
                yield Line(depth, pieces, self.reasons(step.reasons), step.where, number)
            elif isinstance(step, Chain):
                yield Line(depth, [Piece("math", self.printer(step.formula.args[0]))], [], number=number)
                for link in step.links:
                    sign, right = self.printer.signs[link.formula.op].lstrip(), link.formula.args[1]
                    pieces = [Piece("math", sign + self.printer(right))]
                    yield Line(depth + 1, pieces, self.reasons(link.reasons), link.where, is_link=True)
            else:
                yield from self.block(step, [*map(Citation, _results(steps[:n]))], depth, scope)

    def block(self, block: Block, known: Sequence[Reason], depth: int, scope: Scope) -> Iterator[Line]:
        opening, assumed = "Case " if isinstance(block, Case) else "Suppose ", block.assumptions
        if isinstance(block, Induction):
            opening, assumed = "For ", assumed[:1]
            self.inductive.add(block.assumptions[1])
            start = self.math(Term("eq", block.index, block.start))
            base = [_words("By induction. The claim holds at "), start]
            yield Line(depth, base, self.reasons(block.base), block.where)
        yield Line(depth, [_words(opening), self.math(*assumed), _words(":")], [])
        if isinstance(block, Case | Induction):
            yield from self.argument(block, known, depth + 1, scope.assuming(*assumed))
        else:
            yield from self.lines(block.steps, depth + 1, scope.assuming(*assumed))

    def reasons(self, reasons: Sequence[Reason]) -> list[Piece]:
        named = [
            [Piece("math", self.printer.defined(r, bare=True), r)] for r in reasons if isinstance(r, Term)
        ]
        unfolded = [[_words(f"the definition{'s' * (len(named) > 1)} of "), *_joined(named)]]
        others = [self.reason(reason) for reason in reasons if not isinstance(reason, Term)]
        return _joined(others + unfolded * bool(named)) or [_words("algebra")]

    def reason(self, reason: Citation | script.Termwise | script.Cases) -> list[Piece]:
        if isinstance(reason, Citation):
            values = _joined(self.value(name, value) for name, value in reason.values.items())
            return [self.source(reason.source), *([_words(" ["), *values, _words("]")] if values else [])]
        how = [_words("cases on "), self.math(reason.condition)] if isinstance(reason, script.Cases) else []
        if not how and len(reason.reasons) == 1 and isinstance(reason.reasons[0], script.Termwise):
            return self.reason(reason.reasons[0])
        return [*(how or [_words("each term")]), _words(" ("), *self.reasons(reason.reasons), _words(")")]

    def value(self, name: str, value: Term) -> list[Piece]:
        """A function is given at its indices, as on paper: r_t := 1/η_t."""
        variable, function = var(name, value.sort), value.args[0] if value.op == "def" else value
        whose = [_words("its ")] * (value.op == "def" and value.name == name)
        if function.op == "lambda":
            variable, value = variable(*function.args[:-1]), value(*function.args[:-1])
        return [*whose, Piece("math", f"{self.printer(variable)} := {self.printer(value)}")]

    def source(self, source: Citable) -> Piece:
        if isinstance(source, Lemma | Hypothesis):
            return Piece("citation", source.id, source)
        if isinstance(source, script.Axiom):
            return _words(f"the axiom {source.id.replace('_', '-')}")
        if isinstance(source, script.Assumed):
            inductive = self.inductive & set(source.formulas)
            return _words("the induction hypothesis" if inductive else "what is assumed")
        return _words(f"({self.numbers.get(source, '?')})")


def _results(steps: list[script.Step]) -> Iterator[Have | Chain]:
    """The steps that a conclusion after them may rest on."""
    for step in steps:
        if not isinstance(step, Case | Induction):
            yield from _results(step.steps) if isinstance(step, Block) else [step]


def _condition(block: Block) -> tuple[Term, ...]:
    return (block.start <= block.index,) if isinstance(block, Induction) else block.assumptions


def _opposites(formula: Term) -> list[Term]:
    """The ways in which a relation can fail."""
    if formula.op not in RELATIONS:
        return [formula.args[0]] if is_disequation(formula) else []
    a, b = formula.args
    return {"le": [b < a], "lt": [b <= a], "eq": [a < b, b < a]}[formula.op]


def _uncovered(cases: list[tuple[Term, ...]], scope: Scope) -> Iterator[tuple[Term, ...]]:
    """The conditions under which every one of the cases fails, each at its first false assumption."""
    if not cases:
        yield ()
    for n, assumption in enumerate(cases[0] if cases else ()):
        for way in [(*cases[0][:n], opposite) for opposite in _opposites(assumption)]:
            if not (inner := scope.assuming(*way)).contradiction():
                news = tuple(condition for condition in way if not scope.routine(condition))
                yield from (news + rest for rest in _uncovered(cases[1:], inner))


def outline(lemma: Lemma, printer: Printer) -> list[Line]:
    statement, proof = lemma.statement, lemma.proof
    scope = Scope(Algebra(LAWS)).assuming(*(h.formula for h in statement.hypotheses), *statement.given)
    return list(_Outliner(lemma, printer).argument(proof.body, proof.closing, 0, scope))


def definitions(statement: Statement, more: Iterable[Term] = ()) -> list[Term]:
    """The named quantities that a reader needs, each before those that it is built from."""
    terms = (*statement.claims, *statement.given, *more, *(h.formula for h in statement.hypotheses))
    return [term for term in parts(*terms) if term.op == "def"]
