"""What to tell the author of a step that does not follow, in the author's own variables."""

from collections.abc import Iterator

from proofcheck.kernel.gate import COORDINATE
from proofcheck.kernel.terms import BASE, ONE, Term, shape
from proofcheck.printing.text import Printer, text
from proofcheck.statements.statement import Statement
from proofcheck.statements.walks import subterms

from .authored import Authored
from .interpretation import changes, interpreted
from .known import is_strict
from .script import Citation, Location, ProofError
from .tactics import Unproved


class StepError(ProofError):
    """A step that does not follow. `step` is what it says, so that others can look for a counterexample."""

    def __init__(self, where: Location, what: str, failure: Unproved, statement: Statement) -> None:
        goal, scope = failure.goal, failure.scope
        assumptions = {shape(formula): formula for formula in scope.assumptions}
        cited = [
            fact.formula for fact in failure.cited if shape(fact.formula) not in {*assumptions, ONE <= ONE}
        ]
        named = [h for h in statement.hypotheses if assumptions.pop(shape(h.formula), None) is not None]
        local, own = list(assumptions.values()), scope.mentioned | goal.free | statement.formula.free
        show = text.about(goal, *local)
        lines = [
            ("goal", show(goal)),
            ("in scope", ", ".join(filter(None, [*(h.id for h in named), show.listing(local)])) or "nothing"),
            *(("cited", show(_with_indices_of(goal, fact))) for fact in cited if fact.free & own),
            *_needs(failure, own, show),
            *(("not known to be nonzero", show(term)) for term in _doubtful(failure)),
        ]
        details = (f"  {label}: {content}" for label, content in dict.fromkeys(lines))
        super().__init__(where, "\n".join([what, *details]))
        self.statement, self.step = statement, Statement(tuple(named), tuple(local), (goal,))


def _needs(failure: Unproved, own: frozenset[Term], show: Printer) -> Iterator[tuple[str, str]]:
    """For each citation, what kept it from giving its facts."""
    for citation in dict(failure.unmet):
        conditions = [condition for other, condition in failure.unmet if other is citation]
        known = own.union([COORDINATE], *(value.free for value in citation.values.values()))
        foreign = frozenset[Term]().union(*(condition.free for condition in conditions)) - known
        if hypothesis := _hypothesis(citation, conditions[0], show):
            yield hypothesis
        elif foreign:
            name = getattr(citation.source, "id", "a cited fact")
            yield (
                f"{name} does not fit the step as it stands",
                f"set it, as in {_call(citation, foreign)}",
            )
        else:
            yield from (("a cited fact needs", show(_with_indices_of(failure.goal, c))) for c in conditions)


def _hypothesis(citation: Citation, condition: Term, show: Printer) -> tuple[str, str] | None:
    """If the condition is a named hypothesis of a cited lemma, it goes by that name."""
    if not isinstance(lemma := citation.source, Authored):
        return None
    for hypothesis in lemma.statement.hypotheses:
        if shape(interpreted(hypothesis.formula, citation.values)) is shape(condition):
            label = f"{lemma.id} needs {hypothesis.id}"
            if changes(hypothesis.formula, citation.values):
                return (
                    f"{label}, which here reads",
                    f"{show(condition)}. Cite what proves it, in the same step",
                )
            call = _call(citation, condition.free - {COORDINATE})
            advice = f"list it, or cite what proves it. To interpret it, set any of its symbols, as in {call}"
            return f"{label} among the givens", advice
    return None


def _call(citation: Citation, variables: frozenset[Term]) -> str:
    names = (v.name.rstrip("'") for v in sorted(variables, key=lambda v: (v.sort in BASE, v.name)))
    function = getattr(citation.source, "id", "fact").replace("-", "_")
    return f"{function}({', '.join(f'{name}=…' for name in names)})"


def _with_indices_of(goal: Term, term: Term) -> Term:
    """A law has its own name for the index of a sum. Use the goal's, for the same range if it has one."""
    if term.op == "def" or not term.height:
        return term
    args = [_with_indices_of(goal, arg) for arg in term.args]
    if term.op == "sum":
        sums = sorted((s for s in subterms(goal) if s.op == "sum"), key=lambda s: s.args[1] is not args[1])
        indices, f = [total.args[2].args[0] for total in sums], args[2]
        for index in indices if f.args[0] not in indices else ():
            if index not in term.free:
                return Term("sum", *args[:2], Term("lambda", index, f(index)))
    return Term(term.op, *args, value=term.value)


def _doubtful(failure: Unproved) -> list[Term]:
    """The goal's denominators that could not be cancelled."""
    found, pending = [], [failure.goal]
    for term in pending:
        if term.op == "inv" and not is_strict(failure.scope.sign(term.args[0])):
            found.append(term.args[0])
        pending += term.args if term.op not in ("def", "lambda") else ()
    return list(dict.fromkeys(found))
