#!/usr/bin/env python3
# SPDX-License-Identifier: GPL-3.0-or-later
"""Tests scripts/benchmark and check-totals on workloads that need no download. UNHEAP_GCC names the built driver."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

COMMAND = Path(__file__).resolve().parents[2] / "scripts/benchmark"
DRIVER = Path(os.environ["UNHEAP_GCC"])


def benchmark(*arguments: str | Path, build: Path = DRIVER.parent) -> subprocess.CompletedProcess[str]:
    return subprocess.run([COMMAND, "--unheap-build", build, "--with", "unheap", "--rounds", "1", *arguments],
                          capture_output=True, text=True)


class BenchmarkTest(unittest.TestCase):
    def setUp(self) -> None:
        self.scratch = Path(tempfile.mkdtemp(prefix="with space "))
        self.addCleanup(shutil.rmtree, self.scratch)

    def copy_unheap(self) -> None:
        for name in "unheap-gcc", "unheap.so", "unheap.specs":
            shutil.copy(DRIVER.parent / name, self.scratch)

    def test_tables(self) -> None:
        done = benchmark("call-init-clear", "router", "producer-consumer-shared")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("| **Solved, of 1** | 1 | 0 | 1 |", done.stdout)
        self.assertRegex(done.stdout, r"\| router \| [\d.]+ s \| [\d.]+x \|")
        self.assertRegex(done.stdout, r"\| producer-consumer-shared \| 3,072,\d+ \| 1.00x \| [\d.]+x, [-+][\d,]+ KiB")

    def test_a_wrong_result_fails(self) -> None:
        header = self.scratch / "wrong.h"
        header.write_text('#include <stdio.h>\n#define printf(...) puts("wrong")\n')
        done = benchmark("producer-consumer", "--no-lto", f"--options=-include '{header}'")
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("| **Geometric mean** |  | WRONG RESULT |", done.stdout)

    def test_builds_are_kept_until_the_plugin_changes(self) -> None:
        def programs_after_a_run() -> set[tuple[Path, int]]:
            done = benchmark("call-init-clear", "--keep", self.scratch / "kept", build=self.scratch)
            self.assertEqual(done.returncode, 0, done.stderr)
            return {(path, path.stat().st_mtime_ns) for path in self.scratch.glob("kept/*/*/program")}

        self.copy_unheap()
        driver = self.scratch / "unheap-gcc"
        driver.write_text(driver.read_text().replace('export ', f"plugindir='{self.scratch}'\nexport ", 1))
        first = programs_after_a_run()
        self.assertEqual(programs_after_a_run(), first)
        with open(self.scratch / "unheap.so", "ab") as plugin:
            plugin.write(b"changed")
        self.assertEqual(len(programs_after_a_run() - first), 1)

    def test_instructions_are_counted(self) -> None:
        done = benchmark("call-init-clear", "--instructions")
        self.assertRegex(done.stdout, r"\| call-init-clear \| [\d,]+ \| [2-9]\.\d+x \| [01]\.\d+x \|")

    def test_totals_are_checked(self) -> None:
        command: list[str | Path] = [COMMAND.with_name("check-totals"), "--unheap-build", DRIVER.parent]
        done = subprocess.run([*command, "router"], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertRegex(done.stdout, r"\| router \| (3,[\d,]+) \| \1 \| 0 \| ([\d,]+) \| \2 \| 0 \|")
        # Only unheap's builds get this header, so plain GCC's allocates less than the report says.
        header = self.scratch / "more.h"
        header.write_text("void *volatile kept;\n__attribute__((constructor)) static void more(void)\n"
                          "{ for (int i = 0; i < 11; i++) kept = __builtin_malloc(1); }\n")
        done = subprocess.run([*command, "call-init-clear", f"--options=-include '{header}'"], capture_output=True,
                              text=True)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn("| 1,001 | 1,012 | +11 TOO FAR | 12 | 12 | 0 |", done.stdout)

    def test_bad_input_is_named(self) -> None:
        for arguments, cause in (
            (["nothing-*"], "matches 'nothing-*'"),
            (["--with", "hoard"], "no contender is called 'hoard'"),
            (["--without", "gcc"], "gcc cannot be left out"),
            (["--rounds", "0"], "at least 1"),
            (["--keep", os.devnull], "cannot make the folder"),
            (["--options='"], "No closing quotation"),
            (["--options=-fplugin-arg-unheap-nonsense"], "refuses the flags of unheap"),
        ):
            with self.subTest(arguments):
                done = benchmark("call-init-clear", *arguments)
                self.assertNotEqual(done.returncode, 0)
                self.assertIn(cause, done.stderr)

    def test_a_build_folder_must_have_its_own_plugin(self) -> None:
        self.assertIn("has no unheap-gcc", benchmark("call-init-clear", build=self.scratch).stderr)
        self.copy_unheap()
        self.assertIn("does not load the plugin beside it", benchmark("call-init-clear", build=self.scratch).stderr)


if __name__ == "__main__":
    result = unittest.main(exit=False).result
    failed = len(result.failures) + len(result.errors)
    print(f"{max(0, result.testsRun - failed)} passed, {failed} failed")
    sys.exit(failed > 0)
