# SPDX-License-Identifier: GPL-3.0-or-later
"""The functions of the installed glibc, as GCC sees them in its headers."""

import json
import os
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional

# Each of glibc's headers that declares a function. A release may lack some. unistd.h renames getopt only if it
# comes before getopt.h.
HEADERS = """
    unistd aio aliases alloca argp argz arpa/inet arpa/nameser assert complex ctype dirent dlfcn envz err errno error
    execinfo fcntl fenv fmtmsg fnmatch fstab fts ftw getopt glob gnu/libc-version grp gshadow iconv ifaddrs inttypes
    langinfo libgen libintl link locale malloc math mcheck mntent monetary mqueue net/if netdb netinet/ether
    netinet/in nl_types nss obstack poll printf pthread pty pwd re_comp regex resolv sched search semaphore setjmp
    sgtty shadow signal spawn stdio stdio_ext stdlib string strings sys/acct sys/auxv sys/epoll sys/eventfd
    sys/fanotify sys/file sys/fsuid sys/gmon sys/inotify sys/io sys/ioctl sys/ipc sys/klog sys/mman sys/mount sys/msg
    sys/personality sys/pidfd sys/platform/x86 sys/prctl sys/profil sys/ptrace sys/quota sys/random sys/reboot
    sys/resource sys/select sys/sem sys/sendfile sys/shm sys/signalfd sys/socket sys/stat sys/statfs sys/statvfs
    sys/swap sys/sysinfo sys/sysmacros sys/time sys/timeb sys/timerfd sys/times sys/timex sys/uio sys/utsname
    sys/vlimit sys/wait sys/xattr syslog termios threads time ttyent uchar ucontext ulimit utime utmp utmpx
    wchar wctype wordexp
""".split()
INCLUDES = "".join(f"#if __has_include(<{name}.h>)\n#include <{name}.h>\n#endif\n" for name in HEADERS)

# The symbol behind a name depends on these: open64, __read_chk, __xpg_strerror_r, __isoc99_sscanf, __posix_getopt.
DIALECTS = (
    "-D_GNU_SOURCE",
    "-D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -D_FORTIFY_SOURCE=2",
    "-D_GNU_SOURCE -D_FORTIFY_SOURCE=2 -std=gnu89",
    "-D_POSIX_C_SOURCE=200809L",
)


@dataclass(frozen=True)
class Access:
    """An `access` attribute."""

    reads: bool
    writes: bool
    length: int  # The number of the parameter that bounds it, from 1; or 0.


@dataclass(frozen=True)
class Parameter:
    kind: str  # "number", "pointer" or "function"
    holds_pointer: bool = False  # Of what it points to, or of a struct that is passed by value.
    is_const: bool = False
    size: int = 0  # Of what it points to; 0 if that has none.
    access: Optional[Access] = None


@dataclass(frozen=True)
class Declaration:
    name: str
    symbol: str
    file: str  # Empty for a builtin.
    fnspec: str
    result: str  # "void", or as for a parameter
    returns_twice: bool
    is_variadic: bool
    parameters: list[Parameter]
    dialect: str

    @property
    def takes_pointer(self) -> bool:
        return self.is_variadic or any(each.kind != "number" or each.holds_pointer for each in self.parameters)


def output_of(command: list[str], source: str = "") -> str:
    done = subprocess.run(command, input=source, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode != 0:
        sys.exit(f"{shlex.join(command)} failed:\n{done.stderr[-2000:]}")
    return done.stdout


def command_from(variable: str, default: str = "") -> list[str]:
    return shlex.split(os.environ.get(variable, default))


def flags_for(dialect: str) -> list[str]:
    """They compile the standard input. -fno-inline hides the headers' inline versions of functions."""
    return ["-O2", "-fno-inline", "-w", "-U_FORTIFY_SOURCE", *dialect.split(), "-S", "-xc", "-"]


def build_printer(scratch: Path) -> Path:
    printer = scratch / "declarations.so"
    folder = output_of([*command_from("CC", "gcc"), "-print-file-name=plugin"]).rstrip("\n")
    flags = ["-shared", "-fPIC", "-fno-rtti", "-isystem", f"{folder}/include", *command_from("GMP_CFLAGS")]
    source = Path(__file__).with_name("libc_declarations.cc")
    output_of([*command_from("CXX", "g++"), *flags, str(source), "-o", str(printer)])
    return printer


def parse_parameter(fields: dict[str, Any]) -> Parameter:
    access = fields.pop("access", None)
    return Parameter(**fields, access=access and Access(**access))


def declarations(scratch: Path) -> dict[str, list[Declaration]]:
    """Each symbol's different declarations, with the first dialect that has each."""
    printer = build_printer(scratch)
    dialect_of: dict[str, str] = {}
    for dialect in DIALECTS:
        command = [*command_from("CC", "gcc"), *flags_for(dialect), f"-fplugin={printer}", "-o", os.devnull]
        # A header may declare a function twice, and rename it only the second time.
        latest = {json.loads(line)["name"]: line for line in output_of(command, INCLUDES).splitlines()}
        for line in latest.values():
            dialect_of.setdefault(line, dialect)
    found: dict[str, list[Declaration]] = {}
    for line, dialect in dialect_of.items():
        fields = json.loads(line)
        fields["parameters"] = [parse_parameter(each) for each in fields["parameters"]]
        found.setdefault(fields["symbol"], []).append(Declaration(**fields, dialect=dialect))
    return found
