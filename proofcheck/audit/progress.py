"""Progress bars on stderr, if it is a terminal. One appears only once its work has taken a while."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")

_shown = ContextVar("shown", default=False)


@contextmanager
def showing_progress() -> Iterator[None]:
    token = _shown.set(True)
    try:
        yield
    finally:
        _shown.reset(token)


def watch(items: Collection[Item], title: str, inner: bool = False) -> Iterable[Item]:
    """A short inner loop is not worth the cost of a bar."""
    if not _shown.get() or (inner and len(items) < 500):
        return items
    return tqdm(
        items, title, leave=False, delay=2, mininterval=0.5, miniters=None if inner else 1, disable=None
    )
