"""Random rule applications, with every resulting theorem decided in random exact models."""

from collections import Counter
from contextlib import suppress

import pytest

from proofcheck.exact import Undecided, holds
from proofcheck.kernel import rules
from proofcheck.kernel.axioms import AXIOMS
from proofcheck.kernel.terms import INT, KernelError
from tests.monkey import VARIABLES, WINDOW, Monkey, model


def sampled(formula, assumed):
    """Whether a sampled ∀ stands where taking it for true could make a sound theorem look false."""
    if formula.op == "forall":
        return assumed or sampled(formula.args[0].args[1], assumed)
    if formula.op == "implies":
        return sampled(formula.args[0], not assumed) or sampled(formula.args[1], assumed)
    return formula.op == "and" and any(sampled(half, assumed) for half in formula.args)


def play(seed, steps):
    """How many theorems of each rule were confirmed in a model of their hypotheses."""
    monkey, confirmed = Monkey(seed), Counter()
    for _ in range(steps):
        try:
            theorem = monkey.step()
        except KernelError:
            confirmed["refused"] += 1
            continue
        hypotheses = sorted(theorem.hypotheses, key=repr)
        if len(repr(theorem.formula)) > 600 or len(hypotheses) > 3:
            continue
        monkey.theorems.append(theorem)
        if sampled(theorem.formula, False) or any(sampled(h, True) for h in hypotheses):
            continue
        for values in [model(monkey.random) for _ in range(4)]:
            with suppress(Undecided):  # not counted as confirmed
                if all(holds(h, values, window=WINDOW) for h in hypotheses):
                    assert holds(theorem.formula, values, window=WINDOW), (
                        theorem.rule,
                        theorem.formula,
                        values,
                    )
                    confirmed[theorem.rule] += 1
    return confirmed


@pytest.mark.parametrize("seed", range(3))
def test_random_derivations_yield_only_truths(seed):
    confirmed = play(seed, 500)
    rules_used = {"axiom", "assume", "discharge", "apply", "generalise", "specialise", "unfold", "arithmetic"}
    assert all(confirmed[rule] >= 10 for rule in rules_used - {"axiom"} | {"refused"}), confirmed


def test_the_monkey_finds_a_broken_rule(monkeypatch):
    monkeypatch.setattr(rules, "is_identically_zero", lambda summands: True)
    with pytest.raises(AssertionError, match="arithmetic"):
        play(0, 500)


@pytest.mark.parametrize("name", AXIOMS)
def test_each_axiom_holds_in_random_models(name):
    """Induction included: its start lies in the window, so the steps that it needs are all sampled."""
    monkey, confirmed = Monkey(name), 0
    for _ in range(40):
        theorem = rules.axiom(name)
        with suppress(Undecided, KernelError):
            while theorem.formula.op == "forall":
                sort = theorem.formula.args[0].args[0].sort
                start = name == "induction" and sort == INT
                theorem = rules.specialise(theorem, VARIABLES[INT][0] if start else monkey.term(sort))
            assert holds(theorem.formula, model(monkey.random), window=WINDOW), theorem.formula
            confirmed += 1
    assert confirmed >= 25
