"""The Coq files for some lemmas: what each holds, and the order in which they compile."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofcheck import library
from proofcheck.kernel.axioms import AXIOMS
from proofcheck.proving import Lemma
from proofcheck.refutation import Refutation

from .arithmetic import IMPORTS
from .derivations import Derivations
from .files import LIBRARY, Block, File, handwritten, save
from .names import comment
from .terms import Printer

HEADLINES = ("regret-bound", "rate-geometric", "rate-reciprocal", "regret-monotone", "regret-sharp")
STEPS_PER_FILE = 250  # arithmetic steps are independent, so their files compile side by side


@dataclass(frozen=True)
class Result:
    """A theorem that Coq must accept as a proof of a statement. Both are qualified names."""

    claim: str
    theorem: str
    statement: str


@dataclass
class Development:
    files: list[File]  # each after those that it requires
    results: list[Result]

    def write(self, folder: str | Path) -> list[Path]:
        """Write the files, Audit.v and a _CoqProject that lists them in order. Raises InputError."""
        texts = {file.name: file.text for file in [*self.files, audit(self.results)]}
        texts["_CoqProject"] = "\n".join([f"-Q . {LIBRARY}", *texts, ""])
        save(texts, Path(folder))
        return [Path(folder, name) for name in texts]


def develop(claims: Iterable[Lemma | Refutation]) -> Development:
    """The lemmas among these claims, and all that they cite. Raises ProofError if one is not proved.

    With all the HEADLINES among them, their plain statements are derived too.
    """
    project = library.claims()
    own = set(project.values())
    lemmas = [claim for claim in claims if isinstance(claim, Lemma)]
    lemmas = _with_citations(sorted(lemmas, key=lambda lemma: (not lemma.is_law, lemma not in own)))
    printer = Printer()
    statements = _statements(
        sorted(lemmas, key=lambda lemma: lemma not in own), printer
    )  # first pick of names
    axioms = [
        Block(f"Lemma {printer.name(id, f'axiom_{id}')} : {printer(axiom)}.\nProof. exact Axioms.{id}. Qed.")
        for id, axiom in AXIOMS.items()
    ]
    derivations = Derivations(lemmas, printer)
    statements += map(Block, printer.declarations)  # those that only proofs mention
    steps = derivations.arithmetic
    arithmetic = [
        _file(f"Arithmetic{n}", "Arithmetic steps, each with its certificate.", [], [Block(IMPORTS), *part])
        for n, part in enumerate(
            (steps[k : k + STEPS_PER_FILE] for k in range(0, len(steps), STEPS_PER_FILE)), 1
        )
    ]
    cited = [_file("Statements", "What each claim says.", [], statements), *arithmetic]
    proofs = _file(
        "Proofs",
        "The kernel's axioms, then its derivation of each claim.",
        cited,
        axioms + derivations.proofs,
    )
    files = [handwritten("Prelude"), *cited, proofs]
    results = [_result(lemma.id, printer.name(lemma, lemma.id), "Proofs", "Statements") for lemma in lemmas]
    if all(project[id] in lemmas for id in HEADLINES):
        plain = [*HEADLINES, "not-vacuous"]
        files += [handwritten("Plain"), handwritten("Witness", plain), handwritten("Glue", plain)]
        results += [_result(id, id.replace("-", "_"), "Glue", "Plain") for id in HEADLINES]
        results.append(_result("not-vacuous", "not_vacuous", "Witness", "Plain"))
    return Development(files, results)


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


def _result(claim: str, name: str, proofs: str, statements: str) -> Result:
    return Result(claim, f"{proofs}.{name}", f"{statements}.{name}")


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
        blocks += [Block(declaration, lemma.id) for declaration in printer.declarations]
        printer.declarations.clear()
    return blocks


def _file(module: str, purpose: str, cited: list[File], blocks: list[Block]) -> File:
    modules = " ".join(["Prelude", *(file.module for file in cited)])
    head = f"From Coq Require Import Reals.\nFrom {LIBRARY} Require Import {modules}.\nOpen Scope R_scope."
    return File(module, [Block(comment(purpose)), Block(head), *blocks])
