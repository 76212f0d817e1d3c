# SPDX-License-Identifier: GPL-3.0-or-later
"""Runs GCC's own torture tests with the plugin. No result and no diagnostic may differ from plain GCC's."""

import re
import shlex
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import campaign

SUITES = ["gcc.c-torture/execute", "gcc.c-torture/compile", "gcc.dg/torture"]
LEVELS_FOR_ALL = ["-O2"]
LEVELS_FOR_ALLOCATING = ["-O2", "-O1", "-Os", "-O3", "-O2 -flto"]
ALLOCATES = re.compile(r"(m|c|re|aligned_)alloc|strn?dup|posix_memalign")
SECONDS_BEFORE_HANG = 300


@dataclass(frozen=True)
class Test:
    name: str
    action: str  # compile, link or run
    arguments: tuple[str, ...]


@dataclass(frozen=True)
class Result:
    outcome: str
    diagnostics: frozenset[str] = frozenset()


def unpack_tests() -> Path:
    folder = campaign.CACHE / "gcc-12-testsuite"
    if not folder.is_dir():
        archives = sorted(Path("/usr/src/gcc-12").glob("gcc-12*.tar.xz"))
        if not archives:
            sys.exit("GCC's tests are missing: install the Debian package gcc-12-source")
        campaign.CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=campaign.CACHE) as scratch:
            members = [f"*/gcc/testsuite/{name}/*" for name in ("gcc.c-torture", "gcc.dg", "c-c++-common")]
            subprocess.run(["tar", "-xf", archives[0], "-C", scratch, "--wildcards", *members], check=True)
            next(Path(scratch).glob("*/gcc/testsuite")).rename(folder)
    return folder


def directive_words(text: str, directive: str) -> list[str]:
    """Reads DejaGnu's selectors only roughly: a wrong guess gives both compilers the same wrong flags."""
    words = []
    for value, selector in re.findall(rf'{{\s*{directive}\s+(?:{{\s*)?"([^"]*)"(.*)', text):
        is_ours = re.search(r"x86_64|fpic|lp64", selector) and not re.search(r"ia32|ilp32|!", selector)
        if "target" not in selector or is_ours:
            words += value.split()
    return words


def read_test(root: Path, source: Path, text: str) -> Test:
    name = str(source.relative_to(root))
    stated = re.search(r"dg-do\s+(run|link)?", text)
    action = (stated[1] or "compile") if stated else "run" if "/execute/" in name else "compile"
    arguments = [str(source), *directive_words(text, "dg-(?:additional-)?options")]
    if action != "compile":
        arguments += [str(source.parent / other) for other in directive_words(text, "dg-additional-sources")]
    if source.parent.name == "builtins":
        arguments += [str(source.with_name(f"{source.stem}-lib.c")), str(source.parent / "lib/main.c")]
    return Test(name, action, tuple(arguments))


def attempt(compiler: list[str], test: Test) -> Result:
    ending = ["-S", "-ffat-lto-objects"] if test.action == "compile" else ["-lm"]
    with tempfile.TemporaryDirectory() as scratch:

        def run(command: list[str]) -> subprocess.CompletedProcess[bytes]:
            return subprocess.run(
                command, cwd=scratch, stdin=subprocess.DEVNULL, capture_output=True, timeout=SECONDS_BEFORE_HANG
            )

        try:
            build = run([*compiler, "-fchecking=2", *test.arguments, *ending, "-o", "output"])
            lines = build.stderr.decode(errors="replace").splitlines()
            diagnostics = frozenset(line for line in lines if re.search(r":\d+: (warning|.*error): ", line))
            if build.returncode != 0:
                return Result("does not build", diagnostics)
            if test.action == "run" and (status := run(["./output"]).returncode) != 0:
                return Result(f"exits with {status}", diagnostics)
        except subprocess.TimeoutExpired:
            return Result("hangs")
    return Result("passes", diagnostics)


def compare(cc: str, plugin: Path, test: Test, level: str) -> tuple[str, str]:
    """Returns a verdict and a message. Plain GCC is asked only about what does not pass in silence."""
    # The dump reads every function, also those that no allocation reaches.
    compiler = [cc, f"-fplugin={plugin}", campaign.OPTION + "dump", *level.split()]
    ours = attempt(compiler, test)
    if ours == Result("passes"):
        return "passes", ""
    plain = attempt([cc, *level.split()], test)
    if ours.outcome == plain.outcome and ours.diagnostics <= plain.diagnostics:
        return "passes" if ours.outcome == "passes" else "fails with plain GCC too", ""
    lines = [f"FAIL {test.name} {level}: {ours.outcome}; with plain GCC it {plain.outcome}"]
    lines += sorted(ours.diagnostics - plain.diagnostics)[:3]
    return "differs", "\n    ".join([*lines, shlex.join([*compiler, "-fchecking=2", *test.arguments])])


def main() -> None:
    parser = campaign.argument_parser("gcc-torture", __doc__, SUITES)
    parser.add_argument("--quick", action="store_true", help="only the tests that mention an allocation function")
    arguments = parser.parse_args()
    root = unpack_tests()
    runs = []
    for source in sorted(source for suite in arguments.only for source in (root / suite).rglob("*.c")):
        if source.parent.name == "lib" or source.stem.endswith("-lib"):
            continue
        text = source.read_text(errors="replace")
        levels = LEVELS_FOR_ALLOCATING if ALLOCATES.search(text) else [] if arguments.quick else LEVELS_FOR_ALL
        runs += [(read_test(root, source, text), level) for level in levels]
    verdicts: Counter[str] = Counter()
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for verdict, message in pool.map(lambda run: compare(arguments.cc, arguments.plugin, *run), runs):
            verdicts[verdict] += 1
            if message:
                print(message, flush=True)
    alike = verdicts["fails with plain GCC too"]
    print(f"{len(runs)} runs of {len({test for test, _ in runs})} tests; {alike} fail in the same way with plain GCC")
    campaign.finish(verdicts["passes"], verdicts["differs"])


if __name__ == "__main__":
    main()
