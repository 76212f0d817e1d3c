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

import measures
import trial
from flags import Flags, choose_flags
from generator import generate
from trial import Failure, Run, Tools

# A smaller sample says too little about the share of sites rewritten.
PROGRAMS_TO_JUDGE_SHARE = 100


@dataclass(frozen=True)
class Settings:
    tools: Tools
    scale: int
    sanitize_every: int
    instructions_every: int
    same_code_every: int
    failures: Path


@dataclass
class Result:
    verdict: str
    message: str = ""
    outcomes: Counter[str] = field(default_factory=Counter)
    allocations_before: int = 0
    allocations_after: int = 0
    instruction_ratios: list[float] = field(default_factory=list)


def is_due(seed: int, every: int) -> bool:
    return every > 0 and seed % every == 0


def write_program(cc: str, seed: int, scale: int, folder: Path) -> Flags:
    folder.mkdir(parents=True, exist_ok=True)
    program = generate(seed, scale)
    for name, text in program.render().items():
        (folder / name).write_text(text)
    return choose_flags(cc, seed, len(trial.sources(folder)), program.telling_flags)


def keep_failure(settings: Settings, seed: int, failure: Failure) -> str:
    """Saves the program with a test for C-Vise, and returns what to tell the user."""
    tools = settings.tools
    folder = settings.failures / f"seed-{seed}"
    flags = write_program(tools.cc, seed, settings.scale, folder)
    shutil.copytree(tools.checkers, folder, dirs_exist_ok=True)
    command = [sys.executable, "-B", str(Path(__file__).resolve()), f"--cc={tools.cc}", f"--plugin={tools.plugin}"]
    command += [f"--first={seed}", f"--scale={settings.scale}"]
    command += [f"--instructions-every={int(failure.kind == measures.TOO_SLOW)}"]
    command += [f"--same-code-every={int(failure.kind == measures.CHANGES_CODE)}"]
    command += ["--still-fails", str(folder), failure.kind]
    script = folder / "still-fails"
    script.write_text(f"#!/bin/sh\n# {flags}\nexec {shlex.join(command)}\n")
    script.chmod(0o755)
    shrink = f"cd {shlex.quote(str(folder))} && cvise ./still-fails {' '.join(trial.sources(folder))} program.h"
    lines = [f"FAIL seed {seed}: {failure.kind}", f"flags: {flags}", *failure.detail.splitlines(), f"shrink: {shrink}"]
    return "\n    ".join(lines)


def count_outcomes(remarks: str) -> Counter[str]:
    outcomes = re.findall(r": (?:optimized|missed): .*: (.*) \[unheap\]$", remarks, re.MULTILINE)
    return Counter(re.sub(r"\d+ (scalar|byte)s?", r"N \1s", outcome) for outcome in outcomes)


def try_plugin(settings: Settings, seed: int, folder: Path, flags: Flags, reference: Run) -> Result:
    tools = settings.tools
    remarks = trial.build_with_plugin(tools, folder, flags, "program", "remarks")
    run = trial.run_optimized(tools, folder, "program", flags, reference)
    # The checker is an allocator, for which the thread cache stands aside.
    trial.run_metered(tools, folder, ["./program"], reference)
    result = Result("passed", "", count_outcomes(remarks), reference.allocations, run.allocations)
    # The counting runtime has its own price, in stack and in time.
    if "count" not in flags.plugin:
        measures.check_stack(tools, folder, flags, reference, remarks)
        # Hardened tests would repeat each of unheap's branches, and none of the C library's.
        is_hardened = any(flag.startswith("-fharden-") for flag in flags.gcc)
        # A cache that is too small for the program only adds the price of its misses.
        is_cramped = any(re.fullmatch(r"thread-cache=[1-9]\d{3}", option) for option in flags.plugin)
        # So does one whose blocks change their size behind its back.
        is_bypassed = re.search(r"realloc\w*. that may not be the C library", remarks)
        if is_due(seed, settings.instructions_every) and not (is_hardened or is_cramped or is_bypassed):
            result.instruction_ratios = measures.check_instructions(tools, folder, flags, reference)
    if is_due(seed, settings.same_code_every):
        measures.check_same_code(tools, folder, flags)
    return result


def try_seed(settings: Settings, seed: int) -> Result:
    tools = settings.tools
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        flags = write_program(tools.cc, seed, settings.scale, folder)
        try:
            reference = trial.run_reference(tools, folder, is_due(seed, settings.sanitize_every))
        except Failure as failure:
            return Result("failed", keep_failure(settings, seed, failure))
        try:
            return try_plugin(settings, seed, folder, flags, reference)
        except Failure as failure:
            if trial.plain_gcc_passes(tools, folder, flags, reference):
                return Result("failed", keep_failure(settings, seed, failure))
            return Result("skipped", f"SKIP seed {seed}: plain GCC fails too, with {' '.join(flags.gcc)}")


def still_fails(settings: Settings, seed: int, kind: str) -> bool:
    """Whether the program in the current folder is valid, and fails as the seed's did, only with the plugin."""
    tools = settings.tools
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        flags = write_program(tools.cc, seed, settings.scale, folder)
        for file in list(folder.iterdir()):
            shutil.copy(file.name, file)
        try:
            reference = trial.run_reference(tools, folder, sanitized=False)
            try:
                try_plugin(settings, seed, folder, flags, reference)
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
    if ratios := sorted(ratio for result in results for ratio in result.instruction_ratios):
        print(f"{len(ratios)} laps took {ratios[0]:.2f} to {ratios[-1]:.2f} times plain GCC's instructions")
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
    add("--instructions-every", type=int, default=20, metavar="N", help="count each Nth program's instructions")
    add("--same-code-every", type=int, default=11, metavar="N", help="check that reports change no code in each Nth")
    add("--failures", type=Path, default="random-failures", metavar="FOLDER", help="where failing programs stay")
    add("--write", type=Path, metavar="FOLDER", help="only write the first seed's program, and print its flags")
    add("--still-fails", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if min(arguments.count, arguments.jobs, arguments.scale) < 1:
        parser.error("--count, --jobs and --scale must be at least 1")
    if not arguments.write and not arguments.plugin.is_file():
        parser.error(f"no plugin at {arguments.plugin}: run this in the build folder, or give --plugin")
    if not arguments.write and arguments.instructions_every > 0 and not shutil.which("valgrind"):
        parser.error("valgrind is missing: install the Debian package valgrind, or give --instructions-every 0")
    return arguments


def make_settings(arguments: argparse.Namespace, checkers: str) -> Settings:
    tools = Tools(arguments.cc, arguments.plugin.absolute(), Path(checkers))
    shares = arguments.sanitize_every, arguments.instructions_every, arguments.same_code_every
    return Settings(tools, arguments.scale, *shares, arguments.failures.absolute())


def main() -> bool:
    arguments = parse_arguments()
    if arguments.write:
        print(write_program(arguments.cc, arguments.first, arguments.scale, arguments.write))
        return True
    if arguments.still_fails:
        checkers, kind = arguments.still_fails
        return still_fails(make_settings(arguments, checkers), arguments.first, kind)
    results = []
    with tempfile.TemporaryDirectory() as checkers, ProcessPoolExecutor(arguments.jobs) as pool:
        settings = make_settings(arguments, checkers)
        settings.tools.build_checkers()
        for result in pool.map(partial(try_seed, settings), range(arguments.first, arguments.first + arguments.count)):
            if result.message:
                print(result.message, flush=True)
            results.append(result)
    return summarize(results)


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
