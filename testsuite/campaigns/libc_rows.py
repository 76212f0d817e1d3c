# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads a library's description. The plugin has the strict parser; this one only takes rows apart."""

import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

LIBC = Path(__file__).resolve().parents[2] / "plugin/libraries/libc.txt"
NUMBERS = {"number", "byte", "length", "flag", "size", "alignment"}
ROW = re.compile(r"(?P<symbol>[\w.]+)\((?P<parameters>[^)]*)\)\s*(?:->(?P<result>[^;]*))?(?:;(?P<effects>.*))?")


@dataclass(frozen=True)
class Role:
    """What a row says of one parameter."""

    words: frozenset[str]
    bound: Optional[int]

    def has(self, *words: str) -> bool:
        return not self.words.isdisjoint(words)

    @property
    def is_pointer(self) -> bool:
        return self.words.isdisjoint(NUMBERS)


@dataclass(frozen=True)
class Row:
    symbol: str
    line: int
    roles: list[Role]
    unnamed: Optional[list[str]]  # The words before `...`, if the row has that.
    results: list[str]
    effects: set[str]

    @property
    def keeps_all(self) -> bool:
        follows_unnamed = self.unnamed or any(role.has("printf", "scanf") for role in self.roles)
        return not follows_unnamed and all(role.has("kept") for role in self.roles if role.is_pointer)

    @property
    def length(self) -> int:
        """The number of the `length` parameter, from 1; or 0."""
        return next((number for number, role in enumerate(self.roles, 1) if role.has("length")), 0)


@dataclass(frozen=True)
class Library:
    headers: list[str]
    rows: dict[str, Row]


def parse_role(words: list[str]) -> Role:
    bound = next((int(word) for word in words if word.isdigit()), None)
    return Role(frozenset(word for word in words if not word.isdigit()), bound)


def parse_row(match: re.Match[str], line: int) -> Row:
    parameters = [text.split() for text in match["parameters"].split(",") if text.strip()]
    unnamed = parameters.pop()[:-1] if parameters and parameters[-1][-1] == "..." else None
    results = [text.strip() for text in (match["result"] or "").split(" or ") if text.strip()]
    roles = [parse_role(words) for words in parameters]
    return Row(match["symbol"], line, roles, unnamed, results, set((match["effects"] or "").split()))


def read(path: Path) -> Library:
    library = Library([], {})
    for line, text in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        text = text.partition("#")[0].strip()
        if match := ROW.fullmatch(text):
            library.rows[match["symbol"]] = parse_row(match, line)
        elif text.startswith("headers "):
            library.headers.extend(text.split()[1:])
        elif text and not text.startswith("unheap-library "):
            sys.exit(f"{path}:{line}: this is not a row: {text}")
    return library
