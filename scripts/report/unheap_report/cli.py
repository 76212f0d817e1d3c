# SPDX-License-Identifier: GPL-3.0-or-later
"""The command line."""
import argparse
import gc
import os
import signal
import sys
from collections.abc import Iterable

from .document import render_json
from .elf import ARCHIVE_MAGIC, ELF_MAGIC, THIN_ARCHIVE_MAGIC
from .errors import InputError
from .page import render_page
from .profile import MAGIC as PROFILE_MAGIC
from .remarks import HOMES, STATES
from .sites import load_report
from .text import printable, render_text
from .views import SORT_KEYS, Query, select

EXAMPLE = """\
example:
  unheap-gcc -O2 -flto -fplugin-arg-unheap-count -fplugin-arg-unheap-record *.c -o app
  UNHEAP_PROFILE=app.profile ./app
  unheap-report app app.profile --top 5
"""


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive whole number")
    return int(text)


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="unheap-report", usage="%(prog)s [OPTION]... PROGRAM [PROFILE...]", epilog=EXAMPLE,
        description="Lists a program's remaining heap allocations, busiest first, each with its reason.",
        formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", metavar="PROGRAM",
                        help="an executable, shared object, object file or archive, built with 'record'")
    parser.add_argument("profiles", metavar="PROFILE", nargs="*", default=[],
                        help="from a run with UNHEAP_PROFILE set; several are added up; with none, remarks alone")
    parser.add_argument("--version", action="version", version="%(prog)s " + os.environ.get("UNHEAP_VERSION", "(git)"))
    parser.add_argument("--library", metavar="FILE", action="append", default=[], help="also read this file's remarks")

    view = parser.add_argument_group("views")
    view.add_argument("--by", choices=("site", "function", "type"), default="site", help="what a row is")
    view.add_argument("--sort", choices=SORT_KEYS, help="default: allocations; bytes for types")
    view.add_argument("--compare", metavar="OLD", action="append", default=[],
                      help="show what changed since the profile OLD")
    view.add_argument("--all", action="store_true", help="also show what never allocated, or did not change")
    view.add_argument("--top", metavar="N", type=positive, help="show only the first N rows")

    filters = parser.add_argument_group("filters (repeat one to allow several values)")
    for name in "function", "file", "type":
        filters.add_argument(f"--{name}", metavar="GLOB", action="append", default=[], help=f"by the site's {name}")
    filters.add_argument("--state", choices=STATES, action="append", default=[], help="by how far the block escapes")
    filters.add_argument("--home", choices=HOMES, action="append", default=[], help="by where the compiler put it")
    filters.add_argument("--min", metavar="N", type=positive, default=0, help="rows with at least N allocations")

    output = parser.add_argument_group("output")
    output.add_argument("--json", action="store_true", help="print JSON")
    output.add_argument("--html", metavar="FILE", help="write one self-contained page, which includes the source")
    output.add_argument("--source-dir", metavar="DIR", action="append", default=[], help="look for the source here too")
    return parser


def parse_arguments() -> argparse.Namespace:
    parser = make_parser()
    options = parser.parse_intermixed_args()
    if not options.profiles and (options.compare or options.min or options.sort):
        parser.error("--compare, --min and --sort need a PROFILE")
    if options.html is not None and (options.json or options.by != "site"):
        parser.error("--html does not go with --json or --by")
    for folder in options.source_dir:
        if not os.path.isdir(folder):
            parser.error(f"--source-dir: {printable(folder)} is not a folder")
    return options


def write_page(path: str, pieces: Iterable[str]) -> None:
    """Refuses to replace a binary or a profile, as `--html app app.profile old.profile` would."""
    try:
        if os.path.isfile(path):
            with open(path, "rb") as existing:
                if existing.read(16).startswith((ELF_MAGIC, ARCHIVE_MAGIC, THIN_ARCHIVE_MAGIC, PROFILE_MAGIC)):
                    raise InputError(f"{path}: --html would overwrite a program or a profile")
        with open(path, "w", encoding="utf-8") as file:
            file.writelines(pieces)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None


def run(options: argparse.Namespace) -> list[str]:
    """Returns the warnings."""
    report = load_report(options.program, options.library, options.profiles, options.compare)
    view = select(report, Query(
        by=options.by, sort=options.sort or ("bytes" if options.by == "type" else "allocations"),
        functions=options.function, files=options.file, types=options.type, states=options.state, homes=options.home,
        minimum=options.min, top=options.top, everything=options.all or options.html is not None))
    warnings = list(report.warnings)
    if options.html is not None:
        write_page(options.html, render_page(view, options.source_dir, warnings))
        return warnings
    try:
        with open(sys.stdout.fileno(), "w", errors="backslashreplace", closefd=False) as output:
            output.writelines(render_json(view) if options.json else render_text(view))
    except OSError as error:
        raise InputError(f"standard output: {error.strerror}") from None
    return warnings


def main() -> int:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()  # Nothing here is cyclic, and collecting would double the time of a large report.
    try:
        for warning in run(parse_arguments()):
            print(f"unheap-report: warning: {printable(warning)}", file=sys.stderr)
    except InputError as error:
        print(f"unheap-report: {printable(str(error))}", file=sys.stderr)
        return 1
    return 0
