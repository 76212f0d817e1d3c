# SPDX-License-Identifier: GPL-3.0-or-later
"""Hot loops that do little but what a rewrite could make slower. Each is a lap, whose instructions count apart."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass

import heap
from frame import Frame, rule

TURNS = 4000
LOOPS: dict[Callable[[Frame], None], float] = {}


@dataclass(frozen=True)
class Wide:
    """A struct with two numbers and a long tail, and two globals of that type that GCC must keep whole."""

    type: str
    length: int
    source: str
    target: str


def invent_wide(frame: Frame) -> Wide:
    program = frame.program
    name = program.fresh_name("wide")
    element, size = frame.pick([("u8", 1), ("u8", 1), ("u32", 4), ("u64", 8)])
    length = frame.pick([16, 48, 200, 480, 1000, 2000]) // size
    program.define_type(f"struct {name} {{ u64 step, sum; {element} tail[{length}]; }};")
    source, target = (program.define_variable(f"{name}_{end}", f"struct {name} {name}_{end}", "{0}") for end in "ab")
    program.exposed |= {source, target}
    frame.emit(f"{source}.sum = h;")
    return Wide(f"struct {name}", length, source, target)


def new(frame: Frame, pointee: str, name: str, size: str = "") -> None:
    """Mostly the plainest allocation, since a lap that is not rewritten shows nothing."""
    size = size or f"sizeof *{name}"
    frame.emit(f"{pointee} *{name};")
    if frame.chance(0.15):
        heap.allocate(frame, name, size)
    else:
        frame.emit(f"{name} = {heap.spelling(frame, 'malloc')}({size});", f"if (!{name}) abort();")


def turns(frame: Frame) -> str:
    return f"for (u64 turn = 1, turns = {TURNS} + {frame.number()} % 2; turn <= turns; turn++)"


def each_turn(frame: Frame, write_turn: Callable[[Frame], None]) -> None:
    """Runs a function of `h` and `turn`, which GCC may or may not inline."""

    def write_body(body: Frame) -> None:
        write_turn(body)
        body.emit("return h;")

    name = frame.program.fresh_name("turn")
    frame.helper(name, f"{frame.pick(['', '__attribute__((noinline)) '])}u64 {name}(u64 h, long turn)", write_body)
    frame.emit("volatile long zero = 0;", f"{turns(frame)} h = {name}(h, turn + zero);")


@rule(LOOPS, 2)
def rotate_pointers(frame: Frame) -> None:
    wide = invent_wide(frame)
    names = ["now", "next", "spare"][: frame.pick([2, 2, 3])]
    for name in names:
        new(frame, wide.type, name)
        frame.emit(f"*{name} = {frame.pick([wide.source, wide.target])};")
    with frame.braces(turns(frame)):
        frame.emit("next->step = now->step + 1;", "next->sum = now->sum * 3 + turn;")
        with frame.braces(frame.pick(["", "", "if (next->sum & 4)"])):
            frame.emit(f"{wide.type} *old = now;", *(f"{a} = {b};" for a, b in zip(names, [*names[1:], "old"])))
    frame.emit(f"{wide.target} = *now;", f"MIX({wide.target}.sum);")
    for name in names:
        heap.free(frame, name)


@rule(LOOPS, 1)
def copy_in_bulk(frame: Frame) -> None:
    wide = invent_wide(frame)

    def write_turn(body: Frame) -> None:
        new(body, wide.type, "copy")
        body.emit(body.pick([f"*copy = {wide.source};", f"memcpy(copy, &{wide.source}, sizeof *copy);"]))
        index = body.pick(["3 % {}", "turn % {}"]).format(wide.length)
        body.emit("copy->sum += turn;", f"if (turn & 1) {wide.source}.step++; else copy->tail[{index}] = 1;")
        body.emit(f"{wide.target} = *copy;", "MIX(copy->sum);")
        heap.free(body, "copy")

    each_turn(frame, write_turn)


@rule(LOOPS, 2)
def nearly_always_escape(frame: Frame) -> None:
    """GCC cannot tell how often the branch is taken, and the program gives it no false hint."""
    wide = invent_wide(frame)
    kept = frame.program.define_variable("passing", "void *volatile passing")

    def write_turn(body: Frame) -> None:
        new(body, wide.type, "message")
        if body.chance(0.3):
            body.emit(f"*message = {wide.source};")
        index = body.pick(["0", f"turn % {wide.length}", f"turn % {wide.length}"])
        body.emit(f"message->sum = h; message->tail[{index}] = turn;")
        with body.braces(f"if ({body.pick(['turn > 0', 'turn > 9', 'turn < 99999', 'turn & 63', 'turn >> 20 == 0'])})"):
            body.emit(f"{kept} = message;", f"MIX((({wide.type} *){kept})->sum);", f"free({kept});")
        with body.braces("else"):
            body.emit(f"MIX(message->sum + message->tail[{index}]);")
            heap.free(body, "message")

    each_turn(frame, write_turn)


@rule(LOOPS, 3)
def churn_beside_a_list(frame: Frame) -> None:
    """The list fills the pool, or leaves it full of holes, while other blocks come and go."""
    node, make = f"struct {frame.program.fresh_name('node')}", frame.program.fresh_name("make")
    frame.program.define_type(f"{node} {{ {node} *next; u64 key[{frame.pick([1, 1, 1, 3, 12])}]; }};")

    def write_maker(body: Frame) -> None:
        new(body, "u8", "bytes", "n")
        body.emit("bytes[n - 1] = 1; bytes[0] = h;", "return bytes;")

    frame.helper(make, f"__attribute__((noinline)) u8 *{make}(u64 h, size_t n)", write_maker)
    size = frame.pick(["16", "100", "100", "600", f"1 + {frame.number()} % 200", "1 + turn % 900"])
    count = frame.pick([1, 1, 4, 40])
    slot = "held[0]" if count == 1 else f"held[at % {count}]"
    frame.emit(f"u8 *held[{count}];", f"{node} *head = NULL;")
    frame.emit(f"for (u64 at = 0, turn = 99; at < {count}; at++) {slot} = {make}(h, {size});")
    with frame.braces(f"for (int i = 0; i < {frame.pick([20, 150, 400, 1000, 1000])}; i++)"):
        new(frame, node, "added")
        frame.emit("added->key[0] = i; added->next = head; head = added;")
    if gap := frame.pick([0, 2, 4, 4, 7]):
        with frame.braces(f"for ({node} **link = &head, *at; (at = *link);)"):
            frame.emit(f"if (at->key[0] % {gap}) {{ link = &at->next; continue; }}", "*link = at->next;")
            heap.free(frame, "at")
    with frame.braces(turns(frame)):
        frame.emit(f"u64 at = {frame.pick(['turn', frame.number()])};", f"MIX({slot}[0]);")
        if frame.chance(0.25):
            heap.reallocate(frame, slot, size)
        else:
            heap.free(frame, slot)
            frame.emit(f"{slot} = {make}(h, {size});")
    with frame.braces(f"for (u64 at = 0; at < {count}; at++)"):
        heap.free(frame, slot)
    with frame.braces(f"for ({node} *next; head; head = next)"):
        frame.emit("MIX(head->key[0]); next = head->next;")
        heap.free(frame, "head")


@rule(LOOPS, 1)
def outgrow_the_buffer(frame: Frame) -> None:
    """Blocks that never fit, or that soon move out, pay for the test and gain nothing."""

    def write_turn(body: Frame) -> None:
        body.emit(f"size_t n = {body.pick([8, 500, 1000, 2040, 5000])} + turn % 16;")
        new(body, "u8", "bytes", "n")
        body.emit("bytes[turn % 8] = h;")
        for _ in range(body.pick([0, 1, 3])):
            body.emit(f"n = {body.pick(['n + 8', 'n * 2', 'n + 4000'])};")
            heap.reallocate(body, "bytes", "n")
        body.emit("MIX(((volatile u8 *)bytes)[turn % 8]);")
        heap.free(body, "bytes")

    each_turn(frame, write_turn)


def write_lap(main: Frame) -> None:
    write_loop = main.random.choices(list(LOOPS), list(LOOPS.values()))[0]

    def write_body(body: Frame) -> None:
        write_loop(body)
        body.emit("return h;")

    name = main.program.fresh_name(write_loop.__name__)
    # GCC optimizes what only main calls as if it ran once.
    with heap.only_libc(main) if main.chance(0.7) else nullcontext():
        main.helper(name, f"__attribute__((noinline, hot)) u64 {name}(u64 h)", write_body)
    main.emit("checker_lap();", f"h = {name}(h);")
