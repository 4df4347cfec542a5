"""Running an author's code, so that what is recorded is what was typed and any fault names its line.

The gate keeps SymPy from simplifying our symbols. That leaves what Python does before SymPy is asked:
`==`, `in`, `and` and `if` turn a formula into a bool, and `Rational(1/3)` hides a float. These happen in
SymPy's classes and Python's, so the methods concerned give way to ones that refuse the author alone.
"""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dis import opname
from fractions import Fraction
from functools import cache
from numbers import Number
from traceback import format_exception_only, walk_stack, walk_tb
from types import FrameType
from typing import Any

import sympy
from sympy.core.parameters import global_parameters
from sympy.core.relational import Relational
from sympy.logic.boolalg import Boolean

from proofcheck.errors import LimitError
from proofcheck.kernel.gate import Applied, Name
from proofcheck.kernel.terms import KernelError
from proofcheck.statements.limits import DEPTH, TOO_DEEP

from .script import Location, ProofError

_LIBRARIES = {"proofcheck", "sympy", "mpmath", "fractions", "collections"}
_SYMBOLIC = (sympy.Expr, Boolean)

_watching = False
_evaluated: set[Any] = set()  # SymPy's own symbols, where the current file has let it compute with them


@contextmanager
def verbatim(author: Callable[..., Any]) -> Iterator[None]:
    """For running a lemma, a definition or a hypothesis."""
    where = Location(author.__code__.co_filename, author.__code__.co_firstlineno)
    with located(where), watched(), sympy.evaluate(False):
        yield


@contextmanager
def located(where: Location) -> Iterator[None]:
    """Whatever the author's code raises becomes a ProofError, at its last line in this file."""
    try:
        yield
    except ProofError:
        raise
    except BaseException as error:
        frames = list(walk_tb(error.__traceback__))
        if isinstance(error, KeyboardInterrupt | MemoryError) and not _was_typed(error):
            raise
        lines = [line for frame, line in frames if frame.f_code.co_filename == where.file]
        where = Location(where.file, lines[-1]) if lines else where
        if isinstance(error, RecursionError) and sum(_is_author(frame) for frame, _ in frames) < DEPTH:
            raise LimitError(f"{where}: {TOO_DEEP}") from error
        if isinstance(error, LimitError):
            raise error if error.__cause__ else LimitError(f"{where}: {error}") from error.__cause__ or error
        message = str(error) if isinstance(error, KernelError) else "".join(format_exception_only(error))
        raise ProofError(where, message.strip()) from error


def _was_typed(error: BaseException) -> bool:
    """It comes from the author's `raise`, and not from the keyboard or the machine."""
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    return bool(
        last and _is_author(last.tb_frame) and _doing(last.tb_frame, last.tb_lasti) == "RAISE_VARARGS"
    )


@contextmanager
def watched() -> Iterator[None]:
    """For running a whole file, or a function in it."""
    global _watching
    _watch_comparisons()
    with ExitStack() as undo:
        if not _watching:
            for owner, name, replacement in _replacements():
                undo.callback(setattr, owner, name, vars(owner).get(name) or getattr(owner, name))
                setattr(owner, name, replacement)
            undo.callback(_evaluated.clear)
        outer, _watching = _watching, True
        try:
            yield
        finally:
            _watching = outer


def _is_author(frame: FrameType) -> bool:
    spec = frame.f_globals.get("__spec__")
    return spec is None or spec.name.partition(".")[0] not in _LIBRARIES


def _doing(frame: FrameType, offset: int) -> str:
    return opname[frame.f_code.co_code[offset]]


@cache
def _watch_comparisons() -> None:
    """These stay in place, idle: to change a class with so many subclasses is slower than to read a lemma."""
    compare = "Python's ==, != and `in` give a bool, not a statement: write Eq(a, b) or Ne(a, b)"
    test = (
        "Python's `and`, `or`, `not` and `if` cannot test a formula: write And or Implies, "
        "and write a <= b <= c as the two relations a <= b, b <= c"
    )
    for owner in sympy.Basic, sympy.Rational, sympy.Integer:
        # A dictionary or a cache may compare and hash its keys: only the operators are refused.
        _refuse(owner, "__eq__", compare, "COMPARE_OP", "CONTAINS_OP")
        _refuse(owner, "__ne__", compare)
    _refuse(sympy.Basic, "__hash__", compare, "CONTAINS_OP")
    for owner in sympy.Expr, Boolean, Relational:
        _refuse(owner, "__bool__", test)


def _refuse(owner: type, name: str, message: str, *instructions: str) -> None:
    original = getattr(owner, name, lambda self: True)

    def method(*operands: Any) -> Any:
        if _watching and _is_author(frame := sys._getframe(1)):
            typed = not instructions or _doing(frame, frame.f_lasti) in instructions
            if typed and _is_symbolic(operands):
                raise KernelError(message)
        return original(*operands)

    setattr(owner, name, method)


def _is_symbolic(operands: tuple[Any, ...]) -> bool:
    """Python's answer would not be the mathematical one. Outside a lemma, SymPy's own symbols are SymPy's."""
    kinds = (Name, Applied) if global_parameters.evaluate else _SYMBOLIC
    return all(isinstance(operand, (Number, *_SYMBOLIC)) for operand in operands) and any(
        isinstance(operand, kinds) and not isinstance(operand, sympy.Rational) for operand in operands
    )


@cache
def _replacements() -> list[tuple[Any, str, Any]]:
    def by_author() -> bool:
        return _is_author(sys._getframe(2))

    def by_nsimplify() -> bool:
        return any(frame.f_code is sympy.nsimplify.__code__ for frame, _ in walk_stack(sys._getframe()))

    def exact(make: Callable[..., Any], hides: Callable[[], bool] = by_author) -> Callable[..., Any]:
        def checked(cls: type, *args: Any, **options: Any) -> Any:
            for value in (*args, *options.values()):
                if isinstance(value, float | sympy.Float) and hides():
                    raise KernelError(f"a float ({float(value)}) is not exact: write Rational(1, 3) for 1/3")
            return make(cls, *args, **options)

        return checked

    return [
        *(
            (kind, "__new__", staticmethod(exact(kind.__new__)))
            for kind in (sympy.Rational, sympy.Integer, Fraction)
        ),
        (Fraction, "from_float", classmethod(exact(vars(Fraction)["from_float"].__func__))),
        (sympy.Float, "__new__", staticmethod(exact(sympy.Float.__new__, by_nsimplify))),
        (sympy.Symbol, "__sympy__", property(_enters)),
        (os, "_exit", sys.exit),
    ]


def _enters(symbol: Any) -> bool:
    """A plain Symbol is a real variable too, unless SymPy may have simplified something made of it."""
    if global_parameters.evaluate:
        _evaluated.add(symbol)
    elif symbol in _evaluated:
        raise KernelError(f"SymPy has computed with {symbol} outside any lemma: declare it with reals")
    return True
