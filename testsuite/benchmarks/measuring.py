# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs the builds, and gathers what each run cost."""

import re
import statistics
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from builds import Build, Builder, digest
from commands import HERE, TOP, Outcome, fail, install, run, side_by_side
from contenders import Contender
from workloads import SCENARIOS, Workload

CACHEGRIND = "valgrind --tool=cachegrind --cache-sim=no --cachegrind-out-file=/dev/null"


@dataclass
class Entry:
    """One contender's figures for one workload."""
    contender: Contender
    build: Build
    results: set[str] = field(default_factory=set)
    allocations: int = 0
    instructions: int = 0
    times: list[float] = field(default_factory=list)
    peaks_kib: list[int] = field(default_factory=list)

    @property
    def time(self) -> float:
        return statistics.median(self.times)

    @property
    def peak_kib(self) -> int:
        return statistics.median_low(self.peaks_kib)

    def time_against(self, other: "Entry") -> float:
        """Round by round, since the machine's speed changes less within one."""
        return statistics.median(ours / theirs for ours, theirs in zip(self.times, other.times))

    def agrees_with(self, other: "Entry") -> bool:
        return self.results == other.results


@dataclass(frozen=True)
class Reading:
    outcome: Outcome
    seconds: float
    peak_kib: int


class Bench:
    def __init__(self, scratch: Path, store: Path, gcc: str, rounds: int, build_rounds: int,
                 counts_instructions: bool) -> None:
        self.rounds, self.build_rounds, self.counts_instructions = rounds, build_rounds, counts_instructions
        self.meter, self.counter = scratch / "meter", scratch / "count-allocations.so"
        self.builder = Builder(store, scratch / "driver.o")
        run([gcc, "-O2", HERE / "meter.c", "-o", self.meter])
        run([gcc, "-O2", "-shared", "-fPIC", TOP / "testsuite/count-allocations.c", "-o", self.counter])
        run([gcc, "-O2", "-c", SCENARIOS / "support/driver.c", "-o", self.builder.scenario_driver])
        if counts_instructions:
            install(["valgrind"])

    def enter(self, workload: Workload, contenders: Sequence[Contender], build_rounds: int) -> list[Entry]:
        builds = self.builder.build(workload, contenders, build_rounds)
        return [Entry(contender, build) for contender, build in zip(contenders, builds)]

    def read(self, entry: Entry, preload: str, *, simulator: str = "", calls: int = 0, **variables: str) -> Reading:
        workload = entry.build.workload
        outcome = workload.step("run", entry.build.folder, failure=f"{workload.name} fails with {entry.contender.name}",
                                METER=str(self.meter), METER_PRELOAD=preload,
                                SIMULATOR=simulator, CALLS=str(calls), **variables)
        found = re.search(r"^meter: (\S+) seconds, (\d+) KiB", outcome.errors, re.MULTILINE)
        if not found:
            fail(f"{workload.recipe}: run must call the function 'program'")
        return Reading(outcome, float(found[1]), int(found[2]))

    def count_allocations(self, entry: Entry, calls: int = 0) -> str:
        """Returns the program's output."""
        outcome = self.read(entry, str(self.counter), calls=calls).outcome
        found = re.search(r"^heap: (\d+) allocations", outcome.errors, re.MULTILINE)
        if not found:
            fail(f"{entry.build.workload.name} gave no count: it must end by exit, with its standard error open")
        entry.allocations = int(found[1])
        return outcome.output

    def count_instructions(self, entries: Sequence[Entry], calls: int = 0) -> None:
        if self.counts_instructions:
            for entry in entries:
                log = self.read(entry, entry.contender.preload, simulator=CACHEGRIND, calls=calls).outcome.errors
                entry.instructions = int(re.findall(r"I +refs: +([\d,]+)", log)[0].replace(",", ""))

    def time(self, entry: Entry) -> None:
        reading = self.read(entry, entry.contender.preload)
        entry.times.append(reading.seconds)
        entry.peaks_kib.append(reading.peak_kib)
        # The thread cache stands aside for the counter, so only these runs can show a fault in it.
        entry.results.add(digest([reading.outcome.output]))

    def time_side_by_side(self, entries: list[Entry]) -> None:
        for _ in range(self.rounds):
            side_by_side(self.time, entries)

    def time_in_turn(self, entries: list[Entry]) -> None:
        """Each has every core to itself, and a different one starts each round."""
        for round_number in range(self.rounds):
            first = round_number % len(entries)
            for entry in entries[first:] + entries[:first]:
                self.time(entry)
