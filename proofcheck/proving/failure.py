"""What to tell the author of a step that does not follow."""

from proofcheck.kernel.terms import Term, conjunction, shape
from proofcheck.printing.text import text
from proofcheck.statements.statement import Statement

from .known import is_strict
from .needs import need
from .script import Location, ProofError
from .tactics import Unproved


class StepError(ProofError):
    """A step that does not follow. `step` is what it says, so that others can look for a counterexample."""

    def __init__(self, where: Location, what: str, failure: Unproved, statement: Statement) -> None:
        assumptions = {shape(formula): formula for formula in failure.scope.assumptions}
        named = [h for h in statement.hypotheses if assumptions.pop(shape(h.formula), None) is not None]
        local = list(assumptions.values())
        lines = [
            ("goal", text(failure.goal)),
            ("in scope", ", ".join(filter(None, [*(h.id for h in named), text.listing(local)])) or "nothing"),
            *(("cited", text(fact.formula)) for fact in failure.cited),
            *dict.fromkeys(need(*unmet) for unmet in failure.unmet),
            *(("not known to be nonzero", text(term)) for term in _doubtful(failure)),
        ]
        super().__init__(where, "\n".join([what, *(f"  {label}: {content}" for label, content in lines)]))
        self.statement, self.step = statement, Statement(tuple(named), tuple(local), (failure.goal,))


def explain(failure: Unproved, statement: Statement) -> str:
    from .counterexample import counterexample  # a proof that succeeds needs no evaluator

    ids = {shape(hypothesis.formula): hypothesis.id for hypothesis in statement.hypotheses}
    assumptions = failure.scope.assumptions
    local: list[Term] = [formula for formula in assumptions if shape(formula) not in ids]
    label, example = "counterexample", counterexample(assumptions, failure.goal)
    whole = (*(hypothesis.formula for hypothesis in statement.hypotheses), *statement.given)
    if not example and (assumptions, (failure.goal,)) != (whole, statement.claims):
        example = counterexample(whole, conjunction(*statement.claims))
        label += " to the claim" * bool(example)
    lines = [
        ("goal", text(failure.goal)),
        ("in scope", ", ".join(filter(None, [*ids.values(), text.listing(local)])) or "nothing"),
        *(("cited", text(fact.formula)) for fact in failure.cited),
        *dict.fromkeys(need(*unmet) for unmet in failure.unmet),
        *(("not known to be nonzero", text(term)) for term in _doubtful(failure)),
        (label, example or "none found; the step may need another reason, or smaller steps"),
    ]
    return "\n".join(f"  {label}: {content}" for label, content in lines)


def _doubtful(failure: Unproved) -> list[Term]:
    """The goal's denominators that could not be cancelled."""
    found, pending = [], [failure.goal]
    for term in pending:
        if term.op == "inv" and not is_strict(failure.scope.sign(term.args[0])):
            found.append(term.args[0])
        pending += term.args if term.op not in ("def", "lambda") else ()
    return list(dict.fromkeys(found))
