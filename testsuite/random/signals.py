# SPDX-License-Identifier: GPL-3.0-or-later
"""Rules for signals. They come only from raise, so a handler runs at once and may do anything."""

import calls
import heap
from frame import STATEMENTS, Frame, Function, rule
from ownership import pick_leaf_kind
from threads import job_relay

SIGNAL_COST = 3


def in_handler(frame: Frame, function: Function) -> str:
    def deliver(body: Frame, runner: str) -> None:
        pending = body.program.define_variable("pending_job", "void *volatile pending_job")
        name = f"handle_{function.name}"
        body.helper(name, f"void {name}(int number)", lambda handler: handler.emit(f"{runner}({pending});"))
        # Whether a signal is blocked in its own handler depends on the feature macros.
        body.emit(f"if ({pending}) {runner}(job);")
        body.emit(f"else {{ {pending} = job; signal(SIGUSR1, {name}); raise(SIGUSR1); {pending} = NULL; }}")

    frame.program.headers.add("signal.h")
    return job_relay(frame, function, f"signal_{function.name}", deliver)


@rule(STATEMENTS, 1)
def call_in_handler(frame: Frame) -> bool:
    return frame.can_afford(SIGNAL_COST) and calls.call(frame, None, relay=in_handler) is not None


@rule(STATEMENTS, 12)
def replace_hook_in_handler(frame: Frame) -> bool:
    """Nothing but the call of raise shows that the hooks may change while the block lives."""
    if "hook" not in frame.program.allocators or not frame.can_afford(SIGNAL_COST):
        return False

    def write_handler(body: Frame) -> None:
        body.emit(f"u64 h = {heap.counter(body)}++;", "MIX(number);")
        for _ in range(body.random.randint(1, 3)):
            heap.write_hook_replacement(body)

    def write_owner(body: Frame) -> None:
        pointer = pick_leaf_kind(body).create(body)
        body.emit("raise(SIGUSR2);")
        body.read(pointer)
        heap.free(body, str(pointer))
        body.emit("return h;")

    frame.program.headers.add("signal.h")
    frame.emit(f"signal(SIGUSR2, {frame.helper('swap_hooks', 'void swap_hooks(int number)', write_handler)});")
    # Blocks leave the heap only while the hooks have their first values.
    frame.emit(" ".join(f"{heap.hook(frame, function)} = {function};" for function in heap.PROTOTYPES))
    if frame.chance(0.3):
        frame.emit("raise(SIGUSR2);")
    else:
        name = frame.program.fresh_name("raise_while_owning")
        frame.helper(name, f"__attribute__((noinline)) u64 {name}(u64 h)", write_owner)
        frame.emit(f"h = {name}(h);")
    return True
