"""Check proofs with the kernel, for every T and d."""

import json
import sys
from argparse import ArgumentParser, Namespace

from proofcheck.collector import no_collection


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="ID|STEP|FILE.py", help="what to check; by default, everything"
    )
    parser.add_argument("--coq", action="store_true", help="have Coq check the proofs again")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


@no_collection()
def run(options: Namespace) -> int:
    from proofcheck.cli.findings import check

    findings = check(options.names, options.coq, _progress)
    print(json.dumps(findings.as_json(), ensure_ascii=False) if options.json else findings)
    return int(not findings.passed)


def _progress(name: str) -> None:
    if sys.stderr.isatty():
        print("Coq is checking", name, file=sys.stderr)
