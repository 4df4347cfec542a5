"""A claim, tried on many runs that meet its hypotheses."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import count, islice
from typing import Literal

from proofcheck.amsgrad import RunModel
from proofcheck.exact import Verdict, check
from proofcheck.exact.sign import impatience
from proofcheck.kernel.terms import REAL
from proofcheck.statements.statement import Statement

from .draws import Family, Unmet
from .generator import MOST, REACH, draw, family, tapes, work
from .rules import arity
from .system import Obstacle, System

PATIENCE = 10  # draws for each run that is wanted
SUSPECT = ("violated", "undecided")  # a run that only seems to break a claim is no pass either
FAILURES = 5  # draws in a row that yield nothing, or runs that cannot be decided, before giving up


@dataclass
class Case:
    """A run, with what it was drawn from."""

    system: System
    family: Family
    model: RunModel

    @cached_property
    def features(self) -> set[str]:
        return {self.family.adversary}


class Pool:
    """Runs that claims share. A claim takes turns among the `hosts` that have all its named hypotheses."""

    exacting = False  # whether anything short of a full quota, with all the wanted features, is a failure

    def __init__(self, source: Iterator[bytes] | None = None, hosts: Iterable[Statement] = ()) -> None:
        self._source, self._tapes = source or tapes(), list[bytes]()
        self.hosts: list[System] = []
        for host in hosts:
            with suppress(Obstacle):
                if (system := System.of(host)) not in self.hosts:
                    self.hosts.append(system)
        self._case = cache(self._attempt)

    def case(self, system: System, kind: Family, tape: bytes) -> Case:
        return Case(system, kind, draw(system, kind, tape).model)

    def wanted(self, statement: Statement) -> set[str]:
        """The features that its runs must have between them."""
        return set()

    def hosts_of(self, statement: Statement) -> list[System]:
        """Those whose runs leave it no more than two reals to sample. Plain numbers are cheap to draw."""
        own = System.of(statement).symbols

        def suits(host: System) -> bool:
            lacking = [symbol for symbol in own if symbol not in host.symbols]
            return (
                all(hypothesis in host.hypotheses for hypothesis in statement.hypotheses)
                and all(arity(symbol) == 0 and symbol.name not in host.names for symbol in lacking)
                and sum(symbol.sort == REAL for symbol in lacking) <= 2
            )

        return [host for host in self.hosts if suits(host)] if any(arity(s) != 0 for s in own) else []

    def cases(self, statement: Statement, quota: int) -> Iterator[Case]:
        """Those of its hosts, then its own. Raises Unmet or Obstacle if draws keep failing."""
        if hosts := self.hosts_of(statement):
            yield from islice(self._in_turn(hosts), PATIENCE * quota // 2)
        yield from islice(self._in_turn([System.of(statement)]), PATIENCE * quota)

    def _in_turn(self, systems: list[System]) -> Iterator[Case]:
        failures = 0
        for n in count():
            for system in systems:
                if isinstance(case := self._case(system, n), Case):
                    failures = 0
                    yield case
                elif (failures := failures + 1) == FAILURES:
                    raise case

    def _attempt(self, system: System, n: int) -> Case | Exception:
        n += 33 * (self.hosts.index(system) % 6 if system in self.hosts else 0)  # so that hosts differ
        self._tapes += islice(self._source, max(0, n + 1 - len(self._tapes)))
        try:
            return self.case(system, family(n, brief=bool(self.hosts)), self._tapes[n])
        except (Unmet, Obstacle) as failure:
            return failure.with_traceback(None)


@dataclass
class Outcome:
    """Only "holds" is a pass. "unmet": no run meets the conditions. "no-run": none can be made."""

    status: Literal["holds", "violated", "undecided", "unmet", "no-run"] = "holds"
    reason: str = ""
    verdicts: list[Verdict] = field(default_factory=list)  # of the runs on which it holds
    case: Case | None = None  # on which it is violated, or undecided
    lacking: set[str] = field(default_factory=set)  # wanted features that none of them has

    @property
    def runs(self) -> int:
        return len(self.verdicts)

    @property
    def ties(self) -> int:
        return sum(verdict.ties for verdict in self.verdicts)

    @property
    def ratio(self) -> float | None:
        return max((ratio for verdict in self.verdicts if (ratio := verdict.ratio) is not None), default=None)

    def shortcomings(self, quota: int) -> Iterator[str]:
        if self.runs < quota:
            yield f"only {self.runs} runs meet the hypotheses"
        if self.lacking:
            yield f"no run that meets the hypotheses has: {', '.join(sorted(self.lacking))}"
        for relation in zip(*(verdict.relations for verdict in self.verdicts), strict=True):
            if not any(tally.instances for tally in relation):
                yield "a part of the claim was never reached"


@impatience()
def attack(statement: Statement, quota: int = 200, pool: Pool | None = None) -> Outcome:
    """Try runs until the claim has held on `quota` of them, or one breaks it."""
    pool = pool or Pool()
    outcome, undecided, otherwise = Outcome(), 0, Outcome("unmet", "its conditions are never met")
    try:
        outcome.lacking, quota = pool.wanted(statement), min(quota, MOST // work(statement))
        for case in pool.cases(statement, quota):
            if outcome.runs >= quota and outcome.lacking.isdisjoint(case.features):
                continue
            verdict = check(statement, case.model)
            if verdict.status == "violated" and (verdict := afresh(statement, case.model)).status in SUSPECT:
                return Outcome(verdict.status, verdict.reason, outcome.verdicts, case)  # type: ignore[arg-type]
            if verdict.status == "holds":
                outcome.verdicts.append(verdict)
                outcome.lacking -= case.features if outcome.lacking else set()
                if outcome.runs >= quota and not outcome.lacking:
                    break
            elif verdict.status == "undecided":
                otherwise, undecided = Outcome("undecided", verdict.reason), undecided + 1
                if undecided > FAILURES + outcome.runs // 20:
                    return otherwise
            elif not undecided:
                otherwise = Outcome("unmet", verdict.reason)
    except Unmet as failure:
        otherwise = Outcome("unmet", f"no draw meets {failure}")
    except (Obstacle, LookupError) as obstacle:
        otherwise = Outcome("no-run", str(obstacle))
    return outcome if outcome.runs else otherwise


@impatience()
def afresh(statement: Statement, model: RunModel) -> Verdict:
    """With each hypothesis decided, and not taken as met because the run was built to meet it."""
    return check(statement, RunModel(model.run, model.fractions, REACH))
