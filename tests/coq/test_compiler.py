"""A Coq that cannot judge is never taken to reject a proof. Shell scripts stand in for it."""

import os

import pytest

from proofcheck.coq import version

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-ins are shell scripts")


@pytest.fixture
def install(tmp_path, monkeypatch):
    def install(script, version="8.16.1 4.13.1", program="coqc"):
        answer = f'case "$*" in *--print-version) echo "{version}"; exit;; esac'
        (tmp_path / program).write_text(f"#!/bin/sh\n{answer}\n{script}\n")
        (tmp_path / program).chmod(0o755)

    monkeypatch.setenv("PATH", str(tmp_path))
    return install


def error(module, line, text):
    """A script that accepts every file but one."""
    place = f'File \\"./{module}.v\\", line {line}, characters 0-9:'
    return f'case "$*" in *{module}.v) printf "{place}\\nError: {text}\\n" >&2; exit 1;; esac'


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("kill -KILL $$", "was killed by signal 9"),
        ("echo 'Fatal error: out of memory' >&2; exit 134", "status 134 on Prelude.v: Fatal error: out of"),
        ("echo 'Error: Out of memory.' >&2; exit 1", "Out of memory"),
        (error("Proofs", 99, "Out of memory."), "broke down with status 1 on Proofs.v"),
        (error("Proofs", 99, "\\nStack overflow."), "Stack overflow"),
        (error("Proofs", 99, "System error: No space left on device"), "No space left"),
        (error("Proofs", 3, "Cannot find a physical path"), "cannot load what Proofs.v needs"),
        (error("Prelude", 20, "The reference Z was not found"), "cannot load what Prelude.v needs"),
        ("exit 0", "gave no list of axioms"),
    ],
)
def test_a_breakdown_is_no_verdict(script, message, install, run, own_file):
    install(script)
    status, out, err = run("verify", own_file, "mean", "--coq")
    assert status == 2 and "rejects" not in out + err
    assert "no verdict" in err.splitlines()[-1] and message in err.splitlines()[-1]


def test_an_error_in_a_proof_is_a_rejection(install, run, own_file):
    install(error("Arithmetic1", 10, "The term has another type"))
    status, out, _ = run("verify", own_file, "--coq")
    assert status == 1 and "Coq rejects" in out


@pytest.mark.parametrize(
    ("answer", "message"), [("8.9.1 4.08", "Coq 8.9.1 is too old"), ("", "does not run")]
)
def test_an_unusable_coq_is_named_at_once(answer, message, install, run):
    install("exit 1", version=answer)
    status, out, err = run("verify", "--coq")
    assert (status, out, err.count("\n")) == (2, "", 1) and message in err


def test_without_coq_verify_says_how_to_install_it(install, run):
    status, out, err = run("verify", "--coq")
    assert (status, out, err.count("\n")) == (2, "", 1) and "apt-get install" in err


def test_rocq_alone_will_do(install, run, own_file):
    install('[ "$1" = compile ] && echo Closed under the global context', "9.2+rc1 5.4.1", program="rocq")
    assert version() == "9.2+rc1" and run("verify", own_file, "--coq")[0] == 0
