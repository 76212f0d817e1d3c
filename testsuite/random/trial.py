# SPDX-License-Identifier: GPL-3.0-or-later
"""Builds the program in a folder with and without the plugin, and compares the runs."""

import random
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

OPTION = "-fplugin-arg-unheap-"
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# What a shrunken program could otherwise get away with under the sanitizers.
STRICTNESS = [
    f"-Werror={warning}"
    for warning in (
        "implicit",
        "return-type",
        "uninitialized",
        "int-conversion",
        "incompatible-pointer-types",
        "builtin-declaration-mismatch",
        "strict-prototypes",
        "format",
    )
]
SECONDS_BEFORE_HANG = 120


class Failure(Exception):
    """KIND stays the same while a program is shrunk; DETAIL may change."""

    def __init__(self, kind: str, detail: str = "") -> None:
        super().__init__(kind, detail)
        self.kind = kind
        self.detail = detail


@dataclass(frozen=True)
class Tools:
    cc: str
    plugin: Path
    checkers: Path

    def checker(self, sanitized: bool) -> Path:
        return self.checkers / ("checker-sanitized.so" if sanitized else "checker.so")

    def build_checkers(self) -> None:
        source = Path(__file__).with_name("checker.c")
        command = [self.cc, "-O2", "-fno-builtin", "-fPIC", "-shared", str(source), "-o"]
        subprocess.run([*command, str(self.checker(False))], check=True)
        subprocess.run([*command, str(self.checker(True)), "-DSANITIZED"], check=True)


@dataclass(frozen=True)
class Flags:
    gcc: list[str]
    plugin: list[str]

    def __str__(self) -> str:
        return " ".join(self.gcc + [OPTION + option for option in self.plugin])


@dataclass(frozen=True)
class Run:
    checksum: str
    allocations: int
    remarks: str = field(compare=False)


def choose_flags(seed: int, file_count: int) -> Flags:
    chooser = random.Random(f"flags {seed}")

    def sometimes(probability: float, *choices: str) -> list[str]:
        return [chooser.choice(choices)] if chooser.random() < probability else []

    gcc = [chooser.choice(["-O1", "-O1", "-O2", "-O2", "-O2", "-O2", "-O3", "-Os", "-Os"]), "-fchecking=2"]
    gcc += sometimes(0.75 if file_count > 1 else 0.08, "-flto")
    gcc += sometimes(0.12, "-fPIC") + sometimes(0.08, "-g")
    gcc += sometimes(0.15, "-fipa-pta", "-fexceptions", "-fstack-protector-strong", "-fstack-clash-protection")
    if chooser.random() < 0.15:
        gcc += ["-fno-early-inlining", "-fno-inline-small-functions", "-fno-inline-functions-called-once"]
    plugin = sometimes(0.2, "max-slot=16", "max-slot=64", "max-slot=256", "max-slot=8192")
    plugin += sometimes(0.2, "stack-budget=256", "stack-budget=2500", "stack-budget=6000")
    plugin += sometimes(0.08, "max-scalars=1", "max-scalars=4")
    plugin += sometimes(0.25, "partial=always", "partial=always", "partial=never")
    return Flags(gcc, plugin + sometimes(0.12, "count") + sometimes(0.05, "record"))


def execute(command: list[str], folder: Path, failure: str) -> subprocess.CompletedProcess[str]:
    try:
        done = subprocess.run(
            command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=SECONDS_BEFORE_HANG
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"{failure}: it hangs") from None
    if done.returncode == 0:
        return done
    causes = re.findall(r"^checker: (.*)|(internal compiler error.*)", done.stderr, re.MULTILINE)
    cause = "".join(causes[0]) if causes else f"status {done.returncode}"
    lines = [line for line in done.stderr.splitlines() if not re.search(r"\[unheap\]$|: note: |: In function", line)]
    raise Failure(f"{failure}: {cause}", "\n".join(lines[:12]))


def build_and_run(tools: Tools, folder: Path, arguments: list[str], sanitized: bool = False) -> Run:
    checker = ["-Wl,--no-as-needed", str(tools.checker(sanitized))]
    build = execute([tools.cc, "-Wno-overflow", *arguments, *checker, "-o", "program"], folder, "the build fails")
    output = execute(["./program"], folder, "the program fails").stdout
    report = re.fullmatch(r"checksum (\w+) leaked (-?\d+) allocations (\d+)\n", output)
    if not report:
        raise Failure("the program reports nothing", output)
    if report[2] != "0":
        raise Failure("blocks leak", output)
    return Run(report[1], int(report[3]), build.stderr)


def sources(folder: Path) -> list[str]:
    return sorted(path.name for path in folder.glob("part*.c"))


def run_reference(tools: Tools, folder: Path, sanitized: bool) -> Run:
    """Unoptimized, and as one unit, which is quickest. Any failure here is the program's own."""
    first, *others = sources(folder)
    arguments = ["-O0", "-fno-builtin", first, *(f"-include{other}" for other in others)]
    try:
        reference = build_and_run(tools, folder, arguments)
        if sanitized:
            checked = build_and_run(tools, folder, ["-O1", *SANITIZERS, *STRICTNESS, *sources(folder)], sanitized=True)
            if checked.checksum != reference.checksum:
                raise Failure("the checksum differs under the sanitizers")
    except Failure as failure:
        raise Failure(f"invalid program: {failure.kind}", failure.detail) from None
    return reference


def run_optimized(tools: Tools, folder: Path, arguments: list[str], reference: Run) -> Run:
    run = build_and_run(tools, folder, arguments)
    if run.checksum != reference.checksum:
        raise Failure("the checksum differs")
    if run.allocations > reference.allocations:
        raise Failure("it allocates more", f"{run.allocations} blocks against {reference.allocations}")
    return run


def run_with_plugin(tools: Tools, folder: Path, flags: Flags, reference: Run) -> Run:
    arguments = [f"-fplugin={tools.plugin}", f"{OPTION}remarks", *str(flags).split(), *sources(folder)]
    if "count" in flags.plugin:
        arguments += [f"-L{tools.plugin.parent}", f"-Wl,-rpath,{tools.plugin.parent}", "-lunheap"]
    return run_optimized(tools, folder, arguments, reference)


def plain_gcc_passes(tools: Tools, folder: Path, flags: Flags, reference: Run) -> bool:
    try:
        run_optimized(tools, folder, flags.gcc + sources(folder), reference)
    except Failure:
        return False
    return True
