"""All that one call of `verify` finds. Each of a user's files gets the result that it has alone."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any

from proofcheck import library
from proofcheck.library.isolation import apart
from proofcheck.library.sharing import verify_all
from proofcheck.library.verification import Result, digest_of, headlines, verify
from proofcheck.statements.digest import versions

Progress = Callable[[str], object]


@dataclass
class Findings:
    results: list[Result] = field(default_factory=list)
    coq: list[dict[str, Any]] = field(default_factory=list)  # Coq's verdict on each file, and on the rest

    def __add__(self, other: "Findings") -> "Findings":
        return Findings(self.results + other.results, self.coq + other.coq)

    @property
    def passed(self) -> bool:
        return all(result.status != "failed" for result in self.results) and not any(
            v["error"] for v in self.coq
        )

    def as_json(self) -> dict[str, Any]:
        return {
            "claims": [result.as_json() for result in self.results],
            "digest": digest_of(self.results),
            "versions": versions(),
            **({"coq": self._coq()} if self.coq else {}),
            "headlines": [
                {"id": r.id, "status": r.status, "digest": r.digest} for r in headlines(self.results)
            ],
        }

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        width, ids = max(len(result.step) for result in self.results), Counter(r.id for r in self.results)
        for result in self.results:
            whose = f"  (in {result.file or 'the project'})" * (ids[result.id] > 1)
            if result.file and library.is_built_in(result.id):
                whose = f"  (your own claim in {result.file}, not the project's)"
            line = f"{result.status:<7}  {result.step:<{width}}  {result.id}{whose}"
            yield line if line.isprintable() else repr(line)[1:-1]  # an id cannot add a line of its own
            yield from [result.error] if result.error else []
        yield ", ".join(f"{n} {status}" for status, n in Counter(r.status for r in self.results).items())
        if any(result.status == "proved" for result in self.results):
            yield f"digest of the proved statements: sha256:{digest_of(self.results)}"
        yield "checked with " + ", ".join(map(" ".join, versions().items()))
        if self.coq:
            from proofcheck.coq import Verdict

            yield str(Verdict(**self._coq()))
        if main := headlines(self.results):
            yield "\nThe main results:"
        for result in main:
            digest = f"sha256:{result.digest}" if result.digest else ""
            yield f"  {result.id:<{max(len(r.id) for r in main)}}  {result.status}  {digest}".rstrip()

    def _coq(self) -> dict[str, Any]:
        """The first refusal, if there is one; otherwise all that Coq accepted."""
        if refusals := [verdict for verdict in self.coq if verdict["error"]]:
            return refusals[0]
        lists = {key: [*dict.fromkeys(x for v in self.coq for x in v[key])] for key in ("plain", "axioms")}
        theorems = [id for verdict in self.coq for id in verdict["theorems"]]
        return self.coq[0] | lists | {"theorems": theorems, "accepted": any(v["accepted"] for v in self.coq)}


def check(names: list[str], coq: bool, progress: Progress) -> Findings:
    """The claims of these files, ids and steps, or without names all of the project's."""
    if coq:
        from proofcheck.coq import version

        version()  # if it is missing, say so at once
    recheck = progress if coq else None
    if not (names or coq):  # Coq needs every derivation in one process
        return Findings(verify_all(library.select()))
    if not names:
        return _judge(library.select(), recheck, list(library.general_laws().values()))
    files, others = library.split(names)
    found = sum((apart(partial(_judge_file, recheck), file) for file in files), Findings())
    return found + _judge(library.built_in(others, found.results), recheck, []) if others else found


def _judge_file(recheck: Progress | None, file: str) -> Findings:
    found = _judge(list(library.claims_in(file).values()), recheck, [])
    for result in found.results:
        result.file = result.file and file  # also where a helper holds the code
    return found


def _judge(claims: list[library.Claim], recheck: Progress | None, laws: list[library.Claim]) -> Findings:
    results = {claim: verify(claim) for claim in claims}
    if not recheck:
        return Findings(list(results.values()))
    from proofcheck import coq

    verdict = coq.recheck([*laws, *(claim for claim in claims if results[claim].status == "proved")], recheck)
    for claim in filter(verdict.rejects, claims):
        results[claim].status, results[claim].error = "failed", "the kernel accepts it, but Coq does not"
    return Findings(list(results.values()), [asdict(verdict)])
