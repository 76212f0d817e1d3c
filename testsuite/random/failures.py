# SPDX-License-Identifier: GPL-3.0-or-later
"""Rules that can tell when an allocation happens, and what follows if it fails.

A removed allocation counts as having succeeded, so the checksum never depends on whether a possible request failed.
"""

from functools import partial

import heap
import jumps
from frame import CONSUMERS, STATEMENTS, Frame, Function, Pointer, Signature, rule
from ownership import pick_leaf_kind

# A way to set some state of the process to a number, and a way to read it back.
STATES = [("stage = {};", "stage"), ("volatile_stage = {};", "volatile_stage"), ("umask({});", "umask(0)")]


def escape_briefly(frame: Frame, pointer: Pointer) -> Pointer:
    """Returns a copy of POINTER that has been through a global or through unknown code."""
    if frame.chance(0.3):
        return frame.variable(pointer.kind, pointer.nullable, [f"checker_launder({pointer})", *pointer.parts[1:]])
    frame.emit(f"{frame.program.define_variable('passing', 'void *volatile passing')} = {pointer};")
    return frame.variable(pointer.kind, pointer.nullable, ["passing", *pointer.parts[1:]])


@rule(CONSUMERS, 0.5)
def report_errno(frame: Frame, pointer: Pointer) -> bool:
    """The checker's allocator changes errno, which shows only if an allocation moves in between."""
    frame.program.headers |= {"errno.h", "unistd.h"}
    overflow = 'MIX(strtoul("99999999999999999999999", NULL, 10));'
    frame.emit(frame.pick(["errno = 0;", f"errno = {frame.number()} % 100;", "close(-1);", overflow]))
    with frame.braces(f"if ({frame.rare_condition()})"):
        escaped = escape_briefly(frame, pointer)
        frame.emit("MIX(errno);")
        frame.read(escaped)
        frame.release(escaped)
    with frame.braces("else"):
        frame.emit("MIX(errno);")
        frame.read(pointer)
        frame.release(pointer)
    return True


@rule(STATEMENTS, 1.5)
def allocate_then_report_errno(frame: Frame) -> bool:
    return report_errno(frame, pick_leaf_kind(frame).create(frame))


@rule(STATEMENTS, 1)
def escape_in_child(frame: Frame) -> bool:
    """The checker lets no child of a fork allocate, since another thread may have held the allocator's lock."""
    frame.program.headers |= {"unistd.h", "sys/wait.h"}
    pointer = pick_leaf_kind(frame).create(frame)
    with frame.braces("if (checker_may_fork())"):
        with frame.braces("if (!fork())"):
            escape_briefly(frame, pointer)
            frame.emit("_exit(0);")
        frame.emit("int status;", "if (wait(&status) < 0 || status) abort();")
    frame.own(pointer)
    return True


def impossible_request(frame: Frame, block: str, size: str, condition: str) -> str:
    """A call that asks for SIZE bytes, or under CONDITION for too many, which look like few if a sum wraps."""
    huge = frame.pick([f"-1ul - {frame.number()} % 70", f"(1ul << 63) + {size}", f"(1ul << 62) + {size}"])
    wanted, count = f"{condition} ? {huge} : {size}", f"({condition} ? 1ul << 61 : 0) + ({size} + 7) / 8"
    requests = [f"realloc({block}, {wanted})", f"reallocarray({block}, {count}, 8)"]
    if block == "NULL":
        requests += [f"malloc({wanted})", f"malloc({wanted})", f"calloc({count}, 8)", f"calloc(8, {count})"]
    return frame.pick(requests)


@rule(STATEMENTS, 2.5)
def ask_for_too_much(frame: Frame) -> bool:
    """A request that cannot succeed must fail, and a failed realloc must leave the block as it was."""
    frame.program.headers.add("errno.h")
    size = frame.pick([8, 24, 100, 3000])
    with frame.braces():
        frame.emit("u8 *old = NULL;")
        if is_resized := frame.chance(0.5):
            heap.allocate(frame, "old", "8")
            frame.emit("memset(old, (u8)h, 8);")
        request = impossible_request(frame, "old" if is_resized else "NULL", str(size), frame.condition())
        frame.emit("errno = 0;", f"u8 *asked = {request};")
        with frame.braces("if (asked)"):
            frame.emit(f"memset(asked + 4, 7, {size - 4});", f"MIX(asked[4 + {frame.number()} % {size - 4}]);")
            frame.emit("MIX(asked[1]);" if is_resized else ";", "free(asked);")
        with frame.braces("else"):
            frame.emit("MIX(errno == ENOMEM);", f"if (old) MIX(old[{frame.number()} % 8]);", "free(old);")
    return True


def write_attempt(body: Frame, ending: str) -> None:
    """Each NULL branch checks that it sees the state that there was at its allocation."""
    setting, getting = body.pick(STATES)
    body.program.headers |= {"sys/stat.h", "unistd.h"}
    body.program.define_variable("stage", "u32 stage")
    body.program.define_variable("volatile_stage", "volatile u32 volatile_stage")
    blocks: list[Pointer] = []

    def give_up(stage: int) -> None:
        body.emit(f"if ({getting} != {stage}) _exit(3);")
        if ending in ("return", "longjmp") or body.chance(0.3):
            body.emit(*(f"free({block});" for block in blocks))
        if ending == "longjmp":
            jumps.throw(body, "0")
        else:
            body.emit("return 0;" if ending == "return" else f"{ending}(0);")

    for stage in range(body.pick([1, 1, 2, 3])):
        body.emit(setting.format(stage))
        blocks.append(pick_leaf_kind(body).create(body, partial(give_up, stage)))
    body.emit(setting.format(0o22))
    body.random.shuffle(blocks)
    for block in blocks:
        block.kind.write(body, block)
        with body.braces(f"if ({body.pick([body.condition, body.rare_condition])()})"):
            escaped = escape_briefly(body, block)
            body.read(escaped)
            body.emit(f"free({escaped});")
        with body.braces("else"):
            body.read(block)
            body.emit(f"free({block});")
    body.emit("return h;")


@rule(STATEMENTS, 2)
def run_out_of_memory(frame: Frame) -> bool:
    """The checker calls the function once more in a child, and fails its allocations. It may then return 0 or exit."""
    ending = frame.pick(["return", "longjmp", "exit", "_exit"])
    name = frame.program.fresh_name("attempt")
    with heap.only_libc(frame):
        frame.helper(name, f"u64 {name}(u64 h)", partial(write_attempt, ending=ending))
    if ending == "longjmp":
        name = jumps.catching(frame, Function(name, Signature(()), frozenset()), may_own=False)
    frame.emit(f"h = checker_starve({name}, h);")
    return True
