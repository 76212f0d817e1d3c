# SPDX-License-Identifier: GPL-3.0-or-later
"""Rings of functions that end by calling each other. A lost tail call shows in the depth of the stack."""

import heap
from frame import Frame
from ownership import pick_leaf_kind

TURNS = 2000


def enlarge_frame(body: Frame) -> None:
    """By more than a frame may grow unnoticed. One that lends a variable mostly gets no bytes."""
    size = body.pick([400, 400, 2000])
    with body.braces():
        if body.chance(0.3):
            body.emit(f"u8 scratch[{size}];", "memset(scratch, h >> 40, sizeof scratch);")
            body.emit("MIX(checker_hash(scratch, 8));")
        else:
            body.emit(f"volatile struct {{ u64 word; u8 rest[{size}]; }} scratch;")
            body.emit("scratch.word = h;", "MIX(scratch.word);")


def use_object(body: Frame) -> None:
    owned = pick_leaf_kind(body).create(body)
    body.read(owned)
    body.release(owned)


def use_own_variables(body: Frame) -> None:
    """The block holds their addresses."""
    body.emit("u64 first = h, second = 1, **row;", f"const u64 length = 1 + {body.number()} % 5;")
    # A callee that is rewritten may cost such a function its tail call; see docs/safety.md.
    with heap.only_libc(body):
        heap.allocate(body, "row", "length * sizeof *row")
        body.emit("for (u64 i = 0; i < length; i++) row[i] = i & 1 ? &first : &second;")
        body.emit("for (u64 i = 0; i < length; i++) *row[length - 1 - i] += i;")
        heap.free(body, "row")
    body.emit("MIX(first + 3 * second);")


def end_in_call(body: Frame, callee: str, has_extra: bool, is_plain: bool) -> None:
    """Some of these become tail calls only in GCC's late passes. unheap foresees all that are plain."""
    program = body.program
    if body.chance(0.25):
        hook = program.fresh_name("next")
        callee = program.define_variable(hook, f"u64 (*{hook})({parameters(has_extra)})", callee)
    call = f"{callee}(h, turns - 1{', 0' * has_extra})"
    never = program.fresh_name("never")
    ending = body.pick([
        f"return {call};",
        f"return {call};",
        f"return turns % 7 + {call};",
        f"h = {call}; if ({never}) checker_scribble(); return h;",
        *([] if is_plain else [f"do h = {call}; while ({never} && !h); return h;"]),
    ])
    if never in ending:
        program.define_variable(never, f"int {never}")
    body.emit(ending)


def parameters(has_extra: bool) -> str:
    return "u64 h, int turns" + ", int extra" * has_extra


def write_ring(main: Frame) -> None:
    members = [(main.program.fresh_name("link"), main.chance(0.3)) for _ in range(main.random.randint(1, 3))]
    for (name, has_extra), following in zip(members, members[1:] + members[:1]):

        def write_body(body: Frame, following: tuple[str, bool] = following) -> None:
            body.emit("if (!turns) return h;")
            enlarge_frame(body)
            use = body.pick([use_object, use_object, use_own_variables])
            use(body)
            end_in_call(body, *following, is_plain=use is use_own_variables)

        main.helper(name, f"__attribute__((noinline)) u64 {name}({parameters(has_extra)})", write_body)
    first, has_extra = members[0]
    main.emit(f"h = {first}(h, {TURNS}{', 0' * has_extra});")
