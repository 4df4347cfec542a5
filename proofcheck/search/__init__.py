"""Hunting for the run that makes a claim tightest, or breaks it. Floats propose; exact arithmetic decides."""

from .hunt import search
from .problem import without
from .witness import Finding, Witness

__all__ = ["Finding", "Witness", "search", "without"]
