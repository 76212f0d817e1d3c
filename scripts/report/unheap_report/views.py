# SPDX-License-Identifier: GPL-3.0-or-later
"""Chooses, groups and orders what a report shows."""
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from operator import attrgetter
from typing import NamedTuple, Optional

from .profile import Counts
from .remarks import HOMES
from .sites import Report, Site, add_counts

SORTED_BY = {"allocations": "heap", "bytes": "heap_bytes", "live": "live", "fallbacks": "fallbacks", "served": "served"}
SORT_KEYS = tuple(SORTED_BY)
UNKNOWN_TYPE = "(unknown type)"


@dataclass
class Query:
    by: str
    sort: str
    functions: list[str]
    files: list[str]
    types: list[str]
    states: list[str]
    homes: list[str]
    minimum: int
    top: Optional[int]
    everything: bool


class Group(NamedTuple):
    name: str
    file: str  # Tells static functions apart.
    sites: int
    on_heap: int
    counts: Counts
    old: Counts


@dataclass
class View:
    """Holds sites or groups, as BY says. The totals cover all that passed the filters, shown or not."""
    report: Report
    query: Query
    by: str
    total: Group
    passed: list[Site]
    sites: list[Site]
    groups: list[Group]
    left_out: int


def matches(text: str, patterns: list[str]) -> bool:
    """C's types are full of stars and brackets, so a pattern also matches itself."""
    return not patterns or any(text == pattern or fnmatchcase(text, pattern) for pattern in patterns)


def passes(site: Site, query: Query) -> bool:
    files = query.files + [f"*/{pattern}" for pattern in query.files]
    return (matches(site.function, query.functions) and matches(site.file, files) and matches(site.type, query.types)
            and matches(site.state, query.states) and matches(site.home, query.homes))


def make_group(name: str, file: str, sites: list[Site]) -> Group:
    homes = [site.home for site in sites if site.callee is None]
    return Group(name, file, len(homes), homes.count("heap"),
                 add_counts([site.counts for site in sites]), add_counts([site.old for site in sites]))


def group_sites(sites: list[Site], by: str) -> list[Group]:
    members: dict[tuple[str, str], list[Site]] = defaultdict(list)
    for site in sites:
        members[(site.function, site.file) if by == "function" else (site.type or UNKNOWN_TYPE, "")].append(site)
    return [make_group(name, file, grouped) for (name, file), grouped in members.items()]


def select(report: Report, query: Query) -> View:
    sites = report.sites
    if query.functions or query.files or query.types or query.states or query.homes:
        sites = [site for site in sites if passes(site, query)]
    passed, total = sites, make_group("", "", sites)
    key: Callable[[Counts], int] = attrgetter(SORTED_BY[query.sort])

    def is_shown(new: Counts, old: Counts) -> bool:
        if max(new.heap, old.heap) < query.minimum:
            return False
        if query.everything or not report.profiles:
            return True
        return key(new) != key(old) if report.old_profiles else bool(new.heap or key(new))

    if query.by == "site":
        rank = {home: place for place, home in enumerate(HOMES)}
        sites = [site for site in sites if is_shown(site.counts, site.old)]
        sites.sort(key=lambda site: (-abs(key(site.counts) - key(site.old)), -site.counts.heap_bytes,
                                     -site.counts.served, rank.get(site.home, 0), site.file, site.line, site.column,
                                     site.id))
        shown = sites[:query.top]
        return View(report, query, query.by, total, passed, shown, [], len(sites) - len(shown))
    groups = [group for group in group_sites(sites, query.by) if is_shown(group.counts, group.old)]
    groups.sort(key=lambda group: (-abs(key(group.counts) - key(group.old)), -group.on_heap, group.name, group.file))
    first = groups[:query.top]
    return View(report, query, query.by, total, passed, [], first, len(groups) - len(first))
