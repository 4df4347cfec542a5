"""Write the proof as one HTML page, with the results of checks run for it."""

import os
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
    _require_free(path)  # before the long work

    from proofcheck import coq
    from proofcheck.library import select
    from proofcheck.report.page import report

    if options.coq:
        coq.version()  # if it is missing, say so at once
    html, findings = report(select(options.names), options.coq)
    _replace(path, html.encode(errors="replace"))
    for claim in filter(findings.failed, findings.checks):
        print(f"{claim.id} failed a check", file=sys.stderr)
    if findings.coq and findings.coq.error:
        print(findings.coq.error, file=sys.stderr)
    outcome = "no check failed" if findings.passed else "a check FAILED"
    if findings.passed and (untested := findings.having("Exact runs", "open")):
        outcome = f"every proof accepted, but {len(untested)} not tested on exact runs"
    print(f"wrote {path}: {len(findings.checks)} claim{'s' * (len(findings.checks) > 1)}, {outcome}")
    return int(not findings.passed)


def _require_free(path: Path) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(
            f"{path} does not end in .html: write proofcheck report FILE.html [ID|STEP|FILE.py ...]"
        )
    if not path.parent.is_dir():
        raise InputError(f"{path.parent}: no such folder")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise InputError(f"{path}: no permission to write")
    if path.exists() and not (path.is_file() and _is_report(path)):
        raise InputError(f"{path} exists and is not a report: remove it, or choose another name")


def _is_report(path: Path) -> bool:
    with path.open("rb") as file:
        return not (start := file.read(500)) or MARK in start


def _replace(path: Path, content: bytes) -> None:
    """All at once, so that a full disk leaves the earlier report whole."""
    draft = (target := path.resolve()).with_name(f".report-{os.getpid()}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(target)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)
