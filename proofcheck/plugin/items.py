"""The tests of a file of lemmas: one proof and one attack for each."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import pytest

from proofcheck import library
from proofcheck.errors import InputError
from proofcheck.library.verification import verify
from proofcheck.proving import Lemma, ProofError
from proofcheck.runs.attack import Case, Pool, afresh, attack
from proofcheck.runs.describe import settings
from proofcheck.runs.draws import Family, Unmet
from proofcheck.runs.system import Obstacle
from proofcheck.statements.statement import Statement

from .summary import PROPERTY, Finding
from .tapes import QUOTA, shards, smallest, tapes


class LemmaFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            claims = list(library.claims_in(self.path).values())
        except InputError as error:
            if "defines no lemma" in str(error):
                return  # as in a file of hypotheses
            raise self.CollectError(str(error)) from None
        for n, claim in enumerate(claims):
            place = _place(claim) if claim.built_in else [0, 1, str(self.path), n]
            kind = "proof" if isinstance(claim, Lemma) else "witness"
            yield Proved.from_parent(self, name=f"{claim.id}[{kind}]", claim=claim, place=place)
            for shard in shards() if isinstance(claim, Lemma) else ():
                name = f"{claim.id}[runs{f'-{shard + 1}' * bool(shard)}]"
                yield Attacked.from_parent(self, name=name, claim=claim, place=place, shard=shard)


def _place(claim: library.Claim) -> list[Any]:
    """In the closing table: the order of reading, and then the headline results."""
    headlines = library.headline_ids()
    return [
        headlines.index(claim.id) + 1 if claim.id in headlines else 0,
        0,
        "",
        library.select().index(claim),
    ]


class ClaimItem(pytest.Item):
    def __init__(self, *, claim: library.Claim, place: list[Any], shard: int = 0, **node: Any) -> None:
        super().__init__(**node)
        self.claim, self.shard = claim, shard
        self.finding = Finding(place, claim.step, claim.id, isinstance(self, Proved))
        self.extra_keyword_matches |= {claim.id.replace("-", "_"), *claim.steps}

    def record(self, **figures: Any) -> None:
        self.user_properties[:] = [(PROPERTY, list(self.finding._replace(**figures)))]

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.claim.where.line - 1, self.name


class Proved(ClaimItem):
    def runtest(self) -> None:
        self.record(verdict="yes" if isinstance(self.claim, Lemma) else "refuted")
        if (result := verify(self.claim)).status == "failed":
            pytest.fail(str(result.error), pytrace=False)


class Attacked(ClaimItem):
    def runtest(self) -> None:
        self.record()
        try:
            statement = self.claim.statement
        except ProofError:
            self.skip("its statement cannot be read")
        pool = _pool(self.config, self.shard, self.claim.built_in)
        outcome = attack(statement, QUOTA, pool)
        self.record(runs=outcome.runs, ties=outcome.ties, ratio=outcome.ratio)
        if outcome.status == "no-run":
            self.skip(f"no run can be made: {outcome.reason}", pool.exacting)
        elif outcome.status == "undecided":
            self.skip(f"its runs cannot be decided: {outcome.reason}", pool.exacting)
        elif outcome.status == "unmet":
            pytest.fail(f"runs can be made, but none meets the hypotheses: {outcome.reason}", pytrace=False)
        elif outcome.case:
            pytest.fail(_shown(statement, _shrunk(statement, outcome.case, pool)), pytrace=False)
        elif pool.exacting and (faults := list(outcome.shortcomings(QUOTA))):
            pytest.fail("; ".join(faults), pytrace=False)

    def skip(self, reason: str, fail: bool = False) -> None:
        if fail:
            pytest.fail(reason, pytrace=False)
        raise pytest.skip.Exception(f"{self.claim.id}: {reason}", _use_item_location=True)


@lru_cache(1)
def _pool(config: pytest.Config, shard: int, built_in: bool) -> Pool:
    source = tapes((config.getoption("hypothesis_seed", None), shard))
    return config.hook.pytest_proofcheck_pool(tapes=source, built_in=built_in) or Pool(source)


def _shrunk(statement: Statement, case: Case, pool: Pool) -> Case:
    """The simplest run like this one that Hypothesis finds to break the claim."""
    kind = Family(case.family.adversary)

    def breaks(tape: bytes) -> bool:
        with suppress(Unmet, Obstacle):
            return afresh(statement, pool.case(case.system, kind, tape).model).status == "violated"
        return False

    return pool.case(case.system, kind, tape) if (tape := smallest(breaks, 0)) else case


def _shown(statement: Statement, case: Case) -> str:
    run = case.model.run
    lines = [f"false: {afresh(statement, case.model).reason}", *settings(run)]
    replay = ["from proofcheck.amsgrad import *", "from proofcheck.runs import play", f"run = {run}"]
    return "\n  ".join(lines) + "\n\n" + "\n".join(replay)
