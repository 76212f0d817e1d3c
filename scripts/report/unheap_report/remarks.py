# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads the remarks that `record` leaves in a binary. docs/formats.md describes them."""
import codecs
import hashlib
import re
from collections.abc import Iterator
from typing import NamedTuple

from .debug_files import find_debug_file
from .elf import read_outline, read_sections
from .errors import InputError, naming

SECTION = ".unheap.remarks"
VERSION = 2
STATES = ("NoEscape", "ArgEscape", "GlobalEscape", "Unknown")
HOMES = ("heap", "partial", "region", "buffer", "slot", "scalars")  # From the most use of the heap to the least.

TEXT = r"([^\0]*)\0"
DIGITS = "(?:0|[1-9][0-9]{0,39})"
NUMBER = rf"({DIGITS})\0"
PLACED_TEXT = rf"[^\0]*\0{DIGITS}\0{DIGITS}\0[^\0]*\0"
NOTES = rf"(?:note\0{PLACED_TEXT})*"
CHUNK = re.compile(rf"unheap-remarks\0{NUMBER}(?:{TEXT})?")
SITE = re.compile(rf"site\0([0-9a-f]{{16}})\0{TEXT}{TEXT}{NUMBER}{NUMBER}{TEXT}({DIGITS}?)\0"
                  rf"({'|'.join(STATES)})\0({'|'.join(HOMES)})\0{TEXT}{TEXT}({NOTES})"
                  rf"((?:cause\0{PLACED_TEXT}[^\0]*\0(?:all|some)\0(?:exact|merged)\0{NOTES})*)")
OPTION = re.compile(rf"option\0{TEXT}({DIGITS}?)\0")
CAUSE = re.compile(rf"cause\0{TEXT}{NUMBER}{NUMBER}{TEXT}{TEXT}(all|some)\0(exact|merged)\0({NOTES})")
SOURCE = re.compile(rf"source\0{TEXT}([0-9a-f]{{32}})\0")
END = re.compile(r"end\0+")  # A linker may pad between chunks.

Note = tuple[str, str, str, str]  # File, line, column, text.


def unpack_notes(packed: str) -> Iterator[Note]:
    fields = packed.split("\0")
    return zip(fields[1::5], fields[2::5], fields[3::5], fields[4::5])


class Cause(NamedTuple):
    """One thing that keeps a site on the heap. Sites share a cause if its place and text are the same."""
    file: str
    line: str
    column: str
    text: str
    advice: str
    packed_notes: str = ""  # From the site to the cause; empty for the cause that the remark's own notes lead to.
    is_partial: bool = False  # It holds only some of the site's blocks, such as those of one caller.
    is_merged: bool = False  # It may be true only of an object that the analysis could not tell apart.

    def notes(self) -> Iterator[Note]:
        return unpack_notes(self.packed_notes)


class Chunk:
    """What the remarks of one compilation share."""

    def __init__(self, directory: str) -> None:
        self.directory = directory
        self.options: dict[str, str] = {}  # Those that bear on advice.
        self.digests: dict[str, str] = {}  # Of each source file as it was built, by the name that remarks give it.


def source_digest(contents: bytes) -> str:
    """As the plugin computes it. Line ends and a byte order mark move no remark, so they do not count."""
    return hashlib.md5(contents.removeprefix(codecs.BOM_UTF8).replace(b"\r", b""), usedforsecurity=False).hexdigest()


class Remark(NamedTuple):
    """Fields stay as they were recorded, so that reading many is fast."""
    id: str
    function: str
    file: str
    line: str
    column: str
    type: str
    size: str
    state: str
    home: str
    outcome: str
    advice: str
    packed_notes: str
    packed_causes: str
    chunk: Chunk

    @property
    def directory(self) -> str:
        return self.chunk.directory

    def notes(self) -> Iterator[Note]:
        return unpack_notes(self.packed_notes)

    def causes(self) -> list[Cause]:
        """Version 1 records none; there, the last note of a site on the heap stands for its cause."""
        if self.packed_causes:
            return [Cause(file, line, column, text, advice, notes, callers == "some", objects == "merged")
                    for file, line, column, text, advice, callers, objects, notes in CAUSE.findall(self.packed_causes)]
        if self.home != "heap" or not self.packed_notes:
            return []
        file, line, column, text = self.packed_notes.split("\0")[-5:-1]
        return [Cause(file, line, column, text.removeprefix("and "), self.advice)]

    def sentence(self) -> str:
        """As the compiler words it."""
        subject = f"'{self.type}'" if self.type else "a block"
        size = f" ({self.size} byte{'s' * (self.size != '1')})" if self.size and "[" not in self.type else ""
        state = "not analyzed" if self.state == "Unknown" else self.state
        return f"{subject}{size} is {state}: {self.outcome}"


def parse_remarks(section: bytes) -> Iterator[Remark]:
    text = section.decode(errors="surrogateescape").lstrip("\0")
    position = 0
    while position < len(text):
        chunk = CHUNK.match(text, position)
        if not chunk:
            raise InputError("damaged remarks: a chunk has no header")
        if not 0 < int(chunk[1]) <= VERSION:
            raise InputError(f"{'newer' if int(chunk[1]) else 'damaged'} remarks: they have version "
                             f"{chunk[1]}, and this unheap-report reads versions 1 to {VERSION}")
        shared = Chunk(chunk[2])
        position = chunk.end()
        while option := OPTION.match(text, position):
            shared.options[option[1]] = option[2]
            position = option.end()
        while site := SITE.match(text, position):
            yield Remark._make((*site.groups(), shared))
            position = site.end()
        while source := SOURCE.match(text, position):
            shared.digests[source[1]] = source[2]
            position = source.end()
        end = END.match(text, position)
        if not end:
            if "\0end\0" not in text[position - 1:]:
                raise InputError("truncated remarks: the last chunk has no end")
            raise InputError(f"damaged remarks: a bad record starts with {text[position:position + 24]!r}")
        position = end.end()


def read_remarks(path: str) -> list[Remark]:
    binary = read_outline(path)
    if SECTION not in binary.sections:
        binary = find_debug_file(binary) or binary
    sections = read_sections(binary, SECTION)
    with naming(binary.path):
        return [remark for section in sections for remark in parse_remarks(section)]
