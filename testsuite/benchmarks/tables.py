# SPDX-License-Identifier: GPL-3.0-or-later
"""Prints Markdown tables, a row as soon as it is measured."""

import statistics
from collections.abc import Iterable, Sequence

from measuring import Entry

WRONG = "WRONG RESULT"
# None stands for a build whose result was wrong.
Ratio = float | None


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_heading(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    print_row(*columns)
    print("|---" * len(columns) + "|", flush=True)


def shown(ratio: Ratio, digits: int = 2) -> str:
    return WRONG if ratio is None else f"{ratio:.{digits}f}x"


def mean(ratios: Sequence[Ratio]) -> Ratio:
    right = [ratio for ratio in ratios if ratio is not None]
    return statistics.geometric_mean(right) if len(right) == len(ratios) else None


def label(entry: Entry) -> str:
    workload = entry.build.workload
    return workload.name if workload.counts_in_means else f"{workload.name} (not in the mean)"


class RatioTable:
    """A row for each workload, with the reference's own figure and then each other contender's ratio to it."""

    def __init__(self, title: str, subject: str, names: Sequence[str]) -> None:
        self.columns: dict[str, list[Ratio]] = {name: [] for name in names[1:]}
        print_heading(title, subject, *names)

    def add(self, entries: Sequence[Entry], figure: str, ratios: Iterable[float]) -> None:
        reference, *others = entries
        checked = [ratio if entry.agrees_with(reference) else None for entry, ratio in zip(others, ratios)]
        print_row(label(reference), figure, *map(shown, checked))
        if reference.build.workload.counts_in_means:
            for column, ratio in zip(self.columns.values(), checked):
                column.append(ratio)

    def finish(self) -> dict[str, Ratio]:
        means = {name: mean(column) for name, column in self.columns.items() if column}
        if means:
            print_row("**Geometric mean**", "", *(shown(ratio, 3) for ratio in means.values()))
        return means


def print_instructions(subject: str, rows: Sequence[Sequence[Entry]]) -> None:
    names = [entry.contender.name for entry in rows[0]]
    table = RatioTable(f"Instructions executed outside the kernel, against {names[0]}", subject, names)
    for entries in rows:
        reference = entries[0].instructions
        table.add(entries, f"{reference:,}", (entry.instructions / reference for entry in entries[1:]))
    table.finish()


def all_agree(rows: Sequence[Sequence[Entry]]) -> bool:
    return all(entry.agrees_with(entries[0]) for entries in rows for entry in entries)
