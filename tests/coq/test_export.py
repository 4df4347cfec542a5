"""What is written, and where. None of this needs Coq."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from proofcheck import library
from proofcheck.coq import develop, handwritten
from proofcheck.errors import InputError
from proofcheck.proving import Lemma


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def proofs(folder):
    return (folder / "Proofs.v").read_bytes()


def test_export_writes_every_claim_and_lists_the_files_in_order(run, own_file, tmp_path):
    assert run("export", tmp_path / "new" / "coq", own_file)[0] == 0
    files = {name: text.decode() for name, text in contents(tmp_path / "new" / "coq").items()}
    listed = [line for line in files.pop("_CoqProject").splitlines() if line.endswith(".v")]
    assert sorted(listed) == sorted(files)
    assert listed[0] == "Prelude.v" and listed[-1] == "Audit.v" and "Plain.v" in listed
    proved = [id for id, claim in library.claims().items() if isinstance(claim, Lemma)]
    assert "adam_regret" not in files["Statements.v"]  # it is refuted
    for name in (id.replace("-", "_") for id in [*proved, "odd-numbers"]):
        assert files["Proofs.v"].count(f"Theorem {name} : Statements.{name}.") == 1
        assert f":= Proofs.{name} in" in files["Audit.v"]


def test_each_plain_statement_has_a_theorem():
    files = {file.module: file for file in handwritten.supported(absent=set())}
    outside_sections = re.sub(r"Section (\w+)\..*?End \1\.", "", files["Plain"].text, flags=re.DOTALL)
    stated = re.findall(r"Definition (\w+) := forall", outside_sections)
    proved = [result for file in files.values() for result in handwritten.proved_in(file)]
    assert len(stated) > 10 and sorted(stated) == sorted(r.claim.id.replace("-", "_") for r in proved)


def test_glue_comes_with_the_claims_that_it_cites_and_not_with_their_namesakes(tmp_path):
    def modules(lemmas):
        return {file.module for file in develop(lemmas).files}

    ours = modules([library.claims()["regret-lower-bound"]])
    assert {"Plain", "GlueLowerBound"} <= ours and "Glue" not in ours
    (path := tmp_path / "own.py").write_text(
        "from proofcheck.proving import lemma, reals\nx = reals('x')\n"
        "@lemma()\ndef regret_lower_bound(proof): proof.claim(x <= x)\n"
    )
    assert "Plain" not in modules(library.load(path).values())


def test_a_failed_lemma_is_named_and_left_out(run, tmp_path):
    (path := tmp_path / "own.py").write_text(
        "from proofcheck.proving import lemma, reals\nx = reals('x')\n"
        "@lemma()\ndef too_bold(proof): proof.claim(x <= 0)\n"
    )
    status, _, err = run("export", tmp_path, path)
    assert status == 1 and "too-bold is not proved" in err
    assert b"too_bold" not in proofs(tmp_path) and b"regret_bound" in proofs(tmp_path)


@pytest.mark.parametrize("whole", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_the_output_is_the_same_in_every_process(whole, own_file, tmp_path):
    script = "import sys; from proofcheck import coq, library\n"
    script += "coq.develop(library.select(sys.argv[2:])).write(sys.argv[1])"
    for seed in "12":
        command = [
            sys.executable,
            "-c",
            script,
            tmp_path / seed,
            *([] if whole else [own_file, "zero-scale"]),
        ]
        subprocess.run(command, check=True, env=os.environ | {"PYTHONHASHSEED": seed})
    assert b"zero_scale" in proofs(tmp_path / "1")
    assert contents(tmp_path / "1") == contents(tmp_path / "2")


def test_an_unedited_export_is_replaced_and_other_files_stay(own, tmp_path):
    (tmp_path / "Mine.v").write_text("mine")
    develop(own[:1]).write(tmp_path)
    assert b"odd_numbers" not in proofs(tmp_path)
    develop(own).write(tmp_path)
    assert b"odd_numbers" in proofs(tmp_path) and (tmp_path / "Mine.v").read_text() == "mine"


def test_an_export_of_the_first_release_is_replaced_whole(own, tmp_path):
    """That release wrote this folder, with more files of arithmetic than are needed now."""
    old = shutil.copytree(Path(__file__).with_name("first-release"), tmp_path / "old")
    shutil.copy(old / "Proofs.v", old / "Backup.v")
    (old / "Arithmetic3.v").write_text("edited")
    kept = {name: contents(old)[name] for name in ("Backup.v", "Arithmetic3.v")}
    assert "Arithmetic2.v" in contents(old)
    for folder in old, tmp_path / "new":
        develop(own).write(folder)
    assert contents(old) == contents(tmp_path / "new") | kept


@pytest.mark.parametrize("name", ["Proofs.v", "_CoqProject"])
@pytest.mark.parametrize("edit", [lambda old: b"mine", lambda old: b" " + old, lambda old: old + b"mine\n"])
def test_a_users_work_is_never_overwritten(name, edit, own, tmp_path):
    develop(own[:1]).write(tmp_path)
    (tmp_path / name).write_bytes(edit((tmp_path / name).read_bytes()))
    before = contents(tmp_path)
    with pytest.raises(InputError, match=f"{name} was edited"):
        develop(own).write(tmp_path)
    assert contents(tmp_path) == before


def test_a_link_is_not_followed(own, tmp_path):
    (tmp_path / "Proofs.v").symlink_to(tmp_path / "elsewhere")
    with pytest.raises(InputError, match="Proofs.v"):
        develop(own).write(tmp_path)
    assert not (tmp_path / "elsewhere").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [(["taken"], "taken: File exists"), (["own.py"], "folder first"), (["coq", "gone.py"], "no such file")],
)
def test_bad_input_gets_one_line(arguments, message, run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "taken").write_text("mine")
    status, out, err = run("export", *arguments)
    assert (status, out, err.count("\n")) == (2, "", 1) and message in err
    assert contents(tmp_path) == {"taken": b"mine"}
