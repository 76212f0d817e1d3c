# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs the commands that the benchmark is made of."""

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn, TypeVar

HERE = Path(__file__).resolve().parent
TOP = HERE.parents[1]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Outcome:
    output: str
    errors: str
    seconds: float


def fail(cause: str) -> NoReturn:
    sys.exit(f"benchmark: {cause}")


def run(command: Sequence[str | Path], folder: Path | None = None, /, *, failure: str = "",
        **variables: str) -> Outcome:
    """Runs a command that must succeed, and measures its CPU time with that of its children."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(command, cwd=folder, env=os.environ | variables, stdin=subprocess.DEVNULL,
                                   stdout=output, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        done = Outcome(os.fsdecode(output.read()), os.fsdecode(errors.read()), usage.ru_utime + usage.ru_stime)
    if status:
        sys.stderr.write(done.errors[-3000:])
        fail(failure or f"status {process.returncode} from {shlex.join(map(str, command))}")
    return done


def install(packages: Sequence[str]) -> None:
    if packages:
        run([TOP / "scripts/install-packages", *packages], failure=f"cannot install {' '.join(packages)}")


def side_by_side(job: Callable[[Item], None], items: Sequence[Item]) -> None:
    """All at once on one core, so that a drift in the machine's speed falls on each alike."""
    def pinned(item: Item) -> None:
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
        job(item)

    with ThreadPoolExecutor(max(1, len(items))) as threads:
        list(threads.map(pinned, items))
