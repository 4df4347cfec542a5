"""Every claim of the library is proved, and its own statement survives the adversarial runs."""

from collections import Counter
from itertools import pairwise

import pytest

from proofcheck.amsgrad import Geometric
from proofcheck.amsgrad.strategies import ADVERSARIES
from proofcheck.exact import check, meets
from proofcheck.library import claims
from proofcheck.statements.statement import Statement
from tests.lemmas.corpus import BATCHES, BRANCHES, PARAMETERS, RUNS, SHARDS, batch

CLAIMS = claims()
HYPOTHESES = {h.id: h for lemma in CLAIMS.values() for h in lemma.statement.hypotheses}

# Every run must meet every hypothesis but these, which are decided a second time, without the evaluator.
OPTIONAL = {
    "gamma": lambda run: run.optimiser.beta1**2 < run.optimiser.beta2,
    "geometric-schedule": lambda run: isinstance(run.optimiser.schedule, Geometric),
    "reciprocal-schedule": lambda run: all(b * t == run.optimiser.beta1 for t, b in run.b.items()),
    "monotone-schedule": lambda run: all(a >= b for a, b in pairwise(run.b.values())),
}
REQUIRED = HYPOTHESES.keys() - OPTIONAL


def name(lemma):
    return "-".join(
        [lemma.step.replace(", ", "-"), lemma.module.partition(".")[2].replace(".", "_"), lemma.id]
    )


def record(request, lemma, **facts):
    """For the closing table. Unlike the fixture `record_property`, this suits any kind of JUnit report."""
    facts["claim"] = (list(CLAIMS).index(lemma.id), lemma.step, lemma.id)
    request.node.user_properties.extend(facts.items())


def fail(case, fault):
    """Shrink the case while it has a fault, and show it as Python."""
    smallest = case.shrink(fault)
    pytest.fail(f"{fault(smallest)}\n\n{smallest}", pytrace=False)


def attack(statement, shard):
    """The verdicts on enough runs that meet the statement's hypotheses, with every rare branch among them."""

    def fault(verdict):
        excused = verdict.status == "not-applicable" and verdict.reason not in REQUIRED
        return verdict.status != "holds" and not excused and f"{verdict.status}: {verdict.reason}"

    verdicts, hits = [], Counter()
    for number in range(BATCHES):
        for case in batch(shard, number):
            if len(verdicts) >= RUNS and number and case.branches.issubset(hits):
                continue  # the first batch is always run in full; later ones only make up what is lacking
            verdict = check(statement, case.model)
            if fault(verdict):
                fail(case, lambda case: fault(check(statement, case.model)))
            if verdict.status == "holds":
                verdicts.append(verdict)
                hits.update(case.branches)
        missed = [branch for branch in (*ADVERSARIES, *BRANCHES) if not hits[branch]]
        if len(verdicts) >= RUNS and not missed:
            break
    assert len(verdicts) >= RUNS, "too few runs meet the hypotheses"
    assert not missed, "no run that meets the hypotheses has these"
    for relation in zip(*(verdict.relations for verdict in verdicts), strict=True):
        assert any(tally.instances for tally in relation), "a part of the claim was never reached"
    return verdicts


@pytest.mark.parametrize("lemma", CLAIMS.values(), ids=name)
def test_proved(lemma, request):
    record(request, lemma, check="proof")
    assert lemma.theorem.formula is lemma.statement.conclusion


@pytest.fixture(scope="module", params=SHARDS)
def shard(request):
    """Pytest keeps the tests of one shard together, so that a process draws its runs only once."""
    return request.param


@pytest.mark.parametrize("lemma", CLAIMS.values(), ids=name)
def test_holds_on_exact_runs(lemma, shard, request):
    record(request, lemma, check="runs")
    verdicts = attack(lemma.statement, shard)
    ratio = max((verdict.ratio for verdict in verdicts if verdict.ratio is not None), default=None)
    record(request, lemma, runs=len(verdicts), ties=sum(verdict.ties for verdict in verdicts), ratio=ratio)


@pytest.mark.parametrize("id", HYPOTHESES)
def test_runs_meet_the_hypothesis(id, shard):
    def fault(case):
        expected = OPTIONAL[id](case.run) if id in OPTIONAL else True
        return meets(HYPOTHESES[id], case.model) != expected and f"{id} should be {expected}"

    for case in filter(fault, batch(shard, 0)):
        fail(case, fault)


def test_runs_reach_the_extreme_parameters(shard):
    hits = Counter(branch for case in batch(shard, 0) for branch in case.branches)
    assert [branch for branch in PARAMETERS if not hits[branch]] == []


def test_a_false_claim_shrinks_to_a_run_that_can_be_pasted():
    (inequality,) = CLAIMS["regret-bound"].statement.claims
    left, right = inequality.args
    reversed_bound = Statement((), (), (right <= left,))
    with pytest.raises(pytest.fail.Exception, match="violated") as failure:
        attack(reversed_bound, 0)
    pasted = {}
    exec(str(failure.value).partition("\n\n")[2], pasted)
    assert (pasted["run"].T, pasted["run"].d) == (1, 1)
    assert check(reversed_bound, pasted["model"]).status == "violated"
