# SPDX-License-Identifier: GPL-3.0-or-later
"""What the counts add to a site's remark: its sizes, why it still allocated, and what to change."""
from collections.abc import Sequence

from .profile import BUCKET_LIMITS
from .remarks import Cause, Remark
from .room import OPTION, advise_on_room, room_in
from .sites import RECORD, Site

COMMONEST = 3
OUTSIDE_UNSEEN = ("Not counted: what libraries allocate by themselves. The link was static, another malloc came "
                  "before libunheap's, or libunheap was an older one.")
LOWER_LIMITS = [limit or 0 for limit in (0, *BUCKET_LIMITS)]


def share(part: int, whole: int) -> str:
    """Never rounds to none or all."""
    if not 0 < part < whole:
        return "100%" if part else "0%"
    percent = 100 * part / whole
    return "<0.1%" if percent < 0.05 else ">99.9%" if percent >= 99.95 else f"{percent:.1f}%"


def amount(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def bucket_name(lower: int, upper: int) -> str:
    return f"over {lower:,}" if not upper else f"{lower + 1:,} to {upper:,}" if lower else f"up to {upper:,}"


BUCKET_NAMES = [bucket_name(lower, upper or 0) for lower, upper in zip(LOWER_LIMITS, BUCKET_LIMITS)]


def describe_sizes(site: Site) -> str:
    """Empty where the remark already gives the size."""
    if not site.counted or (site.remarks and site.remarks[0].size):
        return ""
    used = [(int(count), name) for count, name in zip(site.counted.packed_sizes.split(","), BUCKET_NAMES)
            if count != "0"]
    total = sum([count for count, _ in used])
    used.sort(reverse=True)
    return "; ".join([f"{share(count, total)} {name} bytes" for count, name in used[:COMMONEST]])


def grows_by_small_steps(site: Site) -> bool:
    """Whether that is why most of its blocks left their pools."""
    return site.counts.small_steps > site.counts.overflows + site.counts.unpooled


def describe_fallbacks(site: Site) -> str:
    """Why an optimized site went to the heap, as far as its remark and sizes tell."""
    if grows_by_small_steps(site):
        return "a block of over 2 KiB that grows by less than half is not copied on the stack"
    if site.home == "partial":
        return "their object escaped"
    if site.home == "slot":
        return "the stack budget was spent"
    room = room_in(site.remarks[0].outcome)
    if not room and bool(site.counts.overflows) != bool(site.counts.unpooled):
        return (f"their caller's {site.home} had no room for them" if site.counts.overflows
                else f"their caller had no {site.home} for them")
    if not room or not site.counted:
        return f"their caller had no {site.home} for them, or no room in it"
    too_large = sum(count for count, lower in zip(site.counted.sizes(), LOWER_LIMITS) if lower >= room)
    if too_large >= site.counts.fallbacks:
        return f"they were larger than the {site.home}"
    return f"the {site.home} had no room for them, or the stack budget was spent"


def subject(site: Site) -> str:
    """What stands in a column of types."""
    return f"{site.callee}()" if site.callee else site.type


def describe_outside(site: Site) -> str:
    if not site.file:
        return ("Outside counted code: libraries allocate beneath no call of it, as at start-up, at exit or in their "
                "own threads.")
    called = f"'{site.callee}'" if site.callee else "The function that is called through a pointer"
    return f"{called} allocates in code that is not counted."


def describe_run(site: Site) -> str:
    """Why the site allocated, where its remark does not say."""
    if site.is_outside:
        return describe_outside(site)
    counts = site.counts
    if not counts.allocations or site.home == "heap" and site.remarks:
        return ""
    if not site.remarks:
        return f"No remark was recorded; build with {RECORD}."
    if not counts.fallbacks:
        return "The run was of another build, which left this site on the heap. Run the program again."
    requests = counts.fallbacks + counts.served
    return f"{counts.fallbacks:,} of {requests:,} requests went to the heap: {describe_fallbacks(site)}."


def why_on_heap(site: Site) -> str:
    """For a site that has no recorded cause. Like those, it ends with no full stop."""
    return (describe_run(site) or site.remarks[0].sentence()).removesuffix(".")


def is_about_room(cause: Cause) -> bool:
    return not cause.advice and bool(room_in(cause.text))


def advice_for(cause: Cause, sites: Sequence[Site]) -> str:
    """SITES are those that it holds."""
    return advise_on_room(room_in(cause.text), sites) if is_about_room(cause) else cause.advice


def causes_in_run(site: Site, remark: Remark) -> list[Cause]:
    """The compiler names each pool that may overflow, and each caller that gives none. The run tells which it was."""
    if remark.home != "heap" and grows_by_small_steps(site):
        return []  # Only the run shows that.
    causes = remark.causes()
    overflows, unpooled = site.counts.overflows, site.counts.unpooled
    if remark.home == "slot" and overflows + unpooled >= site.counts.allocations:
        return []  # Another copy of the site, which has a pool, accounts for all.
    if remark.home == "heap" or bool(overflows) == bool(unpooled):
        return causes
    seen = [cause for cause in causes if is_about_room(cause) == bool(overflows)] or causes
    return [seen[0]._replace(is_partial=False)] if len(seen) == 1 else seen


def advise(site: Site) -> str:
    if site.is_outside and site.file and site.counts.heap > 1:
        return "keep what it allocates from one call to the next, or call it outside the busy path"
    if not site.remarks or site.home != "heap" and not site.counts.fallbacks:
        return ""
    if grows_by_small_steps(site):
        return "grow the block by at least half each time, or allocate its final size at once"
    if site.remarks[0].advice:
        return site.remarks[0].advice
    if site.home == "slot":
        return f"raise {OPTION}stack-budget"
    if room := room_in(site.remarks[0].outcome):
        return advise_on_room(room, [site])
    causes = causes_in_run(site, site.remarks[0])
    return advice_for(causes[0], [site]) if causes and site.home != "heap" else ""
