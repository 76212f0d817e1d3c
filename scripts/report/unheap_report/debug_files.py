# SPDX-License-Identifier: GPL-3.0-or-later
"""Finds the separate debug file of a stripped binary, where gdb would."""
import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Optional

from .elf import Outline, read_outline, read_sections
from .errors import InputError, naming

SYSTEM_FOLDER = "/usr/lib/debug"
LINK = ".gnu_debuglink"


def is_stripped(binary: Outline) -> bool:
    return bool(binary.sections or binary.build_id) and ".symtab" not in binary.sections


def read_link(binary: Outline) -> tuple[str, bytes]:
    """The debug file's name and checksum, or nothing."""
    link = b"".join(read_sections(binary, LINK))
    return os.fsdecode(link.partition(b"\0")[0]), link[-4:]


def belongs(debug: Outline, binary: Outline) -> bool:
    """The build id decides where there is one, since it outlasts dwz and compression, and the checksum does not."""
    if binary.build_id:
        return debug.build_id == binary.build_id
    checksum = 0
    with naming(debug.path), open(debug.path, "rb") as file:
        while piece := file.read(1 << 20):
            checksum = zlib.crc32(piece, checksum)
    return read_link(binary)[1] in (checksum.to_bytes(4, "little"), checksum.to_bytes(4, "big"))


def candidates(binary: Outline, folders: Sequence[str]) -> Iterator[str]:
    """The files that may be its debug file."""
    paths = [f"{folder}/.build-id/{binary.build_id[:2]}/{binary.build_id[2:]}.debug"
             for folder in folders if binary.build_id]
    if name := read_link(binary)[0]:
        for home in os.path.dirname(os.path.abspath(binary.path)), os.path.dirname(os.path.realpath(binary.path)):
            places = [home, f"{home}/.debug", *(folder + home for folder in folders)]
            paths += [os.path.join(place, name) for place in places]
    return (path for path in paths if os.path.isfile(path) and not os.path.samefile(path, binary.path))


def find_debug_file(binary: Outline, folders: Sequence[str] = (SYSTEM_FOLDER,)) -> Optional[Outline]:
    for path in candidates(binary, folders):
        with suppress(InputError):  # A damaged one must not hide the next.
            if belongs(debug := read_outline(path), binary):
                return debug
    return None
