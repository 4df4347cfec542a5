"""The search where floats cannot follow the hypotheses: the best of many exact runs from the generator."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

from proofcheck.amsgrad import Box, Simplex, Space, setting
from proofcheck.exact import Real, Undecided, check
from proofcheck.exact.sign import impatience
from proofcheck.runs import Derived, Obstacle
from proofcheck.runs.attack import afresh
from proofcheck.runs.draws import Unmet
from proofcheck.runs.generator import draw, family, tapes
from proofcheck.statements.statement import Statement

from .problem import Problem
from .witness import Finding, Witness

FAILURES = 5  # draws that yield nothing, before the first that does


@impatience()
def sampled(problem: Problem, count: int, rounds: int, seed: int) -> Finding | None:
    """The first counterexample, or else the run with the largest ratio."""
    tightest: list[tuple[float, Derived, Statement, dict[str, Any]]] = []
    for n, tape in enumerate(islice(tapes(seed), count)):
        if n == FAILURES and not tightest:
            break
        kind = family(n)
        with suppress(Unmet):
            run = draw(
                problem.system,
                kind._replace(rounds=(min(kind.rounds[0], rounds), min(kind.rounds[1], rounds))),
                tape,
            )
            run.model.horizon = None
            if not tightest and (verdict := afresh(problem.statement, run.model)).status == "undecided":
                raise Obstacle(verdict.reason)
            for part in problem.parts:
                verdict = check(part, run.model)
                if verdict.status == "violated" and (finding := _decided(run, part, verdict.witness)):
                    return finding
                at = {v.name: value for tally in verdict.relations for v, value in tally.at.items()}
                tightest.append((verdict.ratio or 0, run, part, at))
    tightest.sort(key=lambda entry: (-round(entry[0], 9), entry[1].T))
    return next(filter(None, (_decided(*entry[1:]) for entry in tightest)), None)


def _decided(run: Derived, part: Statement, at: dict[str, Any]) -> Finding | None:
    """None if a witness cannot spell the run."""
    domain = run.domain
    centred = isinstance(domain, Box) and all(
        -a == b == domain.high[0] for a, b in zip(domain.low, domain.high, strict=True)
    )
    if setting.F in run.system.names.values() and not (centred or isinstance(domain, Simplex | Space)):
        return None
    with suppress(ValueError, LookupError, Undecided):
        gradients, start = (
            ([*run.g.values()], run.x[1]) if run.system.is_spatial else ([["0"] * run.d], ["0"] * run.d)
        )
        witness = Witness(run.T, _spelt(gradients), _spelt(start), domain="space", optimiser="stated")
        if isinstance(domain, Box) and centred:
            witness = replace(witness, domain="box", radius=_spelt(domain.high[0]))
        elif isinstance(domain, Simplex):
            witness = replace(witness, domain="simplex")
        own: dict[str, int | str] = {name: k for name, k in at.items() if isinstance(k, int)}
        return replace(witness, at=own, values=_spelt(run.given())).of(run.system).decide(part)
    return None


def _spelt(value: Any) -> Any:
    """As JSON has it. Raises ValueError on an irrational number."""
    if isinstance(value, dict):
        return {",".join(map(str, at)) if isinstance(at, tuple) else at: _spelt(z) for at, z in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_spelt, value)]
    if isinstance(value, Real) and value.exact is None:
        raise ValueError(value)
    return str(value.exact) if isinstance(value, Real) else value
