# SPDX-License-Identifier: GPL-3.0-or-later
"""Checks each row of descriptions of the C library against glibc's headers, against what GCC knows of its builtins,
and against the plugin. $CC and $CXX name the GCC, and $UNHEAP_GCC the driver."""

import argparse
import sys
import tempfile
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

import libc_headers
import libc_probes
import libc_rows
from libc_headers import Declaration, Parameter
from libc_rows import Role, Row

WRITING = ("writes", "filled", "destination", "end", "cursor", "owned", "sorted", "new")
READING = ("reads", "source", "cursor", "owned", "sorted", "compared", "attributes", "printf", "scanf", "translated",
           "list", "reads-through", "writes-through")
BOUNDED_BY_LENGTH = ("reads", "writes", "filled", "source", "destination")


def may_write(role: Role) -> bool:
    return role.has("kept", "text", *WRITING)


def may_read(role: Role) -> bool:
    return role.has("kept", "text", *READING)


def length_of(row: Row, role: Role) -> int:
    return row.length if role.has(*BOUNDED_BY_LENGTH) and role.bound is None else 0


def has_shape(row: Row, declaration: Declaration) -> bool:
    pointers = [parameter.kind != "number" for parameter in declaration.parameters]
    return (pointers == [role.is_pointer for role in row.roles]
            and declaration.is_variadic == (row.unnamed is not None)
            and (declaration.result == "pointer" or not row.results))


def is_in_headers(file: str, patterns: list[str]) -> bool:
    """glibc's folders are called include, or are named after the target."""
    parts = PurePath(file).parts
    start = max(index for index, part in enumerate(parts) if part == "include" or "-linux-" in part) + 1
    return any(fnmatchcase("/".join(parts[start:]), pattern) for pattern in patterns)


def type_problems(role: Role, parameter: Parameter) -> Iterator[str]:
    if parameter.kind == "function" and not role.has("kept", "comparison"):
        yield "is a function, but is neither kept nor a comparison"
    if parameter.kind == "number" and parameter.holds_pointer:
        yield "is no number: it holds a pointer"
    if parameter.is_const and role.has(*WRITING):
        yield "is const, but is written"
    # Of one object, or of an array that the prototype gives a size. A void or a char has no size to speak of.
    if role.bound is not None and parameter.size > 1 and role.bound != parameter.size:
        yield f"has the bound {role.bound}, but points to {parameter.size} bytes"
    if role.has("text") and parameter.holds_pointer and not parameter.is_const:
        yield "is text, but points to a pointer that may be written"


def access_problems(row: Row, role: Role, parameter: Parameter) -> Iterator[str]:
    if access := parameter.access:
        if access.writes and not may_write(role):
            yield "is written, says its access attribute"
        if access.reads and not may_read(role):
            yield "is read, says its access attribute"
        if access.reads and not access.writes and role.has(*WRITING):
            yield "is only read, says its access attribute"
        if access.length and (role.bound or length_of(row, role) not in (0, access.length)):
            yield f"is bounded by parameter {access.length}, says its access attribute"


def fnspec_problems(row: Row, role: Role, use: str, extent: str) -> Iterator[str]:
    """GCC's attr-fnspec.h explains the letters."""
    if use in "oOwW" and not may_write(role):
        yield "is written, says GCC's fnspec"
    if (use in "rRwW" or use.isdigit()) and not may_read(role):
        yield "is read, says GCC's fnspec"
    if (use in "rR" or use.isdigit()) and role.has(*WRITING):
        yield "is only read, says GCC's fnspec"
    if use.isdigit() and role.has("source") and not row.roles[int(use) - 1].has("destination"):
        yield f"is copied to parameter {use}, says GCC's fnspec"
    if extent.isdigit() and (role.bound or length_of(row, role) not in (0, int(extent))):
        yield f"is bounded by parameter {extent}, says GCC's fnspec"


def problems_of(row: Row, declaration: Declaration, headers: list[str]) -> Iterator[str]:
    if declaration.file and not is_in_headers(declaration.file, headers):
        yield f"is declared in {declaration.file}, which is none of the headers"
    if not has_shape(row, declaration):
        yield "does not match its prototype"
        return
    if declaration.returns_twice and not (row.keeps_all and {"calls-back", "yields"} & set(row.effects)):
        yield "returns twice, so it must keep its pointers and call back"
    fnspec = declaration.fnspec.ljust(2 + 2 * len(row.roles), ".")
    if fnspec[0].isdigit() and fnspec[0] not in row.results:
        yield f"returns parameter {fnspec[0]}, says GCC's fnspec"
    if fnspec[0] == "m" and row.results:
        yield "returns a new block, says GCC's fnspec"
    for number, (role, parameter) in enumerate(zip(row.roles, declaration.parameters), 1):
        found = [*type_problems(role, parameter), *access_problems(row, role, parameter),
                 *fnspec_problems(row, role, fnspec[2 * number], fnspec[2 * number + 1])]
        yield from (f"parameter {number} {problem}" for problem in found)


def check(path: Path, declared: dict[str, list[Declaration]], scratch: Path) -> bool:
    library = libc_rows.read(path)
    rows = [row for row in library.rows.values() if row.symbol in declared]
    problems = {(row.line, f"{row.symbol} {problem}")
                for row in rows for declaration in declared[row.symbol]
                for problem in problems_of(row, declaration, library.headers)}
    faulty = {line for line, _ in problems}
    probed = [(row, declared[row.symbol]) for row in rows if row.line not in faulty]
    problems |= {(row.line, f"{row.symbol} {problem}") for row, problem in libc_probes.problems(probed, scratch)}
    for line, problem in sorted(problems):
        print(f"{path}:{line}: {problem}")
    with_fnspec = sum(any(each.fnspec for each in declared[row.symbol]) for row in rows)
    with_access = sum(any(parameter.access for each in declared[row.symbol] for parameter in each.parameters)
                      for row in rows)
    print(f"{path}: checked {len(rows)} of {len(library.rows)} rows, {with_access} against an access attribute and "
          f"{with_fnspec} against an fnspec")
    print(f"{path}: not declared here: {' '.join(sorted(library.rows.keys() - declared.keys())) or 'none'}")
    return not problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=[libc_rows.LIBC], metavar="FILE")
    files = parser.parse_args().files
    with tempfile.TemporaryDirectory() as scratch:
        declared = libc_headers.declarations(Path(scratch))
        verdicts = [check(path, declared, Path(scratch)) for path in files]
    sys.exit(0 if all(verdicts) else 1)


if __name__ == "__main__":
    main()
