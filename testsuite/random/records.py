# SPDX-License-Identifier: GPL-3.0-or-later
"""Structs: numbers of every shape, owned children, a pointer that owns nothing, and a method."""

from collections.abc import Callable
from dataclasses import dataclass

import heap
from arrays import ARRAYS, ELEMENT_BYTES
from frame import STATEMENTS, Frame, Kind, Pointer, rule
from program import Program


@dataclass(frozen=True)
class Child:
    field: str
    kind: Kind
    nullable: bool


class Record(Kind):
    def __init__(self, program: Program, name: str, child_kinds: list[Kind]) -> None:
        self.name = name
        self.pointee = f"struct {name}"
        self.members: list[str] = []
        self.numbers: list[str] = []
        self.covering_numbers: list[str] = []  # Writing these initializes all the numbers.
        self.doubles: list[str] = []
        self.runs: list[tuple[str, str, int]] = []  # Address within the struct, element and count.
        self.long_arrays: list[tuple[str, int]] = []
        for index in range(program.random.randint(1, 3)):
            self.add_numbers(program, f"f{index}")
        self.owned = [
            Child(f"c{index}", kind, kind.is_null_when_empty or program.chance(0.3))
            for index, kind in enumerate(child_kinds)
        ]
        for child in self.owned:
            parts = zip(child.kind.part_types(), child.kind.part_names(child.field))
            self.members += [f"{part_type}{part};" for part_type, part in parts]
        self.has_method = program.chance(0.15)
        if self.has_method:
            self.members.append(f"u64 (*method)(u64, {self.pointee} *);")
        self.peer: Record | None = None

    def add_numbers(self, program: Program, name: str) -> None:
        shape = program.random.choices(["plain", "bits", "union", "array", "long", "double"], [8, 2, 2, 2, 1, 1])[0]
        element = program.random.choice(list(ELEMENT_BYTES))
        covering = [name]
        if shape == "plain":
            self.members.append(f"{element} {name};")
            self.runs.append((name, element, 1))
        elif shape == "bits":
            low, high = program.random.randint(1, 13), program.random.randint(2, 19)
            self.members.append(f"unsigned {name} : {low}; signed {name}_high : {high};")
            covering.append(f"{name}_high")
        elif shape == "union":
            self.members.append(f"union {{ u64 whole; u32 halves[2]; u8 bytes[8]; unsigned bits : 11; }} {name};")
            covering = [f"{name}.whole"]
            self.numbers += [f"{name}.halves[1]", f"{name}.bytes[{program.random.randrange(8)}]", f"{name}.bits"]
        elif shape == "array":
            self.members.append(f"{element} {name}[3];")
            covering = [f"{name}[{index}]" for index in range(3)]
            self.runs.append((f"{name}[0]", element, 3))
        elif shape == "long":
            count = program.random.choice([9, 70, 250, 600])
            self.members.append(f"{element} {name}[{count}];")
            covering = []
            self.numbers += [f"{name}[{count - 1}]", f"{name}[(h >> 20) % {count}]"]
            self.long_arrays.append((name, count))
            self.runs.append((f"{name}[0]", element, count))
        else:
            self.members.append(f"double {name};")
            self.doubles.append(name)
        self.covering_numbers += covering
        self.numbers += covering

    def definition(self, program: Program) -> str:
        members = self.members + ([f"{self.peer.pointee} *peer;"] if self.peer else [])
        program.random.shuffle(members)
        return f"{self.pointee} {{ {' '.join(members)} }};"

    def owned_kinds(self) -> set[Kind]:
        return {self, *(kind for child in self.owned for kind in child.kind.owned_kinds())}

    def children(self, frame: Frame, pointer: Pointer) -> list[Pointer]:
        return [
            Pointer(c.kind, c.kind.part_names(f"{pointer}->{c.field}"), c.nullable).as_shared_place(pointer.holds)
            for c in self.owned
        ]

    def view(self, frame: Frame, pointer: Pointer) -> Pointer | None:
        if not self.runs:
            return None
        member, element, count = frame.pick(self.runs)
        return Pointer(ARRAYS[element], (f"&{pointer}->{member}", str(count)))

    def method(self, frame: Frame) -> str:
        def write_body(body: Frame) -> None:
            self.write(body, Pointer(self, ("self",)))
            body.emit(f"return MIX(self->{body.pick(self.numbers)});")

        name = f"{self.name}_{frame.pick(['first', 'second'])}_method"
        return frame.helper(name, f"u64 {name}(u64 h, {self.pointee} *self)", write_body)

    def set_number(self, frame: Frame, pointer: Pointer, number: str, operator: str = "=") -> str:
        if number in self.doubles:
            return f"{pointer}->{number} = {frame.operand()} % 4096 * 0.25;"
        return f"{pointer}->{number} {operator} {frame.operand()};"

    def initialize_in_line(self, frame: Frame, pointer: Pointer, is_zero: bool) -> None:
        if not is_zero:
            settings = [self.set_number(frame, pointer, number) for number in self.covering_numbers]
            settings += [f"memset({pointer}->{name}, (u8)h, sizeof {pointer}->{name});" for name, _ in self.long_arrays]
            frame.emit(" ".join(settings))
        if self.peer:
            frame.emit(f"{pointer}->peer = {pointer if self.peer is self and frame.chance(0.5) else 'NULL'};")
        if self.has_method:
            frame.emit(f"{pointer}->method = {self.method(frame)};")
        for child in self.children(frame, pointer):
            if not child.nullable or frame.chance(0.6):
                frame.assign(child, frame.produce(child.kind, child.nullable))
            elif not is_zero:
                frame.assign(child, None)

    def initialize(self, frame: Frame, pointer: Pointer, is_zero: bool) -> None:
        if frame.chance(0.4 if self.owned else 0.85):
            self.initialize_in_line(frame, pointer, is_zero)
            return
        name, parameter = f"init_{self.name}", Pointer(self, ("self",))
        declaration = f"void {name}(u64 h, {self.pointee} *self)"
        frame.helper(name, declaration, lambda body: self.initialize_in_line(body, parameter, False))
        frame.emit(f"{name}(h, {pointer});")

    def clear(self, frame: Frame, pointer: Pointer) -> None:
        def clear_in_line(body: Frame, record: Pointer) -> None:
            for child in self.children(body, record):
                body.release(child)
                if body.chance(0.3):
                    body.assign(child, None)

        if not self.owned or frame.chance(0.5):
            clear_in_line(frame, pointer)
            return
        name, parameter = f"clear_{self.name}", Pointer(self, ("self",))
        frame.helper(name, f"void {name}({self.pointee} *self)", lambda body: clear_in_line(body, parameter))
        frame.emit(f"{name}({pointer});")

    def create(self, frame: Frame, on_failure: Callable[[], None] | None = None) -> Pointer:
        pointer = frame.variable(self, False)
        self.initialize(frame, pointer, heap.allocate(frame, str(pointer), f"sizeof *{pointer}", on_failure))
        return pointer

    def read(self, frame: Frame, pointer: Pointer) -> None:
        numbers = frame.random.sample(self.numbers, min(3, len(self.numbers)))
        frame.emit("MIX(" + " + 7 * ".join(f"(u64){pointer}->{number}" for number in numbers) + ");")
        if self.peer and frame.chance(0.7):
            frame.emit(f"if ({pointer}->peer) MIX({pointer}->peer->{frame.pick(self.peer.numbers)});")
        if self.has_method and frame.chance(0.6):
            frame.emit(f"h = {pointer}->method(h, {pointer});")
        if self.owned:
            frame.read(frame.pick(self.children(frame, pointer)))

    def write(self, frame: Frame, pointer: Pointer) -> None:
        frame.emit(self.set_number(frame, pointer, frame.pick(self.numbers), frame.pick(["=", "+=", "^="])))

    def reshape(self, frame: Frame, place: Pointer) -> None:
        heap.reallocate(frame, str(place), f"sizeof *{place} + {frame.pick([0, 8, 3000])}")
        if self.peer:
            frame.emit(f"{place}->peer = NULL;")

    def destroy(self, frame: Frame, pointer: Pointer) -> None:
        self.clear(frame, pointer)
        heap.free(frame, str(pointer))


def for_each_argument(frame: Frame, kind: Record, verb: str, action: Callable[[Frame, Pointer], None]) -> str:
    """Returns a variadic function that takes the hash, then records up to a NULL."""

    def write_body(body: Frame) -> None:
        body.emit("__builtin_va_list rest;", "__builtin_va_start(rest, each);")
        with body.braces(f"for (; each; each = __builtin_va_arg(rest, {kind.pointee} *))"):
            action(body, Pointer(kind, ("each",)))
        body.emit("__builtin_va_end(rest);", "return h;")

    name = f"{verb}_each_{kind.name}"
    return frame.helper(name, f"u64 {name}(u64 h, {kind.pointee} *each, ...)", write_body)


def pick_record(frame: Frame) -> tuple[Record, Pointer] | None:
    records = [(pointer.kind, pointer) for pointer in frame.objects() if isinstance(pointer.kind, Record)]
    return frame.pick(records) if records else None


@rule(STATEMENTS, 5)
def stack_records(frame: Frame) -> bool:
    """Init and clear: the struct is automatic and only its children are allocated."""
    kinds = [kind for kind in frame.world.kinds if isinstance(kind, Record) and kind.owned]
    if not kinds:
        return False
    kind = frame.pick(kinds)
    names = [frame.program.fresh_name("s") for _ in range(frame.random.randint(1, 2))]
    records = [Pointer(kind, (f"(&{name})",)) for name in names]
    frame.emit(f"{kind.pointee} {', '.join(names)};")
    for record in records:
        kind.initialize(frame, record, False)

    def clear_all() -> None:
        if frame.chance(0.35):
            function = for_each_argument(frame, kind, "clear", kind.clear)
            frame.emit(f"{function}(h, {', '.join(map(str, records))}, ({kind.pointee} *)NULL);")
        else:
            for record in records:
                kind.clear(frame, record)

    with frame.scope(borrows=records) as scope:
        scope.cleanups.append(clear_all)
        frame.statements(4)
        frame.read(frame.pick(records))
    return True


@rule(STATEMENTS, 1.5)
def read_through_varargs(frame: Frame) -> bool:
    if not (picked := pick_record(frame)):
        return False
    kind, first = picked
    function = for_each_argument(frame, kind, "read", kind.read)
    frame.emit(f"h = {function}(h, {first}, {frame.pick(frame.objects(kind) + [first])}, ({kind.pointee} *)NULL);")
    return True


@rule(STATEMENTS, 6)
def copy_or_exchange_contents(frame: Frame) -> bool:
    """Whole-struct copies. Children change owner, so structs that have any are exchanged."""
    if not (picked := pick_record(frame)) or picked[0].peer:
        return False
    kind, first = picked
    second = frame.pick([other for other in frame.objects(kind) if other != first] or [first])
    if not kind.owned and frame.chance(0.7):
        frame.emit(frame.pick([f"*{first} = *{second};", f"memmove({first}, {second}, sizeof *{first});"]))
        return True
    children = kind.children(frame, first) + kind.children(frame, second)
    if not all(frame.can_change(child) for child in children):
        return False
    for child in children:
        frame.note_change(child)

    def exchange(body: Frame, a: object, b: object) -> None:
        by_value = f"{{ {kind.pointee} t = *{a}; *{a} = *{b}; *{b} = t; }}"
        size = f"sizeof({kind.pointee})"
        by_bytes = f"{{ u8 t[{size}]; memcpy(t, {a}, {size}); memmove({a}, {b}, {size}); memcpy({b}, t, {size}); }}"
        body.emit(by_value if body.chance(0.7) else by_bytes)

    if frame.chance(0.5):
        exchange(frame, first, second)
    else:
        name = f"exchange_{kind.name}"
        frame.helper(name, f"void {name}({kind.pointee} *a, {kind.pointee} *b)", lambda body: exchange(body, "a", "b"))
        frame.emit(f"{name}({first}, {second});")
    return True


@rule(STATEMENTS, 5)
def link_peers(frame: Frame) -> bool:
    """Pointers that own nothing, and so may form cycles. They are cut when the scope ends."""
    if not (picked := pick_record(frame)) or not picked[0].peer or not (peers := frame.objects(picked[0].peer)):
        return False
    kind, first = picked
    second = frame.pick(peers)
    links = [(first, second)]
    if kind.peer and kind.peer.peer is kind and frame.chance(0.7):
        links.append((second, first))
    frame.emit(*(f"{source}->peer = {target};" for source, target in links))
    with frame.scope(first.holds | second.holds) as scope:
        scope.cleanups.append(lambda: frame.emit(*(f"{source}->peer = NULL;" for source, _ in links)))
        scope.borrows.append(frame.variable(second.kind, False, [f"{first}->peer"]))
        frame.statements()
        frame.read(first)
    return True
