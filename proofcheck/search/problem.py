"""What a statement asks of a search: the algorithm to play, the conditions to meet, the numbers to choose."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from proofcheck import library
from proofcheck.errors import InputError
from proofcheck.kernel.terms import INT, POINT, REAL, Term
from proofcheck.runs.instances import parts
from proofcheck.statements.statement import Statement
from proofcheck.statements.walks import conjuncts, subterms

PARAMETERS = ("alpha", "beta1", "beta2")
SEQUENCES = ("alpha_t", "b", "m", "v", "vhat")  # those that a hypothesis may define

# The symbol that each hypothesis holds in place. Without the hypothesis, it may be off by any factor.
HOLDS = {
    "convex-domain": ("x", "u"),
    "diameter": ("D",),
    "gradient-bound": ("G",),
    "subgradient": ("ell",),
    "step-size": ("alpha_t",),
    "momentum-range": ("b",),
    "second-moment-range": ("beta2",),
    "first-moment": ("m",),
    "second-moment": ("v",),
    "projected-step": ("y",),
}


def without(statement: Statement, ids: Iterable[str]) -> Statement:
    """The stronger claim that does without these named hypotheses."""
    ids, listed = list(ids), [hypothesis.id for hypothesis in statement.hypotheses]
    for id in ids:
        if id not in listed:
            raise InputError(f"the claim has no hypothesis {id!r}; it has {', '.join(listed) or 'none'}")
    return replace(statement, hypotheses=tuple(h for h in statement.hypotheses if h.id not in ids))


class Problem:
    def __init__(self, statement: Statement, dropped: Sequence[str], fixed: Mapping[str, float]) -> None:
        for name, value in fixed.items():
            if name not in PARAMETERS or not (value == 0 or 1e-12 <= abs(value) <= 1e12):
                raise InputError(f"{name} cannot be fixed at {value}")
        self.statement, self.fixed = without(statement, dropped), fixed
        self.parts = parts(self.statement)
        if not self.parts:
            raise InputError("the claim has no equation or inequality to search on")
        self.loose = [name for id in dict.fromkeys(dropped) for name in HOLDS.get(id, ())]
        self.monotone = any(hypothesis.id == "monotone-schedule" for hypothesis in self.statement.hypotheses)

        # A symbol about which the claim assumes nothing still comes from the setting's algorithm.
        setting = library.claims()["regret-sharp"].statement
        usual = dict(_equations(setting.formula))
        self.equations = usual | {k: e for h in self.statement.hypotheses for k, e in _equations(h.formula)}
        self.adam = "running-maximum" in dropped or self.equations["vhat"] is not usual["vhat"]
        self.step = next(term for term in subterms(setting.formula) if term.op == "def" and term.name == "y")

        own = sorted(self.statement.formula.free - setting.formula.free, key=repr)
        self.numbers = [variable.name for variable in own if variable.sort == REAL]
        self.known = setting.formula.free
        for variable in own:
            if variable.sort not in (INT, REAL, POINT):
                raise InputError(f"the claim speaks of {variable.name}, which is no part of a run of AMSGrad")

    @cached_property
    def conditions(self) -> list[Term]:
        """The hypotheses, but for the equations, which the runs meet by following them."""
        formulas = conjuncts(*(hypothesis.formula for hypothesis in self.statement.hypotheses))
        return [formula for formula in formulas if not any(_equations(formula))]

    def unknowns(self, part: Statement, sort: str) -> list[Term]:
        return sorted((v for v in part.formula.free - self.known if v.sort == sort), key=repr)


def _equations(formula: Term) -> Iterator[tuple[str, Term]]:
    """Each equation that gives a sequence's value in every round, as m(t, i) = … does."""
    if formula.op == "eq" and formula.args[0].op == "app":
        symbol, *indices = formula.args[0].args
        if symbol.name in SEQUENCES and all(index.op == "var" and index.sort == INT for index in indices):
            yield symbol.name, formula
    elif formula.op in ("and", "implies", "forall", "lambda"):
        for arg in formula.args:
            yield from _equations(arg)
