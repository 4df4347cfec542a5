"""One relation of a claim on one run: the exact values of its two sides."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from proofcheck.amsgrad import RunModel
from proofcheck.amsgrad.record import Record
from proofcheck.exact import Model, Real, check
from proofcheck.exact.decide import SIGNS
from proofcheck.kernel.terms import Term, fresh
from proofcheck.statements.statement import Statement


@dataclass(frozen=True)
class Instance:
    relation: Term
    at: Mapping[str, Any]  # the claim's own variables, such as the round t
    left: Real
    right: Real

    @staticmethod
    def of(relation: Term, model: Model, at: Mapping[str, Any]) -> "Instance":
        return Instance(relation, at, *(model.value(side, **at) for side in relation.args))

    @property
    def violated(self) -> bool:
        return self.left.compare(self.right) not in SIGNS[self.relation.op]

    @property
    def ratio(self) -> Real | None:
        """left/right, where the right side is positive."""
        return self.left / self.right if self.right > 0 else None


class NoViolation(Exception):
    """Why a run is no counterexample."""


def whole(run: Record) -> RunModel:
    """The model in which T is the run's own length, and no shorter one."""
    model = RunModel(run)
    model.horizon = None
    return model


def parts(statement: Statement, kinds: Container[str] = SIGNS) -> list[Statement]:
    """The same claim as statements of one relation each. A ∀ becomes a free variable, its range a given."""

    def split(formula: Term, given: tuple[Term, ...]) -> Iterator[Statement]:
        if formula.op == "and":
            for conjunct in formula.args:
                yield from split(conjunct, given)
        elif formula.op == "implies":
            yield from split(formula.args[1], (*given, formula.args[0]))
        elif formula.op == "forall":
            taken = statement.formula.free.union(formula.free, *(condition.free for condition in given))
            yield from split(formula.args[0](fresh(formula.args[0].args[0], taken)), given)
        elif formula.op in kinds:
            yield Statement(statement.hypotheses, given, (formula,))

    return [part for claim in statement.claims for part in split(claim, statement.given)]


def violation(statement: Statement, run: Record) -> Instance:
    """Where the run breaks an equation or inequality of the claim while it meets every hypothesis."""
    model, reason = whole(run), "the claim holds on it"
    for part in parts(statement):
        try:
            verdict = check(part, model)
        except LookupError as error:  # a symbol to which a run gives no meaning
            raise NoViolation(error) from error
        if verdict.status == "violated":
            return Instance.of(part.claims[0], model, verdict.witness)
        if verdict.status != "holds":
            reason = f"{verdict.status.replace('-', ' ')} ({verdict.reason})"
    raise NoViolation(reason)
