# SPDX-License-Identifier: GPL-3.0-or-later
"""Measures how much of what programs import from glibc is described. An import is a pair of an executable and a
function. At least 99% of those that take a pointer must have a row. $CC and $CXX name the GCC that reads the
headers."""

import argparse
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import libc_headers
import libc_rows

LEAST_PERCENT = 99
# The plugin knows these without a row.
ALLOCATORS = {"malloc", "calloc", "realloc", "reallocarray", "aligned_alloc", "posix_memalign", "strdup", "strndup",
              "free"}
IMPORT = re.compile(r" FUNC .* UND (\w+)@GLIBC_")


def folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"{text} is not a folder")
    return Path(text).absolute()


def is_elf(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(4) == b"\x7fELF"
    except PermissionError:
        print(f"{path} cannot be read, and is left out", file=sys.stderr)
        return False


def executables(folders: list[Path]) -> list[Path]:
    """A file with several names counts once."""
    files = {(path.stat().st_dev, path.stat().st_ino): path
             for each in folders for path in each.iterdir() if path.is_file()}
    return [path for path in files.values() if is_elf(path)]


def imports_of(executable: Path) -> set[str]:
    return set(IMPORT.findall(libc_headers.output_of(["readelf", "--wide", "--dyn-syms", str(executable)])))


def total(counts: Counter[str]) -> int:
    return sum(counts.values())


def commonest(counts: Counter[str], limit: int) -> str:
    ranked = sorted(counts.items(), key=lambda each: (-each[1], each[0]))
    return ", ".join(f"{symbol} {count}" for symbol, count in ranked[:limit]) or "none"


def main() -> None:
    parser = argparse.ArgumentParser(prog="libc-coverage", description=__doc__)
    add = parser.add_argument
    add("folders", nargs="*", type=folder, default=[Path("/usr/bin")], metavar="FOLDER", help="default: /usr/bin")
    add("--library", type=Path, default=libc_rows.LIBC, metavar="FILE", help="default: plugin/libraries/libc.txt")
    add("--list", type=int, default=20, metavar="N", help="name the N commonest functions of a list (default: 20)")
    arguments = parser.parse_args()
    if not arguments.library.is_file():
        parser.error(f"{arguments.library} is not a file")
    rows = libc_rows.read(arguments.library).rows
    programs = [symbols for symbols in map(imports_of, executables(arguments.folders)) if symbols]
    imports = Counter(symbol for symbols in programs for symbol in symbols)
    with tempfile.TemporaryDirectory() as scratch:
        declared = libc_headers.declarations(Path(scratch))

    def only(symbols: Iterable[str]) -> Counter[str]:
        return Counter({symbol: imports[symbol] for symbol in symbols})

    undeclared = only(imports.keys() - declared.keys())
    counted = only(symbol for symbol in imports.keys() & declared.keys() if declared[symbol][0].takes_pointer)
    if not counted:
        sys.exit("no executable there imports a function of glibc that takes a pointer")
    missing = only(counted.keys() - rows.keys() - ALLOCATORS)
    keeping = only(symbol for symbol in counted.keys() & rows.keys() if rows[symbol].keeps_all)
    useless = only(symbol for symbol in keeping if {"calls-back", "yields"} & set(rows[symbol].effects))

    def share(part: Counter[str]) -> str:
        return f"{total(part):7} {100 * total(part) / total(counted):6.2f}%"

    print(f"{len(programs)} executables have {total(imports)} imports of {len(imports)} functions of glibc")
    print(f"{total(undeclared):7}          are left out, as no header declares them")
    print(f"{total(imports - undeclared - counted):7}          take no pointer")
    print(f"{share(counted)}  take a pointer, or unnamed arguments")
    print(f"{share(counted - missing)}    have a row, or are malloc and its kin")
    print(f"{share(keeping - useless)}      keep every pointer, such as a stream, but do not call back")
    print(f"{share(useless)}      keep every pointer and call back: no better than unknown")
    print(f"{share(missing)}    have no row")
    for title, part in ("Left out", undeclared), ("No better than unknown", useless), ("No row", missing):
        print(f"\n{title}: {commonest(part, arguments.list)}")
    if 100 * total(counted - missing) < LEAST_PERCENT * total(counted):
        sys.exit(f"\nless than {LEAST_PERCENT}% have a row")


if __name__ == "__main__":
    main()
