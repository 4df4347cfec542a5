"""The words in which a lemma is written. They only record; `checker` does the proving."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from proofcheck.kernel.gate import Name, conditions
from proofcheck.kernel.terms import INT, ONE, KernelError, Term, conjunction, implies, substitute
from proofcheck.printing.display import Statement
from proofcheck.statements.limits import bounded, read

from .interpretation import interpreted, require_variables
from .logic import RELATIONS
from .script import (
    Assumed,
    Block,
    Case,
    Cases,
    Chain,
    Citable,
    Citation,
    Have,
    Induction,
    Location,
    Reason,
    Step,
    Termwise,
)
from .symbols import Expr, Hypothesis, flat, formula

S = TypeVar("S", bound=Step)


def _reasons(by: Any) -> tuple[Reason, ...]:
    reasons: list[Reason] = []
    for item in flat(by if isinstance(by, tuple) else [by]):
        if isinstance(item, Name) and item.term.op == "def":
            reasons.append(item.term)
        elif isinstance(item, Citable | Citation | Termwise | Cases):
            reasons.append(Citation(item) if isinstance(item, Citable) else item)
        else:
            raise KernelError("a reason must be a lemma, a hypothesis, an earlier step or a definition")
    if sum(isinstance(reason, Termwise | Cases) for reason in reasons) > 1:
        raise KernelError("nest termwise and cases, as in termwise(cases(...)), rather than listing both")
    return tuple(reasons)


def _stated(item: Any) -> Term:
    """A formula, or a named hypothesis, perhaps with other values for its symbols."""
    citation = Citation(item) if isinstance(item, Hypothesis) else item
    if isinstance(citation, Citation) and isinstance(citation.source, Hypothesis):
        require_variables(citation.source.formula, citation.values, citation.source.formula.free)
        return bounded(interpreted(citation.source.formula, citation.values))
    return formula(read(item))


def _assumptions(items: Any) -> tuple[Term, ...]:
    """Relations, and ranges written (t, low, high)."""
    groups = (conditions(item) if isinstance(item, tuple) else [_stated(item)] for item in flat(items))
    return tuple(bounded(formula(term)) for group in groups for term in group)


class Link(NamedTuple):
    kind: str
    right: Term
    reasons: tuple[Reason, ...]
    where: Location


def eq(right: Expr, by: Any = ()) -> Link:
    return Link("eq", read(right), _reasons(by), Location.of_caller())


def le(right: Expr, by: Any = ()) -> Link:
    return Link("le", read(right), _reasons(by), Location.of_caller())


def lt(right: Expr, by: Any = ()) -> Link:
    return Link("lt", read(right), _reasons(by), Location.of_caller())


def termwise(*by: Any) -> Termwise:
    """Compare sums over the same range term by term. Nest it for double sums."""
    return Termwise(_reasons(by))


def cases(condition: Expr, *by: Any) -> Cases:
    """Argue once where the condition holds and once where it fails."""
    if (term := read(condition)).op not in RELATIONS:
        raise KernelError("cases splits on an equation or an inequality")
    return Cases(term, _reasons(by))


class Proof:
    """Records a statement and the steps of its proof."""

    def __init__(self) -> None:
        self._hypotheses: list[Hypothesis] = []
        self._given: list[Term] = []
        self._claims: tuple[Term, ...] = ()
        self.body = Block(Location.of_caller())
        self.closing: tuple[Reason, ...] = ()
        self.closed_forms: list[Term] = []
        self._block = self.body

    @property
    def statement(self) -> Statement:
        if not self._claims:
            raise KernelError("the lemma claims nothing: call claim")
        return Statement(tuple(dict.fromkeys(self._hypotheses)), tuple(self._given), self._claims)

    def given(self, *items: Any) -> Citable:
        """Named hypotheses, relations, and ranges (t, low, high). The result can be cited."""
        if self._claims:
            raise KernelError("given must come before claim")
        self._hypotheses += [item for item in flat(items) if isinstance(item, Hypothesis)]
        given = _assumptions(item for item in flat(items) if not isinstance(item, Hypothesis))
        self._given += given
        return Assumed(given)

    def claim(self, *formulas: Expr, by: Any = ()) -> None:
        """What the lemma says. It must follow from `by` and from the steps after it."""
        if self._claims or self._block is not self.body:
            raise KernelError("a lemma has one call of claim, outside any block")
        self._claims = tuple(map(_stated, formulas))
        self.closing, self.body.where = _reasons(by), Location.of_caller()

    def have(self, *formulas: Expr, by: Any = ()) -> Have:
        """An intermediate fact, which later steps may cite."""
        return self._add(Have(conjunction(*map(_stated, formulas)), _reasons(by), Location.of_caller()))

    def chain(self, start: Expr, first: Link, *rest: Link) -> Chain:
        """A calculation: each link relates the line before it to a new one."""
        lines = [read(start), *(link.right for link in (first, *rest))]
        links = zip(lines, (first, *rest), strict=False)
        return self._add(
            Chain(tuple(Have(Term(k.kind, left, k.right), k.reasons, k.where) for left, k in links))
        )

    def cross_check(self, series: Expr, closed_form: Expr) -> None:
        """A closed form for SymPy's own summation to confirm. It is no part of the proof."""
        self.closed_forms.append(Term("eq", read(series), read(closed_form)))

    @contextmanager
    def suppose(self, *items: Any) -> Iterator[Citable]:
        """Steps under further assumptions. Citing one from outside must meet those."""
        with self._inside(Block(Location.of_caller(), assumptions := _assumptions(items))):
            yield Assumed(assumptions)

    @contextmanager
    def case(self, *items: Any) -> Iterator[None]:
        """Reach the claim in one case. The cases must be exhaustive."""
        with self._inside(Case(Location.of_caller(), _assumptions(items))):
            yield

    @contextmanager
    def induction(self, index: Expr, start: Expr, base: Any = ()) -> Iterator[Citable]:
        """Reach the claim for index > start from the claim at index − 1, which this yields."""
        k, first, claims = read(index), read(start), self.statement.claims
        if k.op != "var" or k.sort != INT or first.sort != INT or k in first.free:
            raise KernelError("induction runs over an integer variable, from a fixed integer")
        given = tuple(condition for condition in self._given if k in condition.free)
        previous = substitute(implies(*given, conjunction(*claims)), {k: k - ONE})
        where, reasons = Location.of_caller(), _reasons(base)
        with self._inside(
            Induction(where, (first < k, previous), index=k, start=first, base=reasons, given=given)
        ):
            yield Assumed((previous,))

    def _add(self, step: S) -> S:
        self._block.steps.append(step)
        return step

    @contextmanager
    def _inside(self, block: Block) -> Iterator[None]:
        outer, self._block = self._block, self._add(block)
        yield
        self._block = outer
