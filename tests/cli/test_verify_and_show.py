import json
import subprocess
import sys

import pytest

from proofcheck import library

OWN = '''
from proofcheck.proving import lemma, reals
from proofcheck.proving.laws import square

x, y = reals("x y")

@lemma(step="A")
def mean(proof):
    """The arithmetic and geometric means."""
    proof.claim({weight} * x * y <= x**2 + y**2, by=square(a=x - y))
'''


def written(folder, source):
    (path := folder / "own.py").write_text(source, encoding="utf-8")
    return path


def test_verify_checks_everything_by_default(run):
    status, out, _ = run("verify", "--json")
    claims = {claim["id"]: claim for claim in json.loads(out)["claims"]}
    assert status == 0 and claims.keys() == {*library.claims(), *library.refutations()}
    assert (claims["regret-bound"]["step"], claims["regret-bound"]["status"]) == ("3.1", "proved")
    assert (
        "gamma" in claims["regret-bound"]["hypotheses"]
        and "momentum-energy" in claims["regret-bound"]["uses"]
    )
    assert all(used in claims for claim in claims.values() for used in claim["uses"])


def test_verify_takes_ids_and_steps(run):
    status, out, _ = run("verify", "geometric-series", "F2", "geometric_series")
    assert status == 0
    assert [line.split()[-1] for line in out.splitlines() if line.startswith("proved")] == [
        "geometric-series",
        "zero-scale",
    ]


def test_a_file_of_ones_own_is_checked_and_shown(run, tmp_path):
    path = written(tmp_path, OWN.format(weight=2))
    status, out, _ = run("verify", path)
    assert status == 0 and out.startswith("proved   A  mean")
    assert "2·x·y ≤ x² + y²" in run("show", path)[1]


def test_a_false_lemma_exits_1_with_its_line_and_a_counterexample(run, tmp_path):
    path = written(tmp_path, OWN.format(weight=3))
    status, out, _ = run("verify", path)
    assert status == 1 and f"{path}:10: the claim does not follow" in out and "counterexample: x = " in out


def test_a_false_lemma_cannot_hide_behind_a_true_one_of_the_same_name(run, tmp_path):
    status, _, err = run("verify", written(tmp_path, OWN.format(weight=3) + OWN.format(weight=2)))
    assert status == 2 and "the id mean is already taken" in err


@pytest.mark.parametrize(
    "source, message",
    [
        ("x = 1\n", "defines no lemma"),
        (OWN.format(weight=3).replace('(step="A")', ""), "own.py:7: write @lemma(), with the brackets"),
        ("def broken(:\n", "own.py:1: "),
        ("\nimport no_such_module\n", "own.py:2: ModuleNotFoundError"),
        ("raise SystemExit(0)\n", "own.py:1: SystemExit"),
    ],
)
def test_a_bad_file_gets_one_line(run, tmp_path, source, message):
    status, out, err = run("verify", written(tmp_path, source))
    assert (status, out, err.count("\n")) == (2, "", 1) and message in err


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["show", "one-stp"], "the nearest is one-step"),
        (["verify", "regret-bund"], "the nearest is regret-bound"),
        (["verify", "missing.py"], "no such file"),
        (["verify", "--fast"], "unrecognized arguments"),
        ([], "required"),
    ],
)
def test_bad_arguments_get_one_line(run, arguments, message):
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1) and message in err


def test_show_gives_statement_hypotheses_proof_and_uses(run):
    out = run("show", "one-step")[1]
    for part in (
        "ℓ_t(x_t) − ℓ_t(u) ≤",
        "0 ≤ b_t ≤ β₁",
        "Φ_t = Σ",
        "by momentum-descent, weighted-young",
        "\nUses\n",
    ):
        assert part in out


def test_show_takes_steps_and_prints_every_claim(run):
    assert "\nprojection  [F3]" in run("show", "F3")[1]
    assert "\npotential-telescoping  [2.2]" in run("show", "2.2")[1]
    out = run("show", *library.claims())[1]
    assert all(f"{id}  [" in out for id in library.claims())


def test_show_states_a_law(run):
    status, out, _ = run("show", "log_difference")
    assert status == 0 and "log(a) − log(b)" in out


def test_help_imports_no_mathematics():
    code = "import sys, proofcheck.cli; print({'sympy', 'flint', 'numpy'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
