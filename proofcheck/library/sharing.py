"""Checking many claims on two cores. Each process derives all that its own claims rest on."""

import os
from contextlib import suppress
from functools import cache

from proofcheck.proving import Lemma, ProofError
from proofcheck.proving.script import formulas_in
from proofcheck.workers import CORES

from . import Claim
from .isolation import meanwhile
from .verification import Result, verify

WITNESS = 15  # deciding one takes about as long as this many lines of a proof


def verify_all(claims: list[Claim]) -> list[Result]:
    if not hasattr(os, "fork") or CORES == 1:
        return [*map(verify, claims)]
    ours, theirs = _halves(claims)
    with meanwhile(lambda _: [*map(verify, theirs)], "lemmas") as wait:
        results = {claim: verify(claim) for claim in ours} | dict(zip(theirs, wait(), strict=True))
    return [results[claim] for claim in claims]


def _halves(claims: list[Claim]) -> tuple[list[Claim], list[Claim]]:
    """The heaviest claim first, each to the side that it leaves the lighter. No clock enters."""

    @cache
    def lines(claim: Claim) -> int:
        with suppress(ProofError):
            return 1 + len([*formulas_in(claim.proof.body.steps)]) if isinstance(claim, Lemma) else WITNESS
        return 0

    below: dict[Claim, set[Claim]] = {}

    def rests_on(claim: Claim) -> set[Claim]:
        if claim not in below:
            below[claim] = {claim}  # at once, since a circle of citations is only refused later
            below[claim].update(
                *map(rests_on, claim.uses if isinstance(claim, Lemma) and lines(claim) else ())
            )
        return below[claim]

    sides: tuple[set[Claim], set[Claim]] = set(), set()
    for claim in sorted(claims, key=lambda claim: -sum(map(lines, rests_on(claim)))):
        if not any(claim in side for side in sides):
            min(sides, key=lambda side: sum(map(lines, side | rests_on(claim)))).update(rests_on(claim))
    ours = [claim for claim in claims if claim in sides[0]]
    return ours, [claim for claim in claims if claim not in sides[0]]
