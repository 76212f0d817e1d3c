# SPDX-License-Identifier: GPL-3.0-or-later
"""Rules for computed gotos, a loop's last object, and functions that hand out many kinds of block."""

import heap
from arrays import FixedArray
from frame import STATEMENTS, Frame, rule
from ownership import keep_or_consume, pick_leaf_kind


@rule(STATEMENTS, 3)
def computed_goto(frame: Frame) -> bool:
    if not frame.can_repeat(3):
        return False
    name = frame.program.fresh_name("step")
    labels = [f"{name}_{end}" for end in "ab"]
    addresses = ", ".join(f"&&{label}" for label in [*labels, f"{name}_end"])
    frame.emit(f"{frame.pick(['static ', ''])}void *const {name}_labels[] = {{{addresses}}};", f"int {name} = 3;")
    jump = f"MIX({name}); goto *{name}_labels[{name}-- ? {frame.number()} % 2 : 2];"
    frame.emit(jump)
    with frame.repeating(3):
        for label in labels:
            frame.block(f"{label}:")
            frame.emit(jump)
    frame.emit(f"{name}_end:;")
    return True


@rule(STATEMENTS, 3)
def keep_last_of_a_loop(frame: Frame) -> bool:
    """Each turn replaces the object, and the last one may escape."""
    if not frame.can_repeat(4):
        return False
    kind = pick_leaf_kind(frame) if frame.chance(0.5) else FixedArray(frame.program.fresh_name("fixed"), "u64", 2)
    last = kind.create(frame, lambda: frame.emit("abort();"))
    turn = frame.program.fresh_name("i")
    with frame.repeating(4), frame.braces(f"for (u64 {turn} = {frame.number()} % 5; {turn}; {turn}--)"):
        frame.read(last)
        following = kind.create(frame, lambda: frame.emit("abort();"))
        if frame.chance(0.2):
            frame.emit("checksum++;")
        kind.destroy(frame, last)
        frame.assign(last, following)
    if not keep_or_consume(frame, last):
        frame.consume(last)
    return True


@rule(STATEMENTS, 5)
def hand_out_many_kinds(frame: Frame) -> bool:
    """One call fills each field of a struct with a block. One of them may outlive the caller."""
    program = frame.program
    count = frame.pick([5, 6, 9, 17, 20])
    if not frame.can_afford(count):
        return False
    name = f"bundle{count}"
    fields = [f"part{index}" for index in range(count)]
    program.define_type(f"struct {name} {{ u64 {', '.join('*' + field for field in fields)}; }};")

    def write_filler(body: Frame) -> None:
        for index, field in enumerate(fields):
            heap.allocate(body, f"parts->{field}", str(8 * body.pick([1, 2, 5, 40])))
            body.emit(f"*parts->{field} = h + {index};")

    def write_clearer(body: Frame) -> None:
        for field in fields:
            body.emit(f"if (parts->{field}) MIX(*parts->{field});")
            heap.free(body, f"parts->{field}")
        body.emit("return h;")

    budget = program.lines_left
    frame.helper(f"fill_{name}", f"void fill_{name}(u64 h, struct {name} *parts)", write_filler)
    frame.helper(f"clear_{name}", f"u64 clear_{name}(u64 h, struct {name} *parts)", write_clearer)
    program.lines_left = budget
    with frame.braces():
        frame.emit(f"struct {name} bundle;", f"fill_{name}(h, &bundle);")
        if frame.chance(0.6):
            kept, field = program.define_variable("kept_part", "u64 *kept_part"), frame.pick(fields)
            frame.emit(f"{{ u64 *old = {kept}; {kept} = bundle.{field}; bundle.{field} = old; }}")
        frame.emit(f"h = clear_{name}(h, &bundle);")
    return True


def free_kept_part(main: Frame) -> None:
    if "kept_part" in main.program.definitions:
        main.emit("free(kept_part);")
