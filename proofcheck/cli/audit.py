"""Replay a log of gradients exactly, and decide the claims on that run."""

import json
import re
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from proofcheck.errors import InputError

if TYPE_CHECKING:
    from proofcheck.audit import Audit

PICTURES = (".png", ".svg", ".pdf")
SIGNATURE = "proofcheck audit --plot"  # in a plot's metadata, so that only such a plot is ever overwritten


def configure(parser: ArgumentParser) -> None:
    parser._negative_number_matcher = re.compile(r"-\.?\d")  # or argparse takes -1/2 and -1e-3 for options
    parser.add_argument(
        "gradients",
        metavar="GRADIENTS",
        help="a recording; or .npy, .npz or delimited text, with a row for each round",
    )
    add = parser.add_argument_group(
        "the run (numbers such as 0.9, 1e-3 and 1/3 are read as typed)"
    ).add_argument
    add(
        "--optimiser", metavar="NAME", help="theorem (default), pytorch, keras, optax, adam, adagrad or adamx"
    )
    add("--alpha", metavar="α", help="the rate: α/√t for theorem and adamx, and α for the others")
    add("--rates", metavar="FILE", help="the rate of each round, in place of --alpha")
    add("--beta1", metavar="β₁", help="default: 0.9, or 0 for adagrad")
    add("--beta2", metavar="β₂", help="default: 0.999")
    add("--epsilon", metavar="ε", help="default: the framework's")
    add(
        "--schedule",
        default="constant",
        help="constant (default), reciprocal, geometric:λ or weights:b1,b2,…",
    )
    add("--box", nargs=2, metavar=("LOW", "HIGH"), help="project onto it; by default nothing is projected")
    add("--start", metavar="X", help="x_1: one number, or a,b,…; by default the first of --iterates, or 0")
    add = parser.add_argument_group("the audit").add_argument
    add("--iterates", metavar="FILE", help="your own x_1, …, x_{T+1}, to see which algorithm made them")
    add(
        "--claims",
        nargs="+",
        metavar="ID",
        help="ids, steps or all; by default all, or on a large log the bounds",
    )
    add("--plot", metavar="FILE", help=f"draw the regret and the bounds against t: {', '.join(PICTURES)}")
    add("--json", action="store_true", help="print one JSON object")
    add = parser.add_argument_group("for a file that can be read in two ways").add_argument
    add("--columns", metavar="LIST", help="those that hold coordinates, such as 2-11, or all")
    add("--skip-rows", type=int, metavar="N", help="pass over the first N lines")
    add("--decimal", choices=("point", "comma"), help="the decimal mark")


def run(options: Namespace) -> int:
    from proofcheck.audit import audit, describe, showing_progress

    if options.plot is not None:
        _require_drawable(Path(options.plot))
    arguments = {name: value for name, value in vars(options).items() if name not in ("run", "plot", "json")}
    with showing_progress():
        result = audit(**arguments)
    print(json.dumps(result.json(), ensure_ascii=False) if options.json else describe(result))
    if options.plot:
        _draw(result, options.plot)
    return int(not result.passed)


def _require_drawable(path: Path) -> None:
    """Before the work, not after it."""
    if path.suffix.lower() not in PICTURES:
        raise InputError(f"--plot {path}: the name must end in one of {', '.join(PICTURES)}")
    if not path.parent.is_dir():
        raise InputError(f"--plot {path}: there is no folder {path.parent}")
    if path.exists() and not (path.is_file() and SIGNATURE.encode() in path.read_bytes()):
        raise InputError(f"--plot {path}: it exists and is not a plot of an audit, so it is left alone")


def _draw(result: "Audit", path: str) -> None:
    from proofcheck.report.plots import curves_figure

    figure = curves_figure(*result.curves())
    if result.iterates and result.own_regret is None:
        figure.suptitle("The exact replay, not your run")
    figure.savefig(path, dpi=200, metadata={"Creator": SIGNATURE})
