#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs a counted program under Valgrind's DHAT, and compares the two sets of counts.

Lists apart what DHAT saw of code that was not counted, such as the C library's own buffers.
The counts differ where the program asks for 0 bytes, which DHAT takes as 1, and where a block is reallocated
across the border of counted code: DHAT charges a realloc to the block's first allocation.
"""
import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from unheap_report.errors import InputError
from unheap_report.profile import read_profile
from unheap_report.sites import add_counts

ALLOCATOR = re.compile(r"(__)?(malloc|calloc|realloc|memalign|aligned_alloc|posix_memalign|strn?dup)")


def caller(frames: list[str]) -> str:
    """Each frame is 'ADDRESS: FUNCTION (PLACE)', innermost first."""
    functions = [frame.split()[1] for frame in frames]
    return next((function for function in functions if not ALLOCATOR.fullmatch(function)), "?")


def compare(command: list[str], folder: Path) -> bool:
    subprocess.run(["valgrind", "-q", "--tool=dhat", "--read-inline-info=no", "--num-callers=4",
                    f"--dhat-out-file={folder}/dhat.%p", *command],
                   env=os.environ | {"UNHEAP_PROFILE": f"{folder}/profile.%p"}, stdout=subprocess.DEVNULL)
    runs = list(folder.glob("profile.*"))
    if len(runs) != 1:
        raise InputError(f"{command[0]} must be built with count, and run as one process; it left {len(runs)} profiles")
    ours = add_counts(site.counts for site in read_profile(str(runs[0])).sites.values())
    dhat = json.loads((folder / f"dhat{runs[0].suffix}").read_text())

    theirs: Counter[str] = Counter()
    uncounted: Counter[str] = Counter()
    for point in dhat["pps"]:
        function = caller([dhat["ftbl"][frame] for frame in point["fs"]])
        if function.startswith("unheap_"):
            theirs.update(allocations=point["tbk"], bytes=point["tb"], live=point["ebk"])
        else:
            uncounted[function] += point["tbk"]

    names = "allocations", "bytes", "live"
    print(f"{'':12}{'unheap':>16}{'DHAT':>16}")
    for name in names:
        print(f"{name:12}{getattr(ours, name):16,}{theirs[name]:16,}")
    for function, blocks in uncounted.most_common():
        print(f"not counted: {blocks:,} in {function}")
    return all(getattr(ours, name) == theirs[name] for name in names)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program")
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as folder:
            agree = compare([options.program, *options.arguments], Path(folder))
    except (InputError, OSError) as error:
        sys.exit(f"{parser.prog}: {error}")
    print("The counts agree." if agree else "The counts differ.")
    return int(not agree)


if __name__ == "__main__":
    sys.exit(main())
