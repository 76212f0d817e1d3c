# SPDX-License-Identifier: GPL-3.0-or-later
"""Tests the plugin on random programs. Each seed gives one program and one set of flags."""

import argparse
import os
import re
import shlex
import shutil
import sys
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import trial
from generator import generate
from trial import Failure, Tools

# A smaller sample says too little about the share of sites rewritten.
PROGRAMS_TO_JUDGE_SHARE = 100


@dataclass(frozen=True)
class Settings:
    tools: Tools
    scale: int
    sanitize_every: int
    failures: Path


@dataclass
class Result:
    verdict: str
    message: str = ""
    outcomes: Counter[str] = field(default_factory=Counter)
    allocations_before: int = 0
    allocations_after: int = 0


def write_program(seed: int, scale: int, folder: Path) -> trial.Flags:
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in generate(seed, scale).items():
        (folder / name).write_text(text)
    return trial.choose_flags(seed, len(trial.sources(folder)))


def keep_failure(settings: Settings, seed: int, failure: Failure) -> str:
    """Saves the program with a test for C-Vise, and returns what to tell the user."""
    tools = settings.tools
    folder = settings.failures / f"seed-{seed}"
    flags = write_program(seed, settings.scale, folder)
    shutil.copytree(tools.checkers, folder, dirs_exist_ok=True)
    command = [sys.executable, "-B", str(Path(__file__).resolve()), f"--cc={tools.cc}", f"--plugin={tools.plugin}"]
    command += [f"--first={seed}", f"--scale={settings.scale}", "--still-fails", str(folder), failure.kind]
    script = folder / "still-fails"
    script.write_text(f"#!/bin/sh\n# {flags}\nexec {shlex.join(command)}\n")
    script.chmod(0o755)
    shrink = f"cd {shlex.quote(str(folder))} && cvise ./still-fails {' '.join(trial.sources(folder))} program.h"
    lines = [f"FAIL seed {seed}: {failure.kind}", f"flags: {flags}", *failure.detail.splitlines(), f"shrink: {shrink}"]
    return "\n    ".join(lines)


def count_outcomes(remarks: str) -> Counter[str]:
    outcomes = re.findall(r": (?:optimized|missed): .*: (.*) \[unheap\]$", remarks, re.MULTILINE)
    return Counter(re.sub(r"\d+ (scalar|byte)s?", r"N \1s", outcome) for outcome in outcomes)


def try_seed(settings: Settings, seed: int) -> Result:
    tools, sanitize_every = settings.tools, settings.sanitize_every
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        flags = write_program(seed, settings.scale, folder)
        try:
            reference = trial.run_reference(tools, folder, sanitize_every > 0 and seed % sanitize_every == 0)
        except Failure as failure:
            return Result("failed", keep_failure(settings, seed, failure))
        try:
            run = trial.run_with_plugin(tools, folder, flags, reference)
        except Failure as failure:
            if trial.plain_gcc_passes(tools, folder, flags, reference):
                return Result("failed", keep_failure(settings, seed, failure))
            return Result("skipped", f"SKIP seed {seed}: plain GCC fails too, with {' '.join(flags.gcc)}")
        return Result("passed", "", count_outcomes(run.remarks), reference.allocations, run.allocations)


def still_fails(tools: Tools, seed: int, scale: int, kind: str) -> bool:
    """Whether the program in the current folder is valid, and fails as the seed's did, only with the plugin."""
    folder = Path.cwd()
    flags = trial.choose_flags(seed, len(generate(seed, scale)) - 1)
    try:
        reference = trial.run_reference(tools, folder, sanitized=False)
        try:
            trial.run_with_plugin(tools, folder, flags, reference)
            return False
        except Failure as failure:
            if failure.kind != kind:
                return False
        trial.run_reference(tools, folder, sanitized=True)
    except Failure as failure:
        return failure.kind == kind
    return trial.plain_gcc_passes(tools, folder, flags, reference)


def summarize(results: list[Result]) -> bool:
    verdicts = Counter(result.verdict for result in results)
    outcomes = sum((result.outcomes for result in results), Counter[str]())
    for outcome, count in outcomes.most_common():
        print(f"{count:8} {outcome}")
    sites = outcomes.total()
    share = 1 - outcomes["stays on the heap"] / sites if sites else 0
    before = sum(result.allocations_before for result in results)
    after = sum(result.allocations_after for result in results)
    print(f"{share:.1%} of {sites} sites rewritten; {before} allocations became {after}")
    if verdicts["skipped"]:
        print(f"{verdicts['skipped']} skipped")
    if len(results) >= PROGRAMS_TO_JUDGE_SHARE and not 1 / 3 <= share <= 2 / 3:
        print("FAIL: between a third and two thirds of the sites must be rewritten, so that both sides are tested")
        verdicts["failed"] += 1
    print(f"{verdicts['passed']} passed, {verdicts['failed']} failed")
    return verdicts["passed"] > 0 and verdicts["failed"] == 0


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="random-programs", description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("--cc", default=os.environ.get("CC", "gcc"), help="the GCC that the plugin was built for")
    add("--plugin", type=Path, default=os.environ.get("UNHEAP_PLUGIN", "unheap.so"), help="beside libunheap.so")
    add("--jobs", type=int, default=os.cpu_count(), help="programs at a time")
    add("--first", type=int, default=1, help="the first seed")
    add("--count", type=int, default=100, help="the number of seeds")
    add("--scale", type=int, default=1, metavar="N", help="make the programs about N times as long")
    add("--sanitize-every", type=int, default=25, metavar="N", help="check each Nth program under ASan and UBSan")
    add("--failures", type=Path, default="random-failures", metavar="FOLDER", help="where failing programs stay")
    add("--write", type=Path, metavar="FOLDER", help="only write the first seed's program, and print its flags")
    add("--still-fails", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if min(arguments.count, arguments.jobs, arguments.scale) < 1:
        parser.error("--count, --jobs and --scale must be at least 1")
    if not arguments.write and not arguments.plugin.is_file():
        parser.error(f"no plugin at {arguments.plugin}: run this in the build folder, or give --plugin")
    return arguments


def main() -> bool:
    arguments = parse_arguments()
    if arguments.write:
        print(write_program(arguments.first, arguments.scale, arguments.write))
        return True
    plugin = arguments.plugin.absolute()
    if arguments.still_fails:
        checkers, kind = arguments.still_fails
        return still_fails(Tools(arguments.cc, plugin, Path(checkers)), arguments.first, arguments.scale, kind)
    results = []
    with tempfile.TemporaryDirectory() as checkers, ProcessPoolExecutor(arguments.jobs) as pool:
        tools = Tools(arguments.cc, plugin, Path(checkers))
        tools.build_checkers()
        settings = Settings(tools, arguments.scale, arguments.sanitize_every, arguments.failures.absolute())
        for result in pool.map(partial(try_seed, settings), range(arguments.first, arguments.first + arguments.count)):
            if result.message:
                print(result.message, flush=True)
            results.append(result)
    return summarize(results)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
