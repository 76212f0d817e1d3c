# SPDX-License-Identifier: GPL-3.0-or-later
"""Rules for calls. A callee is written when a call needs it, from the same rules as its caller.

Its parameters are borrows, places (a pointer to the owning pointer), and gifts, which it then owns.
"""

from collections.abc import Callable
from dataclasses import replace

from arrays import FixedArray
from frame import (
    CONSUMERS,
    MAX_REPEATS,
    PRODUCERS,
    STATEMENTS,
    Frame,
    Function,
    Holds,
    Kind,
    Parameter,
    Pointer,
    Signature,
    rule,
)
from ownership import pick_kind, pick_leaf_kind

MAX_CALL_DEPTH = 4

# None stands for a gift that is still to be made.
Arguments = list[Pointer | None]
# Defines a function that has the given one's parameters and calls it in some special way. Returns its name.
Relay = Callable[[Frame, Function], str]


def prototype(signature: Signature) -> tuple[str, list[str]]:
    """The result's type and the parameters' declarations."""
    parameters = ["u64 h"] + ["u32 depth"] * (signature.recursion_depth > 0)
    parameters += [f"struct cargo{signature.cargo_words} cargo"] * (signature.cargo_words > 0)
    for index, parameter in enumerate(signature.parameters):
        star = "*" if parameter.role == "place" else ""
        parts = zip(parameter.kind.part_types(), parameter.kind.part_names(f"a{index}"))
        parameters += [part_type + star + part for part_type, part in parts]
    result_type = "u64 "
    if signature.result:
        kind = signature.result.kind
        outputs = [f"{part_type}*{part}" for part_type, part in zip(kind.part_types(), kind.part_names("out"))]
        if not signature.uses_out_parameter:
            result_type, outputs = kind.part_types()[0], outputs[1:]
        parameters += outputs
    return result_type, parameters


def parameter_names(signature: Signature) -> list[str]:
    return [parameter.replace("*", " ").split()[-1] for parameter in prototype(signature)[1]]


def declaration(signature: Signature, name: str) -> str:
    result_type, parameters = prototype(signature)
    return f"{result_type}{name}({', '.join(parameters)})"


def cargo(frame: Frame, words: int) -> str:
    """A struct to pass by value: the function's own, if it has one of that size."""
    if frame.function and frame.function.signature.cargo_words == words:
        return "cargo"
    name = frame.program.fresh_name("cargo_")
    frame.emit(f"struct cargo{words} {name} = {{{{h, 1}}}};")
    return name


def write_return(frame: Frame, signature: Signature, lent: list[Pointer]) -> None:
    if signature.write_jump and signature.write_jump(frame):
        return
    wanted, result, spared = signature.result, None, None
    if wanted and wanted.role == "borrow":
        result = frame.pick([pointer for pointer in lent if pointer.kind is wanted.kind and not pointer.nullable])
    elif wanted:
        owners = [
            place
            for place in frame.changeable_places(wanted.kind)
            if place.is_local and (wanted.nullable or not place.nullable)
        ]
        if owners and frame.chance(0.85):
            result = spared = frame.pick(owners)
        elif not wanted.nullable or frame.chance(0.5):
            result = frame.produce(wanted.kind, wanted.nullable)
    frame.unwind(0, spared)
    if not wanted:
        frame.emit("return h;")
        return
    values = result.parts if result else ("NULL", "0")
    outputs = [f"*{name} = {value};" for name, value in zip(wanted.kind.part_names("out"), values)]
    if signature.uses_out_parameter:
        frame.emit(*outputs, "return h;")
    else:
        frame.emit("checksum += h;", *outputs[1:], f"return {values[0]};")


def held_kinds(holds: Holds) -> Holds:
    return frozenset(hold for hold in holds if isinstance(hold, Kind))


def declare_first_objects(frame: Frame) -> None:
    """These come on top of the program's budget, or a short program would end before anything happened to them."""
    budget = frame.program.lines_left
    for _ in range(frame.random.randint(1, 2)):
        kind, nullable = pick_kind(frame)
        pointer = frame.produce(kind, nullable) if frame.chance(0.4) else kind.create(frame)
        frame.own(replace(pointer, nullable=nullable))
    frame.program.lines_left = budget


def declare_crowd(frame: Frame) -> None:
    """Blocks that live across a deep recursion, where each byte of the frame counts a thousand times."""
    budget = frame.program.lines_left
    small: Kind = FixedArray(frame.program.fresh_name("fixed"), "u8", frame.pick([8, 40, 100, 600]))
    kinds = frame.pick([[small], [small], [small, pick_leaf_kind(frame)], [pick_leaf_kind(frame)]])
    for _ in range(frame.pick([0, 2, 4, 8, 12])):
        frame.own(pointer := frame.pick(kinds).create(frame))
        pointer.kind.write(frame, pointer)
    frame.program.lines_left = budget


def write_function(caller: Frame, signature: Signature, most_statements: int = 3) -> Function:
    function = Function(caller.program.fresh_name("f"), signature, held_kinds(caller.held()))
    frame = Frame(caller.world, caller.program.file_near(caller.file), function, caller.repeats)
    frame.call_depth = caller.call_depth + 1
    # The caller goes on afterwards, so a callee must not use up all the lines.
    frame.lines_reserved = max(caller.lines_reserved, caller.program.lines_left // 2) if caller.function else 0
    lent: list[Pointer] = []
    for index, parameter in enumerate(signature.parameters):
        pointer = Pointer(parameter.kind, parameter.kind.part_names(f"a{index}"), parameter.nullable)
        if parameter.role == "borrow":
            lent.append(pointer)
        elif parameter.role == "place":
            frame.outer_places.append(replace(pointer, parts=tuple(f"(*{p})" for p in pointer.parts)).as_shared_place())
        else:
            frame.own(pointer)
    frame.scopes[0].borrows += lent
    frame.write_return = lambda: write_return(frame, signature, lent)
    result = signature.result
    if words := signature.cargo_words:
        frame.program.define_type(f"struct cargo{words} {{ u64 words[{words}]; }};")
        frame.emit(f"MIX(cargo.words[{frame.number()} % {words}]{frame.pick(['', '++'])});")
    with frame.repeating(signature.recursion_depth + 1):
        if result and result.role == "gift" and not any(p.kind is result.kind for p in frame.scopes[0].owners):
            frame.own(frame.produce(result.kind, result.nullable))
        elif signature.recursion_depth or frame.has_room() and frame.chance(0.5):
            frame.own(frame.produce(*pick_kind(frame)))
        if not caller.function:
            declare_first_objects(frame)
        if signature.recursion_depth > MAX_REPEATS:
            declare_crowd(frame)
        if signature.recursion_depth:
            function.self_calls_left = 1
            frame.statements(2)
            recurse(frame)
        if not result or frame.chance(0.6):
            frame.statements(most_statements)
        owners = frame.scopes[0].owners
        while ending := [owner for owner in owners if not result or owner.kind is not result.kind]:
            owners.remove(ending[0])
            frame.consume(ending[0])
        write_return(frame, signature, lent)
    caller.program.define_function(function.name, declaration(signature, function.name), frame.lines, frame.file)
    caller.world.functions.append(function)
    return function


def argument_holds(signature: Signature, arguments: Arguments) -> Holds:
    holds: Holds = frozenset()
    for parameter, argument in zip(signature.parameters, arguments):
        if argument and parameter.role != "gift":
            holds |= argument.holds if parameter.role == "borrow" else argument.container_holds
    return holds


def find_arguments(frame: Frame, signature: Signature, gift: Pointer | None) -> Arguments | None:
    """Picks arguments, which may alias one another, or returns None if there are none that fit."""
    arguments: Arguments = []
    for parameter in signature.parameters:
        if parameter.role == "gift":
            fits = gift and gift.kind is parameter.kind and (parameter.nullable or not gift.nullable)
            arguments.append(gift if fits else None)
            gift = None if fits else gift
            continue
        if parameter.role == "borrow":
            choices = [p for p in frame.pointers(parameter.kind) if parameter.nullable or not p.nullable]
        else:
            choices = [p for p in frame.changeable_places(parameter.kind) if parameter.nullable == p.nullable]
        if not choices:
            return None
        arguments.append(frame.pick(choices))
    with frame.holding(argument_holds(signature, arguments)):
        places = [place for p, place in zip(signature.parameters, arguments) if place and p.role == "place"]
        return arguments if not gift and all(frame.can_change(place) for place in places) else None


def invent_signature(frame: Frame, result: Parameter | None, gift: Pointer | None) -> Signature:
    parameters = [Parameter("gift", gift.kind, gift.nullable)] if gift else []
    if result and result.role == "borrow":
        parameters += [result] * frame.random.randint(1, 2)
    for _ in range(frame.random.randint(0, 1) if result or gift else frame.random.randint(1, 3)):
        role = frame.pick(["borrow", "borrow", "borrow", "place", "place", "gift"])
        examples = frame.changeable_places() if role == "place" else frame.pointers()
        if parameters and frame.chance(0.3):
            parameters.append(parameters[-1])
        elif examples:
            example = frame.pick(examples)
            parameters.append(Parameter(role, example.kind, example.nullable))
    depth = frame.pick([2, 5, 25]) if frame.chance(0.2) else 0
    words = frame.pick([3, 16, 128]) if frame.chance(0.1) else 0
    return Signature(tuple(parameters), result, frame.chance(0.3), depth if frame.can_repeat(depth + 1) else 0, words)


def write_call(frame: Frame, callee: str, signature: Signature, arguments: Arguments, depth: str) -> Pointer | None:
    texts = ["h"] + [depth] * (signature.recursion_depth > 0)
    if signature.cargo_words:
        texts.append(cargo(frame, signature.cargo_words))
    for parameter, argument in zip(signature.parameters, arguments):
        argument = argument or frame.produce(parameter.kind, parameter.nullable)
        if parameter.role == "place":
            frame.note_change(argument)
        texts += [f"&{part}" if parameter.role == "place" else part for part in argument.parts]
    target, result = "h", None
    if signature.result:
        result = frame.variable(signature.result.kind, signature.result.nullable)
        outputs = [f"&{part}" for part in result.parts]
        if not signature.uses_out_parameter:
            target, outputs = str(result), outputs[1:]
        texts += outputs
    frame.emit(f"{target} = {callee}({', '.join(texts)});")
    if frame.chance(0.15):
        frame.emit("checker_scribble();")
    return result


def find_callee(frame: Frame, result: Parameter | None, gift: Pointer | None) -> tuple[Function, Arguments] | None:
    """An existing function, so that one callee serves blocks with different fates."""
    functions = [f for f in frame.world.functions if f.signature.result == result and frame.can_repeat(f.repeats)]
    functions = [function for function in functions if not function.signature.write_jump]
    frame.random.shuffle(functions)
    for function in functions:
        arguments = find_arguments(frame, function.signature, gift)
        if arguments is not None:
            held = frame.held() | argument_holds(function.signature, arguments)
            if held.isdisjoint(function.changed_kinds):
                return function, arguments
    return None


def first_depth(frame: Frame, signature: Signature) -> str:
    """A deep recursion takes long, so only the first two calls go all the way."""
    if signature.recursion_depth <= MAX_REPEATS:
        return str(signature.recursion_depth)
    dives = frame.program.fresh_name("dives")
    return f"{frame.program.define_variable(dives, f'u32 {dives}')}++ < 2 ? {signature.recursion_depth} : 3"


def call(
    frame: Frame,
    result: Parameter | None,
    gift: Pointer | None = None,
    signature: Signature | None = None,
    relay: Relay | None = None,
) -> tuple[Pointer | None, Holds] | None:
    """Returns the call's result and what its arguments hold, or None if no call was written."""
    found = find_callee(frame, result, gift) if not signature and frame.chance(0.75) else None
    signature = found[0].signature if found else signature or invent_signature(frame, result, gift)
    arguments = found[1] if found else find_arguments(frame, signature, gift)
    if arguments is None or not found and frame.call_depth >= MAX_CALL_DEPTH:
        return None
    holds = argument_holds(signature, arguments)
    with frame.holding(holds):
        targets = [found[0] if found else write_function(frame, signature)]
        callee = targets[0].name
        if relay:
            callee = relay(frame, targets[0])
        elif frame.chance(0.15):
            targets.append(write_function(frame, signature) if frame.has_room() else targets[0])
            callee = frame.program.fresh_name("indirect")
            choice = f"{frame.condition()} ? {targets[0].name} : {targets[1].name}"
            frame.emit(f"__typeof__({targets[0].name}) *{frame.pick(['', '', 'volatile '])}{callee} = {choice};")
        for target in targets:
            frame.note_repeats(target.repeats)
            if frame.function:
                frame.function.changed_kinds |= target.changed_kinds
        return write_call(frame, callee, signature, arguments, first_depth(frame, signature)), holds


@rule(STATEMENTS, 10)
def recurse(frame: Frame) -> bool:
    """Once per body and outside its loops, so that the depth bounds the work."""
    function = frame.function
    if not function or not function.self_calls_left:
        return False
    signature = function.signature
    arguments = find_arguments(frame, signature, None)
    if arguments is None or frame.repeats > frame.repeats_on_entry * (signature.recursion_depth + 1):
        return False
    holds = argument_holds(signature, arguments)
    if not held_kinds(frame.held() | holds) <= function.held_on_entry:
        return False
    function.self_calls_left -= 1
    callee = function.name
    if frame.chance(0.5 if signature.recursion_depth > MAX_REPEATS else 0.25):
        callee = f"again_{function.name}"
        frame.program.define_variable(callee, declaration(signature, f"(*volatile {callee})"), function.name)
    with frame.braces("if (depth)"):
        frame.emit("MIX(depth);")
        with frame.holding(holds):
            result = write_call(frame, callee, signature, arguments, "depth - 1")
        if result and signature.result and signature.result.role == "gift":
            frame.consume(result)
        elif result:
            frame.read(result)
    return True


@rule(STATEMENTS, 4)
def recurse_deeply(frame: Frame) -> bool:
    if not frame.can_repeat(MAX_REPEATS):
        return False
    result = Parameter("gift", pick_leaf_kind(frame), False) if frame.chance(0.5) else None
    signature = replace(
        invent_signature(frame, result, None),
        recursion_depth=frame.pick([500, 1500, 3000]),
        cargo_words=frame.pick([0, 0, 32, 128]),
    )
    outcome = call(frame, result, signature=signature)
    if outcome and outcome[0]:
        frame.own(outcome[0])
    return outcome is not None


@rule(STATEMENTS, 14)
def call_for_effect(frame: Frame) -> bool:
    return call(frame, None) is not None


@rule(STATEMENTS, 2.5)
def call_that_returns_argument(frame: Frame) -> bool:
    if not (objects := frame.objects()):
        return False
    outcome = call(frame, Parameter("borrow", frame.pick(objects).kind, False))
    if not outcome or not (alias := outcome[0]):
        return False
    with frame.scope(outcome[1], [alias]):
        alias.kind.write(frame, alias)
        frame.statements(2)
    return True


@rule(PRODUCERS, 6)
def call_constructor(frame: Frame, kind: Kind, nullable: bool) -> Pointer | None:
    outcome = call(frame, Parameter("gift", kind, nullable))
    return outcome[0] if outcome else None


@rule(CONSUMERS, 2.5)
def give_to_callee(frame: Frame, pointer: Pointer) -> bool:
    return call(frame, None, pointer) is not None
