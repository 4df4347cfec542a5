"""The manual is run: its files are written, its commands and sessions replayed, its tables regenerated.

A `python` block that starts with `# NAME.py` adds to that file, and a `diff` block edits the last such file.
A `console` block is run with its output compared, as is a `pycon` block; `...` stands for anything.
"""

import doctest
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from cogapp import Cog

from proofcheck.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("notes/*.md"))]
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    found = re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    return [
        (kind, body)
        for kind, body in found
        if kind in ("console", "pycon", "diff") or re.match(r"# \S+\.py\n", body)
    ]


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page.name, marks=[pytest.mark.slow] * (page.name == "tutorial.md"))
        for page in PAGES
        if blocks(page)
    ],
)
def test_the_examples_run_as_shown(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "tests/data", "tests/data")
    session, file = {}, None
    for kind, body in blocks(page):
        if kind == "python":
            name, _, source = body[2:].partition("\n")
            with (file := Path(name)).open("a", encoding="utf-8") as stream:
                stream.write("\n" * bool(stream.tell()) + source)
        elif kind == "diff":
            old, new = ("".join(re.findall(rf"^[ {sign}](.*\n)", body, re.MULTILINE)) for sign in "-+")
            assert old in (source := file.read_text(encoding="utf-8"))
            file.write_text(source.replace(old, new), encoding="utf-8")
        elif kind == "pycon":
            example = doctest.DocTestParser().get_doctest(body, session, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(example, clear_globs=False).failed
            session = example.globs
        else:
            for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", body, re.MULTILINE):
                program, *arguments = shlex.split(command)
                if program == "pytest":
                    call = [sys.executable, "-m", "pytest", *arguments]
                    got = subprocess.run(call, capture_output=True, encoding="utf-8", check=False).stdout
                else:
                    assert program == "proofcheck"
                    status, (out, err) = main(arguments), capsys.readouterr()
                    got = err if status == 2 else out
                assert doctest.OutputChecker().check_output(expected, got, FLAGS), f"{command}\n{got}"
    if page.name == "tutorial.md":
        assert len(Path("ogd.py").read_text(encoding="utf-8").splitlines()) <= 60


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "[[[cog" in p.read_text("utf-8")], ids=lambda page: page.name
)
def test_generated_tables_are_current(page):
    """To refresh them: cog -r README.md notes/*.md"""
    source = page.read_text(encoding="utf-8")
    assert Cog().process_string(source, fname=str(page)) == source


@each_page
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target
    assert page.name == "README.md" or f"(notes/{page.name})" in PAGES[0].read_text(encoding="utf-8")
