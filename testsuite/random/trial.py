# SPDX-License-Identifier: GPL-3.0-or-later
"""Builds the program in a folder with and without the plugin, and compares the runs."""

import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

from flags import OPTION, Flags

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
] + ["-Wno-maybe-uninitialized"]  # GCC takes a computed goto to reach every label.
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

    def build_checkers(self) -> None:
        """Two forms of one library, so that the same executable can run with either."""
        for form in ("checker", "meter"):
            (self.checkers / form).mkdir()
            files = [str(Path(__file__).with_name(name)) for name in (f"{form}.c", "services.c")]
            command = [self.cc, "-O2", "-D_GNU_SOURCE", "-fno-builtin", "-fPIC", "-shared", "-pthread", *files]
            subprocess.run([*command, "-o", str(self.checkers / form / "libchecker.so")], check=True)

    def environment(self, form: str) -> dict[str, str]:
        folders = [str(self.checkers / form), *filter(None, [os.environ.get("LD_LIBRARY_PATH")])]
        # Lazy binding would add to the stack and to the instructions.
        return {"LD_LIBRARY_PATH": ":".join(folders), "LD_BIND_NOW": "1", "ASAN_OPTIONS": "allocator_may_return_null=1"}


@dataclass(frozen=True)
class Run:
    checksum: str
    allocations: int
    calls: dict[str, int]


def execute(
    command: list[str], folder: Path, failure: str, environment: dict[str, str] | None = None
) -> subprocess.CompletedProcess[str]:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            env=os.environ | (environment or {}),
            capture_output=True,
            text=True,
            errors="replace",
            timeout=SECONDS_BEFORE_HANG,
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"{failure}: it hangs") from None
    if done.returncode == 0:
        return done
    causes = re.findall(r"^checker: (.*)|(internal compiler error.*)", done.stderr, re.MULTILINE)
    cause = "".join(causes[0]) if causes else f"status {done.returncode}"
    lines = [line for line in done.stderr.splitlines() if not re.search(r"\[unheap\]$|: note: |: In function", line)]
    raise Failure(f"{failure}: {cause}", "\n".join(lines[:12]))


def sources(folder: Path) -> list[str]:
    return sorted(path.name for path in folder.glob("part*.c"))


def build(tools: Tools, folder: Path, arguments: list[str], program: str, form: str = "checker") -> str:
    """Returns the compiler's messages."""
    libraries = ["-pthread", "-Wl,--no-as-needed", f"-L{tools.checkers / form}", "-lchecker"]
    return execute([tools.cc, "-Wno-overflow", *arguments, *libraries, "-o", program], folder, "the build fails").stderr


def build_with_plugin(tools: Tools, folder: Path, flags: Flags, program: str, *options: str) -> str:
    arguments = [f"-fplugin={tools.plugin}", *str(flags).split(), *(OPTION + option for option in options)]
    arguments += [f"{OPTION}library={Path(__file__).resolve().with_name('services.txt')}", *sources(folder)]
    if "count" in flags.plugin:
        arguments += [f"-L{tools.plugin.parent}", f"-Wl,-rpath,{tools.plugin.parent}", "-lunheap"]
    return build(tools, folder, arguments, program)


def build_plain(tools: Tools, folder: Path, flags: Flags) -> str:
    """Returns the program's name. Several checks may need it, and most seeds do not."""
    if not (folder / "plain").exists():
        build(tools, folder, flags.gcc + sources(folder), "plain")
    return "plain"


def run_checked(tools: Tools, folder: Path, program: str, may_abort: bool = False) -> Run:
    environment = tools.environment("checker") | ({"CHECKER_MAY_ABORT": "1"} if may_abort else {})
    output = execute([f"./{program}"], folder, "the program fails", environment).stdout
    if not re.fullmatch(r"checksum \w+ leaked -?\d+ allocations \d+( \w+ \d+)*\n", output):
        raise Failure("the program reports nothing", output)
    report = dict(re.findall(r"(\S+) (\S+)", output))
    if report.pop("leaked") != "0":
        raise Failure("blocks leak", output)
    return Run(report.pop("checksum"), int(report.pop("allocations")), {name: int(n) for name, n in report.items()})


def run_metered(tools: Tools, folder: Path, command: list[str], reference: Run, **variables: str) -> str:
    """Runs with the C library's allocator, or a sanitizer's. Returns the output."""
    output = execute(command, folder, "the program fails without the checker", tools.environment("meter") | variables)
    if not output.stdout.endswith(f"checksum {reference.checksum}\n"):
        raise Failure("the checksum differs without the checker")
    return output.stdout


def run_reference(tools: Tools, folder: Path, sanitized: bool) -> Run:
    """Unoptimized, and as one unit, which is quickest. Any failure here is the program's own."""
    first, *others = sources(folder)
    try:
        build(tools, folder, ["-O0", "-fno-builtin", first, *(f"-include{other}" for other in others)], "reference")
        reference = run_checked(tools, folder, "reference")
        if sanitized:
            build(tools, folder, ["-O1", *SANITIZERS, *STRICTNESS, *sources(folder)], "sanitized", "meter")
            run_metered(tools, folder, ["./sanitized"], reference)
    except Failure as failure:
        raise Failure(f"invalid program: {failure.kind}", failure.detail) from None
    return reference


def run_optimized(tools: Tools, folder: Path, program: str, flags: Flags, reference: Run) -> Run:
    run = run_checked(tools, folder, program, may_abort="partial=always" in flags.plugin)
    if run.checksum != reference.checksum:
        raise Failure("the checksum differs")
    # With split stacks, libgcc allocates for each new thread.
    if run.allocations > reference.allocations and "-fsplit-stack" not in flags.gcc:
        raise Failure("it allocates more", f"{run.allocations} blocks against {reference.allocations}")
    for name, calls in reference.calls.items():
        if f"-fno-builtin-{name}" in flags.gcc and run.calls[name] < calls:
            raise Failure(f"-fno-builtin-{name} is ignored", f"{run.calls[name]} calls against {calls}")
    return run


def plain_gcc_passes(tools: Tools, folder: Path, flags: Flags, reference: Run) -> bool:
    try:
        program = build_plain(tools, folder, flags)
        run_optimized(tools, folder, program, flags, reference)
        run_metered(tools, folder, [f"./{program}"], reference)
    except Failure:
        return False
    return True
