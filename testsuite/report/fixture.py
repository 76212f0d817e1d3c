# SPDX-License-Identifier: GPL-3.0-or-later
"""A small program and its profile, in a folder of their own."""
import json
import subprocess
import tempfile
import unittest
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from .inputs import COMMAND, Example, elf, profile, remarks_chunk

HERE = Path(__file__).resolve().parent
SITES = [
    Example(1, "area", line=3, state="NoEscape", home="scalars", outcome="replaced by 2 scalars", served=600),
    Example(2, "insert", line=8, type="struct node", size="24", advice="keep a copy in the cache",
            notes=[("shape.c", 9, "passed to 'remember' as argument 1"),
                   ("lib/cache.c", 2, "which stores it in the global 'cache'")],
            allocations=250, bytes=6000, peak=40, live=7),
    Example(3, "scan", "lib/cache.c", 5, "char[]", "", "ArgEscape", "buffer",
            "uses a stack buffer of 16 bytes when it fits", allocations=90, bytes=9000, served=50, peak=1),
    Example(4, "insert", line=12, type="struct node", size="24", allocations=10, bytes=240, peak=10, live=10),
    Example(5, "unused", line=20),
]


class ReportTest(unittest.TestCase):
    maxDiff = None

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory(prefix="caf\u00e9 au lait ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.build(SITES)

    def write(self, name: str, contents: bytes) -> None:
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(contents)

    def build(self, sites: Sequence[Example]) -> None:
        self.write("app", elf(remarks_chunk(sites, str(self.folder / "src"))))
        self.write("run", profile(sites))

    def command(self, *arguments: str) -> "subprocess.CompletedProcess[str]":
        return subprocess.run([*COMMAND, *arguments], cwd=self.folder, capture_output=True, text=True)

    def report(self, *arguments: str) -> str:
        result = self.command(*arguments)
        self.assertEqual((result.returncode, result.stderr), (0, ""))
        return result.stdout

    def document(self, *arguments: str) -> Any:
        return json.loads(self.report("--json", *arguments))

    def ids(self, *arguments: str) -> list[int]:
        return [int(row["id"], 16) for row in self.document(*arguments)["rows"]]

    def assert_refused(self, message: str, *arguments: str) -> None:
        result = self.command(*arguments)
        self.assertNotEqual(result.returncode, 0)
        self.assertEqual(result.stdout, "")
        self.assertIn(message, result.stderr)
        self.assertNotIn("Traceback", result.stderr)
