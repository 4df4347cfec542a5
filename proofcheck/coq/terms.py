"""Kernel terms in Coq's syntax."""

from collections.abc import Callable, Iterable
from functools import reduce

from proofcheck.kernel.terms import BOOL, INT, POINT, REAL, Sort, Term, shape
from proofcheck.printing.text import DEFINITIONS
from proofcheck.statements.statement import Hypothesis, Statement

from .names import Names, comment

# Coq's levels: a lower one binds tighter.
ATOM, CALL, POWER, SIGN, PRODUCT, SUM, RELATION, AND, ARROW, BINDER = 0, 10, 30, 35, 40, 50, 70, 80, 99, 200

_TYPES: dict[Sort, str] = {INT: "R", REAL: "R", POINT: "point", BOOL: "Prop"}
_FUNCTIONS = {"abs": "Rabs", "log": "ln", "max": "Rmax"}  # the others keep their names
_RELATIONS = {"eq": "=", "le": "<=", "lt": "<"}

Form = tuple[str, int]


def bracket(form: Form, level: int) -> str:
    return form[0] if form[1] <= level else f"({form[0]})"


def call(function: str, arguments: Iterable[str]) -> Form:
    text = " ".join([function, *arguments])
    return text, ATOM if text == function else CALL


def algebraic(term: Term, write: Callable[[Term, int], str]) -> Form | None:
    """A numeral, ring operation or relation, around what `write` makes of its arguments."""
    match term.op, term.args:
        case "num", _:
            return str(term.value), PRODUCT if term.sort == REAL else SIGN if term.value < 0 else ATOM
        case "neg", [a]:
            return f"- {write(a, POWER)}", SIGN
        case "pow", [a]:
            return f"{write(a, CALL)} ^ {term.value}", POWER
        case "add", [first, *rest]:
            return " ".join([write(first, SUM), *(_summand(a, write) for a in rest)]), SUM
        case "mul", [first, *rest]:
            return " * ".join([write(first, PRODUCT), *(write(a, POWER) for a in rest)]), PRODUCT
        case op, [a, b] if op in _RELATIONS:
            return f"{write(a, SUM)} {_RELATIONS[op]} {write(b, SUM)}", RELATION
    return None


def _summand(term: Term, write: Callable[[Term, int], str]) -> str:
    if term.op == "num" and term.sort == INT and term.value < 0:
        return f"- {-term.value}"
    return f"- {write(term.args[0], PRODUCT)}" if term.op == "neg" else f"+ {write(term, PRODUCT)}"


def ordered(variables: Iterable[Term]) -> list[Term]:
    """The order of a set differs between processes; this one does not."""
    return sorted(variables, key=lambda variable: (variable.name, str(variable.sort)))


def type_of(sort: Sort) -> str:
    if isinstance(sort, str):
        return _TYPES[sort]
    return " -> ".join(type_of(part) if isinstance(part, str) else f"({type_of(part)})" for part in sort)


def inhabitant(sort: Sort) -> str:
    if isinstance(sort, tuple):
        return f"(fun {'_ ' * (len(sort) - 1)}=> {inhabitant(sort[-1])})"
    return {POINT: "(fun _ => 0)", BOOL: "(0 < 0)"}.get(sort, "0")


class Printer:
    """Writes terms, and collects in `declarations` the definitions that they need."""

    def __init__(self) -> None:
        self.name = Names()
        self.declarations: list[str] = []
        self.defined: list[str] = []  # the names of all the definitions so far
        self._forms: dict[Term, Form] = {}
        self._hypotheses: dict[Hypothesis, str] = {}
        self.named: dict[Term, Hypothesis] = {}  # by shape

    def __call__(self, term: Term, level: int = BINDER) -> str:
        if term not in self._forms:
            self._forms[term] = self._form(term)
        return bracket(self._forms[term], level)

    def _form(self, term: Term) -> Form:
        match term.op, term.args:
            case "var", _:
                return self.name(term, term.name), ATOM
            case "def", _:
                doc = DEFINITIONS[term].doc if term in DEFINITIONS else ""
                return self._define(term, term.name, doc, term.args[0])
            case "app", [function, *args]:
                return call(self(function, CALL), (self(arg, ATOM) for arg in args))
            case "lambda", [*variables, body]:
                return f"fun {' '.join(map(self._typed, variables))} => {self(body)}", BINDER
            case "forall", [function]:
                variable, body = function.args
                guard = f"integer {self(variable)} -> " if variable.sort == INT else ""
                return f"forall {self._typed(variable)}, {guard}{self(body)}", BINDER
            case "implies", [a, b]:
                return f"{self(a, AND)} -> {self(b, ARROW)}", ARROW
            case "and", [a, b]:
                return f"{self(a, RELATION)} /\\ {self(b, AND)}", AND
            case "inv", [a]:
                return f"/ {self(a, POWER)}", SIGN
            case "mul", [a, b] if b.op == "inv":
                return f"{self(a, PRODUCT)} / {self(b.args[0], POWER)}", PRODUCT
        return algebraic(term, self) or call(
            _FUNCTIONS.get(term.op, term.op), (self(arg, ATOM) for arg in term.args)
        )

    def _typed(self, variable: Term) -> str:
        return f"({self(variable)} : {type_of(variable.sort)})"

    def _define(self, key: Term | Hypothesis, id: str, doc: str, body: Term) -> Form:
        """A definition takes as arguments the variables that it hides."""
        text, hidden, name = self(body), ordered(body.free), self.name(key, id)
        head = " ".join([name, *map(self._typed, hidden)])
        self.defined.append(name)
        self.declarations.append(f"{comment(f'{id}. {doc}')}\nDefinition {head} :=\n  {text}.")
        return call(name, map(self, hidden))

    def hypothesis(self, hypothesis: Hypothesis) -> str:
        if hypothesis not in self._hypotheses:
            self.named.setdefault(shape(hypothesis.formula), hypothesis)
            self._hypotheses[hypothesis], _ = self._define(
                hypothesis, hypothesis.id, hypothesis.doc, hypothesis.formula
            )
        return self._hypotheses[hypothesis]

    def statement(self, statement: Statement) -> str:
        variables = ordered(statement.formula.free)
        lines = [f"forall {' '.join(map(self._typed, variables))},"] if variables else []
        lines += [f"integer {self(variable)} ->" for variable in variables if variable.sort == INT]
        lines += [f"{self.hypothesis(hypothesis)} ->" for hypothesis in statement.hypotheses]
        return "\n  ".join([*lines, self(statement.conclusion)])

    def binders(self, variables: list[Term]) -> list[str]:
        """The variables, then a proof that each integer among them is one."""
        proofs = [f"({self.integrality(v)} : integer {self(v)})" for v in variables if v.sort == INT]
        return [*map(self._typed, variables), *proofs]

    def arguments(self, values: list[Term]) -> list[str]:
        """What `binders` expects."""
        return [*(self(v, ATOM) for v in values), *(self.integrality(v) for v in values if v.sort == INT)]

    def integrality(self, term: Term) -> str:
        """A proof that a term of the integer sort is an integer."""
        if term.op == "var":
            return self.name((term, INT), f"{term.name}_integer")
        if term.op == "num":
            return f"(Integer.literal {self(term, ATOM)})"
        proofs = [self.integrality(arg) for arg in term.args]
        if term.op == "pow":
            return f"(Integer.pow {term.value} {proofs[0]})"
        if term.op == "neg":
            return f"(Integer.neg {proofs[0]})"
        return reduce(lambda a, b: f"(Integer.{term.op} {a} {b})", proofs)
