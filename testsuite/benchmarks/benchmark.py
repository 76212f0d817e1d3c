# SPDX-License-Identifier: GPL-3.0-or-later
"""Measures unheap beside plain GCC, Clang and other allocators, and prints Markdown tables.

docs/benchmarks.md describes the method. Exits with 1 if any build gives a different result.
"""

import os
import re
import shlex
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from arguments import parse_arguments
from commands import run
from compare_programs import compare_programs
from compare_scenarios import compare_scenarios
from contenders import Contender, prepare
from measuring import Bench


def print_setup(contenders: Sequence[Contender]) -> None:
    processor = re.findall(r"^model name\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    print(f"- {len(os.sched_getaffinity(0))} cores", *processor[:1], sep=", ")
    for contender in contenders:
        if contender.preload:
            print(f"- {contender.name}: gcc's build, with {contender.preload} preloaded")
        else:
            version = run([contender.command[0], "--version"]).output.splitlines()[0]
            print(f"- {contender.name}: {version}, {shlex.join(contender.command[1:])}")


def main() -> int:
    args = parse_arguments(__doc__)
    contenders = prepare(args.contenders, args.unheap_gcc, args.options, args.clang)
    for_programs = contenders if args.no_lto else [contender.with_flags("-flto") for contender in contenders]
    lto = "without -flto" if args.no_lto else "with -flto"
    right = True
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), Path(args.keep or scratch).resolve(), contenders[0].command[0], args.rounds,
                      args.build_rounds, args.instructions)
        print_setup(contenders)
        if scenarios := args.groups["scenarios"]:
            right &= compare_scenarios(bench, scenarios, contenders)
        if programs := args.groups["programs"]:
            right &= compare_programs(bench, f"Programs, {lto}", "Program", programs, for_programs,
                                      bench.time_side_by_side)
        if threads := args.groups["threads"]:
            right &= compare_programs(bench, f"Threads, {lto}", "Workload", threads, for_programs, bench.time_in_turn)
    return 0 if right else 1


if __name__ == "__main__":
    sys.exit(main())
