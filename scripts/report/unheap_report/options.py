# SPDX-License-Identifier: GPL-3.0-or-later
"""The command line."""
import argparse
import os
import re
from decimal import Decimal

from .remarks import HOMES, STATES
from .text import printable
from .views import SORT_KEYS

VERSION = os.environ.get("UNHEAP_VERSION", "(git)")
EXAMPLE = """\
example:
  unheap-gcc -O2 -flto -fplugin-arg-unheap-count -fplugin-arg-unheap-record *.c -o app
  UNHEAP_PROFILE=app.profile ./app
  unheap-report app app.profile --top 5
  unheap-report app app.profile --compare old.profile --max-increase 5 --sarif >app.sarif
"""


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive whole number")
    return int(text)


def count(text: str) -> int:
    """Also as the report prints it."""
    if not re.fullmatch("[0-9]+|[0-9]{1,3}(,[0-9]{3})+", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a whole number of 0 or more")
    return int(text.replace(",", ""))


def percentage(text: str) -> Decimal:
    if not re.fullmatch(r"([0-9]+|[0-9]*\.[0-9]+)%?", text):
        raise argparse.ArgumentTypeError(f"'{text}' is not a percentage of 0 or more, such as 5 or 2.5%")
    return Decimal(text.removesuffix("%"))


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="unheap-report", usage="%(prog)s [OPTION]... PROGRAM [PROFILE...]", epilog=EXAMPLE,
        description="Lists a program's remaining heap allocations, busiest first, each with its reason.",
        formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", metavar="PROGRAM",
                        help="an executable, shared object, object file or archive, built with 'record'")
    parser.add_argument("profiles", metavar="PROFILE", nargs="*", default=[],
                        help="from a run with UNHEAP_PROFILE set; several are added up; with none, remarks alone")
    parser.add_argument("--version", action="version", version="%(prog)s " + VERSION)
    parser.add_argument("--library", metavar="FILE", action="append", default=[], help="also read this file's remarks")
    parser.add_argument("--debug-file", metavar="FILE", action="append", default=[],
                        help="the debug file or unstripped build of a stripped PROGRAM or library")
    parser.add_argument("--debug-dir", metavar="DIR", action="append", default=[],
                        help="look for debug files here, as in /usr/lib/debug")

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

    budgets = parser.add_argument_group("budgets (filters narrow them; the exit status is 3 if one is exceeded)")
    budgets.add_argument("--max-allocations", metavar="N", type=count, help="allow at most N heap allocations")
    budgets.add_argument("--max-increase", metavar="PERCENT", type=percentage,
                         help="allow at most PERCENT more heap allocations than in the profile of --compare")

    output = parser.add_argument_group("output")
    output.add_argument("--json", action="store_true", help="print JSON")
    output.add_argument("--sarif", action="store_true", help="print SARIF 2.1.0, for code scanning")
    output.add_argument("--source-root", metavar="DIR",
                        help="what SARIF's paths are relative to; default: the top of this git checkout")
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
    if options.max_allocations is not None and not options.profiles:
        parser.error("--max-allocations needs a PROFILE")
    if options.max_increase is not None and not options.compare:
        parser.error("--max-increase needs --compare")
    if options.sarif and (options.json or options.html is not None or options.by != "site"):
        parser.error("--sarif does not go with --json, --html or --by")
    if options.source_root is not None and not options.sarif:
        parser.error("--source-root needs --sarif")
    for option, folders in ("--source-dir", options.source_dir), ("--debug-dir", options.debug_dir):
        for folder in folders:
            if not os.path.isdir(folder):
                parser.error(f"{option}: {printable(folder)} is not a folder")
    return options
