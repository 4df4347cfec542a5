"""Which claims an audit decides, and how far."""

from collections.abc import Iterable

from proofcheck import library
from proofcheck.kernel.terms import Term
from proofcheck.library import Claim
from proofcheck.refutation import Refutation
from proofcheck.statements.statement import Statement

RECORDS = {"g", "m", "v", "vhat", "x", "b", "alpha_t"}  # the sequences that make up a run
CONSTANTS = {"T", "d", "alpha", "beta1", "beta2", "D", "G", "u", "F", "ell", "coord"}
EXHAUSTED = {"t", "i", "p"}  # every round and coordinate is tried, and of all p in F the worst


def choose(names: Iterable[str] | None) -> list[Claim]:
    """By default, the claims that speak of the run and of nothing else."""
    if names is None:
        return [
            c
            for c in library.claims().values()
            if symbols(c.statement) & RECORDS and not sampled(c.statement)
        ]
    among: dict[str, Claim] = {**library.claims(), **library.refutations()}
    names = [names] if isinstance(names, str) else names
    return list(dict.fromkeys(claim for name in names for claim in library.named(name, among)))


def symbols(statement: Statement) -> set[str]:
    return {v.name for v in statement.conclusion.free}


def sampled(statement: Statement) -> list[str]:
    """The claim's own variables that cannot be exhausted in linear time: a real, or a second round."""
    fixed = {"lam"} if any(h.id == "geometric-schedule" for h in statement.hypotheses) else set()
    return sorted(symbols(statement) - RECORDS - CONSTANTS - EXHAUSTED - fixed)


def regret() -> Term:
    return library.claims()["regret-bound"].statement.claims[0].args[0]


def bound(claim: Claim) -> Term | None:
    """The right side, if the claim is a true bound on the regret that needs no iterate or momentum."""
    statement = claim.statement
    if isinstance(claim, Refutation) or statement.given or statement.conclusion.op != "le":
        return None
    left, right = statement.conclusion.args
    return right if left is regret() and {"x", "m"}.isdisjoint(v.name for v in right.free) else None
