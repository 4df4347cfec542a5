"""Write the proof as one HTML page, with the results of checks run for it."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from proofcheck.collector import no_collection
from proofcheck.errors import InputError

MARK = b'<meta name="generator" content="proofcheck">'


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.html", help="where to write; only a report is ever replaced")
    parser.add_argument(
        "names",
        nargs="*",
        metavar="ID|STEP|FILE.py",
        help="only these claims, with what they rest on; by default, all of the project's",
    )
    parser.add_argument("--coq", action="store_true", help="have Coq check the proofs again")


@no_collection()
def run(options: Namespace) -> int:
    path = Path(options.file)
    try:
        _require_free(path)  # before the long work
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error

    from proofcheck import coq
    from proofcheck.library import select
    from proofcheck.proving import ProofError
    from proofcheck.report.page import report

    if options.coq:
        coq.version()  # if it is missing, say so at once
    try:
        html, findings = report(select(options.names), options.coq)
    except ProofError as error:  # a headline theorem cannot even be read
        raise InputError(str(error)) from error
    try:
        path.write_bytes(html.encode(errors="replace"))
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    for claim in filter(findings.failed, findings.checks):
        print(f"{claim.id} failed a check", file=sys.stderr)
    if findings.coq and findings.coq.error:
        print(findings.coq.error, file=sys.stderr)
    outcome = "no check failed" if findings.passed else "a check FAILED"
    print(f"wrote {path}: {len(findings.checks)} claim{'s' * (len(findings.checks) > 1)}, {outcome}")
    return int(not findings.passed)


def _require_free(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(
            f"{path} does not end in .html: write proofcheck report FILE.html [ID|STEP|FILE.py ...]"
        )
    if not path.parent.is_dir():
        raise InputError(f"{path.parent}: no such folder")
    if path.exists() and (old := path.read_bytes()) and MARK not in old[:500]:
        raise InputError(f"{path} exists and is not a report: remove it, or choose another name")
