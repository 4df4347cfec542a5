"""Hypothesis draws the tapes from which runs are read, and shrinks one whose run breaks a claim."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import count
from random import Random

from hypothesis import HealthCheck, Phase, find, settings, strategies
from hypothesis.errors import NoSuchExample

from proofcheck.runs.generator import TAPE

BATCH = 250
QUOTA = 200  # runs for each claim in each shard


def shards() -> range:
    """A profile with more examples has them in several pools, so that one at a time is in memory."""
    return range(max(1, settings().max_examples // QUOTA))


def tapes(seed: object) -> Iterator[bytes]:
    for batch in count():
        drawn: list[bytes] = []
        smallest(lambda tape, drawn=drawn: drawn.append(tape), (seed, batch))  # type: ignore[misc]
        yield from drawn[1:]  # the first is always all zeros


def smallest(condition: Callable[[bytes], object], seed: object) -> bytes | None:
    """The least tape that meets the condition, if one of a batch does."""
    quiet = settings(
        max_examples=BATCH,
        database=None,
        phases=[Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
    )
    with suppress(NoSuchExample):
        tape = strategies.binary(min_size=TAPE, max_size=TAPE)
        return find(tape, lambda data: bool(condition(data)), settings=quiet, random=Random(str(seed)))
    return None
