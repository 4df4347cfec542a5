"""An audit as plain text."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal

from proofcheck.amsgrad.vectors import Vector
from proofcheck.exact import Real

from .iterates import Comparison
from .result import Audit, Finding

DIGITS = 12
SHOWN = 4  # coordinates of a point


def describe(audit: Audit) -> str:
    sections = [_settings(audit), _iterates(audit), _claims(audit), _regret(audit)]
    return "\n\n".join(filter(None, map("\n".join, sections)))


def _settings(audit: Audit) -> Iterator[str]:
    replay, values = audit.model.replay, audit.model.values
    box, settings = replay.box, replay.settings
    alpha, beta1, beta2 = (_short(values[name], 20) for name in ("alpha", "beta1", "beta2"))
    yield f"{replay.gradients.name}: T = {replay.T}, d = {replay.d}, replayed exactly as linear losses"
    yield f"α = {alpha}, β₁ = {beta1}, β₂ = {beta2}, schedule {settings.schedule}"
    origin = "" if settings.box else ", which just holds the unprojected path"
    yield f"F is the box from {_point(box.low)} to {_point(box.high)}{origin}"
    yield f"x_1 = {_point(settings.start)}, D = {_short(values['D'])}, G = {_short(values['G'])}"
    yield from (f"note: {note}" for note in audit.notes)


def _iterates(audit: Audit) -> Iterator[str]:
    if not (comparison := audit.iterates):
        return
    if not (off := comparison.departure):
        yield f"Every round of your run is the theorem's algorithm, to {comparison.arithmetic} rounding."
        return
    yield f"Your run is NOT the theorem's algorithm: it departs in round {off.round}."
    yield (
        f"  x_{off.round + 1} has {off.found!r} in coordinate {off.coordinate}; the theorem's step gives "
        f"{off.expected!r} ± {off.allowance:.1e} in {comparison.arithmetic}."
    )
    yield from _variants(comparison)
    yield "No bound here covers your run. Below is the theorem's algorithm on the same gradients."


def _variants(comparison: Comparison) -> Iterator[str]:
    fits = [f"{fit.variant.title} with ε = {fit.epsilon:g}" for fit in comparison.fits]
    if not fits:
        yield "  Nor is it PyTorch's, Keras's or optax's AMSGrad, or Adam. Did you run the settings above?"
        return
    yield f"  Every round matches {fits[0]}, at the constant rate α."
    if fits[1:]:
        yield f"  These gradients cannot tell that from {', or '.join(fits[1:])}."


def _claims(audit: Audit) -> Iterator[str]:
    width = max(map(len, ["claim", *audit.claims]))
    yield f"{'claim':<{width}}  {'verdict':<14}  {'instances':>9}  {'ties':>8}  largest left/right"
    for id, finding in audit.claims.items():
        yield f"{id:<{width}}  {finding.verdict.status.replace('-', ' '):<14}  {_details(finding)}".rstrip()
    counts = Counter(finding.verdict.status.replace("-", " ") for finding in audit.claims.values())
    yield ", ".join(f"{status}: {count}" for status, count in counts.items())
    if step := audit.tightest:
        verdict = audit.claims[step].verdict
        at = {
            v.name: n
            for tally in verdict.relations
            if tally.ratio == verdict.ratio
            for v, n in tally.at.items()
        }
        yield f"tightest step: {step}, with left/right = {verdict.ratio:.6g} in round {at.get('t', at['T'])}"


def _details(finding: Finding) -> str:
    verdict = finding.verdict
    if verdict.status != "holds":
        named = any(h.id == verdict.reason for h in finding.statement.hypotheses)
        return f"the hypothesis {verdict.reason} fails" if named else verdict.reason
    ratio = "" if verdict.ratio is None else f"{verdict.ratio:.6g}"
    partly = f"  (only some values of {', '.join(finding.sampled)} are tried)" * bool(finding.sampled)
    return f"{verdict.instances:>9,}  {verdict.ties:>8,}  {ratio}{partly}"


def _regret(audit: Audit) -> Iterator[str]:
    yield f"regret = {_short(audit.regret)}, against the best comparator u = {_point(audit.model.replay.u)}"
    for id, bound in sorted(audit.bounds.items(), key=lambda item: float(item[1].value)):
        yield f"  ≤ {_short(bound.value):<19} {id}"
        yield from (f"      {_short(value):<19} {formula}" for formula, value in bound.terms.items())
    if audit.bounds and not audit.iterates:
        yield "These bounds are for the theorem's algorithm. To learn whether you ran it, pass --iterates."


def _short(x: Real, digits: int = DIGITS) -> str:
    number = Decimal(x.decimal(digits)).normalize()
    return f"{number:f}" if -6 < number.adjusted() < digits else f"{number:e}"


def _point(p: Vector) -> str:
    shown = [_short(p_i) for p_i in p]
    if len(set(shown)) == 1:
        return shown[0]
    return f"({', '.join(shown[:SHOWN])}{', …' * (len(p) > SHOWN)})"
