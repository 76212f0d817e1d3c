# SPDX-License-Identifier: GPL-3.0-or-later
"""What to change where a stack buffer or region was too small, worked out from the run."""
import re
from collections.abc import Sequence

from .profile import BUCKET_LIMITS
from .sites import Site

OPTION = "-fplugin-arg-unheap-"
ROOM = re.compile(r"stack (?:buffer|region) of ([1-9][0-9]{0,19}) bytes")
BLOCK_OVERHEAD = 32  # A pool's header and its rounding, at most.
LARGEST_BUDGET = 4 << 20  # Half of the usual limit on a stack.


def room_in(text: str) -> int:
    """The bytes of the buffer or region that an outcome or a cause names; or 0."""
    found = ROOM.search(text)
    return int(found[1]) if found else 0


def overflow(site: Site) -> int:
    """About the most bytes that the site had on the heap at once."""
    counts = site.counts
    if not site.counted or not counts.allocations:
        return 0
    mean = counts.bytes // counts.allocations
    largest = max([limit or mean for count, limit in zip(site.counted.sizes(), BUCKET_LIMITS) if count], default=mean)
    return min(largest, counts.bytes) + (counts.peak_live - 1) * mean + counts.peak_live * BLOCK_OVERHEAD


def advise_on_room(room: int, sites: Sequence[Site]) -> str:
    """The two limits share out the stack between them, so only raising both alike is sure to enlarge a pool."""
    options = sites[0].remarks[0].chunk.options
    if not options.get("max-slot") or not options.get("stack-budget"):  # Version 1 of the remarks has none.
        return f"rebuild with {OPTION}profile=FILE, or raise max-slot"
    slot, budget = int(options["max-slot"]), int(options["stack-budget"])
    wanted = room + sum(map(overflow, sites))
    has_profile = "profile" in options  # Then the room may be more than max-slot alone would give.
    factor = 1 << max((wanted - 1) // (min(room, max(slot, 1)) if has_profile else room), 1).bit_length()
    if budget * factor > LARGEST_BUDGET:
        return f"free these blocks sooner, or reuse them: about {wanted:,} bytes at once is too much for a stack"
    scaled = f"use {OPTION}max-slot={slot * factor} {OPTION}stack-budget={budget * factor}"
    if has_profile:
        return f"{scaled}, and leave out the profile that sized it, or replace it with this run's"
    # A profile sizes a site's own buffer. It cannot tell how many blocks a pool has to hold at once.
    is_own_buffer = all(room_in(site.remarks[0].outcome) and not site.counts.overflows for site in sites)
    if wanted > budget // 4 or not is_own_buffer:
        return f"{scaled}, if each thread has that much stack to spare"
    return f"rebuild with {OPTION}profile=FILE, or {scaled}"
