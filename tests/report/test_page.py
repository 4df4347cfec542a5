"""The report, read as a tree. The tests in a browser are in test_browser.py."""

import os
import subprocess
import sys
from dataclasses import dataclass, field
from html.parser import HTMLParser
from pathlib import Path

import pytest

import proofcheck
from proofcheck import coq
from proofcheck.cli import main
from proofcheck.library import claims, refutations, select
from proofcheck.report.page import report

TRICKY = "</h4><script>alert(1)</script> & {{ 7*7 }}"
MINE = f'''"""{TRICKY}"""
from sympy import Eq
from lemmas.bounded_gradients import sqrt_increment
from proofcheck.proving import definition, hypothesis, lemma, points, reals, sequences

a = reals("a")
x = sequences("x")  # in a run, x(t) is a point

@definition(notation={TRICKY!r})
def twice():
    """{TRICKY}"""
    return 2 * a

@hypothesis({TRICKY!r})
def positive():
    """{TRICKY}"""
    return a > 0

@lemma({TRICKY!r}, step={TRICKY!r})
def true(proof):
    """{TRICKY}"""
    proof.given(positive)
    proof.claim(a <= twice, by=twice)

@lemma("sqrt-increment")
def namesake(proof):
    proof.claim(Eq(x(1), x(1)), by=sqrt_increment(t=1))

@lemma()
def point(proof):
    g = points("g")  # in a run, a sequence
    proof.claim(g(1) <= g(1))

@lemma()
def false(proof):
    proof.claim(a <= a**2)

@lemma()
def unreadable(proof):
    proof.claim(a <= 0.5)
'''


@dataclass
class Element:
    tag: str
    attributes: dict
    text: str = ""
    inside: list = field(default_factory=list)

    def all(self, tag):
        return [element for element in self.inside if element.tag == tag]

    def checks(self):
        return {item.text.split(":")[0]: item.attributes["class"] for item in self.all("li")}

    def links(self, kind):
        paragraphs = [p for p in self.all("p") if p.attributes.get("class") == kind]
        return [link.attributes["href"] for p in paragraphs for link in p.all("a")]


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.root = Element("", {})
        self.open = [self.root]
        self.feed(html)
        assert self.open == [self.root]
        named = [element for element in self.root.inside if "id" in element.attributes]
        self.ids = {element.attributes["id"]: element for element in named}
        assert len(self.ids) == len(named)
        targets = [
            e.attributes[name] for e in self.root.inside for name in ("href", "src") if name in e.attributes
        ]
        assert [t for t in targets if not t.startswith("data:") and t.removeprefix("#") not in self.ids] == []
        assert not self.root.all("script") and not self.root.all("merror")

    def handle_starttag(self, tag, attributes):
        element = Element(tag, dict(attributes))
        for parent in self.open:
            parent.inside.append(element)
        if tag not in ("meta", "img", "wbr"):
            self.open.append(element)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        for element in self.open[1:]:
            element.text += data


def test_a_selection_holds_what_it_rests_on_with_its_checks(tmp_path):
    assert main(["report", str(file := tmp_path / "a.html"), "inverse-sqrt-sum", "naive-telescoping"]) == 0
    page = Page(file.read_text("utf-8"))
    total, increment, false = (
        page.ids[id] for id in ("inverse-sqrt-sum", "sqrt-increment", "naive-telescoping")
    )
    assert "one-step" not in page.ids
    assert "#sqrt-increment" in total.links("uses") and increment.links("users") == ["#inverse-sqrt-sum"]
    assert total.checks() == {"Kernel": "passed", "Exact runs": "passed", "Coq": "open"}
    assert total.all("munderover") and "def inverse_sqrt_sum" in total.text
    assert false.checks() == {"Witness": "passed"} and "1998.61526268" in false.text
    assert "Coq was not run" in page.root.all("header")[0].text


@pytest.fixture(scope="module")
def mine(tmp_path_factory):
    folder = tmp_path_factory.mktemp("private")
    (folder / "mine.py").write_text(MINE, "utf-8")
    status = main(["report", str(folder / "mine.html"), str(folder / "mine.py")])
    html = (folder / "mine.html").read_text("utf-8")
    return status, html, Page(html)


def test_failures_show_and_exit_1(mine):
    status, _, page = mine
    assert status == 1
    assert page.ids["false"].checks() == {"Kernel": "failed", "Exact runs": "failed", "Coq": "open"}
    assert page.ids["unreadable"].checks() == {"Kernel": "failed", "Coq": "open"}
    assert "Unproved claim" in page.ids["false"].text and "Proof." not in page.ids["false"].text
    assert [a.text for a in page.root.all("header")[0].all("a")][:2] == ["false", "unreadable"]


def test_a_namesake_keeps_its_own_place_and_is_not_tried_on_runs(mine):
    namesake = mine[2].ids["sqrt-increment:2:"]
    assert namesake.links("uses") == ["#sqrt-increment"]
    assert (
        namesake.checks()
        == mine[2].ids["point"].checks()
        == {"Kernel": "passed", "Exact runs": "open", "Coq": "open"}
    )


def test_text_stays_text_and_no_folder_is_named(mine):
    _, html, page = mine
    assert sum(p.text == TRICKY for p in page.root.all("p")) == 2  # the module's docstring, and the lemma's
    assert "mine.py:" in html and "private" not in html
    assert str(Path(proofcheck.__file__).parent) not in html


def test_a_rejection_by_coq_shows_and_vouches_for_nothing(monkeypatch):
    verdict = coq.Verdict("8", rejected="sqrt-increment", error="Coq rejects sqrt-increment")
    monkeypatch.setattr(coq, "recheck", lambda lemmas: verdict)
    html, findings = report(select(["inverse-sqrt-sum"]), with_coq=True)
    ids = Page(html).ids
    assert (ids["sqrt-increment"].checks()["Coq"], ids["inverse-sqrt-sum"].checks()["Coq"]) == (
        "failed",
        "open",
    )
    assert not findings.passed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mine.py"], "does not end in .html"),
        (["index.html"], "is not a report"),
        (["folder.html"], "folder.html: "),
        (["nowhere/a.html"], "no such folder"),
        (["a.html", "one-stpe"], "the nearest is one-step"),
    ],
)
def test_bad_input_gets_one_line_and_loses_nothing(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("folder.html").mkdir()
    for name in (kept := ["index.html", "mine.py"]):
        Path(name).write_text("my work")
    assert main(["report", *arguments]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line
    assert {f.name: f.read_text() for f in Path().iterdir() if f.is_file()} == dict.fromkeys(kept, "my work")


@pytest.mark.slow
def test_the_whole_report(whole_report, capsys):
    page = Page(whole_report.read_text("utf-8"))
    articles = [article.attributes["id"] for article in page.root.all("article")]
    assert articles[: len(claims()) + len(refutations())] == [*claims(), *refutations()]
    for id in claims():
        assert page.ids[id].checks().items() >= {("Kernel", "passed"), ("Exact runs", "passed")}
    assert {a.attributes["href"][1:] for a in page.ids["part:graph"].all("a")} == set(claims())
    assert len(page.root.all("img")) == 5
    main(["verify"])
    assert page.ids["part:checks"].all("code")[-1].text in capsys.readouterr().out  # the same digest


@pytest.mark.slow
def test_another_process_replaces_it_with_the_same_bytes(whole_report, tmp_path):
    (again := tmp_path / "again.html").write_bytes(whole_report.read_bytes()[:1000])
    command = [sys.executable, "-m", "proofcheck", "report", again]
    subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "1", "PATH": ""}, check=True)
    assert again.read_bytes() == whole_report.read_bytes()


@pytest.mark.slow
def test_coq_is_really_run(program, tmp_path):
    program("coqc")
    assert main(["report", str(file := tmp_path / "a.html"), "sqrt-increment", "--coq"]) == 0
    assert Page(file.read_text("utf-8")).ids["sqrt-increment"].checks()["Coq"] == "passed"
