# SPDX-License-Identifier: GPL-3.0-or-later
"""The compilers and allocators that are compared."""

import os
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass

from commands import TOP, fail, install, run

UNHEAP_FLAGS: dict[str, list[str]] = {
    "unheap": [],
    "cache-only": ["-fplugin-arg-unheap-bisect=0"],
    "no-cache": ["-fplugin-arg-unheap-thread-cache=0"],
}
ALLOCATORS = {
    "mimalloc": ("libmimalloc2.0", "libmimalloc.so.2"),
    "tcmalloc": ("libtcmalloc-minimal4", "libtcmalloc_minimal.so.4"),
    "jemalloc": ("libjemalloc2", "libjemalloc.so.2"),
}
NAMES = ["gcc", *UNHEAP_FLAGS, *ALLOCATORS, "clang"]
DEFAULT_NAMES = [name for name in NAMES if name != "no-cache"]


@dataclass(frozen=True)
class Contender:
    name: str
    command: tuple[str, ...]
    preload: str = ""

    def with_flags(self, *flags: str) -> "Contender":
        return Contender(self.name, (*self.command, *flags), self.preload)


def located(command: str) -> str:
    return os.path.abspath(shutil.which(command) or command)


def gcc_behind(unheap_gcc: str) -> str:
    found = re.search(r"^COLLECT_GCC=(.*)", run([unheap_gcc, "-v"]).errors, re.MULTILINE)
    return found[1] if found else fail(f"{unheap_gcc} does not run GCC")


def installed_allocator(name: str) -> str:
    package, library = ALLOCATORS[name]
    install([package])
    # The loader only warns of a library that it cannot preload.
    if complaint := run(["true"], LD_PRELOAD=library).errors:
        fail(f"{name} is missing; install it, or give --without {name}\n{complaint.strip()}")
    return library


def prepare(names: Sequence[str], unheap_gcc: str | None, unheap_flags: Sequence[str],
            clang: str | None) -> list[Contender]:
    """Installs and builds what the named contenders need. Plain GCC, the reference, always comes first."""
    driver = located(unheap_gcc or run([TOP / "scripts/build"]).output.strip() + "/unheap-gcc")
    plain = Contender("gcc", (gcc_behind(driver), "-O2"))

    def contender(name: str) -> Contender:
        if name in UNHEAP_FLAGS:
            command = (driver, "-O2", *unheap_flags, *UNHEAP_FLAGS[name])
            run([*command, "-fsyntax-only", "-xc", os.devnull], failure=f"{driver} refuses the flags of {name}")
            return Contender(name, command)
        if name in ALLOCATORS:
            return Contender(name, plain.command, installed_allocator(name))
        install([] if clang else ["clang"])
        return Contender(name, (located(clang or "clang"), "-O3"))

    return [plain, *(contender(name) for name in names if name != plain.name)]
