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
    """Has remarks, counts or both. Inlined copies may have different remarks; the one nearest the heap is first."""
    __slots__ = ("id", "remarks", "counted", "counts", "old", "type", "function", "file", "line", "column", "home",
                 "state")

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


@dataclass
class Report:
    program: str
    profiles: list[str]
    old_profiles: list[str]
    sites: list[Site] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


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
    unpaired: dict[tuple[str, str, str], list[Site]] = defaultdict(list)
    for site in sites:
        if site.id in old:
            site.old = old.pop(site.id).counts
        elif site.counted:
            unpaired[site.file, site.function, site.type].append(site)
    for candidates in unpaired.values():
        candidates.sort(key=lambda site: (site.line, site.column), reverse=True)
    for site_id, counted in sorted(old.items(), key=lambda item: (int(item[1].line), int(item[1].column))):
        candidates = unpaired[counted.file, counted.function, counted.type]
        if not candidates:
            sites.append(Site(site_id, [], counted._replace(counts=NOTHING, packed_sizes=NO_SIZES)))
        (candidates.pop() if candidates else sites[-1]).old = counted.counts


def load_report(program: str, libraries: list[str], profile_paths: list[str], old_paths: list[str]) -> Report:
    report = Report(program, profile_paths, old_paths)
    remarks: dict[str, list[Remark]] = defaultdict(list)
    for path in [program, *libraries]:
        for remark in read_remarks(path):
            remarks[remark.id].append(remark)
    if not remarks and not profile_paths:
        raise InputError(f"{program}: no recorded remarks: it has no allocation, or was built without {RECORD} "
                         "(under -flto, the link records them, and needs that option too)")

    profiles = [read_profile(path) for path in profile_paths]
    for profile in profiles:
        check_origin(profile, program, remarks)
    counts = add_profiles(profiles)
    missing = counts.keys() - remarks.keys()
    if missing:
        for remark in remarks_of_other_objects(report, profiles):
            if remark.id in missing:
                remarks[remark.id].append(remark)
        missing = missing - remarks.keys()
    if missing:
        report.warnings.append(f"{program}: no recorded remark for {len(missing)} of the {len(counts)} counted sites: "
                               f"the profile is from an earlier build, or their code was built without {RECORD}")

    report.sites = [Site(site_id, found, counts.get(site_id)) for site_id, found in remarks.items()]
    report.sites += [Site(site_id, [], counts[site_id]) for site_id in sorted(missing)]
    if old_paths:
        pair_with_old(report.sites, add_profiles([read_profile(path) for path in old_paths]))
    return report
