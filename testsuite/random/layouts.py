# SPDX-License-Identifier: GPL-3.0-or-later
"""Blocks that are valid on the heap, and break what GCC assumes of a variable or of two blocks."""

from collections.abc import Iterator
from contextlib import contextmanager

import heap
from frame import STATEMENTS, Frame, rule


def new_struct(frame: Frame, stem: str, members: str, attributes: str = "") -> str:
    name = f"struct {frame.program.fresh_name(stem)}"
    frame.program.define_type(f"{name} {{ {members} }}{attributes};")
    return name


@contextmanager
def scratch(frame: Frame, pointee: str, size: str = "sizeof *block") -> Iterator[None]:
    with frame.braces():
        frame.emit(f"{pointee} *block;")
        heap.allocate(frame, "block", size)
        yield
        heap.free(frame, "block")


def returning(frame: Frame, pointee: str, assignments: str) -> str:
    """A call whose result is copied whole."""
    name = frame.program.fresh_name("make")
    lines = [f"{pointee} made;", assignments, "return made;"]
    return frame.helper(name, f"{pointee} {name}(u64 h)", lambda body: body.emit(*lines)) + "(h)"


@rule(STATEMENTS, 0.7)
def run_past_last_array(frame: Frame) -> bool:
    member, name = frame.pick([("char name[1];", "name"), ("union { char name[2]; u16 code; } as;", "as.name")])
    with scratch(frame, new_struct(frame, "word", f"u32 length; {member}"), f"sizeof *block + {frame.pick([8, 40])}"):
        frame.emit(f"block->length = 4 + {frame.number()} % 2;")
        frame.emit(frame.pick([
            f'memcpy(block->{name}, "hello", block->length);',
            f'for (u32 i = 0; i < block->length; i++) block->{name}[i] = "hello"[i];',
        ]))
        frame.emit(f"block->{name}[block->length] = 0;")
        frame.emit("MIX(" + frame.pick(['!strcmp(block->{}, "hello")', "strlen(block->{})"]).format(name) + ");")
    return True


@rule(STATEMENTS, 0.7)
def copy_text_beside_long_double(frame: Frame) -> bool:
    """The x87 moves only ten of the sixteen bytes."""
    real = new_struct(frame, "real", "long double value;")
    cell = new_struct(frame, "cell", f"union {{ {real} real; u64 words[2]; }} as;")
    ends = frame.program.fresh_name("cells")
    frame.program.define_variable(ends, f"{cell} {ends}[2]", "{0}")
    frame.emit(f"{ends}[0].as.words[0] = h; {ends}[0].as.words[1] = ~h;", f"checker_launder({ends});")
    is_real = frame.constant(frame.condition())
    with scratch(frame, new_struct(frame, "boxed", f"u32 counts[3]; {cell} cell;")):
        frame.emit("for (int i = 0; i < 3; i++) block->counts[i] = h + i;", f"block->cell = {ends}[0];")
        frame.emit(f"if ({is_real}) block->cell.as.real = {returning(frame, real, 'made.value = h % 99;')};")
        frame.emit(f"{ends}[1] = block->cell;", "MIX(block->counts[2]);")
    frame.emit(f"MIX({is_real} ? (u64){ends}[1].as.real.value : {ends}[1].as.words[1]);")
    return True


@rule(STATEMENTS, 0.7)
def use_other_byte_order(frame: Frame) -> bool:
    members = frame.pick(["u32 length;", "u32 length, kind;", "u16 kind[2]; u32 length;"])
    header = new_struct(frame, "header", members, ' __attribute__((scalar_storage_order("big-endian")))')
    with scratch(frame, header):
        frame.emit("u64 wire = h;")
        if frame.chance(0.5):
            frame.emit("memcpy((void *)block, &wire, sizeof *block);", "MIX(block->length);")
        else:
            made = returning(frame, header, "memset((void *)&made, 0, sizeof made); made.length = h;")
            frame.emit(f"*block = {made};", "memcpy(&wire, (void *)block, sizeof *block);", "MIX(wire);")
    return True


@rule(STATEMENTS, 0.7)
def leave_out_last_members(frame: Frame) -> bool:
    """A read of `sum` ahead of its test would be far outside the stack."""
    message = new_struct(frame, "message", "u64 kind, flags[2]; char payload[1 << 22]; u64 sum;")
    with scratch(frame, message, f"__builtin_offsetof({message}, payload)"):
        frame.emit("block->kind = h | 1; block->flags[0] = 1; block->flags[1] = h;")
        frame.emit(f"for (u64 i = {frame.number()} % 9; i > 0; i--)")
        frame.emit("    MIX(h << 1 == block->kind ? block->sum : block->flags[i & 1]);")
    return True


@rule(STATEMENTS, 0.7)
def copy_large_struct(frame: Frame) -> bool:
    """GCC copies it inline, and first aligns the target."""
    length = frame.random.randint(65, 200)
    row = new_struct(frame, "row", f"u32 cells[{length}];")
    rows = frame.program.fresh_name("rows")
    frame.program.define_variable(rows, f"{row} {rows}[2]", "{0}")
    cell = f"cells[{frame.random.randrange(length)}]"
    index = frame.constant(f"{frame.number()} % 2")
    with scratch(frame, row, "2 * sizeof *block"):
        frame.emit(f"{rows}[0].{cell} = h;", f"block[{index}] = {rows}[0];", f"{rows}[0].{cell} = 4;")
        frame.emit(f"{rows}[1] = block[{index}];")
    frame.emit(f"MIX(checker_hash({rows}, sizeof {rows}));")
    return True


@rule(STATEMENTS, 1)
def mix_with_scoped_array(frame: Frame) -> bool:
    """GCC would give the array's bytes to any variable that it sees only while the array seems dead."""
    start = frame.constant(f"{frame.number()} % 4")
    with scratch(frame, "u64", "128"):
        with frame.braces(f"for (int turn = 0; turn < {frame.pick([1, 2, 2])}; turn++)"):
            with frame.braces():
                frame.emit("u64 array[16];", f"memset(array + {start}, h >> 20, 64);")
                frame.emit(f"MIX(checker_hash(array + {start}, 64));", f"MIX(array[4 + h % (1 + {start})]);")
            frame.emit("if (!turn) for (int i = 0; i < 16; i++) block[i] = i;")
        frame.emit(f"MIX(block[{frame.number()} % 16]);")
    return True


@rule(STATEMENTS, 0.7)
def replace_restricted(frame: Frame) -> bool:
    """The new block may get the bytes of the old, whose reads GCC takes to be free to come later."""
    state = new_struct(frame, "state", "u64 words[4];")
    step = frame.program.fresh_name("step")

    def write_step(body: Frame) -> None:
        body.emit("u64 a = old->words[0], b = old->words[1], c = old->words[2], d = old->words[3];")
        heap.free(body, "old")
        body.emit(f"{state} *next;")
        heap.allocate(body, "next", "sizeof *next")
        body.emit("next->words[0] = d + 1; next->words[1] = c ^ h; next->words[2] = b * 3; next->words[3] = a - 7;")
        body.emit("return next;")

    frame.helper(step, f"{state} *{step}(u64 h, {state} *__restrict old)", write_step)
    with scratch(frame, state):
        frame.emit("for (int i = 0; i < 4; i++) block->words[i] = h + i;")
        frame.emit(f"for (u64 turns = {frame.number()} % 4; turns > 0; turns--) block = {step}(h, block);")
        frame.emit("for (int i = 0; i < 4; i++) MIX(block->words[i]);")
    return True
