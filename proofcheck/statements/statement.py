"""What a claim says, apart from any proof. The kernel, the evaluator and Coq all read this."""

from dataclasses import dataclass

from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import KernelError, Term, conjunction, implies, shape


@dataclass(frozen=True)
class Hypothesis:
    """A named assumption that many claims share."""

    id: str
    formula: Term
    doc: str = ""


@dataclass(frozen=True)
class Statement:
    """Under the `hypotheses` and the `given` conditions, all the `claims` hold.

    Free variables are universal.
    """

    hypotheses: tuple[Hypothesis, ...]
    given: tuple[Term, ...]
    claims: tuple[Term, ...]

    @property
    def conclusion(self) -> Term:
        """What follows from the named hypotheses."""
        return implies(*self.given, conjunction(*self.claims))

    @property
    def formula(self) -> Term:
        return implies(*(hypothesis.formula for hypothesis in self.hypotheses), self.conclusion)

    def require(self, theorem: Theorem) -> None:
        """Refuse a theorem that says anything else, or rests on anything more."""
        if type(theorem) is not Theorem or shape(theorem.formula) is not shape(self.conclusion):
            raise KernelError("the theorem is not the statement")
        if not theorem.hypotheses <= {shape(hypothesis.formula) for hypothesis in self.hypotheses}:
            raise KernelError("the theorem rests on an assumption that the statement does not list")
