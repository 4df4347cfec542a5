"""A lemma: a statement with a recorded proof, checked the first time its theorem is wanted."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property

from proofcheck.collector import no_collection
from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import KernelError, Term
from proofcheck.statements.statement import Statement

from .algebra import Algebra
from .authored import Author, Authored
from .checker import Checker
from .citing import quantified
from .interpretation import changes, freed, require_variables
from .language import Proof
from .logic import closure, generalised, parameters
from .script import Citable, Citation, ProofError, leaves, reasons_in
from .symbols import called, identifier

LAWS: dict[str, Callable[[], Theorem]] = {}  # filled by `laws`, in order
_ALGEBRA = Algebra(LAWS)


class Lemma(Citable, Authored):
    def __init__(self, author: Author, id: str, step: str, algebra: Algebra = _ALGEBRA) -> None:
        super().__init__(author, id, step)
        self._algebra = algebra
        self._outcome: Theorem | ProofError | None = None

    @property
    def is_law(self) -> bool:
        """It is a general law, not a claim about AMSGrad or a user's own."""
        return self.module.startswith(f"{__package__}.laws.")

    def __repr__(self) -> str:
        return f"<lemma {self.id}>"

    @cached_property
    def proof(self) -> Proof:
        return self._record()

    @cached_property
    def statement(self) -> Statement:
        return self.proof.statement

    @cached_property
    def uses(self) -> list[Lemma]:
        """The lemmas that the proof cites, in order."""
        reasons = [*reasons_in(self.proof.body.steps), *leaves(self.proof.closing)]
        sources = [reason.source for reason in reasons if isinstance(reason, Citation)]
        return list(dict.fromkeys(source for source in sources if isinstance(source, Lemma)))

    @property
    def theorem(self) -> Theorem:
        """The kernel's theorem: the named hypotheses ⊢ the statement's conclusion. Raises ProofError."""
        if self._outcome is None:
            self._outcome = ProofError(self.where, f"{self.id} depends on itself")
            try:
                with no_collection():
                    self._outcome = Checker(self.proof, self._algebra, self._cited).theorem()
            except ProofError as error:
                self._outcome = error
            except BaseException:
                self._outcome = None
                raise
        if isinstance(self._outcome, ProofError):
            raise self._outcome
        return self._outcome

    @cached_property
    def general(self) -> Theorem:
        """The theorem for all values of the variables that its named hypotheses leave free."""
        context: list[Term] = [hypothesis.formula for hypothesis in self.statement.hypotheses]
        return closure(self.theorem, context)

    def _cited(self, citation: Citation) -> Theorem:
        """A hypothesis that the citation changes, or that is not given here, becomes a condition."""
        if not isinstance(other := citation.source, Lemma):
            raise KernelError("only a proved lemma can be cited")
        try:
            theorem, statement = other.theorem, other.statement
        except ProofError as error:
            raise KernelError(f"it cites {other.id}, which fails at {error.where}") from None
        require_variables(
            statement.formula, citation.values, [*statement.formula.free, *quantified(theorem.formula)]
        )
        own = parameters(theorem.formula, [hypothesis.formula for hypothesis in statement.hypotheses])
        symbols = frozenset(changes(statement.formula, citation.values)).difference(own)
        conditions = tuple(
            h.formula
            for h in statement.hypotheses
            if h not in self.statement.hypotheses or not symbols.isdisjoint(h.formula.free)
        )
        if not (symbols or conditions):
            return other.general
        return generalised([*sorted(symbols, key=repr), *own], freed(theorem, conditions, symbols, _ALGEBRA))


def lemma(id: str | None = None, *, step: str = "") -> Callable[[Author], Lemma]:
    """Make a lemma of a function that states it and proves it. Its id defaults to the function's name."""
    called(id, "lemma")
    return lambda author: Lemma(author, id or identifier(author), step)


def law(author: Author) -> Lemma:
    """A lemma that the automation may use, from here on."""
    result = Lemma(author, identifier(author), "law", Algebra(dict(LAWS)))
    LAWS[author.__name__] = lambda: result.general
    return result
