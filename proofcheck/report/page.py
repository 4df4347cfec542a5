"""The report: one HTML page that needs no other file, no script and no network."""

import sys
from base64 import b64encode
from collections.abc import Sequence
from functools import partial
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from proofcheck.kernel.terms import Term
from proofcheck.library import Claim, claims
from proofcheck.printing.latex import latex
from proofcheck.printing.text import DEFINITIONS
from proofcheck.proving import Lemma
from proofcheck.proving.script import formulas_in
from proofcheck.runs.describe import settings
from proofcheck.statements.digest import digest, versions

from . import examples, graph, plots, typeset
from .checks import Findings, examine, readable
from .contents import PARTS, Contents, source
from .figures import plates
from .outline import Line, definitions, outline

THEOREMS = {
    "proof": ("regret-bound", "rate-geometric", "rate-reciprocal"),
    "beyond": ("regret-no-gamma", "regret-monotone", "regret-sharp", "rate-monotone"),
}


class Report(NamedTuple):
    html: str
    findings: Findings


def report(chosen: Sequence[Claim], with_coq: bool = False) -> Report:
    """Check these claims and all that they rest on, and set them with the results."""
    contents = Contents(chosen)
    findings = examine(contents.claims, with_coq)
    ours = {claim.id: claim for claim in contents.claims if claim in contents.project}
    sound = [claim for claim in contents.claims if not findings.failed(claim)]
    theorems = {part: [ours[id] for id in ids if id in ours] for part, ids in THEOREMS.items()}
    links = {item.id: anchor for item, anchor in reversed(contents.anchors.items())}

    environment = Environment(
        loader=PackageLoader("proofcheck.report"),
        extensions=["jinja2.ext.do"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "inline": typeset.inline,
        "display": partial(typeset.inline, large=True),
        "prose": partial(typeset.prose, links=links),
        "paragraphs": partial(typeset.paragraphs, links=links),
        "public": contents.public,
        "base64": lambda data: b64encode(data.encode() if isinstance(data, str) else data).decode(),
        "source": source,
        "steps": _steps,
        "named": _named,
        "svg": plots.svg,
        "settings": lambda run: "; ".join(settings(run)).replace("-", "−"),
        "font": lambda name: files("proofcheck.report").joinpath("fonts", name).read_bytes(),
        "introduction": lambda claim: sys.modules[claim.module.rpartition(".")[0]].__doc__,
    }
    environment.tests |= {"readable": readable, "lemma": lambda claim: isinstance(claim, Lemma)}
    environment.globals |= {
        "latex": latex,
        "contents": contents,
        "findings": findings,
        "meanings": DEFINITIONS,
    }
    html = environment.get_template("page.html").render(
        parts={part: title for part, title in PARTS.items() if contents.members[part]},
        whole=all(lemma in chosen for lemma in claims().values()),
        theorems=theorems,
        notation=dict.fromkeys(term for claim in theorems["proof"] for term in definitions(claim.statement)),
        common=claims()["regret-no-gamma"].statement.hypotheses,
        graphs=_graphs(contents),
        plates=list(plates({claim.id: claim.statement for claim in sound if claim in contents.project})),
        rounds=examples.ROUNDS,
        digest=digest({c.id: c.statement for c in chosen if c in sound and isinstance(c, Lemma)}),
        versions=versions(),
    )
    return Report(html, findings)


def _graphs(contents: Contents) -> dict[str, graph.Graph]:
    """One for each part that has lemmas. The general laws would only clutter them."""
    uses = {
        part: {
            claim: [used for used in contents.uses[claim] if not used.is_law]
            for claim in contents.members[part]
            if isinstance(claim, Lemma)
        }
        for part in ("proof", "beyond", "own")
    }
    return {part: graph.layout(uses[part]) for part in uses if uses[part]}


def _steps(lemma: Lemma) -> list[tuple[Line, list[Line]]]:
    """Each line of the proof, with the links of the chain that it opens."""
    steps: list[tuple[Line, list[Line]]] = []
    for line in outline(lemma, latex):
        if line.is_link:
            steps[-1][1].append(line)
        else:
            steps.append((line, []))
    return steps


def _named(claim: Claim) -> list[Term]:
    return definitions(
        claim.statement, formulas_in(claim.proof.body.steps) if isinstance(claim, Lemma) else ()
    )
