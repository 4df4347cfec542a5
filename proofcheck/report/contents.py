"""What a page holds and in which order, and where each thing can be found."""

import inspect
import linecache
from collections.abc import Iterable, Sequence
from itertools import count, groupby
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import proofcheck
from proofcheck.library import Claim, general_laws, select
from proofcheck.proving import Lemma
from proofcheck.statements.statement import Hypothesis

from .checks import readable

PARTS = {
    "proof": "The proof",
    "beyond": "The sharper theorem",
    "refuted": "Refuted steps",
    "own": "Your own claims",
    "laws": "General laws",
}
_ROOT = Path(proofcheck.__file__).parents[1]


class Section(NamedTuple):
    """The claims of one module."""

    anchor: str
    title: str
    steps: str
    doc: str
    claims: list[Claim]


class Contents:
    """The chosen claims, and all that they rest on."""

    def __init__(self, chosen: Sequence[Claim]) -> None:
        self.uses: dict[Claim, list[Lemma]] = {}
        for claim in chosen:
            self._add(claim)
        self.project = dict.fromkeys([*select(), *general_laws().values()])
        ordered = dict.fromkeys(claim for claim in [*self.project, *self.uses] if claim in self.uses)
        self.members = {part: [claim for claim in ordered if self.part(claim) == part] for part in PARTS}
        self.claims = [claim for members in self.members.values() for claim in members]
        self.users = {used: [c for c in self.claims if used in self.uses[c]] for used in self.claims}
        stated = [claim.statement for claim in self.claims if readable(claim)]
        self.hypotheses = list(dict.fromkeys(h for statement in stated for h in statement.hypotheses))
        # A colon never survives `quote`, so the page's own anchors all have one.
        self.anchors: dict[Claim | Hypothesis, str] = {}
        for claim in ordered:
            self._anchor(claim, "")
        for hypothesis in self.hypotheses:
            self._anchor(hypothesis, "hypothesis:")

    def part(self, claim: Claim) -> str:
        if claim not in self.project:
            return "own"
        return {"beyond": "beyond", "refuted": "refuted", "law": "laws"}.get(claim.step, "proof")

    def sections(self, part: str) -> Iterable[Section]:
        for n, (file, group) in enumerate(groupby(self.members[part], lambda claim: claim.where.file), 1):
            claims, path = list(group), Path(file)
            title = (
                path.name
                if part == "own"
                else path.stem.replace("_", " ").capitalize().replace("Amsgrad", "AMSGrad")
            )
            steps = dict.fromkeys(step for claim in claims for step in claim.steps if part == "proof")
            doc = inspect.cleandoc(claims[0].namespace.get("__doc__") or "")
            yield Section(f"{part}:{n}", title, ", ".join(steps), doc, claims)

    def public(self, message: str) -> str:
        """Without the folders of the machine that wrote the page."""
        for claim in sorted(self.claims, key=lambda claim: -len(claim.where.file)):
            path = Path(claim.where.file)
            name = path.relative_to(_ROOT).as_posix() if claim in self.project else path.name
            message = message.replace(claim.where.file, name)
        return message

    def _add(self, claim: Claim) -> None:
        if claim not in self.uses:
            self.uses[claim] = claim.uses if isinstance(claim, Lemma) and readable(claim) else []
            for used in self.uses[claim]:
                self._add(used)
            self.uses[claim] = self.uses.pop(claim)  # after what it uses

    def _anchor(self, item: Claim | Hypothesis, prefix: str) -> None:
        """A user's claim may have the id of one of the project's."""
        names = (prefix + quote(item.id, safe="") + f":{n}:" * (n > 1) for n in count(1))
        self.anchors[item] = next(name for name in names if name not in self.anchors.values())


def source(claim: Claim) -> str:
    """The function that states it."""
    return "".join(inspect.getblock(linecache.getlines(claim.where.file)[claim.where.line - 1 :]))
