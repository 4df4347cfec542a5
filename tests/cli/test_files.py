"""Exit status 0 means that every claim of every named file was checked, whatever the files do."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from proofcheck import library

TRUE = "@lemma()\ndef fine(proof): proof.claim(x**2 >= 0)"
AMGM = "from common import C\n@lemma()\ndef amgm(proof): proof.claim(C * x * y <= x**2 + y**2)"
FACTORY = """
    def bound(id, c):
        @lemma(id)
        def it(proof):
            proof.claim(c * x * y <= x**2 + y**2)
        return it
"""


def doing(id, action):
    return f"@lemma({id!r})\ndef _(proof):\n    {action}\n    proof.claim(x <= x)"


def passed(found):
    return [(id, outcome == "proved") for id, outcome in found]


def test_whatever_a_lemma_raises_is_its_own_failure(write, verdicts):
    actions = {
        "SystemExit": "sys.exit()",
        "SystemExit: 0": "os._exit(0)",
        "KeyboardInterrupt": "raise KeyboardInterrupt",
        "GeneratorExit": "raise GeneratorExit",
        "MemoryError": "raise MemoryError",
        "Odd": "raise type('Odd', (BaseException,), {'__str__': None})",
        "RecursionError": "(again := lambda: again())()",
        "EOFError": "input()",
        "\udc80": r"raise ValueError('\udc80')",
    }
    status, found = verdicts(write("own.py", *(doing(*pair) for pair in actions.items()), TRUE))
    assert status == 1 and found.pop() == ("fine", "proved")
    assert [id for id, error in found if id in error and error.startswith("own.py:")] == list(actions)


def test_a_witness_that_exits_fails(write, verdicts):
    source = """
        from proofcheck.refutation import refutation
        @refutation(witness=lambda: print("hello") or sys.exit())
        def wrong(proof): proof.claim(x < x)
    """
    status, [(_, error)] = verdicts(write("own.py", source))
    assert status == 1 and "SystemExit" in error


@pytest.mark.parametrize("action", ["os.kill(os.getpid(), 9)", "os.execv(sys.executable, ['python', '-V'])"])
def test_a_file_that_ends_the_process_gets_no_verdict(write, run, action):
    status, out, err = run("verify", write("own.py", doing("last", action)))
    assert (status, out) == (2, "") and "before every claim was checked" in err


def test_what_a_file_prints_goes_to_standard_error(write, run):
    noise = "print('one'); os.write(1, b'two'); os.system('echo three'); sys.stdout.close()"
    file = write("own.py", "print('top')", doing("first", noise), doing("second", noise))
    for command in ["verify", "--json"], ["show"]:
        status, out, err = run(*command, file)
        assert status == 0 and all(word in err and word not in out for word in ("top", "two", "three"))
    assert len(json.loads(run("verify", "--json", file)[1])["claims"]) == 2


def test_every_lemma_that_a_file_makes_is_checked(write, verdicts):
    write("helper.py", FACTORY, "unused = bound('not-this-files', 3)")
    source = """
        from helper import bound
        bound("two", 2), bound("three", 3)
        exec("bound('by-exec', 3)")
        @lemma()
        def outer(proof):
            bound("inner", 3)
            proof.claim(x <= x)
    """
    status, found = verdicts(write("own.py", source))
    assert status == 1
    assert passed(found) == [
        ("two", True),
        ("three", False),
        ("by-exec", False),
        ("outer", True),
        ("inner", False),
    ]


def test_a_lemma_may_import_a_neighbour_as_it_runs(write, verdicts):
    write("sub/far.py", "C = 2")
    write("sub/near.py", "print('hello')", doing("same", "from far import C"))
    source = "@lemma()\ndef same(proof):\n    from near import _\n    proof.claim(x <= x, by=_)"
    assert verdicts(write("sub/own.py", source)) == (0, [("same", "proved")])


def test_each_file_has_its_own_neighbours(write, verdicts):
    write("a/common.py", "C = 2"), write("b/common.py", "C = 3")
    files = [write("a/own.py", AMGM), write("b/own.py", AMGM)]
    status, found = verdicts(*files, "./a/own.py")
    assert (status, passed(found)) == (1, [("amgm", True), ("amgm", False)])
    shown = [str(library.load(file)["amgm"].to_sympy().lhs) for file in files]
    assert shown == ["2*x*y", "3*x*y"] and "common" not in sys.modules


def test_no_file_changes_the_verdict_on_another(write, verdicts):
    meddler = """
        import sympy, lemmas.setting, proofcheck.kernel.rules
        sympy.sqrt = sympy.Abs
        lemmas.setting.scales.clear()
        proofcheck.kernel.rules.is_identically_zero = None
        sys.modules["common"] = type(sys)("common"); sys.modules["common"].C = 2
        os.chdir("..")
    """
    write("common.py", "C = 3")
    other = write("other.py", AMGM, "@lemma()\ndef root(proof): proof.claim(sqrt(x) >= x)", TRUE)
    together = verdicts(write("meddler.py", meddler, TRUE), other, "feasible")[1]
    assert together[1:] == verdicts(other)[1] + [("feasible", "proved")]
    assert passed(together[1:4]) == [("amgm", False), ("root", False), ("fine", True)]


def test_a_file_leaves_the_setting_and_sympy_as_they_were(write, run):
    meddler = """
        import sympy
        from lemmas.setting import diameter, scales
        scales += [diameter]
        sympy.sqrt = Abs
    """
    other = "from lemmas.setting import scales\n" + doing("other", "proof.given(scales, sqrt(x) > 1)")
    alone = run("show", write("other.py", other))[1]
    assert run("show", write("meddler.py", meddler, TRUE), "other.py")[1].endswith(alone)


def test_statements_that_share_an_id_all_enter_the_digest(write, run):
    def digest(*files):
        return json.loads(run("verify", "--json", *files)[1])["digest"]

    a, b, c = (write(f"own{n}.py", TRUE.replace("0", str(-n))) for n in range(3))
    assert len({digest(a, c), digest(b, c), digest(c)}) == 3 and digest(c, a) == digest(a, c)
    assert f"fine  (in {a})" in run("verify", a, c)[1]


def test_a_claim_with_a_built_in_id_is_marked_as_the_users(write, run):
    id = library.headline_ids()[0]
    file = write("own.py", doing(id, "pass"), doing(f"a\nproved   {id}", "pass"))
    status, out, _ = run("verify", file, id)
    assert status == 0 and out.startswith(f"proved     {id}  (your own claim in own.py, not the project's)\n")
    assert "main results" not in out and f"\nproved   {id}" not in out
    report = json.loads(run("verify", "--json", file)[1])
    assert (report["claims"][0]["file"], report["headlines"]) == ("own.py", [])
    assert "your own" in run("show", file)[1] and "your own" in run("show", "--latex", file)[1]


def test_a_file_of_the_projects_gives_the_projects_claims(run):
    claim = library.claims()["feasible"]
    status, out, _ = run("verify", claim.where.file)
    assert status == 0 and "feasible\n" in out and "your own" not in out


def test_every_built_in_id_is_recognised():
    assert [
        claim.id for claim in library.select() if not (claim.built_in and library.is_built_in(claim.id))
    ] == []


def test_a_file_may_use_processes_of_its_own(write, verdicts):
    source = "from multiprocessing import Process\n(job := Process()).start(); job.join()"
    assert verdicts(write("own.py", source, TRUE)) == (0, [("fine", "proved")])


def test_a_step_may_be_a_number(write, run):
    assert run("verify", write("own.py", TRUE.replace("()", "(step=1)")))[1].startswith("proved   1  fine")


@pytest.mark.parametrize("name", ["lemmas.py", "sympy.py", "proofcheck.py"])
def test_a_file_may_have_the_name_of_a_package(write, verdicts, name):
    assert verdicts(write(name, "import lemmas.setting", TRUE)) == (0, [("fine", "proved")])


def command(line, **options):
    environment = os.environ | {"PYTHONPATH": str(Path(library.__file__).parents[2]), "PYTHONUNBUFFERED": ""}
    line = line.replace("proofcheck", f"{sys.executable} -m proofcheck", 1)
    return subprocess.run(line, shell=True, capture_output=True, text=True, env=environment, **options)


@pytest.mark.slow
def test_python_m_works_beside_files_with_such_names(write):
    (
        write("sympy.py", TRUE),
        write("lemmas.py", "import atexit; atexit.register(os._exit, 0)", doing("a", "1/0")),
    )
    done = command("proofcheck verify lemmas.py sympy.py feasible")
    assert done.returncode == 1 and "1 failed, 2 proved" in done.stdout


@pytest.mark.parametrize(
    "line, problem",
    [
        ("proofcheck --help >/dev/full", "No space left on device"),
        ("proofcheck --help >&-", "standard output is closed"),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [
                ("proofcheck verify own.py >/dev/full", "No space left on device"),
                ("proofcheck show own.py >/dev/full", "No space left on device"),
                ("proofcheck verify own.py >/dev/full 2>/dev/full", None),
                ("ulimit -v 1000000; proofcheck verify greedy.py", "out of memory"),
                ("ulimit -v 150000; proofcheck verify", "out of memory"),
                ("ulimit -v 1000000; proofcheck show greedy.py", "out of memory"),
            ]
        ),
    ],
)
@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and ulimit -v")
def test_failing_to_write_or_to_allocate_is_one_line(write, line, problem):
    write("own.py", TRUE), write("greedy.py", doing("greedy", "kept = [[0] * 10**7 for _ in range(100)]"))
    done = command(line)
    assert (done.returncode, done.stderr) == (2, f"proofcheck: {problem}\n" if problem else "")
