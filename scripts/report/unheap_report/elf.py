# SPDX-License-Identifier: GPL-3.0-or-later
"""Finds a named section in an ELF file, or in each member of an archive."""
import mmap
import os
import stat
import struct
from collections.abc import Iterator
from typing import Union

from .errors import InputError

Bytes = Union[bytes, mmap.mmap]

ELF_MAGIC = b"\x7fELF"
ARCHIVE_MAGIC = b"!<arch>\n"
THIN_ARCHIVE_MAGIC = b"!<thin>\n"
MEMBER_HEADER_SIZE = 60
NO_BITS = 8
EXTENDED_INDEX = 0xFFFF

# By ELF class: the header's section table offset, entry size, count and names index;
# and a section's name, type, offset, size and link.
LAYOUTS = {1: ("32xI10xHHH", "II8xIII"), 2: ("40xQ10xHHH", "II16xQQI")}
BYTE_ORDERS = {1: "<", 2: ">"}


def cut(data: Bytes, offset: int, size: int) -> bytes:
    if offset + size > len(data):
        raise InputError("truncated or damaged: it refers to bytes beyond its end")
    return data[offset:offset + size]


def unpack(layout: str, data: Bytes, offset: int) -> tuple[int, ...]:
    return struct.unpack(layout, cut(data, offset, struct.calcsize(layout)))


def elf_sections(data: Bytes, name: bytes) -> Iterator[bytes]:
    elf_class, byte_order = unpack("BB", data, len(ELF_MAGIC))
    if elf_class not in LAYOUTS or byte_order not in BYTE_ORDERS:
        raise InputError("damaged ELF header")
    header, section = (BYTE_ORDERS[byte_order] + layout for layout in LAYOUTS[elf_class])
    table, entry_size, count, names_index = unpack(header, data, 0)
    if not table:
        return
    *_, extended_count, extended_index = unpack(section, data, table)
    count = count or extended_count
    names_index = extended_index if names_index == EXTENDED_INDEX else names_index
    if entry_size < struct.calcsize(section) or names_index >= count:
        raise InputError("damaged ELF header")
    _, _, names_offset, names_size, _ = unpack(section, data, table + names_index * entry_size)
    names = cut(data, names_offset, names_size)
    for index in range(count):
        name_offset, kind, offset, size, _ = unpack(section, data, table + index * entry_size)
        if kind != NO_BITS and names.startswith(name + b"\0", name_offset):
            yield cut(data, offset, size)


def archive_sections(data: Bytes, name: bytes, folder: str) -> Iterator[bytes]:
    thin = data[:len(THIN_ARCHIVE_MAGIC)] == THIN_ARCHIVE_MAGIC
    long_names = b""
    offset = len(ARCHIVE_MAGIC)
    while offset < len(data):
        header = cut(data, offset, MEMBER_HEADER_SIZE)
        member, size = header[:16].rstrip(), header[48:58].strip()
        if not size.isdigit() or not header.endswith(b"`\n"):
            raise InputError("damaged archive")
        offset += MEMBER_HEADER_SIZE
        if thin and member not in (b"/", b"//", b"/SYM64/"):
            if member[1:].isdigit():
                member = long_names[int(member[1:]):].partition(b"\n")[0]
            yield from read_sections(os.path.join(folder, os.fsdecode(member.rstrip(b"/"))), name, archives=False)
            continue
        contents = cut(data, offset, int(size))
        offset += len(contents) + len(contents) % 2
        if member == b"//":
            long_names = contents
        elif contents.startswith(ELF_MAGIC):
            yield from elf_sections(contents, name)


def find_sections(data: Bytes, name: bytes, folder: str, archives: bool = True) -> list[bytes]:
    start = data[:32]
    if start.startswith(ELF_MAGIC):
        return list(elf_sections(data, name))
    if archives and start.startswith((ARCHIVE_MAGIC, THIN_ARCHIVE_MAGIC)):
        return list(archive_sections(data, name, folder))
    if b"unheap-profile" in start:
        raise InputError("this is a profile; name the program first")
    if start.startswith(b"#!"):
        raise InputError("a script, not a compiled program (libtool keeps the real one in .libs/)")
    raise InputError("not an ELF executable, shared object, object file or archive")


def read_sections(path: str, name: bytes, archives: bool = True) -> list[bytes]:
    try:
        if "\0" in path or not stat.S_ISREG(os.stat(path).st_mode):
            raise InputError("not a regular file")
        if not os.path.getsize(path):
            raise InputError("the file is empty")
        with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
            return find_sections(data, name, os.path.dirname(path), archives)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except InputError as error:
        raise error.in_file(path) from None
