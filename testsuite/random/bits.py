# SPDX-License-Identifier: GPL-3.0-or-later
"""Rules whose result depends on exact bits: offsets that wrap around, and numbers that look like signalling NaNs."""

import heap
from frame import PRODUCERS, STATEMENTS, Frame, Kind, Pointer, rule

# How a word encodes a count of elements, which is often negative, and how that becomes bytes again, modulo 2**64.
ENCODINGS = [
    ("{count} << 2 | 1", "(word >> 2) * {size}"),
    ("{count} << 2 | 3", "word / 4 * {size}"),
    ("{count} << 1", "word >> 1 << {shift}"),
    ("{count}", "(word & -1ul >> 2) * {size}"),
    ("{count}", "(word | 1ul << 62) * {size}"),
    ("-{count}", "word * -{size}ul"),
    ("{count}", "(int)((u32)word * {size})"),
    ("{count} + 9", "(u8)word * {size}ul + -9ul * {size}"),
]

# A floating-point type, an integer type of its size, and a signalling NaN.
PUNS = [("double", "u64", "0x7ff0000000000001ul"), ("float", "u32", "0x7f800001u")]


def wrapped_element(frame: Frame, array: str, size: int, start: int, index: int) -> str:
    """Declares `word`, and returns ARRAY[INDEX] as reached from ARRAY + START."""
    encoded, decoded = frame.pick(ENCODINGS)
    frame.emit(f"volatile u64 hidden = {encoded.format(count=f'(u64)({index - start})')};", "u64 word = hidden;")
    offset = decoded.format(size=size, shift=size.bit_length() - 1)
    return f"*(__typeof__({array}))((char *)({array} + {start}) + (long)({offset}))"


@rule(PRODUCERS, 1)
def pass_at_wrapped_offset(frame: Frame, kind: Kind, nullable: bool) -> Pointer | None:
    """An analysis that takes the offset for a large positive one loses sight of the pointer."""
    pointer = frame.produce(kind, nullable)
    copy = frame.variable(kind, nullable, ["NULL", *pointer.parts[1:]])
    start, index = frame.random.randint(2, 4), frame.random.randint(0, 2)
    with frame.braces():
        frame.emit("void **row;")
        heap.allocate(frame, "row", "4 * sizeof *row")
        near, far = f"row[{index}]", wrapped_element(frame, "row", 8, start, index)
        target, source = frame.pick([(near, far), (near, far), (far, near)])
        frame.emit(f"{target} = {pointer};", f"{copy} = {source};")
        heap.free(frame, "row")
    return copy


@rule(STATEMENTS, 0.7)
def write_at_wrapped_offset(frame: Frame) -> bool:
    element, size = frame.pick([("u32", 4), ("u64", 8)])
    with frame.braces():
        frame.emit(f"{element} *row;")
        heap.allocate(frame, "row", "4 * sizeof *row")
        frame.emit("row[0] = h; row[1] = 1; row[2] = 2; row[3] = 3;")
        far = wrapped_element(frame, "row", size, frame.random.randint(1, 4), frame.random.randrange(4))
        frame.emit(f"{far} += 9;")
        frame.emit("MIX(row[0] + 3 * row[1] + 5 * row[2] + 7 * row[3]);")
        heap.free(frame, "row")
    return True


@rule(STATEMENTS, 2)
def copy_tagged_union(frame: Frame) -> bool:
    """The x87 quiets a signalling NaN when it loads one, so the integer must not travel as the other member."""
    program = frame.program
    program.telling_flags.add("-mfpmath=387")
    real, integer, nan = frame.pick(PUNS)
    name = program.fresh_name("tagged")
    members = frame.random.sample([f"{real} real;", f"{integer} bits;"], 2)
    program.define_type(f"struct {name} {{ int is_real; union {{ {' '.join(members)} }} as; }};")
    source, target = (program.define_variable(f"{name}_{end}", f"struct {name} {name}_{end}", "{0}") for end in "ab")

    def copy(body: Frame, to: str, origin: str) -> None:
        body.emit(f"{to} = {origin};" if body.chance(0.7) else f"memcpy(&{to}, &{origin}, sizeof {to});")

    frame.emit(f"if (({source}.is_real = {frame.condition()})) {source}.as.real = {frame.number()} % 64;")
    frame.emit(f"else {source}.as.bits = {nan} + {frame.number()} % 1000;", f"checker_launder(&{source});")
    with frame.braces():
        frame.emit(f"struct {name} *value;")
        heap.allocate(frame, "value", "sizeof *value")
        copy(frame, "*value", source)
        frame.emit(f"if (value->is_real) value->as.real {frame.pick(['*= 3', '+= 0.5', '= 2'])};")
        copy(frame, target, "*value")
        heap.free(frame, "value")
    frame.emit(f"MIX(checker_hash(&{target}.as, sizeof {target}.as));")
    return True
