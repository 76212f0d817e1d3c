# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads ELF files and archives, through binutils."""
import os
import re
import stat
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO, NamedTuple

from .errors import InputError, naming
from .profile import MAGIC as PROFILE_MAGIC

ELF_MAGIC = b"\x7fELF"
THIN_ARCHIVE_MAGIC = b"!<thin>\n"
MAGICS = (ELF_MAGIC, b"!<arch>\n", THIN_ARCHIVE_MAGIC)
FILES_AT_ONCE = 500  # A command line has a limit.

# Only readelf's messages tell of damage; its exit status does not. A debug file lacks the segments that it lists.
DAMAGE = re.compile(rb"readelf: (?:Error: (?!.*(?:program interpreter|dynamic se))|Warning: (?=.*compress))(.*)")
ARCHIVE_DAMAGE = re.compile(rb"readelf: Error: (.*(?:archive header|is not readable|Failed to open).*)")
NESTED_MEMBER = re.compile(rb"^/[0-9]+:[0-9]+ ", re.MULTILINE)
MEMBER_SIZE = re.compile(rb"^[-rwxsStT]{9} [-0-9]+/[-0-9]+ +([0-9]+) ", re.MULTILINE)
DUMP_ROW = re.compile(rb"  0x[0-9a-f]{8} ([0-9a-f ]{36})")
SECTION_ROW = re.compile(rb"^  \[ *[0-9]+\] (\S+) +(?!NOBITS)[A-Z]\S* +[0-9a-f]+ ([0-9a-f]+) ([0-9a-f]+)"
                         rb" \S+ +([A-Za-z]*)", re.MULTILINE)
NEEDED = re.compile(rb"\(NEEDED\) +Shared library: \[(.*)\]")
BUILD_ID = re.compile(rb"Build ID: ([0-9a-f]+)")


class Extent(NamedTuple):
    offset: int
    size: int
    compressed: bool


class Outline(NamedTuple):
    """For an archive, this covers all of its members."""
    path: str
    sections: dict[str, list[Extent]]  # Those that have contents.
    needed: list[str]  # Shared libraries.
    build_id: str


def read_magic(path: str) -> bytes:
    """Refuses what is neither an archive nor ELF."""
    if "\0" in path or not stat.S_ISREG(os.stat(path).st_mode):
        raise InputError("not a regular file")
    with open(path, "rb") as file:
        start = file.read(32)
    if not start:
        raise InputError("the file is empty")
    for magic in MAGICS:
        if start.startswith(magic):
            return magic
    if PROFILE_MAGIC in start:
        raise InputError("this is a profile; name the program first")
    if start.startswith(b"#!"):
        raise InputError("a script, not a compiled program (libtool keeps the real one in .libs/)")
    raise InputError("not an ELF executable, shared object, object file or archive")


def spawn(command: list[str], errors: int) -> "subprocess.Popen[bytes]":
    try:
        return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors,
                                env=os.environ | {"LC_ALL": "C", "DEBUGINFOD_URLS": ""})
    except OSError as error:
        raise InputError(f"cannot run {command[0]}, from the package binutils: {error.strerror}") from None


def damaged(tool: str, cause: bytes) -> InputError:
    return InputError(f"truncated, damaged or incomplete; {tool} says: {os.fsdecode(cause).strip()}")


def ar(*arguments: str) -> bytes:
    process = spawn(["ar", *arguments], subprocess.PIPE)
    output, errors = process.communicate()
    if process.returncode:
        raise damaged("ar", errors.removeprefix(b"ar: "))
    return output


def readelf(arguments: list[str], damage: re.Pattern[bytes] = DAMAGE) -> Iterator[bytes]:
    with spawn(["readelf", "--wide", *arguments], subprocess.STDOUT) as process:
        for line in process.stdout or ():
            if found := damage.match(line):
                raise damaged("readelf", found[1])
            yield line
    if process.returncode < 0:
        raise InputError(f"readelf was ended by signal {-process.returncode}")


def unpack(archive: str, folder: str) -> Iterator[str]:
    """Yields the ELF members' new paths. `ar x` would lose one of two with one name, and refuses a thin archive."""
    contents, end = ar("p", archive), 0
    for number, size in enumerate(map(int, MEMBER_SIZE.findall(ar("tv", archive)))):
        end += size
        if contents.startswith(ELF_MAGIC, end - size, end):
            member = Path(folder, str(number))
            member.write_bytes(contents[end - size:end])
            yield str(member)


def as_operand(path: str) -> str:
    """A leading - or @ would make it an option."""
    return os.path.join(".", path)


def inspect(path: str, *options: str) -> Iterator[bytes]:
    """What readelf prints. It is given an archive's members, since it fails on several kinds of archive."""
    with naming(path), ExitStack() as cleanup:
        magic = read_magic(path)
        operand = as_operand(path)
        files = [operand]
        if magic != ELF_MAGIC:
            # ar overlooks a cut header, and does not name a missing member.
            list(readelf(["--file-header", operand], ARCHIVE_DAMAGE))
            # `ar p` cuts a rebuilt member to its old size, but is the only way to an archive within a thin one.
            if magic == THIN_ARCHIVE_MAGIC and not NESTED_MEMBER.search(Path(path).read_bytes()):
                files = [as_operand(os.fsdecode(member)) for member in ar("t", operand).splitlines()]
            else:
                files = list(unpack(operand, cleanup.enter_context(tempfile.TemporaryDirectory())))
        for first in range(0, len(files), FILES_AT_ONCE):
            yield from readelf([*options, *files[first:first + FILES_AT_ONCE]])


def read_outline(path: str) -> Outline:
    text = b"".join(inspect(path, "--section-headers", "--dynamic", "--notes"))
    sections: dict[str, list[Extent]] = {}
    for name, offset, size, flags in SECTION_ROW.findall(text):
        sections.setdefault(os.fsdecode(name), []).append(Extent(int(offset, 16), int(size, 16), b"C" in flags))
    build_id = BUILD_ID.search(text)
    needed = list(map(os.fsdecode, NEEDED.findall(text)))
    return Outline(path, sections, needed, build_id[1].decode() if build_id else "")


def dump_sections(path: str, name: str) -> list[bytes]:
    sections: list[bytearray] = []
    heading = f"Hex dump of section '{name}':\n".encode()
    for line in inspect(path, "--decompress", f"--hex-dump={name}"):
        if row := DUMP_ROW.match(line):
            sections[-1] += bytes.fromhex(row[1].decode())
        elif line == heading:
            sections.append(bytearray())
    return list(map(bytes, sections))


def read_extent(file: BinaryIO, extent: Extent) -> bytes:
    if extent.offset + extent.size > file.seek(0, os.SEEK_END):
        raise InputError("truncated or damaged: it refers to bytes beyond its end")
    file.seek(extent.offset)
    return file.read(extent.size)


def read_sections(binary: Outline, name: str) -> list[bytes]:
    """The contents of each section of that name. A dump would triple the time of a large report, so it comes last."""
    extents = binary.sections.get(name, [])
    with naming(binary.path), open(binary.path, "rb") as file:
        if file.read(len(ELF_MAGIC)) == ELF_MAGIC and not any(extent.compressed for extent in extents):
            return [read_extent(file, extent) for extent in extents]
    return dump_sections(binary.path, name) if extents else []
