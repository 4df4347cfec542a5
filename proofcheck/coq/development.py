"""The Coq files for some lemmas: what each holds, and the order in which they compile."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from importlib.resources import files as resources
from pathlib import Path
from textwrap import fill

from proofcheck import library
from proofcheck.kernel.axioms import AXIOMS
from proofcheck.proving import Lemma
from proofcheck.refutation import Refutation

from . import handwritten
from .arithmetic import abbreviated
from .derivations import Derivations
from .files import LIBRARY, PROJECT, Block, File, Result, save
from .names import comment, identifier
from .terms import Printer

MANY_STEPS = 200  # arithmetic steps are independent, so more than these are dealt into four files
_EXPAND = comment("Writes out every definition, so that a proof by hand need not know their names.")


@dataclass
class Development:
    files: list[File]  # each after those that it requires
    results: list[Result]

    def write(self, folder: str | Path) -> list[Path]:
        """Write the files, Audit.v and a _CoqProject that lists them in order. Raises InputError."""
        texts = {file.name: file.text for file in [*self.files, audit(self.results)]}
        texts[PROJECT] = "\n".join([f"-Q . {LIBRARY}", *texts, ""])
        save(texts, Path(folder))
        return [Path(folder, name) for name in texts]


def develop(claims: Iterable[Lemma | Refutation]) -> Development:
    """The lemmas among these claims, and all that they cite. Raises ProofError if one is not proved.

    The plain statements that follow from them are derived too.
    """
    project = {lemma: place for place, lemma in enumerate(library.claims().values())}
    lemmas = [claim for claim in claims if isinstance(claim, Lemma)]
    lemmas = _with_citations(sorted(lemmas, key=lambda lemma: (not lemma.is_law, lemma not in project)))
    printer = Printer()
    # The project's claims have first pick of names, in the order of reading: handwritten files use them.
    statements = _statements(sorted(lemmas, key=lambda lemma: project.get(lemma, len(project))), printer)
    axioms = [
        Block(f"Lemma {printer.name(id, f'axiom_{id}')} : {printer(axiom)}.\nProof. exact Axioms.{id}. Qed.")
        for id, axiom in AXIOMS.items()
    ]
    derivations = Derivations(lemmas, printer)
    statements += map(Block, printer.declarations)  # those that only proofs mention
    defined = fill(" ".join(["point", *printer.defined]), 100, subsequent_indent="  ")
    statements.append(Block(f"{_EXPAND}\nLtac expand := cbv beta delta [{defined}]."))
    steps = derivations.arithmetic
    parts = [steps[k::4] for k in range(4)] if len(steps) > MANY_STEPS else [steps]
    arithmetic = [
        _file(f"Arithmetic{n}", "Arithmetic steps, each with its certificate.", [], abbreviated(part))
        for n, part in enumerate(parts, 1)
    ]
    cited = [_file("Statements", "What each claim says.", [], statements), *arithmetic]
    proofs = _file(
        "Proofs",
        "The kernel's axioms, then its derivation of each claim.",
        cited,
        axioms + derivations.proofs,
    )
    names = {lemma: printer.name(lemma, lemma.id) for lemma in lemmas}
    results = [Result(lemma, f"Proofs.{name}", f"Statements.{name}") for lemma, name in names.items()]
    plain = handwritten.supported(absent={identifier(lemma.id) for lemma in project.keys() - lemmas})
    results += [result for file in plain for result in handwritten.proved_in(file)]
    prelude = handwritten.read(resources(__package__) / "Prelude.v")
    return Development([prelude, *cited, proofs, *plain], results)


def audit(results: Sequence[Result]) -> File:
    """Coq accepts `Admitted`, so ask what the results rest on. Asking once for all saves a second each."""
    modules = sorted(
        {name.split(".")[0] for result in results for name in (result.theorem, result.statement)}
    )
    head = comment("Each theorem has its statement as its type, and these are all the axioms behind them.")
    blocks = [
        Block(f"{head}\nFrom {LIBRARY} Require {' '.join(modules)}."),
        Block("Definition everything :="),
    ]
    blocks += [
        Block(f"  let _ : {result.statement} := {result.theorem} in", result.claim) for result in results
    ]
    return File("Audit", [*blocks, Block("  tt."), Block("Print Assumptions everything.")])


def _with_citations(lemmas: Iterable[Lemma]) -> list[Lemma]:
    found: dict[Lemma, None] = {}

    def visit(lemma: Lemma) -> None:
        if lemma not in found:
            _ = lemma.theorem  # refuses circular citations
            for cited in lemma.uses:
                visit(cited)
            found[lemma] = None

    for lemma in lemmas:
        visit(lemma)
    return list(found)


def _statements(lemmas: Iterable[Lemma], printer: Printer) -> list[Block]:
    blocks = []
    for lemma in lemmas:
        name, text = printer.name(lemma, lemma.id), printer.statement(lemma.statement)
        title = f"{lemma.id} [{lemma.step}]" if lemma.step else lemma.id
        printer.declarations.append(
            f"{comment(f'{title}. {lemma.doc}')}\nDefinition {name} : Prop :=\n  {text}."
        )
        blocks += [Block(declaration, lemma) for declaration in printer.declarations]
        printer.declarations.clear()
    return blocks


def _file(module: str, purpose: str, cited: list[File], blocks: list[Block]) -> File:
    modules = " ".join(["Prelude", *(file.module for file in cited)])
    head = f"From Coq Require Import Reals.\nFrom {LIBRARY} Require Import {modules}.\nOpen Scope R_scope."
    return File(module, [Block(comment(purpose)), Block(head), *blocks])
