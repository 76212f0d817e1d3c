# SPDX-License-Identifier: GPL-3.0-or-later
"""A view as JSON. docs/formats.md describes it.

Rows are formatted directly, one a line: building dictionaries for json.dumps takes three times as long.
"""
import json
from collections.abc import Callable, Iterable, Iterator

from .causes import causes_json
from .explain import advise, describe_run
from .profile import BUCKET_LIMITS, NO_SIZES, Counts
from .remarks import Cause, Note, Remark
from .sites import Site
from .views import Group, View

VERSION = 1
BOOLEANS = ("false", "true")
COUNTS = "{" + ", ".join(f'"{name}": %d' for name in (*Counts._fields, "heap", "removed")) + "}"

# What json.dumps does to a string; mypy's stubs lack it.
quote: Callable[[str], str] = getattr(json.encoder, "encode_basestring_ascii")


def notes_json(notes: Iterable[Note]) -> str:
    return ", ".join([f'{{"file": {quote(file)}, "line": {line}, "column": {column}, "text": {quote(text)}}}'
                      for file, line, column, text in notes])


def cause_json(cause: Cause) -> str:
    return (f'{{"file": {quote(cause.file)}, "line": {cause.line}, "column": {cause.column}, '
            f'"text": {quote(cause.text)}, "advice": {quote(cause.advice)}, "partial": {BOOLEANS[cause.is_partial]}, '
            f'"merged": {BOOLEANS[cause.is_merged]}, "notes": [{notes_json(cause.notes())}]}}')


def remark_json(remark: Remark) -> str:
    return (f'{{"function": {quote(remark.function)}, "size": {remark.size or "null"}, "state": "{remark.state}", '
            f'"home": "{remark.home}", "outcome": {quote(remark.outcome)}, "directory": {quote(remark.directory)}, '
            f'"notes": [{notes_json(remark.notes())}], "causes": [{", ".join(map(cause_json, remark.causes()))}]}}')


def counts_json(counts: Counts) -> str:
    return COUNTS % (*counts, counts.heap, counts.removed)


def site_json(site: Site, view: View) -> str:
    counts = ""
    if view.report.profiles:
        sizes = site.counted.packed_sizes if site.counted else NO_SIZES
        counts = f', "counts": {counts_json(site.counts)}, "sizes": [{sizes}], "run": {quote(describe_run(site))}'
    if view.report.old_profiles:
        counts += f', "old": {counts_json(site.old)}'
    callee = "null" if site.callee is None else quote(site.callee)
    return (f'{{"id": "{site.id}", "function": {quote(site.function)}, "file": {quote(site.file)}, '
            f'"line": {site.line}, "column": {site.column}, "type": {quote(site.type)}, "state": "{site.state}", '
            f'"home": {quote(site.home)}, "callee": {callee}, "advice": {quote(advise(site))}{counts}, '
            f'"remarks": [{", ".join(map(remark_json, site.remarks))}]}}')


def summed(counts: Counts) -> dict[str, int]:
    """Sites peak at different times, so a sum of peaks means nothing."""
    fields = {name: count for name, count in zip(Counts._fields, counts) if name != "peak_live"}
    return fields | {"heap": counts.heap, "removed": counts.removed}


def group_object(group: Group, view: View) -> dict[str, object]:
    result: dict[str, object] = {"name": group.name, "file": group.file} if group is not view.total else {}
    result.update(sites=group.sites, sites_on_heap=group.on_heap)
    if view.report.profiles:
        result["counts"] = summed(group.counts)
    if view.report.old_profiles:
        result["old"] = summed(group.old)
    return result


def render_json(view: View) -> Iterator[str]:
    report = view.report
    head = {"format": "unheap-report", "version": VERSION, "program": report.program, "profiles": report.profiles,
            "old_profiles": report.old_profiles, "warnings": report.warnings, "view": view.by,
            "size_limits": BUCKET_LIMITS, "total": group_object(view.total, view), "left_out": view.left_out,
            "sees_outside": report.sees_outside, "causes": causes_json(view)}
    yield json.dumps(head).removesuffix("}") + ', "rows": ['
    rows = (site_json(site, view) for site in view.sites) if view.by == "site" else \
        (json.dumps(group_object(group, view)) for group in view.groups)
    for index, row in enumerate(rows):
        yield (",\n" if index else "\n") + row
    yield "\n]}\n"
