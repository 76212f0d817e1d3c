# SPDX-License-Identifier: GPL-3.0-or-later
"""Measures how the plugin's time and memory grow: ten times the input may cost at most fifteen times as much."""

import re
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import campaign

MAX_GROWTH = 15
# Smaller readings count as these: -ftime-report ticks in 10 ms, and GCC's own peak moves by a few MiB.
LEAST_SECONDS = 0.03
LEAST_MIB = 4.0

PRELUDE = """\
void *malloc(__SIZE_TYPE__), free(void *), abort(void);
struct pair { long a, b; };
long next(long);
"""


def temporary(index: int, use: str) -> str:
    return (
        f"{{ struct pair *p = malloc(sizeof *p); if (!p) abort(); p->a = x; p->b = {index};"
        f" {use} x = p->a ^ p->b; free(p); }}\n"
    )


def many_sites(count: int) -> str:
    body = "".join(temporary(index, "p->a += next(x);") for index in range(count))
    return f"long run(long x) {{\n{body}return x; }}\n"


def many_cases(count: int) -> str:
    cases = "".join(f"case {index}: {temporary(index, 'p->a += next(x);')} break;\n" for index in range(count))
    return f"long run(long x) {{ while (x > 0) switch (next(x)) {{\n{cases}}} return x; }}\n"


def functions(count: int, last_callee: str) -> str:
    """One block is passed down through all of them, and every tenth allocates too."""
    text = "".join(f"static __attribute__((noinline)) long f{i}(struct pair *, long);\n" for i in range(count))
    for index in range(count):
        callee = f"f{index + 1}(q, x - 1)" if index + 1 < count else last_callee
        body = temporary(index, f"p->a += {callee};") if index % 10 == 0 else f"x = {callee} * 3;"
        text += f"static long f{index}(struct pair *q, long x) {{ if (!x) return q->b; {body} return x + q->a; }}\n"
    return text + f"long run(long x) {{ {temporary(0, 'p->a += f0(p, x);')} return x; }}\n"


SHAPES: dict[str, tuple[Callable[[int], str], list[int]]] = {
    "sites": (many_sites, [100, 1000, 10000]),
    "chain": (lambda count: functions(count, "x"), [100, 1000, 10000]),
    "cycle": (lambda count: functions(count, "f0(q, x - 1)"), [100, 1000, 10000]),
    "switch": (many_cases, [50, 500, 5000]),
}


@dataclass(frozen=True)
class Cost:
    seconds: float
    compiler_seconds: float
    added_mib: float
    rewritten: int
    sites: int


def cpu_seconds(report: str, line: str) -> float:
    """GCC leaves out a line that rounds to zero. Up to 14 it gives user, system and wall time; later only wall."""
    found = re.search(rf"^ {line} +:(.*)", report, re.MULTILINE)
    return sum(map(float, re.findall(r"\d+\.\d+", found[1])[:2])) if found else 0.0


def measure(cc: str, plugin: Path, program: str) -> Cost:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "input.c")
        source.write_text(PRELUDE + program)
        command = [cc, "-O2", "-ftime-report", "-S", str(source), "-o", str(source.with_suffix(".s"))]
        _, plain_kib = campaign.compile_and_measure(command)
        report, kib = campaign.compile_and_measure([*command, f"-fplugin={plugin}", f"{campaign.OPTION}remarks"])
    remarks = re.findall(r": (optimized|missed): .*\[unheap\]", report)
    if not remarks:
        sys.exit(f"{plugin} made no remark, so it cannot have run")
    seconds, total = cpu_seconds(report, "unheap"), cpu_seconds(report, "TOTAL")
    return Cost(seconds, total, (kib - plain_kib) / 1024, remarks.count("optimized"), len(remarks))


def main() -> None:
    parser = campaign.argument_parser("scaling", __doc__, SHAPES)
    parser.add_argument("--quick", action="store_true", help="leave out the largest size")
    arguments = parser.parse_args()
    inputs = [(name, size) for name in arguments.only for size in SHAPES[name][1][: 2 if arguments.quick else 3]]
    programs = [SHAPES[name][0](size) for name, size in inputs]
    verdicts: list[bool] = []
    latest: dict[str, Cost] = {}
    print("shape     size  plugin s  compiler s  added MiB    rewritten  time grew  memory grew")
    with ThreadPoolExecutor(arguments.jobs) as pool:
        costs = pool.map(lambda program: measure(arguments.cc, arguments.plugin, program), programs)
        for (name, size), cost in zip(inputs, costs):
            row = f"{name:7}{size:7}{cost.seconds:10.2f}{cost.compiler_seconds:12.2f}{cost.added_mib:11.1f}"
            row += f"{cost.rewritten}/{cost.sites}".rjust(13)
            if smaller := latest.get(name):
                time = cost.seconds / max(smaller.seconds, LEAST_SECONDS)
                memory = max(cost.added_mib, 0) / max(smaller.added_mib, LEAST_MIB)
                verdicts.append(max(time, memory) <= MAX_GROWTH)
                row += f"{time:10.1f}x{memory:12.1f}x{'' if verdicts[-1] else '  FAIL'}"
            print(row, flush=True)
            latest[name] = cost
    campaign.finish(verdicts.count(True), verdicts.count(False))


if __name__ == "__main__":
    main()
