"""Coq accepts what is proved, and rejects the rest by name."""

import json
import re
import shutil
from fractions import Fraction

import pytest

from proofcheck import library
from proofcheck.coq import STANDARD_AXIOMS, develop, recheck
from proofcheck.coq.checking import assumptions, build
from proofcheck.coq.compiler import Rejection
from proofcheck.coq.files import File, Plain
from proofcheck.kernel import rules
from proofcheck.kernel.terms import ZERO, KernelError, forall, var
from proofcheck.proving import Lemma
from proofcheck.statements.statement import Statement
from tests.monkey import Monkey

pytestmark = pytest.mark.usefixtures("coq")
slow = pytest.mark.slow


def compiled(lemmas, factory):
    development, folder = develop(lemmas), factory.mktemp("coq")
    build(development.files, folder)
    return development, folder


@pytest.fixture(scope="module")
def small(coq, own, tmp_path_factory):
    return compiled(own, tmp_path_factory)


@pytest.fixture(scope="module")
def whole(coq, tmp_path_factory):
    return compiled(library.claims().values(), tmp_path_factory)


def tampered(base, folder, module, claim, pattern, replacement, then=()):
    """Change one block of a compiled development, and compile that file again, and those in `then`."""
    development, original = base
    shutil.copytree(original, folder, dirs_exist_ok=True)
    files = {file.module: file for file in development.files}
    blocks = list(files[module].blocks)
    n = max(
        n
        for n, b in enumerate(blocks)
        if (b.claim and b.claim.id) == claim and re.search(pattern, b.text, re.DOTALL)
    )
    blocks[n] = blocks[n]._replace(
        text=re.sub(pattern, replacement, blocks[n].text, count=1, flags=re.DOTALL)
    )
    build([File(module, blocks), *(files[name] for name in then)], folder)


def test_a_users_file_is_accepted_whatever_its_names(small):
    development, folder = small
    assert {"mean", "odd-numbers", "1. Admitted. (*"} <= {result.claim.id for result in development.results}
    assert set() < set(assumptions(development.results, folder)) <= set(STANDARD_AXIOMS)


def test_a_tampered_certificate_is_rejected(small, tmp_path):
    with pytest.raises(Rejection, match='(?s)rejects mean: File "./Arithmetic1.v".*true = true'):
        tampered(small, tmp_path, "Arithmetic1", "mean", r"Weight 1 1", "Weight 2 1")


def test_a_tampered_statement_is_rejected(small, tmp_path):
    with pytest.raises(Rejection, match='rejects mean: File "./Proofs.v"'):
        tampered(small, tmp_path, "Statements", "mean", r"2 \* x", "3 * x", then=["Proofs"])


@pytest.mark.parametrize(
    ("proof", "culprit"),
    [
        ("Admitted.", "Proofs.odd_numbers"),
        pytest.param("Proof. Axiom classic : False. destruct classic. Qed.", "Proofs.classic", marks=slow),
        pytest.param(
            "Proof. Unset Guard Checking. exact ((fix loop (n : nat) := loop n) O). Qed. Set Guard Checking.",
            "Proofs.odd_numbers",
            marks=slow,
        ),
    ],
    ids=["admitted", "axiom", "unguarded"],
)
def test_an_assumption_is_caught_although_coqc_exits_0(proof, culprit, small, tmp_path):
    tampered(small, tmp_path, "Proofs", "odd-numbers", r"(Statements.odd_numbers.\n).*", rf"\1{proof}")
    results = [result for result in small[0].results if result.claim.id in ("mean", "odd-numbers")]
    with pytest.raises(Rejection, match=f"rejects odd-numbers: it rests on {culprit},"):
        assumptions(results, tmp_path)


def test_a_false_theorem_from_a_broken_rule_fails_verify(run, tmp_path, monkeypatch):
    (path := tmp_path / "own.py").write_text(
        "from proofcheck.proving import lemma, reals\nx = reals('x')\n"
        "@lemma()\ndef too_bold(proof): proof.claim(x <= 0)\n"
    )
    monkeypatch.setattr(rules, "is_identically_zero", lambda summands: True)
    monkeypatch.setattr(Lemma, "theorem", rules.arithmetic(var("x") <= ZERO, [(Fraction(1), [var("x")])]))
    assert run("verify", path)[0] == 0  # the kernel is fooled
    status, out, _ = run("verify", path, "--coq", "--json")
    report = json.loads(out)
    assert status == 1 and report["claims"][0]["status"] == "failed"
    assert (report["coq"]["accepted"], report["coq"]["rejected"]) == (False, "too-bold")


class Bare(Lemma):
    """A kernel theorem posing as a lemma."""

    step, doc, uses, is_law, theorem = "", "", (), False, None

    def __init__(self, id, theorem):
        self.id, self.theorem, self.statement = id, theorem, Statement((), (), (theorem.formula,))


@slow
def test_generalising_a_variable_that_is_not_arbitrary_is_rejected():
    x = var("x")
    everything = rules._derive("generalise", forall(x, x <= ZERO), [rules.assume(x <= ZERO)], x)
    assert recheck([Bare("hasty", rules.discharge(x <= ZERO, everything))]).rejected == "hasty"


def namesakes():
    """Two claims with a built-in id. The second is false."""
    x = var("x")
    forged = rules._derive("arithmetic", x <= ZERO, data=((), ()))
    return Bare("sqrt-increment", rules.arithmetic(x <= x)), Bare("sqrt-increment", forged)


@slow
def test_claims_that_share_an_id_each_get_their_own_verdict():
    claims = [ours := library.claims()["sqrt-increment"], *namesakes()]
    verdict = recheck(claims)
    assert [*map(verdict.rejects, claims)] == [False, False, True] and not verdict.accepts(ours)
    verdict = recheck(claims[:2])
    assert [*map(verdict.accepts, claims)] == [True, True, False]


@slow
def test_random_derivations_are_accepted():
    monkey, lemmas = Monkey(0), []
    while len(lemmas) < 600:
        try:
            theorem = monkey.step()
        except KernelError:
            continue
        if len(repr(theorem.formula)) <= 600 and len(theorem.hypotheses) <= 3:
            monkey.theorems.append(theorem)
            for hypothesis in sorted(theorem.hypotheses, key=repr):
                theorem = rules.discharge(hypothesis, theorem)
            lemmas.append(Bare(f"random-{len(lemmas)}", theorem))
    verdict = recheck(lemmas)
    assert verdict.accepted and len(verdict.theorems) == 600, verdict


@slow
def test_verify_reports_coqs_verdict(run, own_file):
    status, out, _ = run("verify", own_file, "--coq")
    assert status == 0 and re.search(r"Coq \S+ accepts \d+ theorems\n.*sig_forall_dec", out)


@slow
def test_the_first_claim_that_rests_on_an_admitted_step_is_blamed(whole, tmp_path):
    tampered(whole, tmp_path, "Proofs", "one-step", r"(^Lemma.*)Proof\..*", r"\1Admitted.")
    results = [result for result in whole[0].results if isinstance(result.claim, Lemma)]
    with pytest.raises(Rejection, match="rejects one-step: it rests on Proofs.one_step_"):
        assumptions(results, tmp_path)


# The file that must fail, the statement to blame (None for a helper lemma), and a change to Plain.v.
TAMPERING = [
    *(
        ("Glue", id, rf"({id.replace('-', '_')} := .*?)regret <=", r"\g<1>2 * regret <=")
        for id in ["regret-bound", "rate-geometric", "rate-reciprocal", "regret-monotone", "regret-sharp"]
    ),
    ("Witness", None, "0 < alpha /", "0 < alpha < 0 /"),
    ("Witness", "not-vacuous", "bounded 1 in", "bounded 0 in"),
    ("Existence", None, "closed := ", r"closed := True \\/ "),
    (
        "Existence",
        "run-exists",
        "exists r : run, follows rule start\\.",
        "forall r : run, follows rule start.",
    ),
    ("Existence", "best-comparator-exists", "exists best, ", "forall best, "),
    ("Glue", "regret-against-best", r"  regret <= main_bound /", "  2 * regret <= main_bound /"),
    ("Witness", "cube-is-well-posed", "-1 <= p i <= 1", "-1 < p i < 1"),
    ("GluePyTorch", "regret-pytorch", r"G \* L \+ eps", "G + eps"),
    ("GluePyTorch", "regret-pytorch", r"sqrt \(max_exp_avg_sq t i\)", "sqrt (exp_avg_sq t i)"),
    ("GluePyTorch", "regret-pytorch", r"lr \(S t\) <= lr t", "lr t <= lr (S t)"),
    ("GluePyTorch", "pytorch-not-vacuous", "beta1 = 9 / 10", "beta1 = 1"),
    ("GlueAdam", "adam-linear-regret", r"2 \* INR T <= regret", "3 * INR T <= regret"),
    ("GlueAdam", "adam-linear-regret", "0 <= eps <= 1", "0 <= eps"),
    ("GlueAdam", "adam-linear-regret", r"x s - step s", "x s + step s"),
    ("GlueLowerBound", "regret-lower-bound", "sqrt 12", "sqrt 1"),
    ("GlueLowerBound", "regret-lower-bound", r"seq 1 \(t - 1\)", "seq 1 t"),
]


@slow
@pytest.mark.parametrize(("module", "claim", "pattern", "replacement"), TAMPERING)
def test_an_altered_plain_statement_is_rejected(module, claim, pattern, replacement, whole, tmp_path):
    between = {"Glue": ["Counting", "Existence"], "Witness": ["Existence"], "Existence": []}
    then = [*between.get(module, ["Counting"]), module]
    with pytest.raises(Rejection, match=f'File "./{module}.v"') as caught:
        tampered(whole, tmp_path, "Plain", None, pattern, replacement, then)
    assert caught.value.claim == (claim and Plain(claim))


@slow
def test_every_plain_statement_rests_on_the_standard_axioms_alone(whole):
    assert assumptions(whole[0].results, whole[1]) == sorted(STANDARD_AXIOMS)
