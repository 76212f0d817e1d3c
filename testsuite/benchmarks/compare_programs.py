# SPDX-License-Identifier: GPL-3.0-or-later
"""Compares whole programs, threaded or not, with their builds by plain GCC."""

from collections.abc import Callable, Sequence

from builds import digest
from contenders import ALLOCATORS, Contender
from measuring import Bench, Entry
from tables import (WRONG, Ratio, RatioTable, all_agree, label, mean, print_heading, print_instructions, print_row,
                    shown)
from workloads import Workload


def print_against_best_allocator(means: dict[str, Ratio]) -> None:
    allocators = {name: ratio for name, ratio in means.items() if ratio and name in ALLOCATORS}
    if allocators and (unheap := means.get("unheap")):
        best = min(allocators, key=lambda name: allocators[name])
        print(f"\nunheap takes {shown(unheap / allocators[best], 3)} the time of {best}, "
              "the allocator with the best mean.")


def cost_ratios(entry: Entry, plain: Entry) -> list[Ratio]:
    if not entry.agrees_with(plain):
        return [None] * 4
    # A zero would leave no geometric mean.
    return [max(1, entry.allocations) / max(1, plain.allocations), entry.peak_kib / plain.peak_kib,
            entry.build.code_size / plain.build.code_size, entry.build.seconds / plain.build.seconds]


def print_costs(subject: str, entries: Sequence[Entry], plain_entries: Sequence[Entry]) -> None:
    print_heading(f"{entries[0].contender.name} against gcc", subject, "Allocations with gcc", "Allocations",
                  "Peak memory", "Code size", "Build time")
    counted = []
    for entry, plain in zip(entries, plain_entries):
        ratios = cost_ratios(entry, plain)
        allocations, memory, code, build = map(shown, ratios)
        if memory != WRONG:
            memory += f", {entry.peak_kib - plain.peak_kib:+,} KiB"
        print_row(label(entry), f"{plain.allocations:,}", allocations, memory, code, build)
        if entry.build.workload.counts_in_means:
            counted.append(ratios)
    if counted:
        print_row("**Geometric mean**", "", *(shown(mean(column), 3) for column in zip(*counted)))


def compare_programs(bench: Bench, title: str, subject: str, workloads: Sequence[Workload],
                     contenders: Sequence[Contender], time: Callable[[list[Entry]], None]) -> bool:
    """Returns whether every result was right."""
    # Only the first contender with a build of its own, which is unheap by default, has its costs shown.
    featured = next((i for i, each in enumerate(contenders) if i and not each.preload), None)
    table = RatioTable(f"{title}: CPU time against gcc", subject, [each.name for each in contenders])
    rows = []
    for workload in workloads:
        plain, *others = entries = bench.enter(workload, contenders, bench.build_rounds)
        if featured:
            for entry in plain, entries[featured]:
                entry.results.add(digest([bench.count_allocations(entry)]))
        time(entries)
        bench.count_instructions(entries)
        table.add(entries, f"{plain.time:.3f} s", (entry.time_against(plain) for entry in others))
        rows.append(entries)
    print_against_best_allocator(table.finish())
    if bench.counts_instructions:
        print_instructions(subject, rows)
    if featured:
        print_costs(subject, [entries[featured] for entries in rows], [entries[0] for entries in rows])
    return all_agree(rows)
