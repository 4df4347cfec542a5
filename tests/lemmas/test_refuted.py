"""The false claims are refuted by exact runs, with the known figures, and a bad witness refutes nothing."""

import json
import re

import pytest

from proofcheck import library
from proofcheck.amsgrad import AMSGrad, RunModel
from proofcheck.cli import main
from proofcheck.exact import check, real

REFUTED = library.refutations()
SIDES = {
    "naive-telescoping": ("1998.61526268", "1820.70326886"),
    "coordinatewise-projection": ("0.25", "0.00"),
    "oscillating-schedule": ("1013.3383", "669.664"),
    "adam-monotone-rate": ("1.7320508", "1.2247449"),  # √3 and √(3/2)
    "adam-lemma-10-3": ("0.250", "0.125"),
    "adam-lemma-10-4": ("463.522559", "463.364612"),
    "adam-regret": ("207.82073", "101.32782"),
}

OWN = '''
from lemmas.setting import R_T, Q, gamma_below_one, horizon
from lemmas.refuted.adam import adam_regret
from proofcheck.amsgrad import AMSGrad, Box
from proofcheck.proving import lemma, sequences
from proofcheck.refutation import refutation

@refutation(witness=lambda: {witness})
def mine(proof):
    """Regret is not so small."""
    proof.given(horizon, gamma_below_one)
    proof.claim({claim})
'''
RUN = "AMSGrad(1, 0, '3/4').run(Box(-1, 1), 1, [1])"  # R_T = 2 and Q = 1/2


@pytest.fixture
def run(capsys, tmp_path):
    def command(*arguments, source=None):
        if source:
            (path := tmp_path / "own.py").write_text(source, encoding="utf-8")
            arguments = (*arguments, str(path))
        return main(arguments), *capsys.readouterr()

    return command


def rounds_to(value, digits):
    return abs(value - digits) <= real(10) ** -len(digits.partition(".")[2]) / 2


def test_verify_reports_each_as_refuted(run):
    status, out, _ = run("verify", "refuted", "--json")
    assert status == 0
    assert {c["id"]: c["status"] for c in json.loads(out)["claims"]} == dict.fromkeys(REFUTED, "refuted")
    assert not REFUTED.keys() & library.claims().keys()


@pytest.mark.parametrize("id", SIDES)
def test_the_witness_gives_the_known_figures(id):
    instance = REFUTED[id].violation
    assert all(map(rounds_to, (instance.left, instance.right), SIDES[id]))


def test_tran_and_le_have_these_iterates():
    x = REFUTED["naive-telescoping"].witness.x
    assert rounds_to(x[2][0], "0.99683772233983162067") and rounds_to(x[3][0], "0.99705690349412910253")


@pytest.mark.parametrize("id, T", [("adam-regret", 66), ("oscillating-schedule", 424)])
def test_the_regret_first_passes_the_bound_at(id, T):
    assert check(REFUTED[id].statement, RunModel(REFUTED[id].witness)).witness == {"T": T}


def test_amsgrad_resists_the_gradients_that_defeat_adam():
    adam = REFUTED["adam-regret"].witness
    run = AMSGrad(**vars(adam.optimiser)).run(adam.domain, adam.x[1], adam.g.values())
    assert rounds_to(run.regret(), "60.247752")
    assert check(library.claims()["regret-bound"].statement, RunModel(run)).status == "holds"


@pytest.mark.parametrize("id", SIDES)
def test_the_lemma_that_avoids_it_survives_its_witness(id):
    claim = REFUTED[id]
    verdict = check(claim.avoided_by.statement, RunModel(claim.witness))
    missing = {"oscillating-schedule": "monotone-schedule"}.get(id, "running-maximum")
    assert (verdict.status, verdict.reason) in [("holds", ""), ("not-applicable", missing)]


@pytest.mark.parametrize("id", SIDES)
def test_show_gives_the_origin_the_witness_and_our_step(id, run):
    claim, out = REFUTED[id], run("show", id)[1]
    ours = f"Avoided by\n  {claim.avoided_by.id}  [{claim.avoided_by.step}]"
    assert all(
        part in out for part in ("False claim", claim.doc, claim.source, str(claim.violation.left), ours)
    )


def test_a_file_of_ones_own_may_refute(run):
    source = OWN.format(witness=RUN, claim="R_T <= Q")
    assert run("verify", source=source)[:1] == (0,)
    left, right = re.search(r"left  (.*)\n  right (.*)", run("show", source=source)[1]).groups()
    assert (real(left), real(right)) == (2, real("1/2"))


@pytest.mark.parametrize(
    "witness, claim, message",
    [
        (RUN, "R_T <= 4 * Q", "the claim holds on it"),  # a tie
        (RUN.replace("0,", "'0.9',"), "R_T <= Q", "not applicable (gamma)"),
        (RUN, "R_T <= sequences('w', 3)(1, 1, 1)", "w has no value"),
        (RUN.replace("[1]", "[]"), "R_T <= Q", "at least one round"),
        ("[1]", "R_T <= Q", "must return a run"),
    ],
)
def test_a_bad_witness_fails(run, witness, claim, message):
    status, out, _ = run("verify", source=OWN.format(witness=witness, claim=claim))
    assert status == 1 and out.startswith("failed") and message in out


@pytest.mark.parametrize("reason", ["adam_regret", "mine", "mine(T=1)"])
def test_a_refuted_claim_cannot_be_cited(run, reason):
    source = OWN.format(witness=RUN, claim="R_T <= Q")
    source += f"\n@lemma()\ndef cheat(proof):\n    proof.claim(Q <= Q, by={reason})\n"
    status, out, _ = run("verify", "--json", source=source)
    assert status == 1
    assert {c["id"]: c["status"] for c in json.loads(out)["claims"]} == {"mine": "refuted", "cheat": "failed"}
