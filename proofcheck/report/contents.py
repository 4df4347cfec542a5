"""What a page holds and in which order, and where each thing can be found."""

import inspect
import linecache
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import groupby
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from proofcheck.kernel.gate import COORDINATE
from proofcheck.kernel.terms import Term
from proofcheck.library import Claim, general_laws, select
from proofcheck.proving import Lemma
from proofcheck.proving.script import formulas_in
from proofcheck.statements.statement import Hypothesis

from .checks import readable
from .notation import MARKS, Marking, anchor
from .outline import definitions


class Division(NamedTuple):
    """The claims of a folder or of a module."""

    anchor: str
    title: str
    doc: str
    claims: list[Claim]


class Contents:
    """The chosen claims, and all that they rest on. A user's own come first."""

    def __init__(self, chosen: Sequence[Claim]) -> None:
        self.words = import_module("lemmas.page")
        self.uses: dict[Claim, list[Lemma]] = {}
        for claim in chosen:
            self._add(claim)
        self.project = dict.fromkeys([*select(), *(laws := general_laws().values())])
        self.own = [claim for claim in self.uses if not claim.built_in]
        ours = [claim for claim in self.project if claim in self.uses]
        folders: dict[str, list[Claim]] = {}
        for claim in ours:
            folders.setdefault("" if claim in laws else claim.maker.rpartition(".")[0], []).append(claim)
        self.parts = [Division("part:own", "Your own claims", "", self.own)] * bool(self.own)
        self.parts += [self._folder(name, members) for name, members in folders.items()]
        self.claims = [claim for part in self.parts for claim in part.claims]
        self.users = {used: [c for c in self.claims if used in self.uses[c]] for used in self.claims}

        stated = [claim for claim in self.claims if readable(claim)]
        self.hypotheses = list(dict.fromkeys(h for claim in stated for h in claim.statement.hypotheses))
        shared = {h for c in self.project for h in c.namespace.values() if isinstance(h, Hypothesis)}
        self.meanings = {  # a user's D need not be the setting's
            symbol: self.words.SYMBOLS[symbol.name]
            for hypothesis in shared.intersection(self.hypotheses)
            for symbol in hypothesis.formula.free
            if symbol.name in self.words.SYMBOLS
        }
        self.symbols = {claim: self._symbols(claim) for claim in stated}
        every = dict.fromkeys(symbol for symbols in self.symbols.values() for symbol in symbols)
        self.marks = dict(zip(every, MARKS, strict=False))

        # A colon never survives `quote`, so the page's own anchors all have one. Ids may be shared.
        self.anchors: dict[Claim | Hypothesis | Term, str] = {s: anchor(m) for s, m in self.marks.items()}
        taken, named = Counter[str](), list[Claim | Hypothesis]([*ours, *self.own, *self.hypotheses])
        for item in named:
            taken[name := "hypothesis:" * isinstance(item, Hypothesis) + quote(item.id, safe="")] += 1
            self.anchors[item] = name + f":{taken[name]}:" * (taken[name] > 1)

        # Where the ids, the steps and the facts that prose mentions lead.
        written = [c for c in ours if c.maker.count(".") == 1]
        self.facts = self.words.FACTS if written else {}
        self.links = {step: self.anchors[claim] for claim in reversed(written) for step in claim.steps}
        self.links |= {fact: f"fact:{fact}" for fact in self.facts}
        self.links |= {item.id: self.anchors[item] for item in reversed(named)}

    def sections(self, part: Division) -> Iterator[Division]:
        for n, (file, group) in enumerate(groupby(part.claims, lambda claim: claim.where.file), 1):
            (first, *_), path = (claims := list(group)), Path(file)
            title = self.words.TITLES.get(first.maker, _spoken(path.stem))
            doc = inspect.cleandoc(first.namespace.get("__doc__") or "")
            yield Division(f"{part.anchor}:{n}", title if first.built_in else path.name, doc, claims)

    def printer(self, item: Claim | Hypothesis | Term) -> Marking:
        """It marks the symbols that this claim, hypothesis or definition has, and tells them apart."""
        if isinstance(item, Hypothesis | Term):
            return Marking(self.marks).about(item if isinstance(item, Term) else item.formula)
        marks = {symbol: self.marks.get(symbol, "") for symbol in self.symbols[item]}
        return Marking(marks).about(item.statement.formula, *_lines(item))

    def public(self, message: str) -> str:
        """Without the folders of the machine that wrote the page."""
        for claim in sorted(self.claims, key=lambda claim: -len(claim.where.file)):
            name = claim.module.replace(".", "/") + ".py" if claim.built_in else Path(claim.where.file).name
            message = message.replace(claim.where.file, name)
        return message

    def _add(self, claim: Claim) -> None:
        if claim not in self.uses:
            self.uses[claim] = claim.uses if isinstance(claim, Lemma) and readable(claim) else []
            for used in self.uses[claim]:
                self._add(used)
            self.uses[claim] = self.uses.pop(claim)  # after what it uses

    def _folder(self, name: str, claims: list[Claim]) -> Division:
        if not name:
            return Division("part:laws", "General laws", "", claims)
        doc = inspect.getdoc(sys.modules[name]) if "." in name else ""  # the page's title says the rest
        return Division(f"part:{name}", self.words.TITLES.get(name, _spoken(name)), doc or "", claims)

    def _symbols(self, claim: Claim) -> list[Term]:
        """Its definitions, and the variables that are not its alone. The claim itself declares those."""
        statement = claim.statement
        named = definitions(statement, _lines(claim))
        variables = {v for term in [*named, *(h.formula for h in statement.hypotheses)] for v in term.free}
        if claim.maker.startswith("lemmas."):
            variables |= statement.formula.free & self.meanings.keys()
        return [*named, *sorted(variables - {COORDINATE}, key=lambda v: (v.name.lower(), repr(v.value)))]


def _lines(claim: Claim) -> list[Term]:
    return list(formulas_in(claim.proof.body.steps)) if isinstance(claim, Lemma) else []


def _spoken(name: str) -> str:
    return name.rpartition(".")[2].replace("_", " ").capitalize()


def source(claim: Claim) -> str:
    """The function that states it."""
    return "".join(inspect.getblock(linecache.getlines(claim.where.file)[claim.where.line - 1 :]))
