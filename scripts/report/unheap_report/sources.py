# SPDX-License-Identifier: GPL-3.0-or-later
"""Finds the source files that remarks name, and tells whether they are still as they were built."""
import os
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Optional, Union

from .remarks import Chunk, source_digest
from .sites import Report, Site

LARGEST_SOURCE = 16 << 20
MOST_NAMED = 3


class Trouble(NamedTuple):
    name: str
    meaning: str


ABSENT = Trouble("not found", "if the source has moved, name its folder with --source-dir")
UNREADABLE = Trouble("unreadable", "only the remarks are shown")
TOO_LARGE = Trouble(f"larger than {LARGEST_SOURCE >> 20} MiB", "only the remarks are shown")
EDITED = Trouble("edited since the build", "remarks may stand beside the wrong lines until you build and run again")
TOO_SHORT = Trouble("shorter than the remarks need", "after an edit, remarks stand beside the wrong lines")
NEWER = Trouble("newer than the program", "if that is from an edit, remarks may stand beside the wrong lines")


@dataclass(eq=False)
class Source:
    name: str  # As it was recorded.
    path: str  # Where it was built.
    digests: set[str] = field(default_factory=set)  # Objects may have been built from different versions.
    last_line: int = 0  # That a remark names.
    number: Optional[int] = None  # Only those on the page have one.
    found: Optional[str] = None
    trouble: Optional[Trouble] = None


class Fit(NamedTuple):
    """How well a file fits a source; the weightiest evidence is first."""
    same_contents: bool
    trust: int  # The user's folders, then the place of the build, then the working folder.
    same_ending: int
    whole_name: bool


def contents_of(path: str) -> Union[bytes, Trouble]:
    try:
        return TOO_LARGE if os.path.getsize(path) > LARGEST_SOURCE else Path(path).read_bytes()
    except OSError:
        return UNREADABLE


def same_ending(first: str, second: str) -> int:
    """How many of their last parts two paths share."""
    pairs = zip(reversed(first.split("/")), reversed(second.split("/")))
    return next((count for count, (one, other) in enumerate(pairs) if one != other), first.count("/") + 1)


def candidates(source: Source, folders: list[str]) -> Iterator[tuple[Fit, str]]:
    """In the user's folders, the path may have lost any of its leading folders."""
    parts = source.path.split("/")
    places = [(2, os.path.join(folder, *parts[start:])) for folder in folders for start in range(len(parts))]
    for trust, path in [*places, (1, source.path), (0, source.name)]:
        if os.path.isfile(path):
            contents = contents_of(path) if source.digests else None
            same_contents = isinstance(contents, bytes) and source_digest(contents) in source.digests
            fit = Fit(same_contents, trust, same_ending(os.path.abspath(path), source.path),
                      os.path.abspath(path).endswith("/" + os.path.normpath(source.name)))
            yield fit, os.path.realpath(path)


class Sources:
    def __init__(self, report: Report, folders: list[str]) -> None:
        self.report = report
        self.folders = folders
        self.by_path: dict[str, Source] = {}
        self.by_name: dict[tuple[Chunk, str], Source] = {}
        self.numbered: list[Source] = []
        self.no_chunk = Chunk("")
        # Also those that a filter keeps off the page, so that a namesake does not get their text.
        named = dict.fromkeys((remark.chunk, remark.file) for site in report.sites for remark in site.remarks)
        for chunk, name in named:
            self.add(chunk, name)

    def add(self, chunk: Chunk, name: str) -> Source:
        path = os.path.realpath(os.path.join(chunk.directory, name))
        source = self.by_name[chunk, name] = self.by_path.setdefault(path, Source(name, path))
        if name in chunk.digests:
            source.digests.add(chunk.digests[name])
        return source

    def number(self, chunk: Chunk, name: str, line: int) -> Optional[int]:
        """Puts the file on the page."""
        if not name:
            return None
        source = self.by_name.get((chunk, name)) or self.add(chunk, name)
        if source.number is None:
            source.number = len(self.numbered)
            self.numbered.append(source)
        if line > source.last_line:
            source.last_line = line
        return source.number

    @cached_property
    def neighbours(self) -> dict[tuple[str, ...], Chunk]:
        """A chunk for each function, for each file, and for the whole program."""
        return {key: remark.chunk for site in self.report.sites for remark in site.remarks
                for key in ((remark.file, remark.function), (remark.file,), ())}

    def chunk_of(self, site: Site) -> Chunk:
        """A profile holds no folders, so a site without a remark borrows from its nearest neighbour."""
        if site.remarks:
            return site.remarks[0].chunk
        near = self.neighbours
        return near.get((site.file, site.function)) or near.get((site.file,)) or near.get(()) or self.no_chunk

    def find_all(self) -> None:
        """A file goes to the source that it fits best. If two fit alike, only its contents can give it to them."""
        claims: dict[tuple[Fit, str], dict[Source, None]] = defaultdict(dict)
        for source in self.by_path.values():
            for claim in candidates(source, self.folders):
                claims[claim][source] = None
        taken = set()
        for fit, path in sorted(claims, key=lambda claim: claim[0], reverse=True):
            rivals = [source for source in claims[fit, path] if not source.found]
            for source in rivals:
                if fit.same_contents or path == source.path or len(rivals) == 1 and path not in taken:
                    source.found = path
            if rivals:
                taken.add(path)

    def read(self, source: Source) -> tuple[Optional[str], Optional[Trouble]]:
        if not source.found:
            return None, ABSENT
        contents = contents_of(source.found)
        if isinstance(contents, Trouble):
            return None, contents
        lines = contents.splitlines()
        text = b"\n".join(lines).decode("utf-8-sig", "replace")
        if source.digests:
            return text, None if source.digests == {source_digest(contents)} else EDITED
        if source.last_line > len(lines):
            return text, TOO_SHORT
        return text, NEWER if os.path.getmtime(source.found) > os.path.getmtime(self.report.program) else None

    def texts(self) -> Iterator[tuple[Source, Optional[str]]]:
        """Of the files on the page, once all have their numbers."""
        self.find_all()
        for source in self.numbered:
            text, source.trouble = self.read(source)
            yield source, text

    def warnings(self) -> Iterator[str]:
        """Once the texts are read."""
        troubled: dict[Trouble, list[str]] = defaultdict(list)
        for source in self.numbered:
            if source.trouble:
                troubled[source.trouble].append(source.name)
        for trouble, names in troubled.items():
            listed = ", ".join(names[:MOST_NAMED] + ["..."] * (len(names) > MOST_NAMED))
            yield (f"{len(names):,} of {len(self.numbered):,} source files {'is' if len(names) == 1 else 'are'} "
                   f"{trouble.name} ({listed}): {trouble.meaning}")
