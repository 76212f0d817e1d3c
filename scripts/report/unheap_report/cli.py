# SPDX-License-Identifier: GPL-3.0-or-later
"""The command: reads, selects, writes, and gives the exit status."""
import argparse
import gc
import os
import signal
import sys
from codecs import BOM_UTF8
from collections.abc import Iterable

from .budget import Budget, breach_lines, check_inputs, find_breaches
from .document import render_json
from .elf import MAGICS as BINARY_MAGICS
from .errors import InputError, naming
from .options import VERSION, parse_arguments
from .page import render_page
from .profile import MAGIC as PROFILE_MAGIC
from .sarif import find_checkout, render_sarif
from .sites import Report, load_report
from .stripping import find_debug_files, losses_of_the_run
from .text import printable, render_text
from .views import Query, select

OVER_BUDGET = 3


def write_page(path: str, pieces: Iterable[str]) -> None:
    """Refuses to replace a binary or a profile, as `--html app app.profile old.profile` would."""
    with naming(path):
        if os.path.isfile(path):
            with open(path, "rb") as existing:
                if existing.read(32).removeprefix(BOM_UTF8).startswith((*BINARY_MAGICS, PROFILE_MAGIC)):
                    raise InputError("--html would overwrite a program or a profile")
        with open(path, "w", encoding="utf-8") as file:
            file.writelines(pieces)


def write_output(pieces: Iterable[str]) -> None:
    with naming("standard output"), open(sys.stdout.fileno(), "w", errors="backslashreplace", closefd=False) as output:
        output.writelines(pieces)


def load(options: argparse.Namespace) -> Report:
    binaries = [options.program, *options.library]
    debug_files, losses = find_debug_files(binaries, options.debug_file, options.debug_dir)
    if len(losses) == len(binaries) and not options.profiles:
        raise InputError(losses[0])
    report = load_report(options.program, options.library + debug_files, options.profiles, options.compare)
    if any(any(site.counts) and not site.remarks and not site.is_outside for site in report.sites):
        report.warnings[:0] = [*losses, *losses_of_the_run(report, binaries)]
    elif not options.profiles:
        report.warnings[:0] = losses
    return report


def run(options: argparse.Namespace) -> int:
    """Returns the exit status."""
    report = load(options)
    view = select(report, Query(
        by=options.by, sort=options.sort or ("bytes" if options.by == "type" else "allocations"),
        functions=options.function, files=options.file, types=options.type, states=options.state, homes=options.home,
        minimum=options.min, top=options.top, everything=options.all or options.html is not None))
    budget = Budget(options.max_allocations, options.max_increase)
    if budget.is_set():
        report.warnings += check_inputs(view, budget)
    breaches = find_breaches(view, budget)

    warnings = list(report.warnings)
    if options.html is not None:
        write_page(options.html, render_page(view, options.source_dir, warnings))
    elif options.sarif:
        write_output(render_sarif(view, breaches, options.source_root or find_checkout(), VERSION, warnings))
    else:
        write_output(render_json(view) if options.json else render_text(view))

    for warning in warnings:
        complain(f"unheap-report: warning: {warning}")
    for breach in breaches:
        for line in breach_lines(breach, report):
            complain(line)
    return OVER_BUDGET if breaches else 0


def complain(line: str) -> None:
    print(printable(line), file=sys.stderr)


def main() -> int:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    gc.disable()  # Nothing here is cyclic, and collecting would double the time of a large report.
    try:
        return run(parse_arguments())
    except InputError as error:
        complain(f"unheap-report: {error}")
        return 1
