"""On random claims the automation either proves something true or says that it does not follow."""

from collections import Counter
from contextlib import suppress

import pytest

from proofcheck.exact import Undecided, holds
from proofcheck.kernel.gate import Name
from proofcheck.kernel.terms import BOOL, KernelError, implies
from proofcheck.proving import ProofError, cases, lemma, termwise
from tests.monkey import Monkey, model


def attempt(seed):
    monkey = Monkey(seed)
    pick = monkey.random.choice
    try:
        *given, claim, condition = (monkey.term(BOOL, pick([2, 2, 3])) for _ in range(pick([2, 3, 4, 5])))
    except KernelError:
        return "malformed"

    def author(proof):
        facts = proof.given(*map(Name, given))
        proof.claim(Name(claim), by=pick([[], facts, termwise(facts), cases(Name(condition), facts)]))

    try:
        _ = lemma("random")(author).theorem
    except ProofError as error:
        assert "does not follow" in str(error) or "contradict" in str(error), seed
        return "refused"
    for _ in range(5):
        with suppress(Undecided):
            assert holds(implies(*given, claim), model(monkey.random)), seed
    return "proved"


@pytest.mark.parametrize("count", [60, pytest.param(1500, marks=pytest.mark.slow)])
def test_random_claims_are_proved_or_refused_cleanly(count):
    outcomes = Counter(map(attempt, range(count)))
    assert outcomes["proved"] and outcomes["refused"]
