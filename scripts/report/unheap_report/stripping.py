# SPDX-License-Identifier: GPL-3.0-or-later
"""eu-strip and llvm-strip remove remarks. This takes the debug files that the user names, or says what was lost."""
import os
from collections.abc import Iterator
from contextlib import suppress

from .debug_files import LINK, SYSTEM_FOLDER, belongs, candidates, find_debug_file, is_stripped, read_link
from .elf import Outline, read_outline
from .errors import InputError
from .remarks import SECTION
from .sites import RECORD, Report

RUNTIME = "libunheap.so"


def check_debug_file(path: str, binaries: list[Outline]) -> Outline:
    debug = read_outline(path)
    if not any(belongs(debug, binary) for binary in binaries):
        if not any(binary.build_id or LINK in binary.sections for binary in binaries):
            raise InputError(f"{binaries[0].path}: it has no build id or debug link to check {path} against; "
                             "--library reads a file without that check")
        raise InputError(f"{path}: not the debug file of this build of "
                         + " or ".join(binary.path for binary in binaries))
    if SECTION not in debug.sections:
        raise InputError(f"{path}: no recorded remarks: it is stripped too, or was built without {RECORD}")
    return debug


def describe_loss(binary: Outline, folders: list[str], option: str) -> str:
    text = (f"{binary.path}: it is stripped and has no remarks: eu-strip and llvm-strip remove them, "
            f"if it was built with {RECORD}; ")
    if stranger := next(candidates(binary, folders), None):
        text += f"{stranger} is damaged or from another build; "
    elif name := read_link(binary)[0]:
        text += f"its debug file {name} was not found; "
    return f"{text}name the debug file or the unstripped build with {option}"


def find_debug_files(paths: list[str], named: list[str], folders: list[str]) -> tuple[list[str], list[str]]:
    """Returns the debug files that only the options lead to, and a message for each binary that still lacks one."""
    binaries = list(map(read_outline, paths))
    given = [check_debug_file(path, binaries) for path in named]
    found, losses = [], []
    for binary in binaries:
        if SECTION in binary.sections or find_debug_file(binary):
            continue
        if debug := next((debug for debug in given if belongs(debug, binary)), find_debug_file(binary, folders)):
            found.append(debug.path)
        elif is_stripped(binary):
            losses.append(describe_loss(binary, [*folders, SYSTEM_FOLDER], "--debug-file"))
    return found, losses


def losses_of_the_run(report: Report, named: list[str]) -> Iterator[str]:
    """For the counted shared objects that the user did not name."""
    for path in dict.fromkeys(path for profile in report.runs for path in profile.objects[1:]):
        with suppress(InputError):  # The run may have been on another machine.
            binary = read_outline(path)
            if any(library.startswith(RUNTIME) for library in binary.needed) and is_stripped(binary) \
                    and SECTION not in binary.sections and not find_debug_file(binary) \
                    and not any(os.path.samefile(path, other) for other in named):
                yield describe_loss(binary, [SYSTEM_FOLDER], "--library")
