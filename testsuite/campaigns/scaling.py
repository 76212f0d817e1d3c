# SPDX-License-Identifier: GPL-3.0-or-later
"""Measures how the plugin's time and memory grow: ten times the input may cost at most fifteen times as much,
and the plugin may not get there by giving up."""

import re
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import campaign
from large_inputs import PRELUDE, SHAPES, Shape

MAX_GROWTH = 15
# Smaller readings count as these: -ftime-report ticks in 10 ms, and GCC's own peak moves by a few MiB.
LEAST_SECONDS = 0.03
LEAST_MIB = 4.0

# What the notes say when a limit of the analysis is the cause.
GAVE_UP = re.compile("limit of work|too complex to summarize|more links than unheap follows")


@dataclass(frozen=True)
class Cost:
    seconds: float
    compiler_seconds: float
    added_mib: float
    rewritten: int
    sites: int
    gave_up: bool


def cpu_seconds(report: str, line: str) -> float:
    """GCC leaves out a line that rounds to zero. Up to 14 it gives user, system and wall time; later only wall."""
    found = re.search(rf"^ {line} +:(.*)", report, re.MULTILINE)
    return sum(map(float, re.findall(r"\d+\.\d+", found[1])[:2])) if found else 0.0


def measure(cc: str, plugin: Path, shape: Shape, size: int) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "input.c")
        source.write_text(PRELUDE + shape.write(size))
        command = [cc, "-O2", "-ftime-report", "-S", str(source), "-o", str(source.with_suffix(".s"))]
        _, plain_kib = campaign.compile_and_measure(command)
        options = [campaign.OPTION + option for option in ("remarks", *shape.options)]
        report, kib = campaign.compile_and_measure([*command, f"-fplugin={plugin}", *options])
    remarks = re.findall(r": (optimized|missed): .*\[unheap\]", report)
    if not remarks:
        sys.exit(f"{plugin} made no remark, so it cannot have run")
    seconds, total = cpu_seconds(report, "unheap"), cpu_seconds(report, "TOTAL")
    rewritten = remarks.count("optimized")
    return Cost(seconds, total, (kib - plain_kib) / 1024, rewritten, len(remarks), bool(GAVE_UP.search(report)))


def main() -> None:
    parser = campaign.argument_parser("scaling", __doc__, SHAPES)
    parser.add_argument("--quick", action="store_true", help="leave out the largest size")
    arguments = parser.parse_args()
    inputs = [(name, size) for name in arguments.only for size in SHAPES[name].sizes[: 2 if arguments.quick else 3]]
    verdicts: list[bool] = []
    latest: dict[str, Cost] = {}
    print("shape     size  plugin s  compiler s  added MiB    rewritten  time grew  memory grew")
    with ThreadPoolExecutor(arguments.jobs) as pool:
        costs = pool.map(lambda each: measure(arguments.cc, arguments.plugin, SHAPES[each[0]], each[1]), inputs)
        for (name, size), cost in zip(inputs, costs):
            row = f"{name:7}{size:7}{cost.seconds:10.2f}{cost.compiler_seconds:12.2f}{cost.added_mib:11.1f}"
            row += f"{cost.rewritten}/{cost.sites}".rjust(13)
            gave_up = cost.gave_up or cost.rewritten < SHAPES[name].least_rewritten * cost.sites
            growth = 0.0
            if smaller := latest.get(name):
                time = cost.seconds / max(smaller.seconds, LEAST_SECONDS)
                memory = max(cost.added_mib, 0) / max(smaller.added_mib, LEAST_MIB)
                growth = max(time, memory)
                row += f"{time:10.1f}x{memory:12.1f}x"
            verdicts.append(not gave_up and growth <= MAX_GROWTH)
            print(row + ("" if verdicts[-1] else "  FAIL: gave up" if gave_up else "  FAIL"), flush=True)
            latest[name] = cost
    campaign.finish(verdicts.count(True), verdicts.count(False))


if __name__ == "__main__":
    main()
