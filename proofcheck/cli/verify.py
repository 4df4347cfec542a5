"""Check proofs with the kernel, for every T and d."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter

from proofcheck.collector import no_collection


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "names", nargs="*", metavar="ID|STEP|FILE.py", help="what to check; by default, everything"
    )
    parser.add_argument("--coq", action="store_true", help="have Coq check the proofs again")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


@no_collection()
def run(options: Namespace) -> int:
    from dataclasses import asdict

    from proofcheck import coq
    from proofcheck.library import general_laws, select
    from proofcheck.library.verification import verify
    from proofcheck.statements.digest import digest, versions

    if options.coq:
        coq.version()  # if it is missing, say so at once
    lemmas = select(options.names)
    results = [verify(lemma) for lemma in lemmas]
    proved = [lemma for lemma, result in zip(lemmas, results, strict=True) if result.status == "proved"]
    verdict = None
    if options.coq:
        laws = [] if options.names else general_laws().values()
        verdict = coq.recheck([*laws, *proved], lambda name: sys.stderr.write(f"Coq is checking {name}\n"))
        proved = [lemma for lemma in proved if lemma.id != verdict.rejected]
        for result in results:
            if result.id == verdict.rejected:
                result.status, result.error = "failed", "the kernel accepts it, but Coq does not"
    checked = digest({lemma.id: lemma.statement for lemma in proved})
    if options.json:
        report = {"claims": [*map(asdict, results)], "digest": checked, "versions": versions()}
        print(json.dumps(report | ({"coq": asdict(verdict)} if verdict else {}), ensure_ascii=False))
    else:
        width = max(len(result.step) for result in results)
        for result in results:
            print(f"{result.status:<7}  {result.step:<{width}}  {result.id}")
            if result.error:
                print(result.error)
        print(", ".join(f"{count} {status}" for status, count in Counter(r.status for r in results).items()))
        print(f"digest of the proved statements: sha256:{checked}")
        print("checked with", ", ".join(map(" ".join, versions().items())))
        if verdict:
            print(verdict)
    return int(any(result.status == "failed" for result in results) or bool(verdict and verdict.error))
