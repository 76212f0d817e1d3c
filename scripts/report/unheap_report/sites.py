# SPDX-License-Identifier: GPL-3.0-or-later
"""Joins remarks and counts into one record a site."""
import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Optional

from .errors import InputError
from .profile import NO_SIZES, Counted, Counts, Profile, add_profiles, read_profile
from .remarks import HOMES, Remark, read_remarks

NOTHING = Counts()
RECORD = "-fplugin-arg-unheap-record"


class Site:
    """Has remarks, counts or both. Inlined copies may have different remarks; the one nearest the heap is first.

    What uncounted code allocated is a Site too, with a callee and no remarks: one for each call in counted code, and
    one with no file for the rest.
    """
    __slots__ = ("id", "remarks", "counted", "counts", "old", "type", "function", "file", "line", "column", "home",
                 "state", "callee")

    def __init__(self, site_id: str, remarks: list[Remark], counted: Optional[Counted]) -> None:
        if len(remarks) > 1:
            distinct = {(*remark[2:-1], remark.directory): remark for remark in reversed(remarks)}
            remarks = sorted(reversed(distinct.values()), key=lambda remark: HOMES.index(remark.home))
        self.id = site_id
        self.remarks = remarks
        self.counted = counted
        self.counts = counted.counts if counted else NOTHING
        self.old = NOTHING  # In the run that this one is compared with.
        source = counted or remarks[0]
        self.type, self.function, self.file = source.type, source.function, source.file
        self.line, self.column = int(source.line), int(source.column)
        self.home = remarks[0].home if remarks else source.home
        self.state = remarks[0].state if remarks else "Unknown"
        self.callee = counted.callee if counted else None

    @property
    def is_outside(self) -> bool:
        return self.callee is not None

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.file else ""


@dataclass
class Report:
    program: str
    profiles: list[str]
    old_profiles: list[str]
    sites: list[Site] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    runs: list[Profile] = field(default_factory=list)
    old_runs: list[Profile] = field(default_factory=list)
    drops_outside: bool = False  # Whether the runs counted what uncounted code allocated, and a comparison cannot.
    sees_outside: bool = False  # Whether the counts hold all that uncounted code allocated.


def add_counts(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts)))


def check_origin(profile: Profile, program: str, known: Iterable[str]) -> None:
    """A rebuilt or moved program keeps its name or some of its sites; another program has neither."""
    names = {os.path.basename(path) for path in profile.objects}
    if profile.sites and os.path.basename(os.path.realpath(program)) not in names \
            and profile.sites.keys().isdisjoint(known):
        origin = f"it comes from {profile.objects[0]}, and " if profile.objects else ""
        raise InputError(f"{profile.path}: foreign profile: {origin}none of its sites is in {program}")


def remarks_of_other_objects(report: Report, profiles: list[Profile]) -> Iterable[Remark]:
    """Most of a run's objects are system libraries, with no remarks; and it may have run on another machine."""
    for path in dict.fromkeys(path for profile in profiles for path in profile.objects):
        if os.path.isfile(path) and not os.path.samefile(path, report.program):
            try:
                yield from read_remarks(path)
            except InputError as error:
                report.warnings.append(str(error))


def pair_with_old(sites: list[Site], old: dict[str, Counted]) -> None:
    """An edit changes ids, so what is left pairs up by file, function and type, in the order of the lines."""
    unpaired: dict[tuple[str, str, str, Optional[str]], list[Site]] = defaultdict(list)
    for site in sites:
        if site.id in old:
            site.old = old.pop(site.id).counts
        elif site.counted:
            unpaired[site.file, site.function, site.type, site.callee].append(site)
    for candidates in unpaired.values():
        candidates.sort(key=lambda site: (site.line, site.column), reverse=True)
    for site_id, counted in sorted(old.items(), key=lambda item: (int(item[1].line), int(item[1].column))):
        candidates = unpaired[counted.file, counted.function, counted.type, counted.callee]
        if not candidates:
            sites.append(Site(site_id, [], counted._replace(counts=NOTHING, packed_sizes=NO_SIZES)))
        (candidates.pop() if candidates else sites[-1]).old = counted.counts


def level_outside(report: Report) -> None:
    """What only one of two runs could count must not show as a change."""
    profiles = report.runs + report.old_runs
    blind = next((profile for profile in profiles if not profile.sees_outside), None)
    if blind and any(profile.calls for profile in profiles):
        report.warnings.append(f"{blind.path}: that run could not count what libraries allocate, "
                               "so the comparison leaves it out")
        report.drops_outside = any(run.calls for run in report.runs)
        for profile in profiles:
            profile.calls.clear()


def load_report(program: str, libraries: list[str], profile_paths: list[str], old_paths: list[str]) -> Report:
    report = Report(program, profile_paths, old_paths)
    remarks: dict[str, list[Remark]] = defaultdict(list)
    for path in [program, *libraries]:
        for remark in read_remarks(path):
            remarks[remark.id].append(remark)
    if not remarks and not profile_paths:
        raise InputError(f"{program}: no recorded remarks: it has no allocation, or was built without {RECORD} "
                         "(under -flto, the link records them, and needs that option too)")

    profiles = report.runs = [read_profile(path) for path in profile_paths]
    for profile in profiles:
        check_origin(profile, program, remarks)
    old_profiles = report.old_runs = [read_profile(path) for path in old_paths]
    if old_profiles:
        level_outside(report)
    report.sees_outside = bool(profiles) and all(profile.sees_outside for profile in profiles + old_profiles)
    counts = add_profiles(profiles)
    counted_sites = {site_id for profile in profiles for site_id in profile.sites}
    missing = counted_sites - remarks.keys()
    if missing:
        for remark in remarks_of_other_objects(report, profiles):
            if remark.id in missing:
                remarks[remark.id].append(remark)
        missing = missing - remarks.keys()
    if missing:
        report.warnings.append(f"{program}: no recorded remark for {len(missing)} of the {len(counted_sites)} counted "
                               "sites: the profile is from an earlier build, or their code was built without "
                               + RECORD)

    report.sites = [Site(site_id, found, counts.get(site_id)) for site_id, found in remarks.items()]
    report.sites += [Site(site_id, [], counts[site_id]) for site_id in sorted(counts.keys() - remarks.keys())]
    if old_profiles:
        pair_with_old(report.sites, add_profiles(old_profiles))
    return report
