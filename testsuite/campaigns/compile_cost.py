# SPDX-License-Identifier: GPL-3.0-or-later
"""Measures what the plugin adds to cc1 on real code at -O2: at most 3% more instructions and 5% more memory."""

import re
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import campaign

MAX_INSTRUCTIONS = 1.03
MAX_MEMORY = 1.05

# Files that compile without configuring their package.
FILES = [
    "cjson/cJSON.c",
    "libyaml/src/scanner.c",
    "libyaml/src/loader.c",
    "libtommath/bn_s_mp_exptmod.c",
    "cjson/cJSON_Utils.c",
]


@dataclass(frozen=True)
class Cost:
    instructions: int
    kib: int


def measure(compiler: list[str], package: Path, file: str) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        command = [*compiler, "-O2", f"-I{package}/include", "-S", str(package / file), "-o", f"{scratch}/output.s"]
        _, kib = campaign.compile_and_measure(command)
        callgrind = f"valgrind,--tool=callgrind,--callgrind-out-file={scratch}/profile"
        report, _ = campaign.compile_and_measure([*command, "-wrapper", callgrind])
    return Cost(int(re.findall(r"Collected : (\d+)", report)[0]), kib)


def print_row(name: str, plain: Cost, ours: Cost) -> None:
    instructions = f"{plain.instructions / 1e6:12.0f}{ours.instructions / plain.instructions - 1:+9.2%}"
    print(f"{name:32}{instructions}{plain.kib / 1024:11.1f}{ours.kib / plain.kib - 1:+9.2%}", flush=True)


def total(costs: list[Cost]) -> Cost:
    return Cost(sum(cost.instructions for cost in costs), sum(cost.kib for cost in costs))


def main() -> None:
    arguments = campaign.argument_parser("compile-cost", __doc__, FILES).parse_args()
    if not shutil.which("valgrind"):
        sys.exit("valgrind is missing: install the Debian package valgrind")
    compilers = [[arguments.cc], [arguments.cc, f"-fplugin={arguments.plugin}"]]
    files = [(campaign.debian_source(name.split("/")[0]), name.split("/", 1)[1]) for name in arguments.only]
    print(f"{'file':32}{'M instr.':>12}{'added':>9}{'peak MiB':>11}{'added':>9}")
    with ThreadPoolExecutor(arguments.jobs) as pool:
        pairs = [[pool.submit(measure, compiler, *file) for compiler in compilers] for file in files]
        for name, pair in zip(arguments.only, pairs):
            print_row(name, pair[0].result(), pair[1].result())
    plain, ours = (total([pair[side].result() for pair in pairs]) for side in (0, 1))
    print_row("all", plain, ours)
    verdicts = [ours.instructions <= MAX_INSTRUCTIONS * plain.instructions, ours.kib <= MAX_MEMORY * plain.kib]
    campaign.finish(verdicts.count(True), verdicts.count(False))


if __name__ == "__main__":
    main()
