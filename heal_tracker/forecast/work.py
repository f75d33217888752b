"""Long jobs as generators, so that a window can run them a slice at a time, or drop them."""

from collections.abc import Generator
from typing import TypeVar

T = TypeVar("T")
Work = Generator[None, None, T]


def finish(work: Work[T]) -> T:
    """Run a job to its end."""
    try:
        while True:
            next(work)
    except StopIteration as stop:
        result: T = stop.value
        return result
