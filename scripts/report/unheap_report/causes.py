# SPDX-License-Identifier: GPL-3.0-or-later
"""Ranks what keeps a run's allocations on the heap. One cause may hold many sites, and one site many causes."""
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from .explain import advice_for, advise, amount, causes_in_run, is_about_room, share, why_on_heap
from .remarks import Cause
from .sites import Site
from .views import View

MOST_RANKED = 5
MOST_BEHIND = 3
MERGED = " (or so it seems: a limit made unheap merge objects)"

Key = tuple[str, ...]
Held = tuple[Site, dict[Key, Cause]]


class Ranked(NamedTuple):
    cause: Cause
    sites: list[Site]  # Busiest first.
    allocations: int
    is_upper_bound: bool  # The cause may hold only some of those.
    text: str
    advice: str
    behind: list["Ranked"]  # What would still hold some of those sites without this cause.

    def share_of(self, total: int) -> str:
        exact = share(self.allocations, total)
        return f"up to {exact.replace('>99.9', '100')}" if self.is_upper_bound and exact[0] != "<" else exact

    def behind_label(self) -> str:
        """Where the cause holds only some of the blocks, the others may hold the rest."""
        return "Besides it" if self.is_upper_bound else "After it"


def headline(cause: Cause) -> str:
    return cause.text + MERGED * cause.is_merged


def causes_of(site: Site) -> dict[Key, Cause]:
    """The counts do not tell inlined copies apart, so a cause that one of them lacks is partial."""
    copies = [causes for remark in site.remarks if (causes := causes_in_run(site, remark))]
    found: dict[Key, list[Cause]] = defaultdict(list)
    for causes in copies:
        for cause in causes:
            found[cause[:4]].append(cause)
    return {key: same[0]._replace(is_partial=len(same) < len(copies) or any(cause.is_partial for cause in same),
                                  is_merged=all(cause.is_merged for cause in same))
            for key, same in found.items()}


def held(site: Site) -> Held:
    """A site with no recorded cause is its own."""
    causes = causes_of(site)
    if not causes:
        cause = Cause(site.file, str(site.line), str(site.column), why_on_heap(site), advise(site))
        causes[cause[:4]] = cause
    return site, causes


def most_held(site: Site, cause: Cause) -> int:
    counts = site.counts
    if not (cause.is_partial and counts.overflows and counts.unpooled):
        return counts.heap
    missed = counts.overflows if is_about_room(cause) else counts.unpooled
    return counts.heap * missed // (counts.overflows + counts.unpooled)


def weigh(sites: list[Held]) -> list[tuple[Key, list[Held]]]:
    """Heaviest first, a partial cause counting for its even share of a site; then as the compiler gave them."""
    members: dict[Key, list[Held]] = defaultdict(list)
    weights: dict[Key, float] = defaultdict(float)
    for site, causes in sites:
        parts = max(sum([cause.is_partial for cause in causes.values()]), 2)
        for key, cause in causes.items():
            members[key].append((site, causes))
            weights[key] += most_held(site, cause) / (parts if cause.is_partial else 1)
    return sorted(members.items(), key=lambda item: -weights[item[0]])


def ranked(key: Key, members: list[Held], behind: list[Ranked]) -> Ranked:
    sites = [site for site, _ in members]
    cause = members[0][1][key]
    advice = advice_for(cause, sites)
    return Ranked(cause, sites, sum([most_held(site, causes[key]) for site, causes in members]),
                  any(causes[key].is_partial for _, causes in members), headline(cause),
                  f"if so, {advice}" if advice and cause.is_merged else advice, behind)


def rank_causes(view: View) -> list[Ranked]:
    """Each site counts under one cause, the heaviest that holds it, so that the shares add up."""
    left = [held(site) for site in sorted(view.passed, key=lambda site: -site.counts.heap) if site.counts.heap]
    ranking: list[Ranked] = []
    while left and len(ranking) < MOST_RANKED:
        key, members = weigh(left)[0]
        others = [other for other in weigh(members) if other[0] != key]
        ranking.append(ranked(key, members, [ranked(*other, []) for other in others[:MOST_BEHIND]]))
        left = [each for each in left if key not in each[1]]
    return sorted(ranking, key=lambda entry: -entry.allocations)


def placed(cause: Cause, text: str) -> str:
    return f"{cause.file}:{cause.line}: {text}" if cause.file else text


def describe(entry: Ranked, total: int) -> str:
    return f"{entry.share_of(total)}, from {amount(len(entry.sites), 'site')}: {placed(entry.cause, entry.text)}"


def cause_lines(view: View) -> Iterator[str]:
    total = view.total.counts.heap
    ranking = rank_causes(view)
    if ranking:
        yield from ("", "What keeps them on the heap:")
    for entry in ranking:
        yield f"  {describe(entry, total)}"
        if entry.advice:
            yield f"    Try: {entry.advice}"
        for other in entry.behind:
            yield f"    {entry.behind_label()}, {describe(other, total)}"
            if other.advice and other.advice != entry.advice:
                yield f"      Try: {other.advice}"


def has_further_causes(site: Site) -> bool:
    """An optimized site's causes matter once it has allocated. Of its own buffer, describe_run says all."""
    return bool(site.remarks and (site.home == "heap" or site.counts.heap and site.remarks[0].packed_notes))


def cause_label(site: Site, cause: Cause) -> str:
    if site.home == "partial":
        return "Where it escapes"
    return "For some of them" if cause.is_partial else "Also" if site.home == "heap" else "Because"


def further_cause_lines(site: Site) -> Iterator[str]:
    """Those that the notes of the site's first remark do not lead to."""
    if not has_further_causes(site):
        return
    told = [cause[:4] for cause in site.remarks[0].causes()[:1] if not cause.packed_notes]
    further = [cause for key, cause in causes_of(site).items() if key not in told]
    for cause in further[:MOST_BEHIND]:
        yield f"  {cause_label(site, cause)}: {placed(cause, headline(cause))}"
    if len(further) > MOST_BEHIND:
        yield f"  ... and {amount(len(further) - MOST_BEHIND, 'more cause')}"


def ranked_json(entry: Ranked) -> dict[str, object]:
    cause = entry.cause
    return {"file": cause.file, "line": int(cause.line), "column": int(cause.column), "text": entry.text,
            "advice": entry.advice, "allocations": entry.allocations, "upper_bound": entry.is_upper_bound,
            "sites": [site.id for site in entry.sites], "behind": list(map(ranked_json, entry.behind))}


def causes_json(view: View) -> list[dict[str, object]]:
    return list(map(ranked_json, rank_causes(view)))
