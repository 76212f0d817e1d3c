# SPDX-License-Identifier: GPL-3.0-or-later
"""Holds a run's heap allocations to a limit, and finds the sites to blame."""
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple, Optional

from .errors import InputError
from .explain import OUTSIDE_UNSEEN, amount
from .sites import Report, Site
from .text import explain_site
from .views import View, passes

MOST_EXPLAINED = 10


class Budget(NamedTuple):
    allocations: Optional[int]
    increase: Optional[Decimal]  # In percent.

    def is_set(self) -> bool:
        return self != (None, None)


class Breach(NamedTuple):
    text: str
    blamed: list[Site]  # The most to blame first.


def check_profiles(report: Report, budget: Budget) -> None:
    """Stricter than a report, where the reader would see that something is amiss."""
    recorded = {site.id for site in report.sites if site.remarks}
    runs, old_runs = report.runs, report.old_runs
    name = os.path.basename(os.path.realpath(report.program))
    for run in runs + old_runs:
        if recorded.isdisjoint(run.sites) and all(os.path.basename(path) != name for path in run.objects):
            raise InputError(f"{run.path}: foreign profile: it does not come from a run of {report.program}")
    for run in runs:
        if recorded and run.sites and recorded.isdisjoint(run.sites):
            raise InputError(f"{run.path}: foreign profile: none of its sites is in this build of {report.program}")
    if not report.drops_outside and not any(run.sites or run.calls for run in runs):
        raise InputError(f"{runs[0].path}: empty profile: the run reached no allocation, so it cannot meet a budget")
    blind = next((run for run in runs + old_runs if not run.sees_outside), None)
    if blind and report.drops_outside and budget.allocations is not None:
        raise InputError(f"{blind.path}: that run could not count what libraries allocate, which --max-allocations "
                         "must include; check that limit without --compare")


def check_filters(view: View) -> None:
    """A misspelt or outdated name would guard nothing."""
    unfiltered = replace(view.query, functions=[], files=[], types=[], states=[], homes=[])
    alone = [*((f"--function '{name}'", replace(unfiltered, functions=[name])) for name in view.query.functions),
             *((f"--file '{name}'", replace(unfiltered, files=[name])) for name in view.query.files),
             *((f"--type '{name}'", replace(unfiltered, types=[name])) for name in view.query.types)]
    for option, query in alone:
        if not any(passes(site, query) for site in view.report.sites):
            raise InputError(f"{view.report.program}: {option} matches no site, so the budget would guard nothing")


def check_inputs(view: View, budget: Budget) -> Iterator[str]:
    """Refuses what would pass by mistake, and yields warnings."""
    check_profiles(view.report, budget)
    check_filters(view)
    if not view.passed:
        yield "no site passes all the filters, so the budget covers nothing"
    if not view.report.sees_outside:
        yield f"the budget covers only counted code. {OUTSIDE_UNSEEN}"


def growth(site: Site) -> int:
    return site.counts.heap - site.old.heap


def blame(sites: list[Site], weight: Callable[[Site], int], excess: int) -> list[Site]:
    """The fewest sites that account for the excess."""
    blamed = []
    for site in sorted(sites, key=lambda site: (-weight(site), site.file, site.line, site.column)):
        if excess <= 0:
            break
        blamed.append(site)
        excess -= weight(site)
    return blamed


def find_breaches(view: View, budget: Budget) -> list[Breach]:
    """Filters narrow a budget. --top, --min, --sort and --by only choose what is shown."""
    count, old = view.total.counts.heap, view.total.old.heap
    limits = []
    if budget.allocations is not None:
        limits.append((budget.allocations, "--max-allocations allows"))
    if budget.increase is not None:
        limits.append((old + old * Fraction(budget.increase) // 100,
                       f"--max-increase allows ({old:,} before, plus {budget.increase:f}%)"))
    # If the old run was within the limit, the sites that grew have broken it, however busy others are.
    return [Breach(f"{amount(count, 'heap allocation')}, {count - limit:,} more than the {limit:,} that {source}",
                   blame(view.passed, growth if old <= limit else lambda site: site.counts.heap, count - limit))
            for limit, source in limits if count > limit]


def describe_count(site: Site, report: Report) -> str:
    return (f"{amount(site.counts.heap, 'heap allocation')} ({amount(site.counts.heap_bytes, 'byte')})"
            + (f", {site.old.heap:,} before ({growth(site):+,})" if report.old_profiles else ""))


def breach_lines(breach: Breach, report: Report) -> Iterator[str]:
    yield f"unheap-report: over budget: {breach.text}"
    for site in breach.blamed[:MOST_EXPLAINED]:
        yield f"To blame: {describe_count(site, report)}"
        yield from explain_site(site)
    if rest := breach.blamed[MOST_EXPLAINED:]:
        yield f"... and {amount(len(rest), 'more site')}"
