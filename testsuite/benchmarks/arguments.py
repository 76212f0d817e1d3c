# SPDX-License-Identifier: GPL-3.0-or-later
"""The benchmark's command line."""

import argparse
import os
import shlex
import shutil
from fnmatch import fnmatchcase
from pathlib import Path

import workloads
from builds import compiler_files
from contenders import DEFAULT_NAMES, NAMES


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number, at least 1, not '{text}'")
    return int(text)


def contender_names(text: str) -> list[str]:
    names = text.split(",")
    for name in names:
        if name not in NAMES:
            raise argparse.ArgumentTypeError(f"no contender is called '{name}'; choose from {', '.join(NAMES)}")
    return names


def program(text: str) -> str:
    if not shutil.which(text):
        raise argparse.ArgumentTypeError(f"{text}: no such program")
    return text


def driver_in(folder: str) -> str:
    for name in "unheap-gcc", "unheap.so":
        if not Path(folder, name).is_file():
            raise argparse.ArgumentTypeError(f"{folder} has no {name}; 'scripts/build {folder}' builds it")
    driver = program(os.path.abspath(Path(folder, "unheap-gcc")))
    if not any(path.samefile(Path(folder, "unheap.so")) for path in compiler_files((driver,))):
        raise argparse.ArgumentTypeError(f"{driver} does not load the plugin beside it; was the folder copied?")
    return driver


def flags(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{error} in {text}") from error


def common_parser(name: str, description: str | None, default: str) -> argparse.ArgumentParser:
    """Has the options that say what to build, and how. DEFAULT names the workloads."""
    parser = argparse.ArgumentParser(prog=name, description=description)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", default=[default],
        help=f"'scenarios', 'programs', 'threads', or a glob such as 'merge-*' or libyaml (default: '{default}')")
    unheap = parser.add_mutually_exclusive_group()
    unheap.add_argument("--unheap-gcc", type=program, metavar="PATH",
                        help="the driver to measure (default: build this checkout)")
    unheap.add_argument("--unheap-build", dest="unheap_gcc", type=driver_in, metavar="FOLDER",
                        help="the build folder of unheap to measure, as it is")
    add("--options", type=flags, default=[], metavar="FLAGS", help="more flags for unheap-gcc, as --options=FLAGS")
    add("--no-lto", action="store_true", help="build programs and threads without -flto")
    add("--keep", type=Path, metavar="FOLDER", help="keep the builds here, and reuse them until the compiler changes")
    return parser


def parse_common(parser: argparse.ArgumentParser) -> argparse.Namespace:
    """Adds `groups`, the chosen workloads of each."""
    args = parser.parse_intermixed_args()

    def selects(name: str, group: str, workload: workloads.Workload) -> bool:
        return name == group or fnmatchcase(workload.name, name)

    groups = workloads.groups()
    for name in args.names:
        if not any(selects(name, group, each) for group in groups for each in groups[group]):
            parser.error(f"no scenario, program or threaded workload matches '{name}'")
    args.groups = {group: [each for each in groups[group] if any(selects(name, group, each) for name in args.names)]
                   for group in groups}

    if args.keep:
        try:
            args.keep.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            parser.error(f"--keep: cannot make the folder {args.keep}: {error.strerror}")
        if not os.access(args.keep, os.W_OK):
            parser.error(f"--keep: cannot write in {args.keep}")
    return args


def parse_arguments(description: str | None) -> argparse.Namespace:
    """Also adds `contenders`, their names."""
    parser = common_parser("benchmark", description, "*")
    add = parser.add_argument
    add("--with", dest="chosen", action="extend", type=contender_names, metavar="NAME,...",
        help=f"what to compare with gcc, of {', '.join(NAMES[1:])} (default: all but no-cache)")
    add("--without", action="extend", type=contender_names, default=[], metavar="NAME,...", help="leave these out")
    add("--clang", type=program, metavar="COMMAND", help="the Clang to compare with (default: Debian's clang)")
    add("--instructions", action="store_true", help="also compare executed instructions, as Valgrind counts them")
    add("--rounds", type=positive, default=11, metavar="N", help="timed runs of each (default: 11)")
    add("--build-rounds", type=positive, default=1, metavar="N", help="timed builds (default: 1)")
    args = parse_common(parser)
    if "gcc" in args.without:
        parser.error("gcc cannot be left out: every ratio is to it")
    args.contenders = [name for name in NAMES if name in (args.chosen or DEFAULT_NAMES) and name not in args.without]
    return args
