# SPDX-License-Identifier: GPL-3.0-or-later
"""Links large programs with -flto=auto: at most 1.15 times plain GCC's wall time, and 1.25 times its memory."""

import argparse
import re
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import campaign

MOST_TIME = 1.15
MOST_MEMORY = 1.25


@dataclass(frozen=True)
class Program:
    """COMPILE sees CC and CFLAGS, and leaves the files that the patterns in INPUTS match."""

    package: str
    compile: str
    inputs: str


PROGRAMS = {
    "tidy": Program(
        "tidy-html5",
        """rm src/sprtf.c
        $CC $CFLAGS -DSUPPORT_LOCALIZATIONS=0 -DLIBTIDY_VERSION='"5"' -DRELEASE_DATE='"2017"' -Iinclude -Isrc \
            -c src/*.c console/tidy.c""",
        "*.o",
    ),
    # It needs zlib1g-dev. With -### the link is only printed.
    "git": Program(
        "git",
        """make -j"$(nproc)" CC="$CC" AR=unheap-gcc-ar CFLAGS="$CFLAGS" LDFLAGS='-###' \
            NO_CURL=1 NO_EXPAT=1 NO_OPENSSL=1 NO_GETTEXT=1 git""",
        "git.o builtin/*.o common-main.o libgit.a xdiff/lib.a reftable/libreftable.a -lz",
    ),
}


def link(command: list[str]) -> tuple[float, int, str]:
    """Returns the seconds, the peak KiB, and the messages."""
    start = time.monotonic()
    messages, memory = campaign.compile_and_measure(command)
    return time.monotonic() - start, memory, messages


def owned_sites(command: list[str]) -> int:
    """The places whose blocks go to a frame. Remarks on the callees that serve those would count them again."""
    remarks = link([*command, f"{campaign.OPTION}remarks=optimized"])[2]
    return len(set(re.findall(r"^(\S+): optimized: (?!.*caller's)", remarks, re.MULTILINE)))


def compare(arguments: argparse.Namespace, name: str, scratch: Path) -> bool:
    program = PROGRAMS[name]
    folder = campaign.copy_source(program.package, scratch)
    variables = {**campaign.driver_variables(arguments.plugin), "CFLAGS": "-O2 -flto=auto -w"}
    if (compiled := campaign.run_recipe(program.compile, folder, variables)).returncode != 0:
        sys.exit(f"{name} does not compile:\n{compiled.stdout[-2000:]}")
    plain = [arguments.cc, "-O2", "-flto=auto", "-w", "-o", str(scratch / "program")]
    for pattern in program.inputs.split():
        plain += [pattern] if pattern.startswith("-") else sorted(map(str, folder.glob(pattern)))
    ours = [*plain, f"-fplugin={arguments.plugin}"]
    rounds = [(link(plain), link(ours)) for _ in range(arguments.rounds)]
    slower = min(new[0] for _, new in rounds) / min(old[0] for old, _ in rounds)
    larger = max(new[1] for _, new in rounds) / max(old[1] for old, _ in rounds)
    passed = slower <= MOST_TIME and larger <= MOST_MEMORY
    print(f"{'PASS' if passed else 'FAIL'} {name}: {slower:.2f} times the time, {larger:.2f} times the memory")
    if arguments.sites:
        whole = owned_sites([*ours, "-flto-partition=one"])
        print(f"    {owned_sites(ours)} sites rewritten; {whole} in one partition")
    return passed


def main() -> None:
    parser = campaign.argument_parser("link-cost", __doc__, PROGRAMS)
    parser.add_argument("--rounds", type=campaign.positive, default=3, help="links with each compiler (default: 3)")
    parser.add_argument("--sites", action="store_true", help="also compare what is rewritten with one partition")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        verdicts = [compare(arguments, name, Path(scratch)) for name in arguments.only]
    campaign.finish(verdicts.count(True), verdicts.count(False))


if __name__ == "__main__":
    main()
