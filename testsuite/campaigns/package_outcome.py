# SPDX-License-Identifier: GPL-3.0-or-later
"""Reads the logs of a package's build: each test's result, the warnings, and what unheap did."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

# What each harness prints for one test. The groups leave out times, and numbers that depend on the order.
RESULT_FORMATS = {
    "Automake": r"^(X?PASS|X?FAIL|SKIP|ERROR): (.*)",
    "Autotest": r"^ *\d+: (\S.*?) +(ok|FAILED|skipped|expected failure|UNEXPECTED PASS)(?: \(.*\))?$",
    "CTest": r"^ *\d+/\d+ Test +#\d+: (.*?) \.*[ *]+([A-Z].*?) +[\d.]+ sec$",
    "Meson": r"^ *\d+/\d+ (.*?) +(OK|FAIL|SKIP|ERROR|TIMEOUT|EXPECTEDFAIL|UNEXPECTEDPASS) +[\d.]+s\b",
    "TAP": r"^(ok|not ok) \d+\b([^#\n]*)(# *(?i:skip|todo))?",
    "GoogleTest and cmocka": r"^\[ +(OK|FAILED|SKIPPED) +\] ([A-Za-z_][^\s,]*)",
    "Check": r"^\d+%: (Checks: \d+, Failures: \d+, Errors: \d+)",
    "Kyua": r"^(\S+:\S+) +-> +(passed|failed|skipped|broken|expected_failure)\b",
}
TESTS_START = r"^\s*((debian/rules override_)?dh_auto_test|\S*make .*\b(check|test))\b.*"
VERDICT = r"(?i)(?<![\w/=-])(?<!\w\.)(ok|pass(ed)?|success(ful(ly)?)?|fail(ed|ures?)?|skip(ped)?)(?![\w/=-]|\.\w)"
HARNESS_FOOTER = r"^\w+ \S+ \(exit status: \d+\)$|^Test (Passed|Failed)\.$"
VARYING = r"0x[0-9a-f]+|\d+\.\d+|\d+ ?(ms|us|s|secs?|seconds)\b"
SKIPPED = r"(?i)\bskip(ped)?\b|Not Run"
WARNING = r"^(?:\S+:\d+|cc1|cc1plus|lto1|lto-wrapper|\S*\bld|\S*g(?:cc|\+\+)|<[\w -]+>): warning: .*"
CRASH = r"^.*internal compiler error.*"
CONFIGURE_CHECK = r"\bconftest\b|/CMakeTmp\b|/CMakeScratch/|/CompilerId|/meson-private\b"


@dataclass(frozen=True)
class Outcome:
    status: int
    results: Counter[str]
    warnings: set[str]
    crashes: set[str]
    sites: int
    rewritten: int

    def tests_run(self) -> int:
        return sum(count for result, count in self.results.items() if not re.search(SKIPPED, result))


def find_known_results(log: str) -> Counter[str]:
    matches = (match for pattern in RESULT_FORMATS.values() for match in re.finditer(pattern, log, re.M))
    return Counter(" ".join(" ".join(match.groups("")).split()) for match in matches)


def find_verdicts(log: str) -> Counter[str]:
    """With no known harness, a result is a line with a word such as `ok` or `failed`."""
    return Counter(re.sub(VARYING, "N", line.strip()) for line in log.splitlines() if re.search(VERDICT, line))


def find_results(build_log: str, tests_log: str) -> Counter[str]:
    start = re.search(TESTS_START, build_log, re.M)
    shown = find_known_results(build_log) or find_verdicts(build_log[start.end():] if start else "")
    # What a harness shows as one test may be a whole suite, whose results are only in that test's log.
    logged: Counter[str] = Counter()
    for log in re.split(r"^==> .* <==$", tests_log, flags=re.M):
        logged += find_known_results(log) or find_verdicts(re.sub(HARNESS_FOOTER, "", log, flags=re.M))
    return shown | logged


def makes_final_code(command: str) -> bool:
    """The code in a fat LTO object is thrown away by the link, and that of a configure check by configure."""
    words = command.split()
    lto = [word for word in words if re.fullmatch(r"-flto(=.*)?|-fno-lto", word)]
    is_lto_object = "-c" in words and lto and lto[-1] != "-fno-lto"
    return not is_lto_object and not re.search(CONFIGURE_CHECK, command)


def count_sites(remarks_log: str) -> tuple[int, int]:
    """Returns how many places in the source got a remark, and how many of them were rewritten somewhere."""
    remarks = set()
    for section in re.split(r"^command: ", remarks_log, flags=re.M):
        command, _, lines = section.partition("\n")
        if makes_final_code(command):
            remarks.update(re.findall(r"([^/\n]*): (optimized|missed): ", lines))
    return len({site for site, _ in remarks}), sum(kind == "optimized" for _, kind in remarks)


def read_log(file: Path) -> str:
    """Leaves out colours, and the random names of temporary files."""
    return re.sub(r"/tmp/[\w.-]+", "/tmp/NAME", re.sub(r"\x1b\[[\d;]*[mK]", "", file.read_text()))


def read_outcome(folder: Path) -> Outcome:
    build, tests, remarks = (read_log(folder / f"{name}.log") for name in ("build", "tests", "remarks"))
    return Outcome(
        int((folder / "status").read_text()),
        find_results(build, tests),
        set(re.findall(WARNING, build, re.M)),
        set(re.findall(CRASH, build + tests, re.M)),
        *count_sites(remarks),
    )
