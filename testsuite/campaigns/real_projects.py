# SPDX-License-Identifier: GPL-3.0-or-later
"""Builds real projects with unheap-gcc and runs their own tests: same results as plain GCC, and no new warning."""

import argparse
import hashlib
import json
import re
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from pathlib import Path

import campaign

CACHE_FORMAT = 1
MODES = {"separate": "-O2 -fchecking=2 -Wall -Wextra", "lto": "-O2 -flto -fchecking=2 -Wall -Wextra"}
CTEST_RESULT = r"Test +#\d+: (\S+) [. ]*(\S+)"


@dataclass(frozen=True)
class Project:
    """BUILD and TEST see CC, CFLAGS and LDFLAGS. RESULT matches what the tests' output says about each test."""

    build: str
    test: str
    result: str


PROJECTS = {
    "libyaml": Project(
        "autoreconf -fi; ./configure --disable-shared; make; make -C tests check TESTS=",
        # The suite is two programs, so the project's own tools also take its examples apart and back together.
        """make check
        for tool in scanner parser loader emitter dumper; do
            echo "PASS: $tool $(tests/run-$tool examples/*.yaml | cksum)"
        done""",
        r"^(?:PASS|FAIL|ERROR): .*",
    ),
    "libtommath": Project("make IGNORE_SPEED=1 test", "./test", r"^TEST \w+|^Tests OK.*|.*FAIL.*"),
    "cjson": Project(
        "cmake -B out -DENABLE_CJSON_UTILS=On -DENABLE_CUSTOM_COMPILER_FLAGS=Off -DBUILD_SHARED_LIBS=Off; make -C out",
        "ctest --test-dir out",
        CTEST_RESULT,
    ),
    "gawk": Project(
        # Equal times keep make from regenerating what the package ships.
        # clos1way2 races a child process for stderr, and fails at random with any compiler.
        """find . -exec touch -r configure {} +
        ./configure --disable-nls; sed -i 's/ clos1way2 / /' test/Makefile
        make -C support; make gawk; make -C extension""",
        "make -C test check",
        r"^\w+$|^.* differ: .*|^.*TESTS? (?:PASSED|FAILED)",
    ),
    "jansson": Project("cmake -B out -DJANSSON_BUILD_DOCS=Off; make -C out", "ctest --test-dir out", CTEST_RESULT),
    "mxml": Project("./configure; make testmxml", "make test", r".*test (?:passed|failed).*"),
}


@dataclass(frozen=True)
class Outcome:
    built: bool
    test_status: int
    results: list[str]
    warnings: list[str]
    rewritten: int


def build_and_test(name: str, compiler: dict[str, str], flags: str, log: Path) -> Outcome:
    project = PROJECTS[name]
    variables = {**compiler, "CFLAGS": flags, "LDFLAGS": flags}
    with tempfile.TemporaryDirectory() as scratch:
        folder = campaign.copy_source(name, Path(scratch))
        build = campaign.run_recipe(project.build, folder, variables)
        test = campaign.run_recipe(project.test, folder, variables) if build.returncode == 0 else build
    log.write_text(build.stdout if test is build else build.stdout + test.stdout)
    messages = build.stdout.replace(scratch, "")
    return Outcome(
        build.returncode == 0,
        test.returncode,
        sorted(" ".join(m.groups()) or m[0] for m in re.finditer(project.result, test.stdout, re.MULTILINE)),
        sorted(set(re.findall(r"^\S+:\d+: warning: .*", messages, re.MULTILINE))),
        len(re.findall(r": optimized: .*\[unheap\]", messages)),
    )


def plain_outcome(name: str, cc: str, flags: str, log: Path) -> Outcome:
    version = subprocess.run([cc, "--version"], capture_output=True, text=True, check=True).stdout
    changelog = (campaign.debian_source(name) / "debian/changelog").read_bytes()
    key = hashlib.sha256(repr((CACHE_FORMAT, PROJECTS[name], version, flags, changelog)).encode()).hexdigest()
    cached = campaign.CACHE / f"{name}-{key[:16]}.json"
    if cached.is_file():
        return Outcome(**json.loads(cached.read_text()))
    outcome = build_and_test(name, {"CC": cc}, flags, log)
    if outcome.built and outcome.results:
        campaign.CACHE.mkdir(parents=True, exist_ok=True)
        cached.with_suffix(".new").write_text(json.dumps(asdict(outcome)))
        cached.with_suffix(".new").rename(cached)
    return outcome


def find_faults(plain: Outcome, ours: Outcome) -> list[str]:
    if not ours.built:
        return ["the build fails"]
    faults = [f"new: {warning}" for warning in ours.warnings if warning not in plain.warnings]
    if ours.test_status != plain.test_status:
        faults.append(f"the tests exit with {ours.test_status}, but with {plain.test_status} under plain GCC")
    if ours.results != plain.results:
        faults.append(f"results differ: {sorted(set(ours.results) ^ set(plain.results))[:10]}")
    return faults


def compare(arguments: argparse.Namespace, name: str, mode: str) -> bool:
    log = arguments.logs / f"{name}-{mode}-plain.log"
    plain = plain_outcome(name, arguments.cc, MODES[mode], log)
    if not plain.built or not plain.results:
        print(f"FAIL {name} {mode}: no results even with plain GCC; see {log}", flush=True)
        return False
    log = arguments.logs / f"{name}-{mode}.log"
    flags = f"{MODES[mode]} {campaign.OPTION}remarks=optimized"
    ours = build_and_test(name, campaign.driver_variables(arguments.plugin), flags, log)
    if faults := find_faults(plain, ours):
        print(f"FAIL {name} {mode}: see {log}", *faults, sep="\n    ", flush=True)
        return False
    summary = f"{len(ours.results)} results and exit status {ours.test_status} as with plain GCC"
    print(f"PASS {name} {mode}: {summary}; {ours.rewritten} sites rewritten", flush=True)
    return True


def main() -> None:
    parser = campaign.argument_parser("real-projects", __doc__, PROJECTS)
    parser.add_argument("--mode", choices=list(MODES), help="only with -flto, or only without")
    parser.add_argument("--logs", type=Path, default="project-logs", help="(default: project-logs)")
    arguments = parser.parse_args()
    arguments.logs.mkdir(parents=True, exist_ok=True)
    runs = [(name, mode) for name in arguments.only for mode in MODES if arguments.mode in (None, mode)]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        verdicts = list(pool.map(lambda run: compare(arguments, *run), runs))
    campaign.finish(verdicts.count(True), verdicts.count(False))


if __name__ == "__main__":
    main()
