# SPDX-License-Identifier: GPL-3.0-or-later
"""Bursts of blocks that stay on the heap, for the thread cache. They wait on a shelf, where any thread may find one."""

import heap
from frame import STATEMENTS, Frame, rule
from threads import THREAD_COST

SLOTS = 24
# Each side of the edges of the cache's small and medium sizes, and two sizes that share a medium list.
SIZES = [8, 24, 25, 40, 136, 137, 500, 1032, 1033, 1048, 1288, 4096, 65544, 65545]
BURST_COST = 10
# Just short of what starts a thread's cache, so that it starts during the burst.
REQUESTS_BEFORE_CACHE = 1022


def shelf(frame: Frame) -> str:
    """A block on it holds its size in its first word, and that size's low byte in its last byte beyond."""
    return frame.program.define_variable("shelf", f"u64 *shelf[{SLOTS}]", "{0}")


def write_check(frame: Frame) -> None:
    frame.emit("MIX(**slot);", "if (**slot > 8) MIX(((u8 *)*slot)[**slot - 1]);")


def write_burst(frame: Frame) -> None:
    with frame.braces(f"for (int left = {frame.pick([4, 12, 30])}; left; left--)"):
        frame.emit("MIX(left);", f"u64 **slot = &{shelf(frame)}[{frame.number()} % {SLOTS}];")
        one, other = frame.pick(SIZES), frame.pick(SIZES)
        varying = f"8 + {frame.number()} % {frame.pick([64, 1200, 5000])}"
        size = frame.constant(frame.pick([f"{one}", f"{frame.condition()} ? {one} : {other}", varying]))
        if frame.chance(0.3):
            with frame.braces("if (*slot)"):
                heap.reallocate(frame, "*slot", size)
                frame.emit(f"if (**slot <= {size})")
                with frame.braces():
                    write_check(frame)
                frame.emit("**slot = 8;")
        with frame.braces("if (*slot)"):
            write_check(frame)
            heap.free(frame, "*slot")
        if heap.allocate(frame, "*slot", size):
            frame.emit(f"MIX(**slot); MIX((*slot)[{size} >= 16]); MIX(((u8 *)*slot)[{size} - 1]);")
        frame.emit(f"((u8 *)*slot)[{size} - 1] = {size};", f"**slot = {size};")


@rule(STATEMENTS, 0.5)
def burst(frame: Frame) -> bool:
    in_thread = frame.chance(0.4)
    if not frame.can_afford(BURST_COST + in_thread * THREAD_COST):
        return False

    def write_body(body: Frame) -> None:
        body.emit("u64 h = (u64)seed;")
        if in_thread and body.chance(0.5):
            body.emit(f"for (int i = 0; i < {REQUESTS_BEFORE_CACHE}; i++) free(checker_launder(malloc(8)));")
        write_burst(body)
        body.emit("return (void *)h;")

    name = frame.program.fresh_name("burst")
    frame.helper(name, f"void *{name}(void *seed)", write_body)
    if in_thread:
        frame.program.headers.add("pthread.h")
        start = f"if (pthread_create(&thread, NULL, {name}, (void *)h)) abort();"
        frame.emit(f"{{ pthread_t thread; void *back; {start} pthread_join(thread, &back); MIX(back); }}")
    else:
        frame.emit(f"MIX({name}((void *)h));")
    return True


def empty_shelf(main: Frame) -> None:
    if "shelf" in main.program.definitions:
        with main.braces(f"for (u64 **slot = shelf; slot < shelf + {SLOTS}; slot++) if (*slot)"):
            write_check(main)
            heap.free(main, "*slot")
