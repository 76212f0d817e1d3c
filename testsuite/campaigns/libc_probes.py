# SPDX-License-Identifier: GPL-3.0-or-later
"""Shows that the plugin applies rows: each function is called with a new block for each of its pointers, and just
those that its row keeps must escape."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

import libc_headers
from libc_headers import Declaration
from libc_rows import Row


def probe(row: Row, declaration: Declaration) -> str:
    """The line of each allocation is the number of its parameter."""
    blocks = [number for number, role in enumerate(row.roles, 1) if role.is_pointer and not role.has("attributes")]
    arguments = [f"block{number}" if number in blocks else "0" if role.is_pointer else "number"
                 for number, role in enumerate(row.roles, 1)]
    call = f"({declaration.name})({', '.join(arguments)});"
    return "\n".join([
        f"void probe_{row.symbol}(int number) {{",
        *(f"#line {number}\nvoid *block{number} = malloc(1024);" for number in blocks),
        "#line 100",
        call if declaration.result == "void" else f"sink = !{call}",
        *(f"free(block{number});" for number in blocks),
        "}\n"])


def source_for(row: Row, declaration: Declaration) -> str:
    """The address keeps the function in the dump even if GCC replaces the call, as it does bcopy with memmove."""
    address = f"#undef {declaration.name}\nvoid *address_{row.symbol} = (void *){declaration.name};\n"
    return address + (probe(row, declaration) if any(role.is_pointer for role in row.roles) else "")


def dump_of(source: str, dialect: str, scratch: Path) -> str:
    options = ["-O1", "-fchecking=2", *(f"-fplugin-arg-unheap-{each}" for each in ("analyze-only", "dump", "dump=ir"))]
    command = [os.environ.get("UNHEAP_GCC", "unheap-gcc"), *libc_headers.flags_for(dialect), *options]
    libc_headers.output_of([*command, "-o", str(scratch / "probes.s")], source)
    (dump,) = scratch.glob("*.unheap")
    return dump.read_text(encoding="utf-8")


def problems_in(dump: str, rows: list[Row]) -> Iterator[tuple[Row, str]]:
    known = set(re.findall(r"^function (\w+)#\d+ .*\blibrary ", dump, re.MULTILINE))
    states = {(symbol, int(number)): state
              for symbol, number, state in re.findall(r"^probe_(\w+): (\d+): .* is (\w+)", dump, re.MULTILINE)}
    for row in rows:
        if row.symbol not in known:
            yield row, "is not recognized by the plugin"
        # The comparison is unknown here, and may keep what it sees.
        elif not any(role.has("comparison") for role in row.roles):
            for number, role in enumerate(row.roles, 1):
                state = states.get((row.symbol, number))
                if role.is_pointer and not role.has("attributes") and role.has("kept") != (state == "GlobalEscape"):
                    yield row, f"parameter {number} is {state} to the plugin"


def problems(rows: list[tuple[Row, list[Declaration]]], scratch: Path) -> Iterator[tuple[Row, str]]:
    # A header's declaration is what programs call, where there is one.
    chosen = [(row, max(declarations, key=lambda each: bool(each.file))) for row, declarations in rows]
    for dialect in sorted({declaration.dialect for _, declaration in chosen}):
        some = [(row, declaration) for row, declaration in chosen if declaration.dialect == dialect]
        source = libc_headers.INCLUDES + "volatile int sink;\n" + "".join(source_for(*each) for each in some)
        yield from problems_in(dump_of(source, dialect, scratch), [row for row, _ in some])
