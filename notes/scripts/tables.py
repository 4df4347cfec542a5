"""Markdown tables for the manual, generated from the statements."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from proofcheck.library import claims, select
from proofcheck.printing.text import DEFINITIONS, text
from proofcheck.report.outline import definitions


def markdown(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def _code(items: Iterable[str]) -> str:
    return ", ".join(f"`{item}`" for item in items)


def hypotheses() -> str:
    every = dict.fromkeys(
        h for claim in [claims()["regret-bound"], *claims().values()] for h in claim.statement.hypotheses
    )
    return markdown(["hypothesis", "says"], ([f"`{h.id}`", f"`{text(h.formula)}`"] for h in every))


def notation(*ids: str) -> str:
    every = dict.fromkeys(term for id in ids for term in definitions(claims()[id].statement))
    return markdown(
        ["notation", "meaning"], ([f"`{text.defined(term)}`", DEFINITIONS[term].doc] for term in every)
    )


def results(*ids: str) -> str:
    common = claims()["regret-no-gamma"].statement.hypotheses
    rows = []
    for id in ids:
        statement = claims()[id].statement
        further = [hypothesis.id for hypothesis in statement.hypotheses if hypothesis not in common]
        rows.append([f"`{id}`", _code(map(text, statement.claims)), _code(further)])
    return markdown(["claim", "says", "needs"], rows)


def modules() -> str:
    """Those of the written proof, which stand at the top of lemmas/."""
    rows = []
    for module, group in groupby(select(), key=lambda claim: claim.module):
        members, path = list(group), module.replace(".", "/") + ".py"
        if module.count(".") == 1:
            steps = ", ".join(dict.fromkeys(step for claim in members for step in claim.steps))
            rows.append(
                [steps, f"[{path.removeprefix('lemmas/')}]({path})", str(len(members)), f"`pytest {path}`"]
            )
    return markdown(["step", "module", "claims", "test"], rows)
