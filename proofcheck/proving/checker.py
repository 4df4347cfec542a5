"""Running a recorded proof through the kernel."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import cache, reduce

from proofcheck.errors import LimitError
from proofcheck.kernel.rules import Theorem, arithmetic, generalise
from proofcheck.kernel.terms import ONE, KernelError, Term, conjunction, implies, shape
from proofcheck.statements.limits import TOO_DEEP

from .algebra import Algebra
from .authored import Authored
from .citing import quantified
from .failure import StepError
from .interpretation import require_variables
from .language import Proof
from .logic import RELATIONS, apply, assume, axiom, both, closure, discharged, instance, specialise
from .scope import Scope
from .script import (
    Assumed,
    Axiom,
    Block,
    Case,
    Cases,
    Chain,
    Citable,
    Citation,
    Have,
    Induction,
    Location,
    ProofError,
    Reason,
)
from .symbols import Hypothesis
from .tactics import Prover, Unproved
from .vacuity import contradiction, contradictory


class Checker:
    def __init__(self, proof: Proof, algebra: Algebra, lemma: Callable[[Citation], Theorem]) -> None:
        self.proof, self.statement, self.lemma = proof, proof.statement, lemma
        self.claim = conjunction(*self.statement.claims)
        self.named = Scope(algebra).assuming(
            *(hypothesis.formula for hypothesis in self.statement.hypotheses)
        )
        self.proved: dict[Citable, Theorem] = {}
        self.reached: list[Scope] = []
        self.theorem_of = cache(self._theorem_of)

    def theorem(self) -> Theorem:
        """The named hypotheses ⊢ the statement's conclusion."""
        scope = self.named.assuming(*self.statement.given)
        with self._located(self.proof.body.where):
            theorem = discharged(
                self.statement.given, self._reach(self.proof.body, self.proof.closing, scope)
            )
            self.statement.require(theorem)
            if clash := contradiction(scope, self.reached, self.proved.values()):
                raise KernelError(contradictory(clash, scope))
        return theorem

    def prove(self, goal: Term, reasons: tuple[Reason, ...], scope: Scope) -> Theorem:
        return Prover(self.theorem_of, self.reached, len(self.statement.hypotheses)).prove(
            goal, reasons, scope
        )

    def _theorem_of(self, citation: Citation) -> Theorem:
        if isinstance(source := citation.source, Authored):
            return self.lemma(citation)
        theorem = self._own(source)
        require_variables(theorem.formula, citation.values, quantified(theorem.formula))
        return theorem

    def _own(self, source: Citable) -> Theorem:
        if isinstance(source, Axiom):
            return axiom(source.id)
        if isinstance(source, Hypothesis) and source not in self.statement.hypotheses:
            raise KernelError(f"{source.id} is cited but is not among the givens")
        if isinstance(source, Hypothesis):
            return assume(source.formula)
        if isinstance(source, Assumed):
            return reduce(both, map(assume, source.formulas)) if source.formulas else arithmetic(ONE <= ONE)
        if source not in self.proved:
            raise KernelError("the cited step belongs to another lemma")
        return self.proved[source]

    def _run(self, block: Block, scope: Scope) -> list[Citable]:
        """Prove each step. Returns those that the block's own conclusion may rest on."""
        results: list[Citable] = []
        for step in block.steps:
            if isinstance(step, Have | Chain):
                self.proved[step] = closure(self._fact(step, scope), scope.assumptions)
                results.append(step)
                continue
            inner, earlier = scope.assuming(*step.assumptions), set(self.proved)
            if type(step) is Block:
                results += self._run(step, inner)
            else:
                with self._located(step.where):
                    theorem = self._reach(step, tuple(map(Citation, results)), inner)
                    results.append(result := Have(self.claim, (), step.where))
                    if isinstance(step, Induction):
                        self.proved[result] = self._induction(step, theorem)
                        earlier.add(result)
                    else:
                        self.proved[result] = theorem
            for fact in [fact for fact in self.proved if fact not in earlier]:
                self.proved[fact] = closure(
                    discharged(step.assumptions, self.proved[fact]), scope.assumptions
                )
        return results

    def _fact(self, step: Have | Chain, scope: Scope) -> Theorem:
        if isinstance(step, Have):
            with self._located(step.where):
                theorem = self.prove(step.formula, step.reasons, scope)
                if not theorem.hypotheses <= set(map(shape, scope.assumptions)):
                    raise KernelError("the step cites an assumption that is not in force here")
                return theorem
        links = [self._fact(link, scope) for link in step.links]
        products = [(Fraction(1), [link]) for link in links if link.formula.op != "eq"]
        return arithmetic(step.formula, products, [(ONE, link) for link in links if link.formula.op == "eq"])

    def _reach(self, block: Block, reasons: tuple[Reason, ...], scope: Scope) -> Theorem:
        """Run the block, then derive the claim from its results, splitting on its cases."""
        results = self._run(block, scope)
        for result in results:
            if shape((theorem := self.proved[result]).formula) is shape(self.claim):
                return theorem
        reasons = (*map(Citation, results), *reasons)
        conditions = [a for step in block.steps if isinstance(step, Case) for a in step.assumptions]
        conditions += [step.start <= step.index for step in block.steps if isinstance(step, Induction)]
        for condition in reversed(conditions):
            reasons = (Cases(condition, reasons),) if condition.op in RELATIONS else reasons
        with self._located(block.where, "the claim does not follow"):
            return self.prove(self.claim, reasons, scope)

    def _induction(self, block: Induction, step: Theorem) -> Theorem:
        """start ≤ index → the claim."""
        k, start = block.index, block.start
        motive = Term("lambda", k, implies(*block.given, self.claim))
        with self._located(block.where, "the base case does not follow"):
            outside = self.named.assuming(*(a for a in self.statement.given if a not in block.given))
            base = self.prove(motive(start), block.base, outside)
        step = generalise(k, discharged(block.assumptions + block.given, step))
        theorem = specialise(instance(axiom("induction"), base, step, P=motive, m=start), k)
        return discharged([start <= k], reduce(apply, map(assume, (start <= k, *block.given)), theorem))

    @contextmanager
    def _located(self, where: Location, what: str = "the step does not follow") -> Iterator[None]:
        try:
            yield
        except Unproved as failure:
            raise StepError(where, what, failure, self.statement) from None
        except KernelError as error:
            raise ProofError(where, str(error)) from error
        except RecursionError:
            raise LimitError(f"{where}: {TOO_DEEP}") from None
