"""What happened. Full pages never change, so undo shares them and saving archives them once."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal

from heal_tracker.model.records import Count, Record

PAGE = 250

# "routine" and "notable" come from the clock; the log folds them under the digest that follows.
# "new-body" marks a change of harm that is neither a hit nor healing.
Kind = Literal["event", "treatment", "new-body", "routine", "notable", "digest"]


class Entry(Record, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    at: Count
    text: str
    who: Count | None = None
    name: str = ""
    kind: Kind = "event"
    rolls: tuple[str, ...] = ()
    harm: Count | None = None  # afterwards, for the recovery chart
    stun: Count | None = None  # how much of that harm is Stun, in a game that has it

    @property
    def sentence(self) -> str:
        """A text that starts with a capital stands on its own, after a colon."""
        if not self.name:
            return self.text
        return f"{self.name}{':' if self.text[:1].isupper() else ''} {self.text}"


Page = tuple[Entry, ...]


class Log(Record, frozen=True, kw_only=True):
    pages: tuple[Page, ...] = ()
    # Archived pages that could not be read: kept by name, so that they count once they are back.
    # An empty page holds the place of each.
    missing: tuple[str, ...] = ()

    def __len__(self) -> int:
        return sum(map(len, self.pages))

    def __iter__(self) -> Iterator[Entry]:
        return (entry for page in self.pages for entry in page)

    def __reversed__(self) -> Iterator[Entry]:
        return (entry for page in reversed(self.pages) for entry in reversed(page))

    def plus(self, entries: Iterable[Entry]) -> "Log":
        pages = list(self.pages)
        coming = iter(entries)
        if pages and 0 < len(pages[-1]) < PAGE:
            pages[-1] += tuple(islice(coming, PAGE - len(pages[-1])))
        while page := tuple(islice(coming, PAGE)):
            pages.append(page)
        return Log(pages=tuple(pages), missing=self.missing)
