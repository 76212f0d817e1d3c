# SPDX-License-Identifier: GPL-3.0-or-later
"""Arrays of numbers, strings, and tables of owned pointers."""

from collections.abc import Callable

import heap
from frame import STATEMENTS, Frame, Kind, Pointer, rule

ELEMENT_BYTES = {"u8": 1, "u16": 2, "u32": 4, "u64": 8}
DEFAULT_MAX_SLOT = 2048


def printer(frame: Frame) -> str:
    """snprintf, or the program's own wrapper that does the same."""

    def write_body(body: Frame) -> None:
        body.emit("__builtin_va_list rest;", "__builtin_va_start(rest, format);")
        body.emit("vsnprintf(to, n, format, rest);", "__builtin_va_end(rest);")

    if frame.chance(0.5):
        return "snprintf"
    return frame.helper("print_to", "void print_to(char *to, size_t n, const char *format, ...)", write_body)


def run_time_length(frame: Frame, element: str) -> str:
    """At least one element; often on either side of the largest stack buffer."""
    limit = DEFAULT_MAX_SLOT // ELEMENT_BYTES[element]
    number = frame.number()
    small = [f"1 + {number} % 6", f"1 + {number} % 40", str(frame.random.randint(1, 24))]
    large = [f"1 + {number} % {2 * limit}", f"{limit - 2} + {number} % 5", f"{number} % 7 ? 9 : {3 * limit}"]
    return frame.pick(small if frame.chance(0.6) else large)


class Array(Kind):
    """Numbers, whose count is in a second variable."""

    has_length = True

    def __init__(self, element: str) -> None:
        self.element = self.pointee = element
        self.name = f"{element}s"

    def data(self, pointer: Pointer) -> str:
        return str(pointer)

    def length(self, pointer: Pointer) -> str:
        return pointer.parts[1]

    def new_length(self, frame: Frame) -> str:
        return frame.constant(run_time_length(frame, self.element))

    def size(self, length: str) -> str:
        return f"{length} * sizeof({self.element})"

    def set_length(self, frame: Frame, pointer: Pointer, length: str) -> None:
        frame.emit(f"{self.length(pointer)} = {length};")

    def item(self, frame: Frame, pointer: Pointer) -> str:
        length = self.length(pointer)
        return f"{self.data(pointer)}[{frame.pick(['0', f'{length} - 1', f'{frame.number()} % {length}'])}]"

    def fill(self, frame: Frame, pointer: Pointer, start: str, end: str) -> None:
        frame.emit(f"for (size_t i = {start}; i < {end}; i++) {self.data(pointer)}[i] = {frame.operand()} + i;")

    def create(self, frame: Frame, on_failure: Callable[[], None] | None = None) -> Pointer:
        length = self.new_length(frame)
        pointer = frame.variable(self, False)
        is_zero = heap.allocate(frame, str(pointer), self.size(length), on_failure)
        self.set_length(frame, pointer, length)
        if not is_zero and frame.chance(0.5):
            frame.emit(f"memset({self.data(pointer)}, (u8){frame.operand()}, {length} * sizeof({self.element}));")
        elif not is_zero:
            self.fill(frame, pointer, "0", length)
        return pointer

    def view(self, frame: Frame, pointer: Pointer) -> Pointer | None:
        data, length = self.data(pointer), self.length(pointer)
        if frame.chance(0.25):
            return Pointer(ARRAYS["u8"], (f"(u8 *){data}", f"{length} * sizeof({self.element})"))
        start = frame.pick(["0", f"{length} / 2", f"({length} - 1)", f"{frame.number()} % {length}"])
        return Pointer(ARRAYS[self.element], (f"{data} + {start}", f"{length} - {start}"))

    def read(self, frame: Frame, pointer: Pointer) -> None:
        data, length = self.data(pointer), self.length(pointer)
        if frame.chance(frame.program.escape_rate / 4):
            frame.emit(f"MIX(checker_hash({data}, {length} * sizeof({self.element})));")
            return
        frame.emit(
            frame.pick(
                3 * [f"MIX({self.item(frame, pointer)} ^ {self.item(frame, pointer)} / 2);"]
                + [
                    f"for (size_t i = 0; i < {length}; i++) MIX({data}[i]);",
                    f"for ({self.element} *at = {data} + {length}; at != {data};) MIX(*--at);",
                    f"{{ u8 *at = memchr({data}, (u8)h, {length}); MIX(at ? *at + (at - (u8 *){data}) : 0); }}",
                ]
            )
        )

    def write(self, frame: Frame, pointer: Pointer) -> None:
        if frame.chance(0.15):
            self.fill(frame, pointer, "0", self.length(pointer))
        else:
            frame.emit(f"{self.item(frame, pointer)} {frame.pick(['=', '+=', '^='])} {frame.operand()};")

    def reshape(self, frame: Frame, place: Pointer) -> None:
        old = frame.constant(self.length(place))
        growth = frame.pick([f"{old} + 1", f"{old} * 2", f"{old} * 3 + 50", f"{old} / 2 + 1"])
        new = frame.constant(f"{old} > 3000 ? 2 : {growth}") if frame.chance(0.6) else self.new_length(frame)
        heap.reallocate(frame, str(place), self.size(new))
        self.fill(frame, place, old, new)
        self.set_length(frame, place, new)

    def destroy(self, frame: Frame, pointer: Pointer) -> None:
        heap.free(frame, str(pointer))


# Kinds are compared by identity, and any object can be viewed as one of these.
ARRAYS = {element: Array(element) for element in ELEMENT_BYTES}


class FixedArray(Array):
    has_length = False

    def __init__(self, name: str, element: str, count: int) -> None:
        super().__init__(element)
        self.name = name
        self.count = count

    def length(self, pointer: Pointer) -> str:
        return str(self.count)

    def new_length(self, frame: Frame) -> str:
        return str(self.count)

    def set_length(self, frame: Frame, pointer: Pointer, length: str) -> None:
        pass

    def item(self, frame: Frame, pointer: Pointer) -> str:
        return f"{pointer}[{frame.random.randrange(self.count)}]" if frame.chance(0.7) else super().item(frame, pointer)

    def reshape(self, frame: Frame, place: Pointer) -> None:
        heap.reallocate(frame, str(place), self.size(str(self.count * frame.pick([1, 2, 40]))))


class FlexibleArray(Array):
    """Numbers behind a header that counts them."""

    has_length = False

    def __init__(self, name: str, element: str) -> None:
        super().__init__(element)
        self.name = name
        self.pointee = f"struct {name}"

    def definition(self) -> str:
        return f"{self.pointee} {{ u32 length; {self.element} data[]; }};"

    def data(self, pointer: Pointer) -> str:
        return f"{pointer}->data"

    def length(self, pointer: Pointer) -> str:
        return f"{pointer}->length"

    def size(self, length: str) -> str:
        return f"sizeof({self.pointee}) + {super().size(length)}"


class Text(Kind):
    """A string of at least one character."""

    pointee = "char"

    def __init__(self, name: str) -> None:
        self.name = name

    def literal(self, frame: Frame) -> str:
        return f'&"{frame.random.getrandbits(80):020x}"[{frame.pick(["0", frame.number() + " % 20"])}]'

    def create(self, frame: Frame, on_failure: Callable[[], None] | None = None) -> Pointer:
        source = frame.pick([self.literal(frame), *(str(other) for other in frame.objects(self))])
        pointer = frame.variable(self, False)
        method = frame.pick(["strdup", "strdup", "strndup", "strcpy", "snprintf", "asprintf", "memset"])
        if method in ("strdup", "strndup"):
            limit = f", {run_time_length(frame, 'u8')}" if method == "strndup" else ""
            if "described" in frame.program.allocators:
                method = "library_prefix" if limit else "library_text"
            frame.emit(f"{pointer} = {method}({source}{limit});")
            heap.check(frame, str(pointer), on_failure)
        elif method == "asprintf":
            # Only stdio.h's own declaration makes it known.
            frame.program.telling_flags.add("-D_GNU_SOURCE")
            width = frame.pick(["1", f"(int){run_time_length(frame, 'u8')}"])
            call = f'asprintf(&text, "%*lu-%.9s", {width}, {frame.number()}, {source})'
            frame.emit(f"{{ char *text; {pointer} = {call} < 0 ? NULL : text; }}")
            heap.check(frame, str(pointer), on_failure)
        elif method == "strcpy":
            original = frame.variable(self, False, [f"(char *){source}"])
            heap.allocate(frame, str(pointer), f"strlen({original}) + 1", on_failure)
            frame.emit(f"strcpy({pointer}, {original});")
        elif method == "snprintf":
            heap.allocate(frame, str(pointer), "48", on_failure)
            frame.emit(f'{printer(frame)}({pointer}, 48, "%lu-%.9s", {frame.number()}, {source});')
        else:
            length = frame.constant(run_time_length(frame, "u8"))
            heap.allocate(frame, str(pointer), f"{length} + 1", on_failure)
            frame.emit(f"memset({pointer}, 'a' + h % 26, {length}); {pointer}[{length}] = 0;")
        return pointer

    def read(self, frame: Frame, pointer: Pointer) -> None:
        readers = [
            f"MIX(strlen({pointer}) + {pointer}[0]);",
            f"for (const char *at = {pointer}; *at; at++) MIX(*at);",
            f"MIX(strcmp({pointer}, {self.literal(frame)}) < 0);",
            f"{{ char *at = strchr({pointer}, 'a'); MIX(at ? at[1] + (at - {pointer}) : 0); }}",
            f"{{ char *rest = {pointer}; MIX(strsep(&rest, \"!\")[0] + !rest); }}",
            f"{{ char *end; u64 n = strtoul({pointer}, &end, 10); MIX(n + *end); }}",
        ]
        frame.emit(frame.pick(readers))

    def write(self, frame: Frame, pointer: Pointer) -> None:
        frame.emit(f"{pointer}[{frame.number()} % strlen({pointer})] = 'a' + {frame.operand()} % 26;")

    def reshape(self, frame: Frame, place: Pointer) -> None:
        heap.reallocate(frame, str(place), f"strlen({place}) + 21")
        frame.emit(f"strcat({place}, {self.literal(frame)});", f"if (strlen({place}) > 2500) {place}[3] = 0;")

    def destroy(self, frame: Frame, pointer: Pointer) -> None:
        heap.free(frame, str(pointer))


class Table(Kind):
    """A run-time number of owned pointers."""

    has_length = True

    def __init__(self, name: str, item: Kind) -> None:
        self.name = name
        self.item = item
        self.pointee = f"{item.pointee} *"

    def owned_kinds(self) -> set[Kind]:
        return {self} | self.item.owned_kinds()

    def entry(self, pointer: Pointer, index: str) -> Pointer:
        entry = Pointer(self.item, (f"{pointer}[{index}]",), self.item.is_null_when_empty)
        return entry.as_shared_place(pointer.holds)

    def children(self, frame: Frame, pointer: Pointer) -> list[Pointer]:
        return [self.entry(pointer, frame.pick(["0", f"{pointer.parts[1]} - 1", f"{pointer.parts[1]} / 2"]))]

    def each(self, frame: Frame, pointer: Pointer, action: Callable[[Pointer], None]) -> None:
        index = frame.program.fresh_name("i")
        with frame.braces(f"for (size_t {index} = 0; {index} < {pointer.parts[1]}; {index}++)"):
            action(self.entry(pointer, index))

    def create(self, frame: Frame, on_failure: Callable[[], None] | None = None) -> Pointer:
        most = 12 if frame.can_repeat(12) else 2
        pointer = frame.variable(self, False, ["NULL", f"1 + {frame.number()} % {most}"])
        heap.allocate(frame, str(pointer), f"{pointer.parts[1]} * sizeof *{pointer}", on_failure)
        with frame.repeating(most):
            self.each(frame, pointer, lambda entry: frame.assign(entry, frame.produce(self.item, entry.nullable)))
        return pointer

    def read(self, frame: Frame, pointer: Pointer) -> None:
        self.each(frame, pointer, frame.read)

    def write(self, frame: Frame, pointer: Pointer) -> None:
        self.item.write(frame, self.children(frame, pointer)[0])

    def reshape(self, frame: Frame, place: Pointer) -> None:
        length = place.parts[1]
        with frame.braces(f"if ({length} < 40)"):
            added = self.item.create(frame) if not self.item.is_null_when_empty else None
            heap.reallocate(frame, str(place), f"({length} + 1) * sizeof *{place}")
            frame.assign(self.entry(place, f"{length}++"), added)

    def destroy(self, frame: Frame, pointer: Pointer) -> None:
        self.each(frame, pointer, frame.release)
        heap.free(frame, str(pointer))


@rule(STATEMENTS, 2)
def copy_bytes(frame: Frame) -> bool:
    views = [view for pointer in frame.objects() if (view := pointer.kind.view(frame, pointer))]
    if not views:
        return False
    target, source = frame.copy(frame.pick(views)), frame.copy(frame.pick(views))
    room, wanted = (f"{view.parts[1]} * sizeof *{view}" for view in (target, source))
    frame.emit(f"memmove({target}, {source}, {room} < {wanted} ? {room} : {wanted});")
    return True
