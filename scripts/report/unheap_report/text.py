# SPDX-License-Identifier: GPL-3.0-or-later
"""A view as text for a terminal."""
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from .causes import cause_lines, further_cause_lines
from .explain import OUTSIDE_UNSEEN, advise, amount, describe_run, describe_sizes, share, subject
from .profile import Counts
from .sites import Site
from .views import View

LINES_AT_ONCE = 1000
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")


def printable(line: str) -> str:
    """Names come from the program, and must not steer the terminal."""
    return CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", line)


def table(headings: Sequence[str], numeric: int, rows: list[list[str]]) -> Iterator[str]:
    """The first NUMERIC columns are aligned to the right."""
    if not rows:
        return
    rows = [list(headings), *rows]
    widths = [min(max(map(len, column)), 40) for column in zip(*rows)]
    layout = "  ".join(f"{{:{'>' if index < numeric else '<'}{width}}}" for index, width in enumerate(widths))
    yield ""
    for row in rows:
        yield layout.format(*row).rstrip()


def change(old: int, new: int) -> str:
    return f"{old:,} -> {new:,}" + (f" ({new / old:.2f}x)" if old else "")


def summary(view: View) -> Iterator[str]:
    program, total, counts = view.report.program, view.total, view.total.counts
    if view.report.old_profiles:
        yield (f"{program}: heap allocations {change(total.old.heap, counts.heap)}, "
               f"bytes {change(total.old.heap_bytes, counts.heap_bytes)}")
    elif view.report.profiles:
        before = counts.heap + counts.removed
        live = f"{counts.outside:,} of them by uncounted code; of the rest, " if counts.outside else ""
        yield (f"{program}: {amount(counts.heap, 'heap allocation')} ({amount(counts.heap_bytes, 'byte')}), "
               f"{live}{counts.live:,} still live")
        yield f"unheap removed {counts.removed:,} of {before:,} ({share(counts.removed, before)})"
    else:
        yield (f"{program}: {amount(total.sites, 'allocation site')}: {total.on_heap:,} on the heap, "
               f"{total.sites - total.on_heap:,} optimized")
    if view.report.profiles and not view.report.sees_outside:
        yield OUTSIDE_UNSEEN


def explain_site(site: Site) -> list[str]:
    place = f"{site.file}:{site.line}:{site.column}"
    if site.is_outside:
        return [f"  {place}: in '{site.function}': {describe_run(site)}" if site.file else f"  {describe_run(site)}",
                *(f"  Try: {advice}" for advice in [advise(site)] if advice)]
    lines = [] if site.remarks else [f"  {place}: in '{site.function}': {site.type or 'a block'}"]
    # Inlined copies with one outcome mostly differ in a step or two; their causes follow.
    for outcome in dict.fromkeys([remark.outcome for remark in site.remarks]):
        remark = next(remark for remark in site.remarks if remark.outcome == outcome)
        lines.append(f"  {place}: in '{remark.function}': {remark.sentence()}")
        for file, line, column, text in remark.notes():
            lines.append(f"    {file}:{line}:{column}: {text}" if file else f"    {text}")
    if run := describe_run(site):
        lines.append(f"  {run}")
    if sizes := describe_sizes(site):
        lines.append(f"  Sizes: {sizes}")
    if advice := advise(site):
        lines.append(f"  Try: {advice}")
    return [*lines, *further_cause_lines(site)]


def site_counts(site: Site, total: int) -> str:
    counts = site.counts
    return (f"{amount(counts.heap, 'allocation')} ({share(counts.heap, total)}), {amount(counts.heap_bytes, 'byte')}"
            + ("" if site.is_outside else f", {counts.peak_live:,} live at the peak, {counts.live:,} at the end")
            + (f"; {counts.served:,} served" if counts.served else ""))


def site_lines(view: View) -> Iterator[str]:
    yield from cause_lines(view)
    for rank, site in enumerate(view.sites, 1):
        yield ""
        if view.report.profiles:
            yield f"{rank}. {site_counts(site, view.total.counts.heap)}"
        yield from explain_site(site)


def difference(old: Counts, new: Counts) -> list[str]:
    return [f"{old.heap:,}", f"{new.heap:,}", f"{new.heap - old.heap:+,}", f"{new.heap_bytes - old.heap_bytes:+,}",
            f"{new.live - old.live:+,}"]


def comparison_lines(view: View) -> Iterator[str]:
    numbers = ["old", "new", "change", "bytes", "live"]
    if view.by == "site":
        return table([*numbers, "type", "function", "file:line"], len(numbers),
                     [[*difference(site.old, site.counts), subject(site) or "-", site.function, site.place]
                      for site in view.sites])
    return table([*numbers, view.by, "file" if view.by == "function" else ""], len(numbers),
                 [[*difference(group.old, group.counts), group.name, group.file] for group in view.groups])


def group_lines(view: View) -> Iterator[str]:
    names = [view.by, "file" if view.by == "function" else ""]
    if not view.report.profiles:
        return table(["sites", "on heap", *names], 2,
                     [[f"{group.sites:,}", f"{group.on_heap:,}", group.name, group.file] for group in view.groups])
    numbers = ["instances" if view.by == "type" else "allocations", "bytes", "live", "served", "sites"]
    return table([*numbers, *names], len(numbers),
                 [[f"{group.counts.heap:,}", f"{group.counts.heap_bytes:,}", f"{group.counts.live:,}",
                   f"{group.counts.served:,}", f"{group.sites:,}", group.name, group.file] for group in view.groups])


def render_text(view: View) -> Iterator[str]:
    body = comparison_lines if view.report.old_profiles else site_lines if view.by == "site" else group_lines
    footer = ["", f"... and {view.left_out:,} more"] if view.left_out else []
    lines = chain(summary(view), body(view), footer)
    while batch := list(islice(lines, LINES_AT_ONCE)):
        yield "\n".join(batch if "".join(batch).isprintable() else map(printable, batch)) + "\n"
