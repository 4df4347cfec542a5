"""Where a long formula may break. Neither TeX nor a browser breaks a displayed one by itself.

This reads only the LaTeX that `proofcheck.printing.latex` writes. Widths are rough counts of letters.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

# From the best place to the worst. A line ends with its punctuation, and starts with its operator.
_PLACES = [
    r" (?=\\quad )",
    r"(?<=\\colon\\;) ",
    r"(?<=,\\;) | (?=\\text\{ and \})",
    r" (?=\\implies )",
    r" (?=(?:[=<]|\\le|\\ne) )",
    r" (?=[+-] )",
    r"(?<=[,})])(?<!\^\{.\}) (?=\\sum)",  # after a factor, but not inside a double sum
]
_NESTING = r"(?P<open>[({]|\\lvert)|(?P<close>[)}]|\\rvert)"
_LETTERS = [
    (r"\\sum_\{[^{}]*\}\^\{[^{}]*\}", "xxxx"),
    (r"\\implies ", "xxxxx"),
    (r"\\(max|min|log|exp)", "xx"),
    (r"(?<= )([+=<-]|\\le|\\ne|\\in) ", "xx"),
    (r"\\(hat|mathrm|text|[,;])|[\s\ue000-\uf8ff]", ""),  # the last are marks that the report puts on symbols
    (r"\\frac", "÷"),
    (r"\\(left|right|biggl|biggr)", "x"),
    (r"\\[A-Za-z]+", "x"),
]


def width(formula: str) -> int:
    for pattern, letters in _LETTERS:
        formula = re.sub(pattern, letters, formula)

    def flat(group: re.Match[str]) -> str:
        above, below, script, inside = group.groups()
        if above is not None:
            return "x" + max(above, below, key=len)
        return "x" * round(len(inside) * (0.8 if script else 1))

    count = 1
    while count:  # innermost braces first; those of a fraction wait until both are flat
        formula, count = re.subn(r"÷\{([^{}]*)\}\{([^{}]*)\}|([_^]|(?<![÷}]))\{([^{}]*)\}", flat, formula)
    return len(formula)


def pieces(formula: str, limit: int) -> list[str]:
    """The formula in pieces that each compile, and are no wider than `limit` if they can be cut at all."""
    if width(formula) <= limit:
        return [formula]
    for place in _PLACES:
        if cuts := [found.start() for found in _outermost(formula, place)]:
            parts = (formula[start:end].strip() for start, end in pairwise([0, *cuts, None]))
            return [piece for part in parts for piece in pieces(part, limit)]
    edges = [found.start() for found in _outermost(formula, r"[()]")]
    if len(edges) < 2:
        return [formula]
    start, end = max(zip(edges[::2], edges[1::2], strict=False), key=lambda pair: pair[1] - pair[0])
    before, inside, after = formula[:start], formula[start + 1 : end], formula[end + 1 :]
    # \left and \right cannot span a break, so brackets that do take a fixed size.
    opening, closing = (r"\biggl(", r"\biggr)") if before.endswith(r"\left") else "()"
    before, inside = before.removesuffix(r"\left").strip(), inside.removesuffix(r"\right")
    script = re.match(r"[_^]", after)
    middle = pieces(inside, limit - 2)
    middle[0] = opening + middle[0]
    middle[-1] += closing
    if script or width(after) < 4:
        middle[-1], after = middle[-1] + after, ""
    if width(before) < 4:
        middle[0], before = f"{before} {middle[0]}".strip(), ""
    elif name := re.search(r"\\(max|min|log|exp)$", before):  # a function stays with its bracket
        middle[0], before = name[0] + middle[0], before[: name.start()].strip()
    return [piece for piece in [*pieces(before, limit), *middle, *pieces(after.strip(), limit)] if piece]


def lines(formula: str, limit: int) -> list[str]:
    """The pieces, filled into lines."""
    filled = [""]
    for piece in pieces(formula, limit):
        if filled[-1] and width(f"{filled[-1]} {piece}") > limit:
            filled.append("")
        filled[-1] = f"{filled[-1]} {piece}".strip()
    return filled


def _outermost(formula: str, pattern: str) -> Iterator[re.Match[str]]:
    """The matches that are inside no group."""
    depth = 0
    for found in re.finditer(f"{_NESTING}|{pattern}", formula):
        depth -= bool(found["close"])
        if not depth and (not found.lastgroup or re.fullmatch(pattern, found[0])):
            yield found
        depth += bool(found["open"])
