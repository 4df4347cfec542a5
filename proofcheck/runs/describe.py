"""A run, and both sides of a claim on it, as plain text."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from itertools import islice
from typing import Any

from proofcheck.amsgrad import Box, Domain, Run, Simplex, Space, setting
from proofcheck.amsgrad.record import Record
from proofcheck.amsgrad.vectors import Vector
from proofcheck.exact import Real
from proofcheck.kernel.terms import INT, POINT
from proofcheck.printing.text import text

from .derived import Derived
from .instances import Instance
from .tables import At


def settings(run: Record) -> list[str]:
    """A run's inputs in a few lines, with long sequences cut short."""
    if isinstance(run, Run):
        optimiser = run.optimiser
        names = ("alpha", "beta1", "beta2")
        parameters = ", ".join(f"{text.name(name)} = {_number(getattr(optimiser, name))}" for name in names)
        lines = [f"{type(optimiser).__name__} with {parameters}, for T = {run.T}"]
        return [*lines, _place(run), f"b = {_first(map(_number, run.b.values()))}", _gradients(run)]
    assert isinstance(run, Derived)
    symbols = run.system.symbols
    numbers = {s.name: run.value(s.name) for s in symbols if s in run.system.numbers and s is not setting.d}
    lines = [", ".join(f"{text.name(name)} = {_short(z)}" for name, z in numbers.items())] * bool(numbers)
    if {setting.x, setting.u, setting.F} & {*run.system.names.values()}:
        lines.append(_place(run))
    for symbol in symbols:
        if symbol.sort == (INT, POINT) and run.system.is_free(symbol):
            lines.append(
                f"{text(symbol)} = {_first(_point(run.value(symbol.name, t).coordinates) for t in run.x)}"
            )
        elif symbol.sort == POINT and symbol is not setting.u:
            lines.append(f"{text(symbol)} = {_point(run.value(symbol.name).coordinates)}")
        elif symbol is setting.g:
            continue
        elif (chosen := run.chosen.get(symbol)) and symbol.name not in numbers and symbol is not setting.d:
            lines.append(_sequence(text(symbol), chosen, run.system.is_spatial))
    return lines + [_gradients(run)] * bool({setting.g, setting.ell} & {*run.system.names.values()})


def sides(instance: Instance) -> list[str]:
    at = ", ".join(f"{text.name(name)} = {value}" for name, value in instance.at.items())
    return [f"at {at}"] * bool(at) + [f"left  {instance.left}", f"right {instance.right}"]


def _sequence(name: str, chosen: Mapping[At, Any], by_round: bool) -> str:
    """In order from round 1, or else entry by entry."""
    if () in chosen:  # a linear function
        return f"{name} is linear, with slope {text.name(chosen[()]) if chosen[()] else 1}"
    rows: dict[int, list[Real]] = {}
    for at in sorted(chosen):
        rows.setdefault(at[0], []).append(chosen[at])
    if by_round and list(rows) == list(range(1, len(rows) + 1)) and len({*map(len, rows.values())}) == 1:
        return f"{name} = {_first(_point(tuple(row)) for row in rows.values())}"
    return _first((f"{name}({', '.join(map(str, at))}) = {_short(chosen[at])}" for at in sorted(chosen)), 12)


def _place(run: Record) -> str:
    return f"F = {_domain(run.domain)}, x_1 = {_point(run.x[1])}, u = {_point(run.u)}"


def _domain(domain: Domain) -> str:
    if type(domain) is Box:
        return " × ".join(
            f"[{_number(a)}, {_number(b)}]" for a, b in zip(domain.low, domain.high, strict=True)
        )
    if type(domain) is Simplex:
        return f"the simplex in {domain.dimension} coordinates"
    return "the whole space" if type(domain) is Space else str(domain).replace("'", "")


def _gradients(run: Record) -> str:
    return f"g = {_first(map(_point, run.g.values()))}"


def _number(x: Real | int) -> str:
    if isinstance(x, int):
        return str(x)
    decimal = Decimal(x.decimal(12)).normalize()
    return f"{decimal:f}" if x.exact is not None and x == decimal and abs(decimal.adjusted()) < 12 else str(x)


def _short(x: Real | int) -> str:
    """As a fraction, if that is a simple one."""
    return str(x) if isinstance(x, Real) and x.exact is not None and 1 < x.exact.q <= 100 else _number(x)


def _point(p: Vector) -> str:
    return _number(p[0]) if len(p) == 1 else f"({', '.join(map(_number, p))})"


def _first(values: Iterable[str], most: int = 6) -> str:
    shown = list(islice(values, most + 1))
    return ", ".join([*shown[:most], *["…"] * (len(shown) > most)])
