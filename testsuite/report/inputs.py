# SPDX-License-Identifier: GPL-3.0-or-later
"""Writes the binaries and profiles that the tests and the benchmark read."""
import struct
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Optional

COMMAND = [sys.executable, str(Path(__file__).resolve().parents[2] / "scripts/unheap-report")]


@dataclass
class Example:
    id: int
    function: str = "area"
    file: str = "shape.c"
    line: int = 1
    type: str = "struct vec"
    size: str = "16"
    state: str = "GlobalEscape"
    home: str = "heap"
    outcome: str = "stays on the heap"
    advice: str = ""
    notes: Sequence[tuple[str, int, str]] = ()
    causes: Sequence[tuple[str, int, str, str]] = ()  # File, line, text, advice.
    allocations: int = 0
    bytes: int = 0
    served: int = 0
    peak: int = 0
    live: int = 0
    spared: int = 0
    column: int = 3


@dataclass
class Call:
    """What uncounted code allocated beneath one call."""
    id: int
    callee: str = "getline"
    function: str = "area"
    file: str = "shape.c"
    line: int = 1
    allocations: int = 0
    bytes: int = 0


def encode(text: str) -> bytes:
    return text.encode(errors="surrogateescape")


def remarks_chunk(sites: Sequence[Example], directory: str = "", digests: Sequence[tuple[str, str]] = ()) -> bytes:
    fields: list[object] = ["unheap-remarks", 2, directory]
    for site in sites:
        fields += ["site", f"{site.id:016x}", site.function, site.file, site.line, site.column, site.type, site.size,
                   site.state, site.home, site.outcome, site.advice]
        for file, line, text in site.notes:
            fields += ["note", file, line, 5, text]
        for file, line, text, advice in site.causes:
            fields += ["cause", file, line, 5, text, advice, "all", "exact"]
    for name, digest in digests:
        fields += ["source", name, digest]
    return encode("".join(f"{field}\0" for field in [*fields, "end"]))


def profile(sites: Sequence[Example], objects: Sequence[str] = ("/elsewhere/app",), calls: Sequence[Call] = (),
            outside: Optional[tuple[int, int]] = (0, 0)) -> bytes:
    """OUTSIDE is the allocations and bytes beneath no call; None for a run that could not see uncounted code."""
    escapes = {code: f"%{code:02X}" for code in [*range(32), ord("%")]}
    lines: list[Sequence[object]] = [["unheap-profile", 1], ["outside", *outside] if outside else ["process", 7],
                                     *(["object", path] for path in objects)]
    reached = [site for site in sites if site.allocations or site.served]
    for site in reached:
        sizes = ",".join(map(str, [site.served, 0, site.allocations] + [0] * 13))
        lines.append(["site", f"{site.id:016x}", site.home, site.allocations, site.bytes,
                      0 if site.home == "heap" else site.allocations, site.served, 16 * site.served, site.peak,
                      site.live, site.line, site.column, sizes, site.type, site.function, site.file])
        if site.spared:
            lines.append(["spared", f"{site.id:016x}", site.spared])
    lines += [["call", f"{call.id:016x}", call.callee, call.function, call.file, call.line, 3, call.allocations,
               call.bytes] for call in calls]
    lines.append(["end", len(reached)])
    return encode("".join("\t".join(str(field).translate(escapes) for field in line) + "\n" for line in lines))


def elf(remarks: bytes, word: str = "Q", order: str = "<") -> bytes:
    """The smallest object file that has the section. WORD is Q for 64 bits, and I for 32."""
    names = b"\0.shstrtab\0.unheap.remarks\0"
    header = struct.Struct(f"{order}4sBBB9xHHI{word * 3}I6H")
    section = struct.Struct(f"{order}II{word * 4}II{word * 2}")
    start = header.size + 3 * section.size
    return b"".join([
        header.pack(b"\x7fELF", "IQ".index(word) + 1, "<>".index(order) + 1, 1, 1, 0, 1, 0, 0, header.size, 0,
                    header.size, 0, 0, section.size, 3, 1),
        bytes(section.size),
        section.pack(1, 3, 0, 0, start, len(names), 0, 0, 1, 0),
        section.pack(11, 1, 0, 0, start + len(names), len(remarks), 0, 0, 1, 0),
        names, remarks])
