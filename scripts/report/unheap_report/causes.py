# SPDX-License-Identifier: GPL-3.0-or-later
"""Ranks what keeps a run's allocations on the heap. One cause may hold many sites, and one site many causes."""
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from .explain import advise, amount, describe_run, share
from .remarks import Cause
from .sites import Site
from .views import View

MOST_RANKED = 5
MOST_BEHIND = 3

Key = tuple[str, ...]


class Ranked(NamedTuple):
    cause: Cause
    sites: list[Site]  # Busiest first.
    allocations: int
    behind: list["Ranked"]  # What would still hold some of those sites without this cause.


def causes_of(site: Site) -> dict[Key, Cause]:
    causes = [cause for remark in site.remarks for cause in remark.causes()] \
        or [Cause(site.file, str(site.line), str(site.column), describe_run(site), advise(site))]
    return {cause[:4]: cause for cause in causes}


def weigh(held: list[tuple[Site, dict[Key, Cause]]]) -> list[Ranked]:
    """Heaviest first; among equals, in the order that the compiler gave."""
    sites: dict[Key, list[Site]] = defaultdict(list)
    causes: dict[Key, Cause] = {}
    for site, found in held:
        for key, cause in found.items():
            sites[key].append(site)
            causes.setdefault(key, cause)
    weighed = [Ranked(causes[key], members, sum([site.counts.heap for site in members]), [])
               for key, members in sites.items()]
    return sorted(weighed, key=lambda ranked: -ranked.allocations)


def rank_causes(view: View) -> list[Ranked]:
    """Each site counts under one cause, the heaviest that holds it, so that the shares add up."""
    busy = sorted([site for site in view.passed if site.counts.heap], key=lambda site: -site.counts.heap)
    left = [(site, causes_of(site)) for site in busy]
    ranking: list[Ranked] = []
    while left and len(ranking) < MOST_RANKED:
        first = weigh(left)[0]
        key = first.cause[:4]
        behind = [other for other in weigh([held for held in left if key in held[1]]) if other.cause[:4] != key]
        ranking.append(first._replace(behind=behind[:MOST_BEHIND]))
        left = [held for held in left if key not in held[1]]
    return ranking


def describe(ranked: Ranked, total: int) -> str:
    cause = ranked.cause
    place = f"{cause.file}:{cause.line}: " if cause.file else ""
    return f"{share(ranked.allocations, total)} ({amount(len(ranked.sites), 'site')}): {place}{cause.text}"


def cause_lines(view: View) -> Iterator[str]:
    total = view.total.counts.heap
    for number, ranked in enumerate(rank_causes(view)):
        if not number:
            yield from ("", "What keeps the rest on the heap:")
        yield f"  {describe(ranked, total)}"
        if ranked.cause.advice:
            yield f"    Try: {ranked.cause.advice}"
        for other in ranked.behind:
            yield f"    After it, {describe(other, total)}"


def ranked_json(ranked: Ranked) -> dict[str, object]:
    cause = ranked.cause
    return {"file": cause.file, "line": int(cause.line), "column": int(cause.column), "text": cause.text,
            "advice": cause.advice, "allocations": ranked.allocations, "sites": [site.id for site in ranked.sites],
            "behind": list(map(ranked_json, ranked.behind))}


def causes_json(view: View) -> list[dict[str, object]]:
    return list(map(ranked_json, rank_causes(view)))
