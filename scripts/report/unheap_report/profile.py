# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads the profiles that libunheap writes. docs/formats.md describes them."""
import codecs
import re
from dataclasses import dataclass
from typing import NamedTuple, Optional
from urllib.parse import unquote

from .errors import InputError

MAGIC = b"unheap-profile\t"
VERSION = 1
BUCKETS = 16
BUCKET_LIMITS: tuple[Optional[int], ...] = (*(16 << bucket for bucket in range(BUCKETS - 1)), None)
NO_SIZES = ",".join("0" * BUCKETS)

OUTSIDE_ID = "0" * 16
OUTSIDE_NAME = "outside counted code"

ID = r"\t([0-9a-f]{16})"
NUMBER = "(?:0|[1-9][0-9]{0,19})"
TEXT = r"\t([^\t]*)"
SITE = re.compile(f"site{ID}{TEXT}" + rf"\t({NUMBER})" * 9
                  + rf"\t({NUMBER}{f',{NUMBER}' * (BUCKETS - 1)})(?=\t){TEXT}{TEXT}{TEXT}")
SPARED = re.compile(rf"spared{ID}\t({NUMBER})(?:\t|$)")
MISSED = re.compile(f"missed{ID}" + rf"\t({NUMBER})" * 3 + r"(?:\t|$)")
CALL = re.compile(f"call{ID}{TEXT * 3}" + rf"\t({NUMBER})" * 4 + r"(?:\t|$)")
OUTSIDE = re.compile(rf"outside\t({NUMBER})\t({NUMBER})(?:\t|$)")


class Counts(NamedTuple):
    allocations: int = 0
    bytes: int = 0
    fallbacks: int = 0
    served: int = 0
    served_bytes: int = 0
    peak_live: int = 0
    live: int = 0
    outside: int = 0  # Heap allocations that uncounted code made.
    outside_bytes: int = 0
    spared: int = 0  # What the C library would have allocated for the served requests, beyond their blocks.
    overflows: int = 0  # Requests for which a pool had no room.
    unpooled: int = 0  # Requests that could have used a pool, and were given none.
    small_steps: int = 0  # Large blocks that left a pool, since they grew by too little to be worth copying.

    @property
    def heap(self) -> int:
        """All heap allocations of the run."""
        return self.allocations + self.outside

    @property
    def heap_bytes(self) -> int:
        return self.bytes + self.outside_bytes

    @property
    def removed(self) -> int:
        """The allocations that the run would have made without unheap, and did not."""
        return self.served + self.spared

    @property
    def removed_bytes(self) -> int:
        return self.served_bytes


class Counted(NamedTuple):
    """One site in a profile, or what uncounted code allocated beneath one call, or beneath none."""
    counts: Counts
    home: str
    line: str
    column: str
    packed_sizes: str
    type: str
    function: str
    file: str
    callee: Optional[str] = None  # None for a site, and empty where the function is not known.

    def sizes(self) -> list[int]:
        return list(map(int, self.packed_sizes.split(",")))

    def plus(self, other: "Counted") -> "Counted":
        """Processes have separate heaps, so their peaks do not add."""
        counts = Counts._make(map(sum, zip(self.counts, other.counts)))
        peak = max(self.counts.peak_live, other.counts.peak_live)
        sizes = ",".join([str(a + b) for a, b in zip(self.sizes(), other.sizes())])
        return self._replace(counts=counts._replace(peak_live=peak), packed_sizes=sizes)


@dataclass
class Profile:
    path: str
    objects: list[str]  # The executable first.
    sites: dict[str, Counted]
    calls: dict[str, Counted]  # What uncounted code allocated.
    sees_outside: bool = False  # Whether the run could count that.


def unescape(text: str) -> str:
    return unquote(text, errors="surrogateescape")


def check_start(start: bytes) -> None:
    if not MAGIC.startswith(start.removeprefix(codecs.BOM_UTF8)[:len(MAGIC)]):
        raise InputError("not an unheap profile")
    if not start:
        raise InputError("truncated profile: the file is empty")


def damaged(number: int, cause: str) -> InputError:
    return InputError(f"damaged profile: line {number} {cause}")


def number_after_keyword(line: str) -> Optional[int]:
    found = re.match(rf"[^\t]*\t({NUMBER})(\t|$)", line)
    return int(found[1]) if found else None


def check_version(line: str) -> None:
    version = number_after_keyword(line)
    if not version:
        raise damaged(1, "has a bad version")
    if version > VERSION:
        raise InputError(f"newer profile: it has version {version}, and this unheap-report reads version {VERSION}")


def trim(line: str) -> str:
    """Drops the blanks that an editor left. One tab stays, since the last field may be empty."""
    kept = line.rstrip(" \t")
    return kept + "\t" if "\t" in line[len(kept):] else kept


def outside_row(allocations: str, size: str, callee: str = "", function: str = OUTSIDE_NAME, file: str = "",
                line: str = "0", column: str = "0") -> Counted:
    return Counted(Counts(outside=int(allocations), outside_bytes=int(size)), "heap", line, column, NO_SIZES, "",
                   unescape(function), unescape(file), unescape(callee))


def add_other_line(profile: Profile, number: int, line: str) -> None:
    keyword, *rest = line.split("\t")
    if keyword == "object" and rest:
        profile.objects.append(unescape(rest[0]))
    elif call := CALL.match(line):
        if call[1] in profile.calls:
            raise damaged(number, f"repeats the call {call[1]}")
        profile.calls[call[1]] = outside_row(*call.group(7, 8, 2, 3, 4, 5, 6))
    elif outside := OUTSIDE.match(line):
        profile.sees_outside = True
        if outside[1] != "0":
            profile.calls[OUTSIDE_ID] = outside_row(*outside.groups())
    elif (spared := SPARED.match(line)) and spared[1] in profile.sites:
        site = profile.sites[spared[1]]
        profile.sites[spared[1]] = site._replace(counts=site.counts._replace(spared=int(spared[2])))
    elif (missed := MISSED.match(line)) and missed[1] in profile.sites:
        site = profile.sites[missed[1]]
        counts = site.counts._replace(overflows=int(missed[2]), unpooled=int(missed[3]), small_steps=int(missed[4]))
        profile.sites[missed[1]] = site._replace(counts=counts)
    elif keyword in ("site", "call", "outside", "spared", "missed"):
        raise damaged(number, "is not a valid site" if keyword == "site" else f"is not a valid '{keyword}' line")


def parse_profile(path: str, data: bytes) -> Profile:
    check_start(data)
    text = data.decode("utf-8-sig", "surrogateescape").replace("\r\n", "\n").replace("\r", "\n")
    *lines, unfinished = map(trim, text.split("\n"))
    if lines:
        check_version(lines[0])
    profile = Profile(path, [], {}, {})
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            raise damaged(number, "holds a NUL byte")
        if site := SITE.match(line):
            fields = site.groups()
            if fields[0] in profile.sites:
                raise damaged(number, f"repeats the site {fields[0]}")
            names = map(unescape, fields[12:]) if "%" in line else fields[12:]
            profile.sites[fields[0]] = Counted._make((Counts(*map(int, fields[2:9])), fields[1], *fields[9:12],
                                                      *names, None))
        elif line.partition("\t")[0] == "end":
            if number_after_keyword(line) != len(profile.sites):
                raise damaged(number, "states another number of sites than the file holds")
            if any(later.strip("\t") for later in [*lines[number:], unfinished]):
                raise damaged(number, "is the end, but more follows")
            return profile
        else:
            add_other_line(profile, number, line)
    if lines and unfinished.rstrip("\t") == f"end\t{len(profile.sites)}":
        return profile
    raise InputError("truncated profile: its 'end' line is missing")


def read_profile(path: str) -> Profile:
    try:
        with open(path, "rb") as file:
            start = file.read(len(codecs.BOM_UTF8 + MAGIC))
            check_start(start)  # Before reading on: a foreign file may be huge.
            return parse_profile(path, start + file.read())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except InputError as error:
        raise error.in_file(path) from None


def add_profiles(profiles: list[Profile]) -> dict[str, Counted]:
    total = profiles[0].sites | profiles[0].calls if profiles else {}
    for profile in profiles[1:]:
        for site_id, counted in (profile.sites | profile.calls).items():
            total[site_id] = total[site_id].plus(counted) if site_id in total else counted
    return total
