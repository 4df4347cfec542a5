"""An audit as plain text. The answer comes first."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from math import isfinite

from proofcheck.exact import Real

from .iterates import Comparison, Fit
from .log import Log
from .result import Audit, Finding
from .settings import catalogue

DIGITS = 12
SHOWN = 4  # coordinates of a point
SYMBOLS = {"alpha": "α", "beta1": "β₁", "beta2": "β₂", "epsilon": "ε", "decay": "λ"}


def describe(audit: Audit) -> str:
    sections = [_optimiser(audit), _answer(audit), _settings(audit), _claims(audit), _bounds(audit)]
    return "\n\n".join(filter(None, map("\n".join, sections)))


def _optimiser(audit: Audit) -> Iterator[str]:
    title = audit.figures.replay.setup.optimiser.title
    if not (comparison := audit.iterates):
        yield f"This is {title} on your gradients. To learn whether you ran it, pass --iterates."
        return
    rivals = _titles([fit for fit in comparison.fits if fit.name != comparison.held.name])
    if comparison.departure:
        yield f"Your run is NOT {title}: it departs in round {comparison.first_departure}."
        yield from (f"  {line}" for line in _departure(comparison))
    elif comparison.doubt:
        yield f"Your run is not certified as {title}: {comparison.doubt}."
        yield from [f"  The log cannot tell it from {rivals}."] * bool(rivals)
    elif rivals:
        yield f"Every round of your run fits {title}, to {comparison.held.kind.name} rounding."
        yield f"  The log cannot tell that from {rivals}: on these gradients, their steps differ by less."
    else:
        yield f"Every round of your run is {title}, to {comparison.held.kind.name} rounding."
    if comparison.unseen and not comparison.doubt:
        yield f"  ε is too small here to rule out {comparison.unseen[0].setup.optimiser.title}."


def _departure(comparison: Comparison) -> Iterator[str]:
    closest, fits = comparison.closest, comparison.fits
    if comparison.infinite:
        yield f"{comparison.infinite}, which is not a finite number."
    yield from _off(comparison.held)
    if comparison.arithmetic == "float16":
        yield "Every iterate is a half-precision number, and no step here allows for so much rounding."
    if closest.departure:
        yield f"None fits. The closest, {_title(closest)}, departs in round {closest.departure.round}."
        yield from _off(closest) if closest is not comparison.held else ()
        yield from ["Did you run the settings below? A scheduler needs --rates."] * (not comparison.infinite)
    elif comparison.matches:
        yield f"Every round matches {_title(closest)}."
    else:
        yield f"Every round fits {_titles(fits)}."
        yield "The log cannot tell them apart: on these gradients, their steps differ by less than rounding."
    options = [
        f"--optimiser {fit.name}" + "".join(f" --{n} {_short(z)}" for n, z in fit.setup.inferred.items())
        for fit in fits
        if fit.setup.optimiser in catalogue.OPTIMISERS
    ]
    if options:
        yield f"For its bounds, add {' or '.join(options)}."


def _off(fit: Fit) -> Iterator[str]:
    if (off := fit.departure) and isfinite(off.found):
        found = f"x_{off.round + 1} has {off.found!r} in coordinate {off.coordinate}"
        yield f"{found}; its step gives {off.expected!r} ± {off.allowance:.1e}."


def _title(fit: Fit) -> str:
    numbers = [
        f"{SYMBOLS[n]} = {float(z):g}" for n, z in fit.setup.numbers.items() if n in ("epsilon", "decay")
    ]
    return f"{fit.setup.optimiser.title} ({', '.join(numbers)})" if numbers else fit.setup.optimiser.title


def _titles(fits: list[Fit]) -> str:
    return " or ".join(fit.setup.optimiser.title for fit in fits)


def _answer(audit: Audit) -> Iterator[str]:
    lines = [("regret of your iterates", audit.own_regret, "")]
    if not audit.iterates:
        lines = [("regret", audit.regret, "")]
    if best := min(audit.bounds, key=lambda id: float(audit.bounds[id].value), default=None):
        lines.append(("best proved bound", audit.bounds[best].value, best))
    lines.append(("trivial bound", audit.trivial_bound, "D·Σ‖g_t‖₁, for any points of F"))
    shown = [(label, _short(value), name) for label, value, name in lines if value is not None]
    width, digits = (max(len(line[k]) for line in shown) for k in (0, 1))
    yield from (f"{label:<{width}}  {value:<{digits}}  {name}".rstrip() for label, value, name in shown)
    if audit.iterates and not audit.iterates.certified:
        yield "No bound here covers your run."
    elif not best:
        yield "No bound among the claims below applies."


def _settings(audit: Audit) -> Iterator[str]:
    replay = audit.figures.replay
    setup, (low, high) = replay.setup, replay.box
    numbers = [f"{SYMBOLS[n]} = {_short(setup.numbers[n], 20)}" for n in SYMBOLS if n in setup.numbers]
    if setup.rates:
        numbers[0] = f"rates from {setup.rates.name}"
    yield f"{replay.gradients.name}: T = {replay.T}, d = {replay.d}, as linear losses"
    yield f"{', '.join(numbers)}, schedule {setup.schedule}"
    origin = "" if audit.given_box else ", which just holds the unprojected path"
    yield f"F is the box from {_point(low)} to {_point(high)}{origin}"
    yield f"x_1 = {_point(replay.start)}, " + ", ".join(f"{n} = {_short(replay.numbers[n])}" for n in "DG")
    yield f"the best comparator is u = {_point(replay.u)}"
    yield from (f"note: {note}" for note in audit.notes)


def _claims(audit: Audit) -> Iterator[str]:
    if not audit.claims:
        return
    if audit.iterates and not audit.iterates.certified:
        yield f"These claims are about {audit.figures.replay.setup.optimiser.title}, NOT about your run:"
    width = max(map(len, ["claim", *audit.claims]))
    yield f"{'claim':<{width}}  {'verdict':<14}  {'instances':>9}  {'ties':>8}  largest left/right"
    for id, finding in audit.claims.items():
        yield f"{id:<{width}}  {finding.verdict.status.replace('-', ' '):<14}  {_details(finding)}".rstrip()
    counts = Counter(finding.verdict.status.replace("-", " ") for finding in audit.claims.values())
    yield ", ".join(f"{status}: {count}" for status, count in counts.items())
    if step := audit.tightest:
        verdict = audit.claims[step].verdict
        at = {
            str(v): n
            for tally in verdict.relations
            if tally.ratio == verdict.ratio
            for v, n in tally.at.items()
        }
        where = next((f" in round {at[name]}" for name in "tT" if name in at), "")
        yield f"tightest step: {step}, with left/right = {verdict.ratio:.6g}{where}"


def _details(finding: Finding) -> str:
    verdict = finding.verdict
    if verdict.status != "holds":
        named = any(h.id == verdict.reason for h in finding.statement.hypotheses)
        return f"the hypothesis {verdict.reason} fails" if named else verdict.reason
    ratio = "" if verdict.ratio is None else f"{verdict.ratio:.6g}"
    partly = f"  (only some values of {', '.join(finding.sampled)} are tried)" * bool(finding.sampled)
    return f"{verdict.instances:>9,}  {verdict.ties:>8,}  {ratio}{partly}"


def _bounds(audit: Audit) -> Iterator[str]:
    if audit.bounds:
        yield f"the exact replay has regret = {_short(audit.regret)}"
    for id, bound in sorted(audit.bounds.items(), key=lambda item: float(item[1].value)):
        yield f"  ≤ {_short(bound.value):<19} {id}"
        yield from (f"      {_short(value):<19} {formula}" for formula, value in bound.terms.items())


def _short(x: Real, digits: int = DIGITS) -> str:
    number = Decimal(x.decimal(digits)).normalize()
    return f"{number:f}" if -6 < number.adjusted() < digits else f"{number:e}"


def _point(p: Log) -> str:
    shown = [*map(_short, p[:, :SHOWN].row(0))]
    if (p.floats == p.floats[0, 0]).all():
        return shown[0]
    return f"({', '.join(shown)}{', …' * (p.floats.size > SHOWN)})"
