# SPDX-License-Identifier: GPL-3.0-or-later
"""Measures unheap-report's CPU time and peak memory on a generated program.

Usage, in testsuite/: python3 -m report.benchmark [SITES]
"""
import multiprocessing
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from .inputs import COMMAND, Example, elf, profile, remarks_chunk

SITES_PER_FILE = 100
ROUNDS = 3


def generate(folder: Path, count: int) -> None:
    """Every site is reached, stays on the heap, and has three notes and advice; half have a run-time size."""
    numbers = random.Random(1)
    sites = []
    for index in range(count):
        file, line = f"module_{index // SITES_PER_FILE}.c", 3 * (index % SITES_PER_FILE) + 1
        allocations = numbers.randrange(1, 10**6)
        notes = [(file, line + 1, f"passed to 'remember_{index}' as argument 1"),
                 (file, line + 2, "which passes it to 'insert' as argument 2"),
                 ("module_0.c", 2, "which stores it in the global 'cache'")]
        sites.append(Example(numbers.getrandbits(64), f"function_{index // 4}", file, line, f"struct t_{index % 999}",
                             "48" * (index % 2), advice="keep a copy in the cache", notes=notes,
                             allocations=allocations, bytes=48 * allocations, peak=5, live=1))
    for file in {site.file for site in sites}:
        (folder / file).write_text("    struct node *node = malloc(sizeof *node);\n" * 3 * SITES_PER_FILE)
    (folder / "app").write_bytes(elf(remarks_chunk(sites)))
    (folder / "run").write_bytes(profile(sites))


def measure(folder: str, options: list[str]) -> tuple[float, float]:
    with subprocess.Popen([*COMMAND, "app", "run", *options], cwd=folder, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"unheap-report failed with {options}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    count = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    with tempfile.TemporaryDirectory() as folder:
        # Elsewhere, because a child's peak memory starts from its parent's.
        generator = multiprocessing.Process(target=generate, args=(Path(folder), count))
        generator.start()
        generator.join()
        print(f"{count:,} sites, fastest of {ROUNDS} runs")
        for options in "", "--by type", "--compare run", "--json", "--html page.html":
            seconds, megabytes = min(measure(folder, options.split()) for _ in range(ROUNDS))
            print(f"{options or 'text':20} {seconds:5.2f} s {megabytes:5.0f} MB", flush=True)


if __name__ == "__main__":
    main()
