"""Why an action was not taken. Each message is written for the GM."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refusal(Exception):
    """The rules do not allow it. The GM can overrule a soft one (C7)."""

    def __init__(self, reason: str, *, soft: bool = False) -> None:
        super().__init__(reason)
        self.soft = soft


class Invalid(Refusal):
    """The input is malformed or out of range. `field` names the culprit, if there is one."""

    def __init__(self, reason: str, field: str = "") -> None:
        super().__init__(reason)
        self.field = field


@contextmanager
def about(subject: str) -> Iterator[None]:
    """Say what any `Invalid` raised inside is about."""
    try:
        yield
    except Invalid as error:
        raise Invalid(f"{subject}: {error}") from None
