"""The report: one HTML page that needs no other file and no network."""

from base64 import b64encode
from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from importlib import import_module
from importlib.resources import files
from itertools import pairwise

from jinja2 import Environment, PackageLoader, StrictUndefined

from proofcheck.library import Claim, claims, headline_ids
from proofcheck.library.verification import digest_of
from proofcheck.printing.legend import legend
from proofcheck.printing.text import DEFINITIONS, Printer
from proofcheck.proving import Lemma, ProofError
from proofcheck.runs.describe import settings
from proofcheck.statements.digest import versions
from proofcheck.statements.walks import parts

from . import plots, typeset
from .checks import Findings, examine, readable
from .contents import Contents, source
from .graph import graphs
from .notation import applied
from .outline import Line, outline


def report(chosen: Sequence[Claim], with_coq: bool = False) -> tuple[str, Findings]:
    """Check these claims and all that they rest on, and set them with the results."""
    contents = Contents(chosen)
    findings = examine(contents.claims, with_coq)
    ours = {claim.id: claim for claim in contents.claims if claim.built_in}
    headlines = [ours[id] for id in headline_ids() if id in ours]
    whole = set(claims().values()) <= set(chosen)
    ends = [c for c in chosen if not contents.users[c] and not all(used.is_law for used in contents.uses[c])]
    results = [claim for claim in [*headlines, *ends * (not whole)] if isinstance(claim, Lemma)]
    theorems = sorted(dict.fromkeys(results), key=lambda theorem: theorem.built_in)
    opening = [ours.get(id) for id in contents.words.THEOREMS]
    is_front = opening[0] in chosen and not contents.own
    passed = {id: claim.statement for id, claim in ours.items() if not findings.failed(claim)}
    template = _environment(contents, findings).get_template("page.html")
    html = template.render(
        whole=whole,
        front=[claim for claim in opening if is_front and claim and readable(claim)],
        headlines=headlines,
        theorems=theorems,
        graphs=dict(graphs(theorems, contents.uses)),
        plates=list(import_module("lemmas.page.figures").plates(passed)),
        proved=[findings.results[c] for c in chosen if isinstance(c, Lemma) and not findings.failed(c)],
    )
    return html, findings


def _environment(contents: Contents, findings: Findings) -> Environment:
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
        "prose": partial(typeset.prose, links=contents.links),
        "words": partial(typeset.words, links=contents.links),
        "paragraphs": partial(typeset.paragraphs, links=contents.links),
        "public": contents.public,
        "base64": lambda data: b64encode(data.encode() if isinstance(data, str) else data).decode(),
        "sha256": lambda text: sha256(text.encode()).digest(),
        "asset": lambda path: files("proofcheck.report").joinpath(path).read_bytes(),
        "source": source,
        "steps": _steps,
        "legend": partial(legend, math=typeset.inline),
        "symbols": contents.symbols.get,
        "applied": applied,
        "svg": plots.svg,
        "settings": lambda run: "; ".join(settings(run)).replace("-", "−"),
    }
    environment.tests |= {"readable": readable, "lemma": lambda claim: isinstance(claim, Lemma)}
    environment.globals |= {"contents": contents, "findings": findings, "definitions": DEFINITIONS}
    environment.globals |= {"parts": parts, "digest_of": digest_of, "versions": versions()}
    return environment


def _steps(lemma: Lemma, printer: Printer) -> tuple[list[list[Line]], Line | None]:
    """Each line with the links of the chain that it opens, and the line that the kernel refuses."""
    lines = outline(lemma, printer)
    starts = [n for n, line in enumerate(lines) if not line.is_link]
    steps = [lines[start:end] for start, end in pairwise([*starts, len(lines)])]
    try:
        _ = lemma.theorem
    except ProofError as error:  # an induction has two lines at one place: its base and its conclusion
        ordered = lines if "the base case" in str(error) else lines[::-1]
        return steps, next((line for line in ordered if line.where is error.where), None)
    return steps, None
