# SPDX-License-Identifier: GPL-3.0-or-later
"""Compares each scenario with its version that does without the heap by hand."""

from collections.abc import Sequence

from commands import side_by_side
from contenders import Contender
from measuring import Bench, Entry
from tables import WRONG, all_agree, mean, print_heading, print_instructions, print_row, shown
from workloads import Workload

COUNTED_CALLS, TIMED_CALLS = 20_000, 400_000


def measure(bench: Bench, scenario: Workload, contenders: Sequence[Contender]) -> list[Entry]:
    def time(entry: Entry) -> None:
        checksum, nanoseconds = bench.read(entry, entry.contender.preload, calls=TIMED_CALLS).outcome.output.split()
        entry.results.add(checksum)
        entry.times.append(float(nanoseconds))

    entries = bench.enter(scenario, contenders, build_rounds=1)
    for entry in entries:
        entry.results.add(bench.count_allocations(entry, COUNTED_CALLS).split()[0])
    for _ in range(bench.rounds):
        side_by_side(time, entries)
    bench.count_instructions(entries, TIMED_CALLS)
    return entries


def cell(entry: Entry, by_hand: Entry) -> str:
    return f"{entry.allocations / COUNTED_CALLS:.2f}, {entry.time:.1f}" if entry.agrees_with(by_hand) else WRONG


def solves(entry: Entry, by_hand: Entry) -> bool:
    return entry.agrees_with(by_hand) and entry.allocations <= by_hand.allocations


def compare_scenarios(bench: Bench, scenarios: Sequence[Workload], contenders: Sequence[Contender]) -> bool:
    """Returns whether every result was right."""
    contenders = [Contender("by hand", (*contenders[0].command, "-DBY_HAND")), *contenders]
    print_heading("Scenarios: allocations and nanoseconds per call", "Scenario", *(each.name for each in contenders))
    rows = []
    for scenario in scenarios:
        entries = measure(bench, scenario, contenders)
        print_row(scenario.name, *(cell(entry, entries[0]) for entry in entries))
        rows.append(entries)
    columns = list(zip(*rows))
    print_row(f"**Solved, of {len(rows)}**", *(str(sum(map(solves, column, columns[0]))) for column in columns))
    print_row("**Time, geometric mean**",
              *(shown(mean(list(map(Entry.time_against, column, columns[0])))) for column in columns))
    if bench.counts_instructions:
        print_instructions("Scenario", rows)
    return all_agree(rows)
