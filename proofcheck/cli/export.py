"""Write every proof as Coq files, which need only Coq's standard library."""

import sys
from argparse import ArgumentParser, Namespace

from proofcheck.collector import no_collection


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="DIR", help="where to write; only an unedited export is ever replaced"
    )
    parser.add_argument("files", nargs="*", metavar="FILE.py", help="your own lemmas, to export as well")


@no_collection()
def run(options: Namespace) -> int:
    from proofcheck import library
    from proofcheck.coq import develop
    from proofcheck.errors import InputError
    from proofcheck.library.verification import verify

    if not options.folder or options.folder.endswith(".py"):
        raise InputError("name the folder first: proofcheck export DIR [FILE.py ...]")
    tables = [library.claims(), *map(library.load, options.files)]
    results = {lemma: verify(lemma) for table in tables for lemma in table.values()}
    proved = [lemma for lemma, result in results.items() if result.status == "proved"]
    written = develop([*library.general_laws().values(), *proved]).write(options.folder)
    print(f"wrote {len(proved)} claims to {options.folder}, in {len(written)} files; start with Plain.v")
    print(
        r"to check them there: for f in $(grep '\.v$' _CoqProject); do coqc -Q . Proofcheck $f || break; done"
    )
    failed = [result for result in results.values() if result.status == "failed"]
    for result in failed:
        print(f"{result.id} is not proved, so it is left out\n{result.error}", file=sys.stderr)
    return int(bool(failed))
