"""The report, read as a tree. The tests in a browser are in test_browser.py."""

import json
import os
import re
import subprocess
import sys
import tomllib
from dataclasses import dataclass, field
from html.parser import HTMLParser
from importlib.util import find_spec
from pathlib import Path

import pytest

import proofcheck
from lemmas import page as words
from lemmas.page.figures import BOUNDS
from proofcheck import coq
from proofcheck.cli import main
from proofcheck.library import claims, headline_ids, select
from proofcheck.report.page import report

TRICKY = "</h4><script>alert(1)</script> & {{ 7*7 }}"
MINE = f'''"""{TRICKY}"""
from sympy import Eq
from lemmas.bounded_gradients import sqrt_increment
from proofcheck.proving import definition, hypothesis, integers, le, lemma, points, reals, sequences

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
    proof.chain(a, le(a + 1), le(a + 1 - 7), le(a**2))

@lemma()
def unreached(proof):
    proof.given(Eq(a**3 + a, 5))
    proof.claim(a <= a)

@hypothesis()
def whole():
    return integers("a") >= 1

@lemma()
def alike(proof):
    proof.given(positive, whole)
    proof.claim(0 <= a * integers("a"))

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

    def of_class(self, name):
        return [element for element in self.inside if name in element.attributes.get("class", "").split()]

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
        ways = ("href", "src", "data-to", "popovertarget")
        targets = [e.attributes[name] for e in self.root.inside for name in ways if name in e.attributes]
        assert [t for t in targets if not t.startswith("data:") and t.removeprefix("#") not in self.ids] == []
        assert len(self.root.all("script")) == 1 and not self.root.all("merror")
        assert not re.search("[\ue000-\uf8ff]", html)  # the printer's marks
        self.header = self.root.all("header")[0].text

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
    assert "Coq was not run" in page.header and "AMSGrad" not in page.header
    assert "F = [−1, 1]" in false.text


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


def test_the_failing_line_is_marked(mine):
    (fault,) = mine[2].root.of_class("fault")
    assert fault in mine[2].ids["false"].inside and "≤a+1−7" in fault.text


INDUCTION = """from lemmas.setting import *
@lemma()
def counting(proof):
    proof.given(t >= 0)
    proof.claim({})
    with proof.induction(t, start=0):
        proof.have(0 <= t)
"""


@pytest.mark.parametrize(("claim", "line"), [("1 <= t", "By induction"), ("t <= 0", "The claim follows")])
def test_an_induction_is_marked_where_it_fails(claim, line, tmp_path):
    (file := tmp_path / "a.py").write_text(INDUCTION.format(claim))
    (fault,) = Page(report(select([str(file)]))[0]).root.of_class("fault")
    assert line in fault.text


def test_a_namesake_keeps_its_own_place_and_is_marked(mine):
    theirs, ours = (mine[2].ids[id] for id in ("sqrt-increment:2:", "sqrt-increment"))
    assert theirs.links("uses") == ["#sqrt-increment"]
    assert "(yours)" in theirs.all("h4")[0].text and "(yours)" not in ours.all("h4")[0].text


def test_symbols_that_look_alike_are_told_apart_in_the_hypotheses_too(mine):
    alike = mine[2].ids["alike"].text
    assert "0≤aa′" in alike and "a′ is an integer" in alike and re.search(r"whole reads\s+1≤a′", alike)


def test_a_claim_that_no_run_reached_is_not_passed(mine, tmp_path, capsys):
    assert mine[2].ids["unreached"].checks()["Exact runs"] == "open"
    start, end = MINE.index("@lemma()\ndef unreached"), MINE.index("@hypothesis()\ndef whole")
    (file := tmp_path / "a.py").write_text(MINE[: MINE.index("@definition")] + MINE[start:end], "utf-8")
    assert main(["report", str(tmp_path / "a.html"), str(file)]) == 0
    assert capsys.readouterr().out.endswith("every proof accepted, but 1 not tested on exact runs\n")
    assert "No run tested 1 claim" in Page((tmp_path / "a.html").read_text("utf-8")).header


def test_a_page_with_nothing_proved_has_no_digest_and_no_boast(tmp_path):
    source = (
        """'''A triumph.'''\nfrom lemmas.setting import *\n@lemma()\ndef wrong(proof): proof.claim(D < 0)"""
    )
    (file := tmp_path / "a.py").write_text(source)
    page = Page(report(select([str(file)]))[0])
    assert page.root.all("h1")[0].text == page.root.all("title")[0].text == "The claims of a.py"
    assert "sha256" not in page.root.all("main")[0].text and "width of" not in page.root.text


OPTIMISER = '''"""Sign descent takes short steps."""
from lemmas.setting import *

signs = sequences("signs", indices=2)

@hypothesis()
def damped():
    return ForAll([rounds, coordinates], Eq(signs(t, i), g(t, i) / (1 + Abs(g(t, i)))))

@hypothesis()
def step():
    return nearest(x(t, i) - signs(t, i), weight=1)

@lemma()
def short(proof):
    proof.given(convex_domain, damped, step, rounds, coordinates)
    proof.claim(signs(t, i) <= 1, by=damped)
'''


def test_an_optimiser_of_ones_own_has_its_title_its_runs_and_its_symbols(tmp_path):
    (file := tmp_path / "signs.py").write_text(OPTIMISER)
    page = Page(report(select([str(file)]))[0])
    assert page.root.all("h1")[0].text == "Sign descent takes short steps" and "AMSGrad" not in page.header
    assert page.ids["short"].checks()["Exact runs"] == "passed"
    (symbol,) = (e for e in page.ids["short"].of_class("display")[0].inside if "data-to" in e.attributes)
    assert [a.text for a in page.ids[symbol.attributes["data-to"]].all("a")] == ["damped", "step"]


def test_text_stays_text_and_no_folder_is_named(mine):
    _, html, page = mine
    assert sum(p.text == TRICKY for p in page.root.all("p")) == 2  # the module's docstring, and the lemma's
    assert "mine.py:" in html and "private" not in html
    assert str(Path(proofcheck.__file__).parent) not in html


def test_a_rejection_by_coq_shows_and_vouches_for_nothing(monkeypatch):
    verdict = coq.Verdict("8", rejected="sqrt-increment", error="Coq rejects sqrt-increment")
    verdict._outcomes[claims()["sqrt-increment"]] = False
    monkeypatch.setattr(coq, "recheck", lambda lemmas: verdict)
    html, findings = report(select(["inverse-sqrt-sum"]), with_coq=True)
    ids = Page(html).ids
    assert (ids["sqrt-increment"].checks()["Coq"], ids["inverse-sqrt-sum"].checks()["Coq"]) == (
        "failed",
        "open",
    )
    assert not findings.passed and "accepts" not in Page(html).header


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["mine.py"], "does not end in .html"),
        (["index.html"], "is not a report"),
        (["folder.html"], "is not a report"),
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


FIRST_RELEASE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="proofcheck">
"""


def test_an_earlier_report_is_replaced_whole_or_not_at_all(tmp_path, monkeypatch, capsys):
    def full(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    (file := tmp_path / "a.html").write_text(FIRST_RELEASE)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", full)
        assert main(["report", str(file), "square"]) == 2
    assert capsys.readouterr().err == f"proofcheck: {file}: No space left on device\n"
    assert [f.read_text() for f in tmp_path.iterdir()] == [FIRST_RELEASE]
    assert main(["report", str(file), "square"]) == 0 and "square" in Page(file.read_text("utf-8")).ids


def test_the_words_name_only_what_exists():
    texts = [
        *words.THEOREMS.values(),
        *words.RESULTS.values(),
        *words.SYMBOLS.values(),
        *words.FACTS.values(),
    ]
    hypotheses = {h.id for claim in select() for h in claim.statement.hypotheses}
    mentioned = {*re.findall(r"`([\w-]+)`", "".join(texts)), *words.THEOREMS, *words.RESULTS, *BOUNDS}
    assert mentioned <= {*claims(), *hypotheses}
    assert all(map(find_spec, words.TITLES))


def test_the_citation_file_agrees():
    root = Path(proofcheck.__file__).parents[1]
    version = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    citation = (root / "CITATION.cff").read_text("utf-8")
    assert f"\nversion: {version}\n" in citation and words.AUTHOR in citation


@pytest.fixture(scope="module")
def whole(whole_report):
    return Page(whole_report.read_text("utf-8"))


@pytest.mark.slow
def test_the_whole_report_has_every_claim_checked_and_a_graph_for_each_theorem(whole):
    assert whole.root.all("title")[0].text.startswith("AMSGrad has O(√T) regret")
    articles = [article.attributes["id"] for article in whole.root.all("article")]
    assert set(articles) >= {claim.id for claim in select()} and articles[:50] == list(claims())[:50]
    for id in claims():
        assert whole.ids[id].checks().items() >= {("Kernel", "passed"), ("Exact runs", "passed")}, id
    assert [graph.all("a")[0].text for graph in whole.root.of_class("graph")] == headline_ids()
    assert "Box(" not in "".join(caption.text for caption in whole.root.all("figcaption"))


@pytest.mark.slow
def test_its_digests_are_those_of_verify(whole, capsys):
    main(["verify", "--json"])
    verified = json.loads(capsys.readouterr().out)
    own = {claim["id"]: claim["digest"] for claim in verified["claims"]}
    expected = [*map(own.get, headline_ids()), verified["digest"]]
    assert [code.text for code in whole.ids["part:citing"].all("code")] == [f"sha256:{d}" for d in expected]
    assert own["regret-bound"] in whole.root.of_class("bibtex")[0].text


@pytest.mark.slow
def test_steps_facts_and_false_claims_link_to_each_other(whole):
    for here, there in [
        ("potential-telescoping", "naive-telescoping"),
        ("naive-telescoping", "potential-telescoping"),
        ("regret-2018", "naive-telescoping"),
        ("naive-telescoping", "regret-2018"),
        ("regret-bound", "fact:F4"),
        ("fact:F4", "momentum-energy"),
    ]:
        assert f"#{there}" in [a.attributes["href"] for a in whole.ids[here].all("a")], (here, there)


@pytest.mark.slow
def test_each_symbol_leads_to_its_own_row(whole):
    symbols = [e for e in whole.root.all("mi") if "data-to" in e.attributes]
    for letter, anchor in {(e.text, e.attributes["data-to"]) for e in symbols}:
        assert whole.ids[anchor].all("mi")[0].text == letter
    unlinked = [
        e.text
        for e in whole.ids["potential-telescoping"].of_class("proof")[0].all("mi")
        if "data-to" not in e.attributes
    ]
    assert set(unlinked) == {"t", "i"}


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
