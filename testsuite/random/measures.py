# SPDX-License-Identifier: GPL-3.0-or-later
"""Checks the price of a build that gives the right result: its stack, its instructions, and its code under reports."""

import re
from dataclasses import dataclass
from pathlib import Path

import trial
from flags import Flags
from trial import Failure, Run, Tools

# The figures of docs/safety.md.
DEFAULT_STACK_BUDGET = 32768
EXEMPT_BYTES_PER_FRAME = 64
EXEMPT_SCALAR_BYTES = 256
MAX_INSTRUCTION_RATIO = 1.15
# Measured: glibc joins the small blocks that earlier laps freed at whichever large request comes first.
DEFERRED_INSTRUCTIONS = 20000

TOO_SLOW = "it runs too many instructions"
CHANGES_CODE = "a report changes the code"


@dataclass(frozen=True)
class Depth:
    """The stack never passed REACHED bytes. At one moment it had SAMPLED bytes, in these frames."""

    reached: int
    sampled: int
    frames_by_function: dict[int, int]


def measure_depth(tools: Tools, folder: Path, program: str, reference: Run) -> Depth:
    output = trial.run_metered(tools, folder, [f"./{program}"], reference, CHECKER_DEPTH="1")
    reached, sampled = re.findall(r"reached (\d+) sampled (\d+)", output)[0]
    frames = {int(address, 16): int(n) for address, n in re.findall(r"function (\w+) frames (\d+)", output)}
    return Depth(int(reached), int(sampled), frames)


def frames_with_scalars(folder: Path, depth: Depth, remarks: str) -> int:
    """The frames of functions in which a block became scalars, and of their clones."""
    function, names = "", set()
    for line in remarks.splitlines():
        # The last name of a heading is the function that the others were inlined into.
        if heading := re.search(r"(?:In function|inlined from) ['‘](\w+)", line):
            function = heading[1]
        elif re.search(r"optimized: .*(scalar|only where it escapes)", line):
            names.add(function)
    listing = trial.execute(["nm", "program"], folder, "nm fails").stdout
    symbols = re.findall(r"^(\w+) [tT] (\w+)", listing, re.MULTILINE)
    addresses = {int(address, 16) for address, name in symbols if name in names}
    return sum(depth.frames_by_function.get(address, 0) for address in addresses)


def check_stack(tools: Tools, folder: Path, flags: Flags, reference: Run, remarks: str) -> None:
    # The unwinder cannot follow GCC's inline thunks.
    if "-fsplit-stack" in flags.gcc or any(flag.endswith("=thunk-inline") for flag in flags.gcc):
        return
    # unheap moves functions between partitions, and what -fipa-pta finds in one decides GCC's own tail calls.
    if "-fipa-pta" in flags.gcc and any(flag.startswith("-flto-partition=") for flag in flags.gcc):
        return
    budgets = [int(option.split("=")[1]) for option in flags.plugin if option.startswith("stack-budget=")]
    depth = measure_depth(tools, folder, "program", reference)
    frames = sum(depth.frames_by_function.values())
    allowed = (budgets or [DEFAULT_STACK_BUDGET])[0] + EXEMPT_BYTES_PER_FRAME * frames
    if depth.sampled <= allowed:
        return
    allowed += EXEMPT_SCALAR_BYTES * frames_with_scalars(folder, depth, remarks)
    plain = measure_depth(tools, folder, trial.build_plain(tools, folder, flags), reference)
    if depth.sampled > plain.reached + allowed:
        detail = f"{depth.sampled} bytes in {frames} frames, against {plain.reached}; it may grow by {allowed}"
        raise Failure("the stack grows too much", detail)


def count_instructions(tools: Tools, folder: Path, program: str, reference: Run) -> list[int]:
    """Returns the count of each lap, which leaves out the start and the end of the process."""
    callgrind = ["valgrind", "-q", "--tool=callgrind", "--main-stacksize=67108864", "--dump-before=checker_lap"]
    trial.run_metered(tools, folder, [*callgrind, f"--callgrind-out-file={program}.laps", f"./{program}"], reference)
    dumps = sorted(folder.glob(f"{program}.laps.*"), key=lambda dump: int(dump.suffix[1:]))
    return [int(re.findall(r"^totals: (\d+)", dump.read_text(), re.MULTILINE)[0]) for dump in dumps[1:]]


def check_instructions(tools: Tools, folder: Path, flags: Flags, reference: Run) -> list[float]:
    """Returns each lap's ratio to plain GCC."""
    before = count_instructions(tools, folder, trial.build_plain(tools, folder, flags), reference)
    after = count_instructions(tools, folder, "program", reference)
    if not before or len(before) != len(after):
        raise Failure("callgrind finds no laps")
    # The lap that gains least may be the one that pays for them.
    worst = max(range(len(after)), key=lambda lap: after[lap] / before[lap])
    after[worst] -= min(DEFERRED_INSTRUCTIONS, max(0, after[worst] - before[worst]))
    ratios = [new / old for old, new in zip(before, after)]
    if max(ratios) > MAX_INSTRUCTION_RATIO:
        laps = [f"lap {i + 1}: {after[i]} against {before[i]}, {ratio:.2f} times" for i, ratio in enumerate(ratios)]
        raise Failure(TOO_SLOW, "\n".join(laps))
    return ratios


def machine_code(folder: Path) -> bytes:
    trial.execute(["objcopy", "-O", "binary", "-j", ".text", "program", "text"], folder, "objcopy fails")
    return (folder / "text").read_bytes()


def check_same_code(tools: Tools, folder: Path, flags: Flags) -> None:
    """Overwrites the program that was built with remarks, since a profiling build's code depends on its name."""
    remarked = machine_code(folder)
    silent = Flags(flags.gcc, [option for option in flags.plugin if option != "record"])
    for options in ("", "record dump"):
        trial.build_with_plugin(tools, folder, silent, "program", *options.split())
        if machine_code(folder) != remarked:
            raise Failure(CHANGES_CODE, f"it differs between remarks and {options or 'no report'}")
