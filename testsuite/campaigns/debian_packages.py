# SPDX-License-Identifier: GPL-3.0-or-later
"""Rebuilds Debian source packages with their own rules and flags, with plain GCC and with unheap, and compares their
tests' results and their warnings. Finished builds are kept, so a second run resumes where the first stopped."""

import argparse
import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import campaign
from package_build import Builder, Toolchain, Unfinished, install_build_dependencies
from package_outcome import Outcome, read_outcome

DEFAULT_LIST = Path(__file__).with_name("debian-packages.txt")
MOST_SHOWN = 10


def parse_arguments() -> argparse.Namespace:
    parser = campaign.argument_parser("debian-packages", __doc__)
    add = parser.add_argument
    add("packages", nargs="*", metavar="PACKAGE", help="a source package, or with a slash an unpacked one's folder")
    add("--list", type=read_list, metavar="FILE", help=f"packages, one a line (default: {DEFAULT_LIST.name})")
    add("--cxx", default=os.environ.get("CXX", "g++"), help="the C++ compiler to go with --cc (default: $CXX or g++)")
    add("--no-lto", action="store_true", help="build with optimize=-lto, not optimize=+lto")
    add("--flags", type=shlex.split, default=[], help="more flags for GCC or the plugin, as in --flags='-O3 -g0'")
    add("--timeout", type=campaign.positive, default=1800, metavar="SECONDS", help="for one build (default: 1800)")
    add("--results", type=Path, default=campaign.CACHE / "packages", metavar="FOLDER", help="(default: %(default)s)")
    add("--again", choices=["unheap", "both"], help="repeat these builds even if they are finished")
    add("--plain-only", action="store_true", help="only check that plain GCC gives test results")
    arguments = parser.parse_args()
    if arguments.list is None:
        arguments.list = [] if arguments.packages else read_list(str(DEFAULT_LIST))
    return arguments


def first_word(line: str) -> str | None:
    """As the shell reads it, so quotes keep a space and `#` starts a comment."""
    words = shlex.shlex(line, posix=True)
    words.whitespace_split = True
    return words.get_token()


def read_list(file: str) -> list[str]:
    try:
        packages = [word for word in map(first_word, Path(file).read_text().splitlines()) if word]
    except (OSError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"cannot read {file}: {error}")
    if not packages:
        raise argparse.ArgumentTypeError(f"{file} names no package")
    return packages


def find_source(package: str) -> Path:
    source = Path(package).resolve() if "/" in package else campaign.debian_source(package)
    for file in "rules", "control", "changelog":
        if not (source / "debian" / file).is_file():
            sys.exit(f"{package} is not an unpacked source package: it has no debian/{file}")
    return source


def find_program(name: str | Path) -> str:
    """Returns a whole path, since a build runs in other folders."""
    return os.path.abspath(shutil.which(name) or sys.exit(f"cannot find the compiler {name}"))


def unheap_toolchain(plugin: Path, options: list[str]) -> Toolchain:
    c, cxx = (find_program(plugin.with_name(driver)) for driver in ("unheap-gcc", "unheap-g++"))
    added = ("-fchecking=2", *options)
    read_by_drivers = sorted(file for kind in ("*.specs", "*.awk") for file in plugin.parent.glob(kind))
    return Toolchain("unheap", (c, *added), (cxx, *added), (plugin, Path(c), Path(cxx), *read_by_drivers))


def some(label: str, items: Collection[str]) -> list[str]:
    more = [f"{label}: {len(items) - MOST_SHOWN} more"] if len(items) > MOST_SHOWN else []
    return [f"{label}: {item}" for item in sorted(items)[:MOST_SHOWN]] + more


def find_faults(plain: Outcome, ours: Outcome) -> list[str]:
    faults = some("crash", ours.crashes - plain.crashes)
    if ours.status != plain.status:
        faults.append(f"the build exits with {ours.status}, but with {plain.status} under plain GCC")
    faults += some("only with plain GCC", list((plain.results - ours.results).elements()))
    faults += some("only with unheap", list((ours.results - plain.results).elements()))
    faults += some("new", ours.warnings - plain.warnings)
    if not ours.sites:
        faults.append("the plugin never ran, or met no allocation")
    return faults


class Comparison:
    def __init__(self, arguments: argparse.Namespace) -> None:
        # The plugin's options go into the shims: Libtool would drop them, and plain GCC would refuse them.
        options = [flag for flag in arguments.flags if flag.startswith(campaign.OPTION)]
        flags = [flag for flag in arguments.flags if flag not in options]
        self.builder = Builder(arguments.results.absolute(), not arguments.no_lto, flags, arguments.timeout)
        self.plain = Toolchain("plain", (find_program(arguments.cc),), (find_program(arguments.cxx),))
        self.unheap = None if arguments.plain_only else unheap_toolchain(arguments.plugin, options)
        self.again = arguments.again
        if self.unheap and self.unheap.versions() != self.plain.versions():
            sys.exit(f"the plugin is for GCC {self.unheap.versions()[0]}: name that with --cc and --cxx")

    def compare(self, source: Path) -> tuple[Outcome | None, str]:
        """Returns the outcome if the package passes, and what to say about it."""
        plain_folder = self.builder.result(source, self.plain, self.again == "both")
        plain = read_outcome(plain_folder)
        if not plain.tests_run():
            cause = "the build fails" if plain.status else "no test results"
            return None, f"{cause} even with plain GCC; see {plain_folder}"
        summary = f"{plain.results.total()} results and exit status {plain.status}"
        if not self.unheap:
            return plain, f"{summary} with plain GCC"
        folder = self.builder.result(source, self.unheap, bool(self.again))
        ours = read_outcome(folder)
        if faults := find_faults(plain, ours):
            return None, "\n    ".join([f"compare {folder} with {plain_folder.name}", *faults])
        return ours, f"{summary} as with plain GCC; {ours.rewritten} of {ours.sites} sites rewritten"

    def report(self, source: Path) -> Outcome | None:
        try:
            outcome, text = self.compare(source)
        except (Unfinished, subprocess.CalledProcessError) as cause:
            outcome, text = None, str(cause)
        if not self.builder.stopped:
            print(f"{'PASS' if outcome else 'FAIL'} {source.name}: {text}\n", end="", flush=True)
        return outcome


def main() -> None:
    arguments = parse_arguments()
    comparison = Comparison(arguments)
    sources = list(dict.fromkeys(map(find_source, arguments.packages + arguments.list)))
    install_build_dependencies(sources)
    for ending in signal.SIGTERM, signal.SIGHUP:
        signal.signal(ending, signal.default_int_handler)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        try:
            passed = [outcome for outcome in pool.map(comparison.report, sources) if outcome]
        except KeyboardInterrupt:
            comparison.builder.stop()
            sys.exit("interrupted; the same command resumes")
    if passed and comparison.unheap:
        results = sum(outcome.results.total() for outcome in passed)
        rewritten, sites = sum(outcome.rewritten for outcome in passed), sum(outcome.sites for outcome in passed)
        print(f"In the packages that passed: {results} results; {rewritten} of {sites} sites rewritten")
    campaign.finish(len(passed), len(sources) - len(passed))


if __name__ == "__main__":
    main()
