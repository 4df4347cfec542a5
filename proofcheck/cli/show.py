"""Print a claim with its hypotheses, its proof and what it uses."""

from argparse import ArgumentParser, Namespace

from proofcheck.errors import InputError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "names",
        nargs="+",
        metavar="ID|STEP|FILE.py",
        help="a claim's id, a step such as 2.2, or your own file",
    )
    parser.add_argument(
        "--latex", action="store_true", help="print the statement, ready to paste into a paper"
    )


def run(options: Namespace) -> int:
    from proofcheck.library import select
    from proofcheck.proving import ProofError
    from proofcheck.report.paper import paste
    from proofcheck.report.plain import describe

    try:
        print("\n\n\n".join(map(paste if options.latex else describe, select(options.names))))
    except ProofError as error:
        raise InputError(str(error)) from error
    return 0
