# SPDX-License-Identifier: GPL-3.0-or-later
"""Numbers and text beside pointers: tagged unions, puns, tests of an address, and inline assembly."""

from collections.abc import Callable

import heap
from arrays import Text
from frame import CONSUMERS, PRODUCERS, STATEMENTS, Frame, Kind, Pointer, rule


class Variant(Kind):
    """A tree of tagged unions. Each node has a name, and is a number, a text or a pair of nodes."""

    def __init__(self, name: str, name_bytes: int) -> None:
        self.name = name
        self.pointee = f"struct {name}"
        self.name_bytes = name_bytes
        # GCC copies a struct by its parts only if it has no padding.
        self.tag = "long" if name_bytes % 8 == 0 else "int"
        self.text = Text(f"{name}_text")

    def definition(self) -> str:
        members = f"u64 wide; u32 narrow; double real; char *text; {self.pointee} *pair[2];"
        return f"{self.pointee} {{ {self.tag} tag; char name[{self.name_bytes}]; union {{ {members} }} as; }};"

    def owned_kinds(self) -> set[Kind]:
        return {self, self.text}

    def filler(self, frame: Frame) -> str:
        name = f"fill_{self.name}"

        def write_body(body: Frame) -> None:
            body.emit(f"p->tag = {body.number()} % 8;", "if (p->tag > 3) p->tag = depth ? 4 : 3;")
            body.emit(f"memset(p->name, 'a' + {body.number()} % 26, sizeof p->name);")
            body.emit(f"p->name[{body.number()} % sizeof p->name] = 0;")
            body.emit("if (p->tag == 0) p->as.wide = h;", "if (p->tag == 1) p->as.narrow = h >> 9;")
            body.emit("if (p->tag == 2) p->as.real = (int)(h >> 50);")
            body.emit("if (p->tag == 3 && !(p->as.text = strdup(p->name))) abort();")
            with body.braces("for (int i = 0; p->tag == 4 && i < 2; i++)"):
                heap.allocate(body, "p->as.pair[i]", "sizeof *p")
                body.emit("MIX(i);", f"{name}(h, p->as.pair[i], depth - 1);")

        return frame.helper(name, f"void {name}(u64 h, {self.pointee} *p, int depth)", write_body)

    def clearer(self, frame: Frame) -> str:
        name = f"clear_{self.name}"

        def write_body(body: Frame) -> None:
            with body.braces("if (p->tag == 3)"):
                heap.free(body, "p->as.text")
            with body.braces("for (int i = 0; p->tag == 4 && i < 2; i++)"):
                body.emit(f"{name}(p->as.pair[i]);")
                heap.free(body, "p->as.pair[i]")

        return frame.helper(name, f"void {name}({self.pointee} *p)", write_body)

    def create(self, frame: Frame, on_failure: Callable[[], None] | None = None) -> Pointer:
        pointer = frame.variable(self, False)
        heap.allocate(frame, str(pointer), f"sizeof *{pointer}", on_failure)
        frame.emit(f"{self.filler(frame)}(h, {pointer}, {frame.random.randrange(3)});")
        return pointer

    def read(self, frame: Frame, pointer: Pointer) -> None:
        name = f"weigh_{self.name}"
        lines = [
            frame.pick(["for (const char *c = p->name; *c; c++) MIX(*c);", "MIX(strlen(p->name));"]),
            f"if (p->tag == 4) return {name}({name}(h, p->as.pair[0]), p->as.pair[1]);",
            "if (p->tag == 3) return MIX(strlen(p->as.text) + p->as.text[0]);",
            "return MIX(p->tag == 0 ? p->as.wide : p->tag == 1 ? p->as.narrow : (u64)(int)p->as.real);",
        ]
        frame.helper(name, f"u64 {name}(u64 h, const {self.pointee} *p)", lambda body: body.emit(*lines))
        frame.emit(f"h = {name}(h, {pointer});")

    def write(self, frame: Frame, pointer: Pointer) -> None:
        if frame.chance(0.5):
            self.write_by_copy(frame, pointer)
            return
        frame.emit(f"if ({pointer}->tag < 3) {{ {pointer}->tag = 0; {pointer}->as.wide = {frame.operand()}; }}")

    def write_by_copy(self, frame: Frame, pointer: Pointer) -> None:
        """GCC may then move every member as the one that is named."""
        edits = [
            "if (v.tag == 0) v.as.wide = -v.as.wide;",
            "if (v.tag == 4) { void *first = v.as.pair[0]; v.as.pair[0] = v.as.pair[1]; v.as.pair[1] = first; }",
        ]
        which = frame.random.randrange(len(edits))
        name = f"edit{which}_{self.name}"
        lines = [f"{self.pointee} v = *from;", edits[which], "*to = v;"]
        head = f"void {name}({self.pointee} *to, const {self.pointee} *from)"
        frame.helper(name, head, lambda body: body.emit(*lines))
        frame.emit(f"{{ {self.pointee} spare; {name}(&spare, {pointer}); {name}({pointer}, &spare); }}")

    def reshape(self, frame: Frame, place: Pointer) -> None:
        frame.emit(f"{self.clearer(frame)}({place});", f"{self.filler(frame)}(h, {place}, 1);")

    def destroy(self, frame: Frame, pointer: Pointer) -> None:
        frame.emit(f"{self.clearer(frame)}({pointer});")
        heap.free(frame, str(pointer))


# The bodies of two functions: one makes a `word` of the pointer in a `cell`, the other puts it back.
TO_WORD = [
    "word = cell->as.word;",
    "memcpy(&word, &cell->as, 8);",
    "word = cell->as.halves[0] | (u64)cell->as.halves[1] << 32;",
    "for (int i = 0; i < 8; i++) word |= (u64)((u8 *)&cell->as)[i] << 8 * i;",
    "word = *(loose_word *)&cell->as.pointer;",
]
FROM_WORD = [
    "cell->as.word = word;",
    "memcpy(&cell->as, &word, 8);",
    "cell->as.halves[0] = word; cell->as.halves[1] = word >> 32;",
    "for (int i = 0; i < 8; i++) ((u8 *)&cell->as)[i] = word >> 8 * i;",
    "*(loose_word *)&cell->as.pointer = word;",
    "cell->as.pointer = (void *)word;",
]


def pun(frame: Frame, pointer: Pointer) -> Pointer:
    """Returns a copy of POINTER that has been a number, though never by a cast."""
    program = frame.program
    program.define_type("typedef u64 __attribute__((may_alias)) loose_word;")
    program.define_type("struct cell { int tag; union { void *pointer; u64 word; u32 halves[2]; } as; };")
    there, back = frame.random.randrange(len(TO_WORD)), frame.random.randrange(len(FROM_WORD))
    frame.helper(f"to_word{there}", f"u64 to_word{there}(const struct cell *cell)",
                 lambda body: body.emit("u64 word = 0;", TO_WORD[there], "return word;"))
    frame.helper(f"from_word{back}", f"void from_word{back}(struct cell *cell, u64 word)",
                 lambda body: body.emit(FROM_WORD[back]))
    copy = frame.variable(pointer.kind, pointer.nullable, ["NULL", *pointer.parts[1:]])
    with frame.braces():
        is_on_heap = frame.chance(0.4)
        frame.emit("struct cell *cells;" if is_on_heap else "struct cell cells[2];")
        if is_on_heap:
            heap.allocate(frame, "cells", "2 * sizeof *cells")
        frame.emit(f"cells[0].as.pointer = {pointer};", f"u64 word = to_word{there}(cells);")
        detours = ["", "word = ~word; word = word ^ h ^ ~h;", "u64 row[2] = {word, word}; word = row[h >> 63];"]
        if frame.chance(2 * program.escape_rate):
            detours = ["static volatile u64 parked; parked = word; word = parked;"]
        frame.emit(frame.pick(detours), f"from_word{back}(cells + 1, word);", f"{copy} = cells[1].as.pointer;")
        if is_on_heap:
            heap.free(frame, "cells")
    return copy


def through_assembly(frame: Frame, pointer: Pointer) -> Pointer:
    """Returns a copy of POINTER that assembly has read from memory."""
    copy = frame.variable(pointer.kind, pointer.nullable, ["NULL", *pointer.parts[1:]])
    move = '__asm__("mov {%1, %0|%0, %1}"'
    ways = [
        f'{move} : "=r"({copy}) : "m"(from));',
        f'u64 word; {move} : "=r"(word) : "m"(from)); {copy} = (void *)word;',
        f'void *to; {move} : "=m"(to) : "r"(from)); {copy} = to;',
        f'void *to = from; __asm__("" : "+m"(to)); {copy} = to;',
    ]
    frame.emit(f"{{ void *from = {pointer}; {frame.pick(ways)} }}")
    return copy


def disguise(frame: Frame, pointer: Pointer) -> Pointer:
    return pun(frame, pointer) if frame.chance(0.8) else through_assembly(frame, pointer)


@rule(PRODUCERS, 1.5)
def produce_in_disguise(frame: Frame, kind: Kind, nullable: bool) -> Pointer | None:
    return disguise(frame, frame.produce(kind, nullable))


@rule(CONSUMERS, 1.5)
def consume_in_disguise(frame: Frame, pointer: Pointer) -> bool:
    frame.consume(disguise(frame, pointer))
    return True


@rule(STATEMENTS, 4)
def test_address(frame: Frame) -> bool:
    """A borrow may point inside a block, so only an owner's alignment is known."""
    if not (places := frame.places()):
        return False
    place = frame.pick(places)
    tests = ["(u64){0} % 8 == 0", "((u64){0} & 7) != 0", "(void *){0} == (void *)-1", "(u64){0} > 4095",
             "(u64){0} + 1 <= 1", "(void *)(((u64){0} + 7) & -8ul) == (void *){0}"]
    frame.emit(f"MIX({frame.pick(tests).format(place)});")
    return True


@rule(STATEMENTS, 4)
def sum_limbs_and_wipe(frame: Frame) -> bool:
    """Assembly reads and writes a block through memory operands."""
    wipe = frame.program.define_variable("wipe", "void *(*const volatile wipe)(void *, int, size_t)", "memset")
    with frame.braces():
        frame.emit(f"u64 *limbs, sum = 0, count = {frame.pick(['2', '4', f'1 + {frame.number()} % 300'])};")
        heap.allocate(frame, "limbs", "count * 8")
        store = frame.pick(["limbs[i] = h + i;", '__asm__("mov {%1, %0|%0, %1}" : "=m"(limbs[i]) : "r"(h + i));'])
        frame.emit(f"for (u64 i = 0; i < count; i++) {store}")
        add = frame.pick(['"add {%1, %0|%0, %1}" : "+r"(sum) : "m"(limbs[i])',
                          '"add {(%2), %0|%0, [%2]}" : "+r"(sum) : "m"(limbs[i]), "r"(limbs + i)'])
        frame.emit(f'for (u64 i = 0; i < count; i++) __asm__({add} : "cc");', "MIX(sum);")
        if frame.chance(0.7):
            frame.emit(f"{wipe}(limbs, 0, count * 8);", "MIX(limbs[0]);")
        heap.free(frame, "limbs")
    return True
