# SPDX-License-Identifier: GPL-3.0-or-later
"""Checks unheap-report's totals against a preloaded counter, and prints a Markdown table.

The report's "before" must match the counter on plain GCC's build, and its "after" the counter on unheap's build
without `count`. Exits with 1 if either is more than 1% off.
"""

import json
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from arguments import common_parser, parse_common
from commands import TOP, run
from contenders import Contender, prepare
from measuring import Bench, Entry
from tables import print_heading, print_row
from workloads import Workload

TOLERANCE = 0.01
# Enough that a scenario's own allocations outweigh those of its driver.
SCENARIO_CALLS = 1000


def reported_totals(bench: Bench, counted: Entry) -> tuple[int, int]:
    """Before and after."""
    with tempfile.TemporaryDirectory() as folder:
        bench.read(counted, "", calls=SCENARIO_CALLS, UNHEAP_PROFILE=f"{folder}/profile")
        report = run([sys.executable, "-B", TOP / "scripts/unheap-report", "--json", "--top", "1",
                      counted.build.folder / "program", f"{folder}/profile"])
    counts = json.loads(report.output)["total"]["counts"]
    return counts["heap"] + counts["removed"], counts["heap"]


def agrees(reported: int, measured: int) -> bool:
    return abs(reported - measured) <= TOLERANCE * measured


def cells(reported: int, measured: int) -> list[str]:
    difference = f"{reported - measured:+,}" if reported != measured else "0"
    return [f"{measured:,}", f"{reported:,}", difference if agrees(reported, measured) else f"{difference} TOO FAR"]


def check(bench: Bench, workload: Workload, contenders: Sequence[Contender]) -> bool:
    plain, optimized, counted = bench.enter(workload, contenders, 1)
    for entry in plain, optimized:
        bench.count_allocations(entry, SCENARIO_CALLS)
    before, after = reported_totals(bench, counted)
    print_row(workload.name, *cells(before, plain.allocations), *cells(after, optimized.allocations))
    return agrees(before, plain.allocations) and agrees(after, optimized.allocations)


def main() -> int:
    args = parse_common(common_parser("check-totals", __doc__, "programs"))
    plain, optimized = prepare(["unheap"], args.unheap_gcc, args.options, None)
    contenders = [plain, optimized, optimized.with_flags("-fplugin-arg-unheap-count", "-fplugin-arg-unheap-record")]
    right = True
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), Path(args.keep or scratch).resolve(), plain.command[0], rounds=1, build_rounds=1,
                      counts_instructions=False)
        print_heading("Heap allocations", "Program", "Counter, plain build", "Report, before", "Difference",
                      "Counter, optimized build", "Report, after", "Difference")
        for group, workloads in args.groups.items():
            lto = [] if args.no_lto or group == "scenarios" else ["-flto"]
            for workload in workloads:
                right &= check(bench, workload, [contender.with_flags(*lto) for contender in contenders])
    return 0 if right else 1


if __name__ == "__main__":
    sys.exit(main())
