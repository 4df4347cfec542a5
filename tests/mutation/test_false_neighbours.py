"""Every claim has a false neighbour, which an exact run refutes and the kernel refuses."""

from dataclasses import replace

import pytest

from proofcheck.amsgrad import AMSGrad, Box, RunModel
from proofcheck.exact import check
from proofcheck.kernel.terms import ONE, substitute, var
from proofcheck.library import claims
from proofcheck.proving import ProofError
from proofcheck.runs.attack import Pool, attack
from proofcheck.search import search
from tests.mutation.neighbours import neighbours, restated

CLAIMS = claims()
ALWAYS = ("weighted-geometric", "scale-bound")  # the rest are slow tests
ALL_KINDS = {"dropped", "shrunk", "reversed"}
NEEDED = dict.fromkeys(("one-step", "potential-telescoping", "geometric-series", "regret-sharp"), ALL_KINDS)
NEEDED |= {"regret-bound": {"dropped", "reversed"}, "weighted-geometric": {"shrunk", "reversed"}}
NEEDED |= dict.fromkeys(("regret-adaptive", "regret-adaptive-pytorch", "regret-adamx"), ALL_KINDS)
NEEDED |= {f"regret-{name}": {"dropped", "reversed"} for name in ("pytorch", "keras", "optax", "adagrad")}
NEEDED |= {
    id: {"dropped", "reversed"} for id in ("rate-pytorch", "rate-pytorch-constant", "regret-any-schedule")
}


def is_refuted(lemma, neighbour, pool):
    """By drawn runs; or by a short search, for a step of the written proof or a main result."""
    if attack(neighbour, 20, pool).status == "violated":
        return True
    if lemma.maker.count(".") > 1 and lemma.id not in NEEDED:
        return False
    (changed,) = set(neighbour.claims) - set(lemma.statement.claims)
    finding = search(replace(neighbour, claims=(changed,)), effort=0.2, rounds=4)
    return finding.instance.violated and check(neighbour, finding.model).status == "violated"


def is_proved(lemma, statement):
    offered = restated(lemma, statement)
    assert offered.statement == statement
    try:
        statement.require(offered.theorem)
    except ProofError:
        return False
    return True


@pytest.mark.parametrize(
    "id",
    [pytest.param(id, marks=() if id in ALWAYS else pytest.mark.slow) for id in CLAIMS if id != "feasible"],
)
def test_false_neighbours_are_refuted_and_refused(id):
    lemma, killed, pool = CLAIMS[id], set(), Pool()
    assert is_proved(lemma, lemma.statement)  # so a refusal is due to the change
    for kind, neighbour in neighbours(lemma.statement):
        if is_refuted(lemma, neighbour, pool):
            assert not is_proved(lemma, neighbour), f"the kernel proves a false claim: {neighbour.claims}"
            killed.add(kind)
    assert killed and killed >= NEEDED.get(id, set())


def test_feasibility_stops_at_the_last_iterate():
    """This claim has no sides to change, so its neighbour speaks of x_{t+1} in place of x_t."""
    lemma, t = CLAIMS["feasible"], var("t", "integer")
    neighbour = replace(lemma.statement, claims=(substitute(*lemma.statement.claims, {t: t + ONE}),))
    model = RunModel(AMSGrad(1).run(Box(1, 2), 1, [1]))
    assert (check(lemma.statement, model).status, is_proved(lemma, lemma.statement)) == ("holds", True)
    assert (check(neighbour, model).status, is_proved(lemma, neighbour)) == ("violated", False)
