# SPDX-License-Identifier: GPL-3.0-or-later
"""Breaks one safety condition at a time in a copy of the tree, and checks that the suite notices."""

import argparse
import configparser
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOP = HERE.parent.parent
FORMAT_VERSION = "1"

# Tried, in this order, when a mutation's likeliest tests pass.
BROAD_SUITES = [f"unheap.dg/{folder}" for folder in ("mutations", "analysis", "rewrite", "traps", "hazards")]


class Problem(Exception):
    """Prevents a verdict."""


@dataclass(frozen=True)
class Mutation:
    name: str
    file: str
    find: str
    replace: str
    tests: list[str]

    def applied_to(self, source: str) -> str:
        pattern = r"\s*".join(map(re.escape, "".join(self.find.split())))
        mutant, count = re.subn(pattern, lambda _: self.replace, source)
        if count != 1:
            raise Problem(f"{self.name}: {self.file} has this text {count} times, not once: {self.find}")
        return mutant


def read_mutations(path: Path) -> dict[str, Mutation]:
    table = configparser.ConfigParser(interpolation=None)
    table.read_string(path.read_text("utf-8-sig"), str(path))
    if table.get("format", "version") != FORMAT_VERSION:
        raise Problem(f"{path} is not of version {FORMAT_VERSION}")
    table.remove_section("format")
    return {name: Mutation(name, table.get(name, "file"), table.get(name, "find"), table.get(name, "replace"),
                           table.get(name, "tests").split())
            for name in table.sections()}


def suite_exists(suite: str) -> bool:
    """A suite is a pattern of DejaGnu tests, a script, or a program that is named after its C source."""
    if suite.startswith("unheap.dg/"):
        return any((TOP / "testsuite").glob(suite))
    return (TOP / suite).is_file() or (TOP / f"{suite}.c").is_file()


def flaws_of(mutation: Mutation) -> list[str]:
    flaws = [f"{mutation.name}: there is no test {suite}" for suite in mutation.tests if not suite_exists(suite)]
    if not mutation.tests:
        flaws.append(f"{mutation.name}: names no test")
    try:
        mutation.applied_to((TOP / mutation.file).read_text("utf-8"))
    except FileNotFoundError:
        flaws.append(f"{mutation.name}: there is no file {mutation.file}")
    except Problem as problem:
        flaws.append(str(problem))
    return flaws


def run(command: list[str], folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          encoding="utf-8", errors="replace")


def must_run(command: list[str], folder: Path) -> str:
    result = run(command, folder)
    if result.returncode:
        raise Problem(f"{' '.join(command)} failed in {folder}:\n{result.stdout}")
    return result.stdout


class Copy:
    """The sources and their build. Both stay, so that another run builds only what has changed."""

    def __init__(self, folder: Path, jobs: int) -> None:
        self.source = folder / "source"
        self.build = folder / "build"
        self.make = ["make", "-s", f"-j{jobs}", f"JOBS={jobs}"]

    def update(self) -> None:
        listing = must_run(["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"], TOP)
        originals = {self.source / name: TOP / name for name in listing.split("\0") if (TOP / name).is_file()}
        for old in list(self.source.glob("testsuite/**/*")):
            if old.is_file() and old not in originals:
                old.unlink()
        for copy, original in originals.items():
            if not copy.exists() or copy.read_bytes() != original.read_bytes():
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(original.read_bytes())
            copy.chmod(original.stat().st_mode)

    def configure(self) -> None:
        if not (self.build / "Makefile").exists():
            self.build.mkdir(exist_ok=True)
            must_run(["autoreconf", "-i"], self.source)
            must_run(["../source/configure", "CFLAGS=-O0", "CXXFLAGS=-O0"], self.build)

    def failure_in(self, suite: str) -> str | None:
        """What the suite prints, if a test fails. A build that fails, or a test that is gone, catches nothing."""
        result = run([*self.make, "check", f"SUITES={suite}"], self.build)
        if result.returncode and (f"{suite}: FAILED" not in result.stdout or "found no test" in result.stdout):
            raise Problem(f"{suite} could not be run:\n{result.stdout}")
        return result.stdout if result.returncode else None

    def first_failure(self, mutation: Mutation, suites: list[str]) -> tuple[str, str] | None:
        path = self.source / mutation.file
        original = path.read_text("utf-8")
        try:
            path.write_text(mutation.applied_to(original), "utf-8")
            for suite in suites:
                if output := self.failure_in(suite):
                    return suite, output
            return None
        finally:
            path.write_text(original, "utf-8")


def is_caught(copy: Copy, mutation: Mutation, quick: bool) -> bool:
    failure = copy.first_failure(mutation, mutation.tests if quick else mutation.tests + BROAD_SUITES)
    if not failure:
        print(f"{mutation.name}: SURVIVED", flush=True)
        return False
    suite, output = failure
    if unmutated := copy.failure_in(suite):
        raise Problem(f"{suite} fails without the mutation {mutation.name} too:\n{unmutated}")
    test = re.search(r"^FAIL: (.*)", output, re.MULTILINE)
    print(f"{mutation.name}: caught by {' '.join(test[1].split()) if test else suite}", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(prog="mutations", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a section of mutations.ini; all by default")
    parser.add_argument("--check", action="store_true", help="only check that each text and each test exists")
    parser.add_argument("--folder", type=Path, default=TOP / "build/mutations", help="where the copy goes")
    parser.add_argument("--quick", action="store_true", help="run only each mutation's likeliest tests")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="for make")
    arguments = parser.parse_args()
    known = read_mutations(HERE / "mutations.ini")
    if unknown := [name for name in arguments.names if name not in known]:
        parser.error(f"no mutation is called '{unknown[0]}'; there are {', '.join(known)}")
    chosen = [known[name] for name in arguments.names or known]
    if flaws := [flaw for mutation in chosen for flaw in flaws_of(mutation)]:
        raise Problem("\n  ".join(["mutations.ini does not match the sources:", *flaws]))
    if arguments.check:
        print(f"{len(chosen)} checked, none stale")
        return 0
    copy = Copy(arguments.folder.resolve(), arguments.jobs)
    copy.update()
    copy.configure()
    caught = sum(is_caught(copy, mutation, arguments.quick) for mutation in chosen)
    print(f"{caught} caught, {len(chosen) - caught} survived")
    return 0 if caught == len(chosen) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Problem, OSError, configparser.Error) as problem:
        print(f"mutations: {problem}", file=sys.stderr)
        sys.exit(2)
