"""`proofcheck search`, as a user runs it."""

import json
import shlex

import pytest

from proofcheck import library
from proofcheck.cli import main
from proofcheck.exact import Undecided, real
from proofcheck.runs.attack import attack
from proofcheck.runs.instances import parts
from proofcheck.search import Witness

BRIEF = ("--rounds", "1", "--effort", "0.1")
OWN = """
from lemmas.setting import R_T, D, W, amsgrad, diameter
from proofcheck.proving import BOOL, INT, function, lemma, sequences

@lemma()
def hopeful(proof):
    proof.given(diameter, amsgrad{given})
    proof.claim({claim})
"""


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (main(arguments), *capsys.readouterr())


def test_json_has_the_exact_ratio_of_its_witness_and_no_progress_goes_to_a_pipe(run):
    status, out, err = run("search", "regret-bound", *BRIEF, "--beta1", "0.9", "--json")
    report = json.loads(out)
    assert (status, report["id"], report["violated"]) == (0, "regret-bound", False) and not err
    replayed = Witness(**report["witness"]).run()
    assert replayed.optimiser.beta1 == real("0.9") and replayed.regret().decimal() == report["left"]
    assert abs(real(report["left"]) / report["right"] / report["ratio"] - 1) < "1e-18"


def test_a_counterexample_exits_1_and_is_saved(run, tmp_path):
    arguments = ("search", "energy-monotone", "--without", "monotone-schedule")
    status, out, _ = run(*arguments, "--save", "my log.csv")
    assert status == 1 and out.startswith("energy-monotone without monotone-schedule: false")
    assert shlex.split(out.splitlines()[-1])[:3] == ["proofcheck", "audit", "my log.csv"]
    witness = Witness(**json.loads(run(*arguments, "--json")[1])["witness"])
    assert [line.split(",") for line in (tmp_path / "my log.csv").read_text().splitlines()] == witness.rows()


def test_no_replay_is_offered_for_a_run_that_audit_cannot_play(run):
    status, out, _ = run("search", "adam-regret", "--save", "log.csv")
    assert status == 1 and "Adam with" in out and "cannot replay" in out and "proofcheck audit" not in out


def test_a_claim_of_ones_own_is_searched_without_a_proof(run, tmp_path):
    (tmp_path / "own.py").write_text(OWN.format(given="", claim="R_T <= D * W"))
    status, out, _ = run("search", "own.py", "hopeful", "--save", "log.csv")
    assert status == 1 and "R_T ≤ D·W" in out and "T = 2" in out  # it is true at T = 1
    assert "proofcheck audit log.csv" in out and "--claims" not in out


def test_another_optimiser_is_not_shown_as_amsgrad_where_their_runs_agree(run, tmp_path):
    own = OWN.replace("R_T, D, W, amsgrad, diameter", "*").replace("amsgrad", "descent")
    own = own.replace(
        "@lemma", "descent = hypothesis('descent')(lambda: nearest(x(t, i) - g(t, i), 1))\n@lemma"
    )
    (tmp_path / "own.py").write_text(own.format(given="", claim="R_T <= D * W"))
    status, out, _ = run("search", "own.py", "hopeful", *BRIEF)
    assert status == 0 and "ratio 1.0" in out and "AMSGrad" not in out


def test_a_seeming_counterexample_that_cannot_be_decided_is_no_pass(run, tmp_path, monkeypatch):
    def decide(witness, part, usual=Witness.decide):
        if witness.rounds > 1:
            raise Undecided("too close")
        return usual(witness, part)

    monkeypatch.setattr(Witness, "decide", decide)
    (tmp_path / "own.py").write_text(OWN.format(given="", claim="R_T <= D * W"))
    status, out, _ = run("search", "own.py", "hopeful", "--rounds=2", "--effort=0.2")
    assert status == 2 and out.endswith("could not be decided: too close\n")


def test_an_integer_parameter_is_searched_and_drawn_beyond_its_first_values(run, tmp_path):
    own = OWN.replace("R_T, D, W, amsgrad, diameter", "*").replace(
        "diameter, amsgrad", "gradient_bound, window"
    )
    window = "ForAll([(t, K, T), coordinates], Eq(v(t, i), Sum(g(s, i) ** 2, (s, t - K + 1, t))))"
    own = own.replace(
        "@lemma", f"K = integers('K')\nwindow = hypothesis('w')(lambda: [K > 0, {window}])\n@lemma"
    )
    (tmp_path / "own.py").write_text(
        own.format(given=", (t, K, T), coordinates", claim="v(t, i) <= 5 * G**2")
    )
    status, out, _ = run("search", "own.py", "hopeful", "--json")
    witness, claim = Witness(**json.loads(out)["witness"]), library.one("hopeful", "own.py").statement
    assert status == 1 and witness.values["K"] > 5 and witness.decide(claim).instance.violated
    assert attack(claim).status == "violated"


def test_a_claim_is_broken_by_a_sequence_of_its_own(run, tmp_path):
    (tmp_path / "own.py").write_text(OWN.format(given="", claim="D <= sequences('w')(1)"))
    status, out, _ = run("search", "own.py", "hopeful", *BRIEF)
    assert status == 1 and "w = " in out


@pytest.mark.parametrize("id", ["pytorch-monotone-rate", "regret-adagrad", "adam-linear-regret"])
def test_the_witness_of_a_stated_optimiser_replays_from_its_json(run, id):
    report = json.loads(run("search", id, "--rounds=2", "--effort=0.1", "--json")[1])
    (part,) = parts(library.one(id).statement)
    witness = Witness(**report["witness"])
    assert (witness.optimiser, report["violated"]) == ("stated", id == "pytorch-monotone-rate")
    assert witness.decide(part).instance.ratio.decimal() == report["ratio"]
    with pytest.raises(ValueError, match="pass the claim's statement"):
        witness.run()


@pytest.mark.parametrize(
    "given, claim, message",
    [
        (", function('ok', [INT], BOOL)(1)", "R_T <= W", "no run can be made: ok is neither"),
        (", D < 0", "R_T <= W", "no run was found"),
        ("", "R_T <= 0.5", "a float"),
    ],
)
def test_a_claim_that_cannot_be_searched_says_why(run, tmp_path, given, claim, message):
    (tmp_path / "own.py").write_text(OWN.format(given=given, claim=claim))
    status, out, err = run("search", "own.py", *BRIEF)
    assert (status, out, err.count("\n")) == (2, "", 1) and message in err


@pytest.mark.parametrize(
    "arguments, message",
    [
        ("regret-bund", "the nearest is regret-bound"),
        ("F3", "name one of"),
        ("feasible", "no equation or inequality"),
        ("regret-bound --without gama", "it has horizon, "),
        ("regret-bound --effort nan", "the effort"),
        ("regret-bound --rounds 0", "the rounds"),
        ("regret-bound --seed -1", "the seed"),
        ("regret-bound --beta1 inf", "cannot be fixed"),
        ("regret-bound --beta1 1 --rounds 1 --effort 0.01", "no run was found"),
        ("regret-bound --save kept.csv", "exists already"),
        ("regret-bound --save nowhere/log.csv", "no such folder"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(run, tmp_path, arguments, message):
    (kept := tmp_path / "kept.csv").write_text("1\n")
    status, out, err = run("search", *arguments.split())
    assert (status, out, err.count("\n"), kept.read_text()) == (2, "", 1, "1\n") and message in err
