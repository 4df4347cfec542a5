"""The headline statements are pinned, so that they cannot change unnoticed."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from sympy import Sum

from proofcheck.cli import main
from proofcheck.library import claims, general_laws, headline_ids, refutations
from proofcheck.printing.text import text
from proofcheck.proving import definition, integers, lemma, reals
from proofcheck.statements.digest import digest

HEADLINES = {
    "regret-bound": "R_T ≤ D²·√T·Q/(2·α·(1 − β₁)) + D²·S/(1 − β₁)² + α·W/((1 − β₁)²·(1 − γ)·√(1 − β₂))",
    "rate-geometric": "R_T ≤ C·√T + K/(1 − λ)²",
    "rate-reciprocal": "R_T ≤ (C + 2·K)·√T",
    "regret-monotone": "R_T ≤ D²·√T·Q/(2·α·(1 − β₁)) + (1 + β₁)·α·W/(2·(1 − β₁)·√(1 − β₂))",
    "regret-sharp": "R_T ≤ D²·√T·Q/(2·α) + (1 + β₁)·α·W/(2·(1 − β₁)·√(1 − β₂)) + β₁·d·D·G/(1 − β₁)",
}
# This covers their hypotheses and definitions too. Papers quote it: change it only with a changelog entry.
DIGEST = "b89d42dac38f0b6174af07b3b3251e58f4390d67c613d22a527b9159d4cedde2"

x = reals("x")
j, k = integers("j k")


def test_the_headline_claims_are_unchanged():
    assert {id: text(*claims()[id].statement.claims) for id in HEADLINES} == HEADLINES
    assert digest({id: claims()[id].statement for id in HEADLINES}) == DIGEST


def test_every_statement_of_the_first_release_keeps_its_digest():
    cited = json.loads(Path(__file__).with_name("first-release.json").read_text(encoding="ascii"))
    known = {**claims(), **refutations(), **general_laws()}
    assert {id: digest({id: known[id].statement}) for id in cited} == cited


def test_each_headline_has_a_digest_that_other_claims_leave_alone(capsys):
    def output(*arguments):
        assert main(["verify", *arguments]) == 0
        return capsys.readouterr().out

    id = headline_ids()[0]
    own = digest({id: claims()[id].statement})
    report = json.loads(output("--json", "feasible", id))
    assert report["headlines"] == [{"id": id, "status": "proved", "digest": own}] and report["digest"] != own
    assert output(id, "feasible").splitlines()[-1].split() == [id, "proved", f"sha256:{own}"]


def test_the_readme_states_the_theorem():
    assert HEADLINES["regret-bound"] in (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_digest_does_not_depend_on_the_hash_seed():
    code = (
        "from proofcheck import library; from proofcheck.statements import digest;"
        "print(digest.digest({id: claim.statement for id, claim in library.claims().items()}))"
    )
    environments = [os.environ | {"PYTHONHASHSEED": seed} for seed in "12"]
    found = {
        subprocess.check_output([sys.executable, "-c", code], env=env, text=True) for env in environments
    }
    assert found == {digest({id: claim.statement for id, claim in claims().items()}) + "\n"}


def test_verify_prints_the_digest_of_what_it_proved(capsys):
    assert main(["verify", "--json", *HEADLINES]) == 0
    report = json.loads(capsys.readouterr().out)
    assert report["digest"] == DIGEST and report["versions"]["sympy"].startswith("1.14")


def test_the_digest_sees_through_definitions_but_not_bound_names():
    def digest_with(index, top):
        @definition()
        def total():
            return Sum(index, (index, 1, top))

        return digest({"claim": lemma("claim")(lambda proof: proof.claim(x <= total)).statement})

    assert digest_with(j, 3) == digest_with(k, 3) != digest_with(k, 4)
