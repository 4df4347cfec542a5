"""Kernel derivations as Coq proof terms. A step that is used twice becomes a lemma."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from proofcheck.kernel.rules import Theorem
from proofcheck.kernel.terms import INT, Term, shape
from proofcheck.proving import Lemma

from .arithmetic import Step
from .files import Block
from .names import comment
from .terms import ATOM, CALL, Form, Printer, bracket, call, inhabitant, ordered


class Proof(NamedTuple):
    form: Form
    variables: frozenset[Term]  # those that its text mentions and does not bind


class Derivations:
    """The `proofs` of some lemmas, in order, and the `arithmetic` steps that they cite."""

    def __init__(self, lemmas: Sequence[Lemma], printer: Printer) -> None:
        self.proofs: list[Block] = []
        self.arithmetic: list[Block] = []
        self._print, self._name = printer, printer.name
        self._done: dict[Theorem, Proof] = {}
        self._steps: dict[str, str] = {}
        self._assumed: dict[Term, tuple[int, Term]] = {}  # by shape: a number, and the formula as first met
        shared = _shared([lemma.theorem for lemma in lemmas])
        for self._lemma in lemmas:
            self._prove(shared)

    def _prove(self, shared: Container[Theorem]) -> None:
        lemma, count = self._lemma, 0
        name = self._name(lemma, lemma.id)
        self.proofs.append(Block(comment(f"===== {lemma.id} =====")))
        for theorem in _premises_first(lemma.theorem, self._done):
            self._done[theorem] = self._rule(theorem)
            if theorem in shared:
                count += 1
                self._done[theorem] = self._hoist(theorem, self._name(theorem, f"{name}_{count}"))
        variables = ordered(lemma.statement.formula.free)
        binders = self._print.binders(variables) + [
            self._assumption(h.formula) for h in lemma.statement.hypotheses
        ]
        body = self._closed(self._done[lemma.theorem], variables)
        term = f"fun {' '.join(binders)} =>\n  {body}" if binders else body
        self.proofs.append(Block(f"Theorem {name} : Statements.{name}.\nProof. exact ({term}). Qed.", lemma))

    def _rule(self, theorem: Theorem) -> Proof:
        premises, data = [self._done[premise] for premise in theorem.premises], theorem.data
        variables = frozenset[Term]().union(*(premise.variables for premise in premises))
        match theorem.rule:
            case "axiom":
                return Proof((self._name(data, f"axiom_{data}"), ATOM), variables)
            case "assume":
                return Proof((self._label(theorem.formula), ATOM), variables)
            case "unfold":
                return Proof((f"(eq_refl : {self._print(theorem.formula)})", ATOM), theorem.formula.free)
            case "discharge":
                return Proof(_function([self._assumption(data)], premises[0]), variables | data.free)
            case "generalise":
                return Proof(_function(self._print.binders([data]), premises[0]), variables - {data})
            case "apply":
                return Proof(
                    call(bracket(premises[0].form, CALL), [bracket(premises[1].form, ATOM)]), variables
                )
            case "specialise":
                universal, arguments = theorem.premises[0].formula, list[str]()
                for value in data:
                    variable, universal = universal.args[0].args
                    is_guarded = variable.sort == INT
                    arguments += self._print.arguments([value]) if is_guarded else [self._print(value, ATOM)]
                    variables |= value.free
                return Proof(call(bracket(premises[0].form, CALL), arguments), variables)
        step = Step(theorem)
        arguments = [self._print(atom, ATOM) for atom in step.atoms]
        arguments += [bracket(self._done[fact].form, ATOM) for fact in step.facts]
        return Proof(call(self._cite(step), arguments), variables.union(*(atom.free for atom in step.atoms)))

    def _cite(self, step: Step) -> str:
        if step.text not in self._steps:
            name = self._steps[step.text] = self._name(step, f"arithmetic_{len(self._steps) + 1}")
            self.arithmetic.append(Block(f"Lemma {name} {step.text}", self._lemma))
        return self._steps[step.text]

    def _hoist(self, theorem: Theorem, name: str) -> Proof:
        """State the theorem for all values of its variables, and return the proof that cites it."""
        hypotheses = [formula for _, formula in sorted(self._assumed[h] for h in theorem.hypotheses)]
        free = theorem.formula.free.union(*(hypothesis.free for hypothesis in hypotheses))
        variables = ordered(free)
        head = " ".join([name, *self._print.binders(variables), *map(self._assumption, hypotheses)])
        body = self._closed(self._done[theorem], variables)
        text = f"Lemma {head} :\n  {self._print(theorem.formula)}.\nProof. exact ({body}). Qed."
        self.proofs.append(Block(text, self._lemma))
        return Proof(call(name, [*self._print.arguments(variables), *map(self._label, hypotheses)]), free)

    def _closed(self, proof: Proof, bound: list[Term]) -> str:
        """A variable that occurs only inside a proof may have any value."""
        if not (loose := ordered(proof.variables.difference(bound))):
            return proof.form[0]
        values = [inhabitant(v.sort) for v in loose] + ["(Integer.literal 0)" for v in loose if v.sort == INT]
        return call(_function(self._print.binders(loose), proof)[0], values)[0]

    def _label(self, formula: Term) -> str:
        key = shape(formula)
        number, _ = self._assumed.setdefault(key, (len(self._assumed) + 1, formula))
        return self._name(
            number, f"H_{self._print.named[key].id}" if key in self._print.named else f"H{number}"
        )

    def _assumption(self, formula: Term) -> str:
        named = self._print.named.get(shape(formula))
        return (
            f"({self._label(formula)} : {self._print.hypothesis(named) if named else self._print(formula)})"
        )


def _function(binders: list[str], body: Proof) -> Form:
    return f"(fun {' '.join(binders)} =>\n  {body.form[0]})", ATOM


def _premises_first(root: Theorem, done: Container[Theorem]) -> Iterator[Theorem]:
    """The steps not yet `done`, which the caller keeps up to date. Derivations are too deep for recursion."""
    stack = [root]
    while stack:
        if waiting := [premise for premise in stack[-1].premises if premise not in done]:
            stack += reversed(waiting)
        elif (theorem := stack.pop()) not in done:
            yield theorem


def _shared(roots: list[Theorem]) -> set[Theorem]:
    """The steps worth a lemma. Specialising is cheaper to repeat than to state."""
    uses, seen = Counter(roots), set[Theorem]()
    for root in roots:
        for theorem in _premises_first(root, seen):
            seen.add(theorem)
            if theorem.rule != "specialise":
                uses.update(set(map(_unspecialised, theorem.premises)))
    return {theorem for theorem, count in uses.items() if count > 1 and theorem.premises}


def _unspecialised(theorem: Theorem) -> Theorem:
    while theorem.rule == "specialise":
        theorem = theorem.premises[0]
    return theorem
