"""`pytest FILE.py`, as a user runs it, away from this project's configuration."""

import subprocess
import sys

import pytest

import proofcheck.plugin.items  # noqa: F401  (a nested session forgets the modules that it imports)
from lemmas import one_step
from proofcheck.exact import check
from proofcheck.library import claims_in

OWN = """
from lemmas.setting import *
n = integers("n")
w, z = sequences("w z")
ok = function("ok", [INT], BOOL)

def squares():
    return ForAll([rounds, coordinates], Eq(vhat(t, i), Sum(g(s, i) ** 2, (s, 1, t))))

@hypothesis()
def odd():
    return {hypothesis}

@lemma()
def mine(proof):
    proof.given(odd, rounds, coordinates)
    proof.claim({claim}, by=odd)
"""


@pytest.fixture
def session(pytester, monkeypatch):
    monkeypatch.setattr("proofcheck.plugin.items.QUOTA", 20)
    monkeypatch.setattr("proofcheck.plugin.tapes.BATCH", 30)

    def run(hypothesis="squares()", claim="0 <= vhat(t, i)"):
        pytester.makepyfile(own=OWN.format(hypothesis=hypothesis, claim=claim))
        return pytester.runpytest_inprocess("own.py", "-rs", "-p", "no:cacheprovider")

    return run


def test_a_true_lemma_is_proved_and_attacked(session):
    result = session(claim="Eq(vhat(t, i), Sum(g(s, i) ** 2, (s, 1, t)))")
    result.assert_outcomes(passed=2)
    result.stdout.re_match_lines(
        [".*step by step.*", r"step +claim +proved +runs", r" +mine +yes +20 +[1-9]"]
    )


def test_a_false_lemma_shrinks_to_a_run_that_can_be_pasted(session):
    result = session(claim="vhat(t, i) <= 100")
    result.assert_outcomes(failed=2)
    result.stdout.re_match_lines([r" +mine +FAILED +FAILED"])
    start = result.outlines.index("from proofcheck.amsgrad import *")
    pasted = {"statement": claims_in("own.py")["mine"].statement}
    exec("\n".join(result.outlines[start : start + 3]), pasted)
    assert (pasted["run"].T, pasted["run"].d) == (1, 1)
    assert check(pasted["statement"], pasted["run"].model).status == "violated"


def test_it_fails_if_runs_can_be_made_but_none_meets_the_hypotheses(session):
    result = session("[alpha > 0, alpha**2 + 1 <= alpha]", "0 <= alpha")
    result.stdout.fnmatch_lines(["*none meets the hypotheses*odd*"])
    assert result.ret == 1


@pytest.mark.parametrize(
    "hypothesis, reason",
    [
        ("[0 <= alpha, ok(1)]", "ok is neither a number nor a sequence"),
        ("[0 <= alpha, ForAll([rounds], Eq(w(t) ** 3 + w(t), 5))]", "odd: it has an equation that gives no"),
        (
            "[0 <= alpha, ForAll([(theta, 0, 1)], theta * (1 - theta) <= 1 + alpha)]",
            "odd: *can only be sampled",
        ),
        (
            "[0 <= alpha, ForAll([rounds], Eq(w(t), z(t) + 1), Eq(z(t), w(t) + 1))]",
            "odd: *cannot be computed",
        ),
    ],
)
def test_it_skips_with_the_obstacle_if_none_can_be_made(session, hypothesis, reason):
    result = session(hypothesis, "0 <= alpha")
    assert result.parseoutcomes()["skipped"] == 1
    result.stdout.fnmatch_lines(["*mine*skipped*", f"*no run can be made: {reason}*"])


def test_a_file_that_cannot_be_run_is_one_line(session):
    result = session("1 +")
    assert result.ret == 2
    result.stdout.fnmatch_lines(["*own.py:11: invalid syntax"])


@pytest.mark.parametrize("encoding, newline", [("utf-8-sig", "\r\n"), ("utf-8", "\r"), ("latin-1", "\n")])
def test_a_file_is_found_however_it_was_saved(pytester, encoding, newline):
    source = OWN.format(hypothesis="squares()", claim="0 <= vhat(t, i)") + "# ± 1"
    cookie = "# coding: latin-1" if encoding == "latin-1" else "# Mine"
    (pytester.path / "own.py").write_text(cookie + source, encoding, newline=newline)
    items, _ = pytester.inline_genitems("own.py", "-p", "no:cacheprovider")
    assert [item.name for item in items] == ["mine[proof]", "mine[runs]"]


def test_a_module_of_the_proof_selects_just_its_own_claims(pytester):
    items, _ = pytester.inline_genitems(
        one_step.__file__, "-n0", "-c", str(pytester.makeini("[pytest]")), "--noconftest"
    )
    assert {item.claim.maker for item in items} == {"lemmas.one_step"}
    assert {"one-step[proof]", "one-step[runs]"} <= {item.name for item in items}


def test_other_projects_import_nothing_heavy(pytester):
    pytester.makepyfile(
        checks="""
        import sys
        def test_it():
            assert "proofcheck.plugin" in sys.modules
            assert not {"sympy", "hypothesis", "flint", "numpy", "proofcheck.runs"} & sys.modules.keys()
        """
    )
    command = [sys.executable, "-m", "pytest", "checks.py", "-p", "no:hypothesispytest"]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 0
