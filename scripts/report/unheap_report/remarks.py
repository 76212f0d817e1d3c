# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads the remarks that `record` leaves in a binary. docs/formats.md describes them."""
import re
from collections.abc import Iterator
from typing import NamedTuple

from .elf import read_sections
from .errors import InputError

SECTION = b".unheap.remarks"
VERSION = "1"
STATES = ("NoEscape", "ArgEscape", "GlobalEscape", "Unknown")
HOMES = ("heap", "partial", "region", "buffer", "slot", "scalars")  # From the most use of the heap to the least.

TEXT = r"([^\0]*)\0"
DIGITS = "(?:0|[1-9][0-9]{0,39})"
NUMBER = rf"({DIGITS})\0"
NOTES = rf"((?:note\0[^\0]*\0{DIGITS}\0{DIGITS}\0[^\0]*\0)*)"
CHUNK = re.compile(rf"unheap-remarks\0{NUMBER}(?:{TEXT})?")
SITE = re.compile(rf"site\0([0-9a-f]{{16}})\0{TEXT}{TEXT}{NUMBER}{NUMBER}{TEXT}({DIGITS}?)\0"
                  rf"({'|'.join(STATES)})\0({'|'.join(HOMES)})\0{TEXT}{TEXT}{NOTES}")
END = re.compile(r"end\0+")  # A linker may pad between chunks.

Note = tuple[str, str, str, str]  # File, line, column, text.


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
    directory: str

    def notes(self) -> Iterator[Note]:
        fields = self.packed_notes.split("\0")
        return zip(fields[1::5], fields[2::5], fields[3::5], fields[4::5])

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
        if chunk[1] != VERSION:
            raise InputError(f"{'newer' if int(chunk[1]) > int(VERSION) else 'damaged'} remarks: they have version "
                             f"{chunk[1]}, and this unheap-report reads version {VERSION}")
        directory = (chunk[2],)
        position = chunk.end()
        while site := SITE.match(text, position):
            yield Remark._make(site.groups() + directory)
            position = site.end()
        end = END.match(text, position)
        if not end:
            if "\0end\0" not in text[position - 1:]:
                raise InputError("truncated remarks: the last chunk has no end")
            raise InputError(f"damaged remarks: a bad record starts with {text[position:position + 24]!r}")
        position = end.end()


def read_remarks(path: str) -> list[Remark]:
    sections = read_sections(path, SECTION)
    try:
        return [remark for section in sections for remark in parse_remarks(section)]
    except InputError as error:
        raise error.in_file(path) from None
