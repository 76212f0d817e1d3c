# SPDX-License-Identifier: GPL-3.0-or-later
"""A view as one self-contained web page. Its scripts build it from JSON, so that no name or source is ever markup."""
import base64
import hashlib
import json
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from .causes import Ranked, cause_label, has_further_causes, rank_causes
from .explain import (OUTSIDE_UNSEEN, advice_for, advise, amount, causes_in_run, describe_run,
                      describe_sizes, share, subject)
from .profile import Counts
from .remarks import Cause, Chunk, Note, Remark
from .sites import Site
from .sources import Sources
from .views import View

HERE = Path(__file__).parent
SCRIPTS = ("page-data.js", "page-links.js", "page-overview.js", "page-table.js", "page-source.js")
SITES_AT_ONCE = 100
SITES_PER_CAUSE = 5
ENCODER = json.JSONEncoder(check_circular=False, separators=(",", ":"))

Figure = tuple[str, str]  # A number and its label.


def chain(notes: Iterable[Note], chunk: Chunk, sources: Sources) -> list[object]:
    return [(sources.number(chunk, file, number := int(line)), number, text) for file, line, _, text in notes]


def notes_up_to(cause: Cause) -> list[Note]:
    notes = list(cause.notes())
    return notes or [cause[:4]]


def remark_row(site: Site, remark: Remark, sources: Sources) -> list[object]:
    causes = causes_in_run(site, remark) if remark.packed_causes and has_further_causes(site) else []
    further = [(chain(notes_up_to(cause), remark.chunk, sources), advice_for(cause, [site]), cause_label(site, cause))
               for index, cause in enumerate(causes) if index or cause.packed_notes]
    return [remark.sentence(), chain(remark.notes(), remark.chunk, sources), further]


def counts_row(site: Site, counts: Counts) -> tuple[int, ...]:
    """No one counts what uncounted code frees."""
    row = counts.heap, counts.heap_bytes, counts.removed, counts.peak_live, counts.live
    return row[:3] if site.is_outside else row


def site_rows(view: View, sources: Sources) -> Iterator[list[list[object]]]:
    """A batch at a time, each in the order that page-data.js unpacks."""
    alike = Counter([(site.file, site.function, subject(site)) for site in view.report.sites])
    compared = bool(view.report.old_profiles)

    def row(site: Site) -> list[object]:
        only_old = compared and not site.remarks and not any(site.counts)  # So its line may be another build's.
        file = sources.number(sources.chunk_of(site), site.file, 0 if only_old else site.line)
        return [site.id, file, site.line, site.column, site.function, subject(site), site.state, site.home,
                int(alike[site.file, site.function, subject(site)] == 1), int(only_old),
                counts_row(site, site.counts), counts_row(site, site.old) if compared else (),
                [remark_row(site, remark, sources) for remark in site.remarks],
                describe_run(site), describe_sizes(site), advise(site)]

    for first in range(0, len(view.sites), SITES_AT_ONCE):
        yield list(map(row, view.sites[first:first + SITES_AT_ONCE]))


def ranking(view: View, sources: Sources) -> list[object]:
    shown = set(view.sites)

    def entry(ranked: Ranked) -> dict[str, object]:
        cause, busiest = ranked.cause, ranked.sites[0]
        chunk = next((remark.chunk for remark in busiest.remarks for own in remark.causes() if own[:4] == cause[:4]),
                     sources.chunk_of(busiest))
        return {"share": ranked.share_of(view.total.counts.heap), "allocations": ranked.allocations,
                "file": sources.number(chunk, cause.file, int(cause.line)), "line": int(cause.line),
                "text": ranked.text, "advice": ranked.advice, "siteCount": len(ranked.sites),
                "siteIds": [site.id for site in ranked.sites if site in shown][:SITES_PER_CAUSE],
                "behindLabel": ranked.behind_label(), "behind": list(map(entry, ranked.behind))}

    return list(map(entry, rank_causes(view)))


def removal(noun: str, removed: int, left: int) -> list[Figure]:
    return [(f"{removed + left:,}", f"{noun} before"), (f"{removed:,}", f"removed ({share(removed, removed + left)})"),
            (f"{left:,}", "still on the heap")]


def change(noun: str, old: int, new: int) -> list[Figure]:
    return [(f"{old:,}", f"{noun} in the old run"), (f"{new:,}", "in the new run"),
            (f"{new - old:+,}", f"change ({new / old:.2f}x)" if old else "change")]


def totals(view: View) -> list[list[Figure]]:
    total, new, old = view.total, view.total.counts, view.total.old
    if view.report.old_profiles:
        return [change("allocations", old.heap, new.heap), change("bytes", old.heap_bytes, new.heap_bytes)]
    if view.report.profiles:
        return [removal("allocations", new.removed, new.heap), removal("bytes", new.removed_bytes, new.heap_bytes)]
    return [[(f"{total.sites:,}", "sites"), (f"{total.sites - total.on_heap:,}", "optimized"),
             (f"{total.on_heap:,}", "stay on the heap")]]


def spell(**options: Iterable[object]) -> str:
    return shlex.join([word for name, values in options.items() for value in values if value
                       for word in (f"--{name}", str(value))])


def scope(view: View) -> Iterator[str]:
    """Says which part of the program the page covers, unless that is all of it."""
    query, report = view.query, view.report
    if filters := spell(function=query.functions, file=query.files, type=query.types, state=query.states,
                        home=query.homes):
        whole = amount(sum([site.counts.heap for site in report.sites]), "heap allocation")
        yield (f"Filtered by {filters}: this page and its totals cover {len(view.passed):,} of "
               f"{amount(len(report.sites), 'site')}." + f" The whole program made {whole}." * bool(report.profiles))
    if limits := spell(min=[query.minimum], top=[query.top]):
        yield (f"Limited by {limits}: the charts, the table and the source show {len(view.sites):,} of the "
               f"{amount(len(view.passed), 'site')} that the totals cover.")


def embed(value: object) -> str:
    return ENCODER.encode(value).replace("<", "\\u003c")


def read(name: str) -> str:
    return (HERE / name).read_text(encoding="utf-8")


def render_page(view: View, source_folders: list[str], warnings: list[str]) -> Iterator[str]:
    """Adds to WARNINGS what is wrong with the source files."""
    script = "".join(map(read, SCRIPTS))
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    start, end = (read("page.html").replace("@STYLE@", read("page.css")).replace("@SCRIPT_HASH@", script_hash)
                  .replace("@SCRIPT@", script).split("@DATA@"))
    report = view.report
    sources = Sources(report, source_folders)
    yield f'{start}{{"causes":{embed(ranking(view, sources))},"sites":['
    for index, rows in enumerate(site_rows(view, sources)):
        yield (",\n" if index else "") + embed(rows)[1:-1]
    yield '],"files":['
    for index, (source, text) in enumerate(sources.texts()):
        yield (",\n" if index else "") + embed([source.name, source.path, text, source.trouble])
    warnings += sources.warnings()
    head = {"program": report.program, "profiles": report.profiles, "oldProfiles": report.old_profiles,
            "totals": totals(view), "scope": list(scope(view)), "warnings": warnings,
            "uncounted": OUTSIDE_UNSEEN if report.profiles and not report.sees_outside else ""}
    yield f'],"head":{embed(head)}}}{end}'
