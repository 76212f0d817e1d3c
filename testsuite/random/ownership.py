# SPDX-License-Identifier: GPL-3.0-or-later
"""Rules that make, use, move, borrow and end objects within one function."""

from dataclasses import replace

import heap
from arrays import ARRAYS
from frame import CONSUMERS, PRODUCERS, STATEMENTS, Frame, Kind, Pointer, rule


def pick_kind(frame: Frame) -> tuple[Kind, bool]:
    """A kind and whether it is nullable. Kinds in sight come up more, so that objects can meet."""
    kind = frame.pick(frame.world.kinds + [p.kind for p in frame.places() if p.is_local][:3])
    return kind, kind.is_null_when_empty or frame.chance(0.2)


def pick_leaf_kind(frame: Frame) -> Kind:
    """A kind whose objects are one block each."""
    leaves = [kind for kind in frame.world.kinds if len(kind.owned_kinds()) == 1 and not kind.is_null_when_empty]
    return frame.pick(leaves or [ARRAYS["u32"]])


def smuggle(frame: Frame, pointer: Pointer) -> Pointer:
    """Returns a copy of POINTER that has come by a detour."""
    copy = frame.variable(pointer.kind, pointer.nullable, ["NULL", *pointer.parts[1:]])
    start = f"{pointer.kind.pointee} *from = {pointer};"
    detours = [
        f"u8 raw[11]; memcpy(raw + 3, &from, 8); memcpy(&{copy}, raw + 3, 8);",
        f"u64 word; memcpy(&word, &from, 8); memcpy(&{copy}, &word, 8);",
        f"for (int i = 0; i < 8; i++) ((u8 *)&{copy})[i] = ((u8 *)&from)[i];",
        f"union {{ void *p; u32 w[2]; }} a = {{from}}, b; b.w[0] = a.w[0]; b.w[1] = a.w[1]; {copy} = b.p;",
        f"void *both[2] = {{from, from}}; {copy} = both[{frame.number()} % 2];",
        f"struct {{ u64 tag; void *p; }} a = {{h, from}}, b = a; {copy} = b.p;",
        "box",
    ]
    if frame.chance(2 * frame.program.escape_rate):
        detours = [
            f"u64 hidden = (u64)from ^ h; {copy} = (void *)(hidden ^ h);",
            f"volatile u64 hidden = (u64)from + 1; {copy} = (void *)(hidden - 1);",
            f"{copy} = checker_launder(from);",
            f"static void *volatile lent; lent = from; {copy} = lent;",
        ]
    detour = frame.pick(detours)
    if detour != "box":
        frame.emit(f"{{ {start} {detour} }}")
        return copy
    with frame.braces():
        frame.emit(start, "void **box;")
        heap.allocate(frame, "box", "2 * sizeof *box")
        frame.emit("box[1] = from;")
        if frame.chance(0.4):
            heap.reallocate(frame, "box", frame.pick(["24", "4000"]))
        frame.emit(f"{copy} = box[1];")
        heap.free(frame, "box")
    return copy


@rule(PRODUCERS, 10)
def create(frame: Frame, kind: Kind, nullable: bool) -> Pointer | None:
    return kind.create(frame)


@rule(PRODUCERS, 3)
def merge_branches(frame: Frame, kind: Kind, nullable: bool) -> Pointer | None:
    result = frame.variable(kind, nullable)
    with frame.braces(f"if ({frame.condition()})"):
        frame.assign(result, frame.produce(kind, nullable))
    with frame.braces("else"):
        frame.assign(result, None if nullable else frame.produce(kind, nullable))
    return result


@rule(PRODUCERS, 2)
def take_from_place(frame: Frame, kind: Kind, nullable: bool) -> Pointer | None:
    places = [place for place in frame.changeable_places(kind) if place.nullable]
    if not places:
        return None
    place = frame.pick(places)
    frame.note_change(place)
    result = frame.copy(place)
    frame.assign(place, None)
    if not nullable:
        with frame.braces(f"if (!{result})"):
            frame.assign(result, kind.create(frame))
    return result


@rule(PRODUCERS, 0.7)
def produce_by_detour(frame: Frame, kind: Kind, nullable: bool) -> Pointer | None:
    return smuggle(frame, frame.produce(kind, nullable))


@rule(CONSUMERS, 12)
def release(frame: Frame, pointer: Pointer) -> bool:
    if frame.chance(0.8):
        frame.read(pointer)
    frame.release(pointer)
    return True


@rule(CONSUMERS, 2)
def move_to_place(frame: Frame, pointer: Pointer) -> bool:
    places = [place for place in frame.changeable_places(pointer.kind) if place.nullable or not pointer.nullable]
    if places:
        frame.store(frame.pick(places), pointer)
    return bool(places)


@rule(CONSUMERS, 8)
def escape(frame: Frame, pointer: Pointer) -> bool:
    return frame.chance(0.1 + 2 * frame.program.escape_rate) and keep_or_consume(frame, pointer)


def keep_or_consume(frame: Frame, pointer: Pointer) -> bool:
    """Into a global, mostly on a rare path. The old name may be used once more, to test for one identity."""
    kept = frame.global_place(pointer.kind)
    if not frame.can_change(kept):
        return False
    with frame.braces(f"if ({frame.rare_condition() if frame.chance(0.7) else frame.condition()})"):
        view = None if pointer.nullable or frame.chance(0.6) else pointer.kind.view(frame, pointer)
        interior = frame.copy(view) if view else None
        frame.store(kept, pointer)
        if interior:
            interior.kind.write(frame, interior)
        elif frame.chance(0.3):
            with frame.unless_null(pointer):
                pointer.kind.write(frame, pointer)
    with frame.braces("else"):
        frame.consume(pointer)
    return True


@rule(CONSUMERS, 1.5)
def fail_or_keep(frame: Frame, pointer: Pointer) -> bool:
    """On one path the pointer is merged, and never used, after its free."""
    kept = frame.global_place(pointer.kind)
    if not frame.chance(0.1 + 2 * frame.program.escape_rate) or not frame.can_change(kept):
        return False
    result = frame.variable(pointer.kind, True, ["NULL", "0"])
    failed = frame.program.fresh_name("failed")
    frame.emit(f"int {failed} = 0;")
    with frame.braces(f"if ({frame.condition()})"):
        frame.assign(result, pointer)
        with frame.braces(f"if (!({frame.rare_condition()}))"):
            frame.read(pointer)
            frame.release(pointer)
            frame.emit(f"{failed} = 1;")
    with frame.braces("else"):
        frame.release(pointer)
    frame.emit("checker_scribble();")
    with frame.braces(f"if (!{failed})"):
        frame.store(kept, result)
    return True


@rule(STATEMENTS, 3)
def keep_rarely(frame: Frame) -> bool:
    """The shape that partial escape looks for, which the other rules seldom make by chance."""
    kind = frame.pick(frame.world.kinds)
    if kind.is_null_when_empty:
        return False
    with frame.braces(), frame.scope() as scope:
        frame.own(replace(kind.create(frame), nullable=False))
        owner = scope.owners[0]
        if frame.chance(0.5):
            frame.statements(1)
        if owner in scope.owners:
            scope.owners.remove(owner)
            if not frame.pick([keep_or_consume, keep_or_consume, fail_or_keep])(frame, owner):
                frame.consume(owner)
    return True


@rule(STATEMENTS, 1)
def keep_sparse(frame: Frame) -> bool:
    """Only the keeper reads all of the block, and it may get a second pointer that is merged as it escapes."""
    words = frame.pick([2, 3, 5, 8])

    def word() -> str:
        return f"sparse->w{frame.random.randrange(words)}"

    with frame.braces():
        frame.emit(f"struct sparse {{ {' '.join(f'u32 w{i};' for i in range(words))} }} *sparse;")
        frame.emit("static void *volatile keeper, *volatile peer;", "static u32 outside;")
        if not heap.allocate(frame, "sparse", "sizeof *sparse"):
            frame.emit(*(f"sparse->w{i} = {i};" for i in range(words)))
        frame.emit(f"{word()} = h;")
        with frame.braces(f"if ({frame.rare_condition()})"):
            merges = frame.chance(0.5)
            if merges:
                frame.emit("u32 *either = &outside;")
                frame.emit(f"if ({frame.condition()}) {{ checker_scribble(); either = &{word()}; }}")
            frame.emit("keeper = sparse;")
            if merges:
                frame.emit("peer = either;", "*(u32 *)peer ^= 9;")
            frame.emit(f"for (int i = 0; i < {words}; i++) MIX(((u32 *)keeper)[i]);", "free(keeper);")
        with frame.braces("else"):
            frame.emit(f"MIX({word()});", "free(sparse);")
    return True


@rule(STATEMENTS, 0.8)
def keep_the_best(frame: Frame) -> bool:
    """Replacements under two or three tests, with so little else there that the branches can go."""
    if not frame.can_repeat(2):
        return False

    def value() -> str:
        return frame.pick(["x", "i", "x + i", "x ^ 5", "(u8)(x - 9)", "x > 99 ? x : i", "x / (i + 1)", "77"])

    better = f"x {frame.pick(['<', '>', '!='])} best[0]"
    tests = [f"!best || {better}", f"x > 60 && (!best || {better})", f"x & 1 && (!best || {better} || i == 3)"]
    with frame.braces():
        frame.emit("u32 *best = NULL;")
        with frame.braces(f"for (u32 i = 0; i < {frame.number()} % 8; i++)"):
            frame.emit("u32 x = (h >> 8 * i) & 255;")
            with frame.braces(f"if ({frame.pick(tests)})"):
                frame.emit("free(best);", "best = malloc(2 * sizeof *best);")
                heap.check(frame, "best")
                frame.emit(f"best[0] = {value()}; best[1] = {value()};")
        frame.emit("MIX(best ? best[0] * 256 + best[1] : 1);", "free(best);")
    return True


@rule(STATEMENTS, 18)
def declare(frame: Frame) -> bool:
    frame.own(frame.produce(*pick_kind(frame)))
    return True


@rule(STATEMENTS, 3)
def end_early(frame: Frame) -> bool:
    """Lifetimes overlap without nesting."""
    owners = [owner for owner in frame.scopes[-1].owners if frame.can_change(owner)]
    if len(owners) < 2:
        return False
    frame.scopes[-1].owners.remove(owners[0])
    frame.consume(owners[0])
    return True


@rule(STATEMENTS, 16)
def write_then_read(frame: Frame) -> bool:
    """Through two pointers that may be one."""
    if not (pointers := frame.pointers()):
        return False
    pointer = frame.pick(pointers)
    with frame.unless_null(pointer):
        pointer.kind.write(frame, pointer)
    if frame.chance(0.7):
        frame.read(frame.pick(frame.pointers(pointer.kind) + [pointer]))
    return True


@rule(STATEMENTS, 1.5)
def compare_addresses(frame: Frame) -> bool:
    if not (pointers := frame.pointers()):
        return False
    first = frame.pick(pointers)
    frame.emit(f"MIX({first} == {frame.pick([p for p in pointers if p.kind is first.kind])});")
    return True


@rule(STATEMENTS, 12)
def replace_object(frame: Frame) -> bool:
    if not (places := frame.changeable_places()):
        return False
    place = frame.pick(places)
    frame.note_change(place)
    if place.nullable and frame.chance(0.25):
        old = frame.copy(place)
        frame.assign(place, None)
        frame.consume(old)
    elif place.is_local and frame.chance(0.3):
        scope = next(scope for scope in frame.scopes if place in scope.owners)
        scope.owners.remove(place)
        frame.consume(place)
        frame.assign(place, frame.produce(place.kind, place.nullable))
        scope.owners.append(place)
    else:
        with frame.holding(place.container_holds):
            new = frame.produce(place.kind, place.nullable)
        old = frame.copy(place)
        frame.assign(place, new)
        frame.consume(old)
    return True


@rule(STATEMENTS, 4)
def swap_places(frame: Frame) -> bool:
    places = frame.changeable_places()
    pairs = [(a, b) for a in places for b in places if a != b and (a.kind, a.nullable) == (b.kind, b.nullable)]
    if not pairs:
        return False
    first, second = frame.pick(pairs)
    frame.note_change(first)
    frame.note_change(second)
    old = frame.copy(first)
    frame.assign(first, second)
    frame.assign(second, old)
    return True


@rule(STATEMENTS, 8)
def reshape(frame: Frame) -> bool:
    places = frame.changeable_places()
    places = [place for place in places if place.kind.has_length or place.kind.is_null_when_empty or frame.chance(0.3)]
    if not places:
        return False
    place = frame.pick(places)
    frame.note_change(place)
    with frame.holding(place.container_holds), frame.unless_null(place):
        place.kind.reshape(frame, place)
    return True


@rule(STATEMENTS, 9)
def borrow(frame: Frame) -> bool:
    """An alias: of one object, of either of two, of an object or NULL, or into the middle of one."""
    if not (pointers := frame.pointers()):
        return False
    first = second = frame.pick(pointers)
    method = frame.pick(["merge", "merge", "merge", "or null", "interior", "interior", "detour"])
    if method == "merge":
        second = frame.pick([p for p in pointers if p.kind is first.kind and p != first] or [first])
    view = first.kind.view(frame, first) if method == "interior" and not first.nullable else None
    alias = smuggle(frame, first) if method == "detour" else frame.copy(view or first)
    if second != first or method == "or null":
        with frame.braces(f"if ({frame.condition()})"):
            frame.assign(alias, second if method == "merge" else None)
        alias = replace(alias, nullable=first.nullable or second.nullable or method == "or null")
    with frame.unless_null(alias):
        alias = replace(alias, nullable=alias.kind.is_null_when_empty)
        with frame.scope(first.holds | second.holds, [alias]):
            alias.kind.write(frame, alias)
            frame.statements()
            frame.read(frame.pick([first, second]))
    return True


@rule(STATEMENTS, 1.5)
def scribble(frame: Frame) -> bool:
    frame.emit("checker_scribble();")
    return True
