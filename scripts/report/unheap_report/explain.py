# SPDX-License-Identifier: GPL-3.0-or-later
"""What the counts add to a site's remark: its sizes, why it still allocated, and what to change."""
from .profile import BUCKET_LIMITS
from .sites import RECORD, Site

COMMONEST = 3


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


BUCKET_NAMES = [bucket_name(lower or 0, upper or 0) for lower, upper in zip((0, *BUCKET_LIMITS), BUCKET_LIMITS)]


def describe_sizes(site: Site) -> str:
    """Empty where the remark already gives the size."""
    if not site.counted or (site.remarks and site.remarks[0].size):
        return ""
    used = [(int(count), name) for count, name in zip(site.counted.packed_sizes.split(","), BUCKET_NAMES)
            if count != "0"]
    total = sum([count for count, _ in used])
    used.sort(reverse=True)
    return "; ".join([f"{share(count, total)} {name} bytes" for count, name in used[:COMMONEST]])


def describe_run(site: Site) -> str:
    """Why the site allocated, where its remark does not say."""
    counts = site.counts
    if not site.remarks:
        return f"No remark was recorded; build with {RECORD}." if counts.allocations else ""
    if counts.fallbacks:
        cause = {
            "partial": "their object escaped",
            "slot": "the stack budget was spent",
            "region": "the region was full, or the stack budget was spent",
        }.get(site.home, "they did not fit, no buffer was free, or the stack budget was spent")
        return f"{counts.fallbacks:,} of {counts.fallbacks + counts.served:,} requests went to the heap: {cause}."
    if counts.allocations and site.home != "heap":
        return "The counted build did not rewrite this site, as under analyze-only."
    return ""


def advise(site: Site) -> str:
    for remark in site.remarks:
        if remark.advice:
            return remark.advice
    if not site.counts.fallbacks or site.home == "partial":
        return ""
    if site.home == "slot":
        return "raise -fplugin-arg-unheap-stack-budget"
    return "if the requests are too large, rebuild with -fplugin-arg-unheap-profile=FILE or a higher max-slot"
