# SPDX-License-Identifier: GPL-3.0-or-later
"""Turns a seed into a C program that allocates a lot, has no undefined behaviour and reports a checksum."""

# Importing a module registers its rules.
import bits  # noqa: F401
import calls
import churn
import control  # noqa: F401
import crowds
import dispatch
import failures  # noqa: F401
import heap
import hot
import layouts  # noqa: F401
import signals  # noqa: F401
import tails
import threads
from arrays import ARRAYS, ELEMENT_BYTES, FixedArray, FlexibleArray, Table, Text
from frame import CONSUMERS, PRODUCERS, STATEMENTS, Frame, Kind, Signature, World
from linked import List, Tree
from program import Program
from records import Record
from variants import Variant

# No new statement starts after this many lines. Most programs are short, since compiling is what takes the time.
LINE_BUDGETS = [20, 25, 30, 35, 40, 45, 55, 110]
ROUNDS = 24
# Each seed that is a multiple of this ends with hot loops, and the next seed with a ring of tail calls.
HOT_SEEDS = 5
SHAPES = {
    "record": 11, "array": 4, "fixed": 3, "flexible": 1, "text": 2, "table": 1, "list": 2, "tree": 1, "variant": 3
}


def invent_kind(program: Program, earlier: list[Kind]) -> Kind:
    """Objects own only earlier kinds, so ownership has no cycle."""
    shape = program.random.choices(list(SHAPES), list(SHAPES.values()))[0]
    name = program.fresh_name(shape)
    element = program.random.choice(list(ELEMENT_BYTES))
    small = [kind for kind in earlier if len(kind.owned_kinds()) <= 2]
    leaves = [kind for kind in small if len(kind.owned_kinds()) == 1 and not kind.is_null_when_empty]
    if shape == "record":
        child_count = program.random.choice([0, 1, 1, 2]) if small else 0
        return Record(program, name, [program.random.choice(small) for _ in range(child_count)])
    if shape == "fixed":
        return FixedArray(name, element, program.random.choice([1, 2, 4, 8, 64, 65, 256, 513, 2048]))
    if shape == "flexible":
        flexible = FlexibleArray(name, element)
        program.types.append(flexible.definition())
        return flexible
    if shape == "variant":
        variant = Variant(name, program.random.choice([4, 8, 16, 20]))
        program.types.append(variant.definition())
        return variant
    if shape == "text":
        return Text(name)
    if shape == "table":
        items = [kind for kind in leaves if not kind.has_length] or [Text(f"{name}_text")]
        return Table(name, program.random.choice(items))
    if shape in ("list", "tree"):
        payload = program.random.choice(leaves) if leaves and program.chance(0.3) else None
        linked = (List if shape == "list" else Tree)(name, payload, program.random.choice([1, 4, 30, 200]))
        program.types.append(linked.definition())
        return linked
    return ARRAYS[element]


def invent_kinds(program: Program) -> list[Kind]:
    kinds: list[Kind] = []
    for _ in range(program.random.randint(1, 4)):
        kinds.append(invent_kind(program, kinds))
    records = [kind for kind in kinds if isinstance(kind, Record)]
    for record in records:
        record.peer = program.random.choice(records) if program.chance(0.3) else None
        program.types.append(record.definition(program))
    program.types[:0] = [f"{record.pointee};" for record in records]
    return kinds


def write_main(world: World, scale: int, hot_loops: int, has_ring: bool) -> None:
    program = world.program
    main = Frame(world, 0)
    entries = []
    program.lines_left = budget = scale * program.random.choice(LINE_BUDGETS)
    while program.lines_left > budget // 3:
        entries.append(calls.write_function(main, Signature(()), most_statements=6))
    main.emit("u64 h = checker_start();")
    with main.braces(f"for (int round = 0; round < {ROUNDS}; round++)"):
        main.emit("MIX(round);", *(f"h = {entry.name}(h);" for entry in entries), "checker_scribble();")
        for kept in world.globals.values():
            main.read(kept)
    if has_ring:
        tails.write_ring(main)
    threads.join_last_heir(main)
    churn.empty_shelf(main)
    dispatch.flush_late_put(main)
    crowds.free_kept_part(main)
    for kept in world.globals.values():
        main.release(kept)
    for _ in range(hot_loops):
        hot.write_lap(main)
    main.emit(f"MIX(checksum); MIX({heap.counter(main)});", "checker_finish(h);", "return 0;")
    program.define_function("main", "int main(void)", main.lines, 0)


def generate(seed: int, scale: int) -> Program:
    program = Program(seed)
    program.define_variable("checksum", "u64 checksum")
    world = World(program, invent_kinds(program))
    # Each program favours some rules and nearly lacks others, which reaches corners that an even mix does not.
    for entry in [*STATEMENTS, *PRODUCERS, *CONSUMERS]:
        world.emphasis[entry] = program.random.choice([0.1, 1, 1, 1, 3])
    write_main(world, scale, hot_loops=2 if seed % HOT_SEEDS == 0 else 0, has_ring=seed % HOT_SEEDS == 1)
    return program
