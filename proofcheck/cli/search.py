"""Hunt for the run that makes a claim tightest, or breaks it."""

import json
import os
import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from proofcheck.collector import no_collection
from proofcheck.errors import InputError


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE.py", help="your own lemmas, if the claim is one of them")
    add("id", metavar="ID", help="a true claim or a refuted one, as `verify` lists it")
    add("--without", action="append", default=[], metavar="HYPOTHESIS", help="drop it; may be repeated")
    add("--beta1", type=float, metavar="DECIMAL", help="keep β₁ at this value")
    add("--beta2", type=float, metavar="DECIMAL", help="keep β₂ at this value")
    add("--rounds", type=int, default=1024, metavar="T", help="the longest run to try (default %(default)s)")
    add("--effort", type=float, default=1, metavar="X", help="do X times the usual work")
    add("--seed", type=int, default=0, metavar="N", help="another seed gives another search")
    add("--save", type=Path, metavar="LOG.csv", help="write the gradients to a new file, for audit")
    add("--json", action="store_true", help="print one JSON object")


def run(options: Namespace) -> int:
    with no_collection():
        from dataclasses import asdict

        from proofcheck.library import one, select
        from proofcheck.proving import ProofError
        from proofcheck.search import search
        from proofcheck.search.describe import found

        claim, log = one(options.id, options.file), options.save
    if log and os.path.lexists(log):  # before the work, and again on writing
        raise InputError(f"{log} exists already: name a new file")
    if log and not os.path.isdir(log.parent):
        raise InputError(f"{log.parent}: no such folder")
    try:
        statement = claim.statement
    except ProofError as error:
        raise InputError(str(error)) from error
    fixed = {name: value for name in ("beta1", "beta2") if (value := getattr(options, name)) is not None}
    budget = {name: getattr(options, name) for name in ("seed", "effort", "rounds")}
    finding = search(statement, options.without, fixed=fixed, progress=True, **budget)

    witness, instance, replay = finding.witness, finding.instance, None
    if log and (settings := witness.options()):
        only = ["--claims", claim.id] * (claim in select())  # audit knows only the project's claims
        replay = shlex.join(["proofcheck", "audit", str(log), *settings, *only])
    if options.json:
        ratio = instance.ratio
        report = {"id": claim.id, "without": options.without, "violated": instance.violated}
        report |= {"ratio": None if ratio is None else ratio.decimal()}
        report |= {"doubt": finding.doubt or None}
        report |= {"left": instance.left.decimal(), "right": instance.right.decimal()}
        print(json.dumps(report | {"witness": asdict(witness), "replay": replay}, ensure_ascii=False))
    else:
        print(found(" without ".join([claim.id, *options.without]), finding))
    if log:  # after the result is printed, so that a failure here does not lose it
        try:
            with log.open("x", encoding="ascii") as stream:
                stream.write(witness.log())
        except OSError as error:
            raise InputError(f"{log}: {error.strerror}") from error
        if not options.json:
            otherwise = (
                "This is not the paper's AMSGrad on a box, so audit cannot replay it; --json gives the run."
            )
            print(f"The gradients are in {log}.", f"To replay them:\n{replay}" if replay else otherwise)
    return 2 if finding.doubt else int(instance.violated)
