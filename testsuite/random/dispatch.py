# SPDX-License-Identifier: GPL-3.0-or-later
"""Rules for calls through pointers: tables, methods, callbacks, destructors, and allocators in a context."""

import calls
from frame import CONSUMERS, PRODUCERS, STATEMENTS, Frame, Function, Kind, Parameter, Pointer, rule


def from_unknown_code(function: str) -> str:
    return f"((__typeof__({function}) *)checker_launder((void *){function}))"


def sometimes_hidden(frame: Frame, function: str) -> str:
    return from_unknown_code(function) if frame.chance(0.15) else function


def forwarder(frame: Frame, function: Function, callee: str, lead: str = "") -> str:
    """Defines a function like FUNCTION that calls CALLEE, after the statement LEAD."""
    name = frame.program.fresh_name("forward")
    call = f"return {callee}({', '.join(calls.parameter_names(function.signature))});"
    return frame.helper(name, calls.declaration(function.signature, name), lambda body: body.emit(lead, call))


def rival(frame: Frame, function: Function) -> str:
    """Another function of the same signature, which may do something else with its arguments."""
    if not frame.has_room() or frame.call_depth >= calls.MAX_CALL_DEPTH or frame.chance(0.4):
        return forwarder(frame, function, function.name, f"MIX({frame.random.randrange(99)});")
    other = calls.write_function(frame, function.signature)
    frame.note_repeats(other.repeats)
    if frame.function:
        frame.function.changed_kinds |= other.changed_kinds
    return other.name


def through_table(frame: Frame, function: Function) -> str:
    name = frame.program.fresh_name("handlers")
    entries = [function.name] + [rival(frame, function) for _ in range(frame.random.randint(1, 2))]
    is_writable = frame.chance(0.25)
    declarator = f"(*{'' if is_writable else 'const '}{name}[{len(entries)}])"
    frame.program.define_variable(name, calls.declaration(function.signature, declarator), f"{{{', '.join(entries)}}}")
    if is_writable and frame.chance(0.6):
        frame.emit(f"if ({frame.rare_condition()}) {name}[0] = {sometimes_hidden(frame, rival(frame, function))};")
    return f"{name}[{frame.number()} % {len(entries)}]"


def through_methods(frame: Frame, function: Function) -> str:
    program = frame.program
    name = program.fresh_name("class")
    members = ["const char *name", calls.declaration(function.signature, "(*run)")]
    program.define_type(f"struct {name} {{ {'; '.join(frame.random.sample(members, 2))}; }};")
    for end, method in zip("ab", [function.name, rival(frame, function)]):
        qualifier = frame.pick(["const ", "const ", ""])
        table = f"{name}_{end}"
        program.define_variable(table, f"{qualifier}struct {name} {table}", f'{{.name = "{end}", .run = {method}}}')
    second = f"checker_launder((void *)&{name}_b)" if frame.chance(0.15) else f"&{name}_b"
    frame.emit(f"const struct {name} *{name}_self = {frame.condition()} ? &{name}_a : {second};")
    frame.emit(f"MIX({name}_self->name[0]);")
    return f"{name}_self->run"


def through_hook(frame: Frame, function: Function) -> str:
    """Mostly nothing writes it. It starts out as the function, or as NULL with the function as its default."""
    name = frame.program.fresh_name("hook")
    is_null = frame.chance(0.4)
    declaration = calls.declaration(function.signature, f"(*{name})")
    frame.program.define_variable(name, declaration, "0" if is_null else function.name)
    if frame.chance(0.3):
        frame.emit(f"if ({frame.rare_condition()}) {name} = {sometimes_hidden(frame, rival(frame, function))};")
    return f"({name} ? {name} : {function.name})" if is_null else name


def through_parameter(frame: Frame, function: Function) -> str:
    """The callback is a parameter, for which NULL means the default."""
    name = frame.program.fresh_name("apply")
    result, parameters = calls.prototype(function.signature)
    arguments = ", ".join(calls.parameter_names(function.signature))
    declaration = f"{result}{name}({', '.join(parameters)}, {calls.declaration(function.signature, '(*callback)')})"
    call = f"return callback ? callback({arguments}) : {function.name}({arguments});"
    frame.helper(name, declaration, lambda body: body.emit(call))
    given = sometimes_hidden(frame, rival(frame, function))
    given = frame.pick(["NULL", given, given, f"{frame.condition()} ? {given} : NULL"])
    outer = frame.program.fresh_name("forward")
    call = f"return {name}({arguments}, {given});"
    return frame.helper(outer, calls.declaration(function.signature, outer), lambda body: body.emit(call))


def pick_relay(frame: Frame) -> calls.Relay:
    return frame.pick([through_table, through_methods, through_hook, through_parameter])


@rule(STATEMENTS, 6)
def dispatch_for_effect(frame: Frame) -> bool:
    return calls.call(frame, None, relay=pick_relay(frame)) is not None


@rule(PRODUCERS, 2)
def dispatch_constructor(frame: Frame, kind: Kind, nullable: bool) -> Pointer | None:
    outcome = calls.call(frame, Parameter("gift", kind, nullable), relay=pick_relay(frame))
    return outcome[0] if outcome else None


@rule(CONSUMERS, 1.5)
def dispatch_gift(frame: Frame, pointer: Pointer) -> bool:
    return calls.call(frame, None, pointer, relay=pick_relay(frame)) is not None


@rule(CONSUMERS, 3)
def pass_destructor(frame: Frame, pointer: Pointer) -> bool:
    """All kinds share one `dispose`. If it is given no destructor, the caller frees."""
    kind = pointer.kind
    if kind.has_length:
        return False

    def write_destructor(body: Frame) -> None:
        body.release(body.variable(kind, True, ["item"]))

    destructor = frame.helper(f"drop_{kind.name}", f"void drop_{kind.name}(void *item)", write_destructor)
    declaration = "int dispose(void *item, void (*destroy)(void *))"
    frame.helper("dispose", declaration, lambda body: body.emit("if (destroy) destroy(item);", "return !!destroy;"))
    given = sometimes_hidden(frame, destructor)
    given = frame.pick(["NULL", given, given, f"{frame.condition()} ? {given} : NULL"])
    frame.read(pointer)
    with frame.braces(f"if (!dispose({pointer}, {given}))"):
        frame.release(pointer)
    return True


def define_context(frame: Frame) -> None:
    program = frame.program
    program.define_type("struct memory { void *(*get)(void *, size_t); void (*put)(void *, void *); void *data; };")
    program.define_type("struct context { u64 length; struct memory memory; u8 *token; };")

    def define(name: str, declaration: str, *lines: str) -> None:
        frame.helper(name, declaration.format(name), lambda body: body.emit(*lines))

    get, put = "void *{}(void *data, size_t n)", "void {}(void *data, void *p)"
    define("plain_get", get, "return malloc(n);")
    define("plain_put", put, "free(p);")
    define("tally_get", get, "*(u64 *)data += n;", "return malloc(n);")
    define("tally_put", put, "++*(u64 *)data;", "free(p);")
    program.define_variable("last_put", "u8 *last_put")
    define("late_put", put, "if (last_put) checksum += *last_put;", "free(last_put);", "last_put = p;")
    program.define_variable("plain_memory", f"{frame.pick(['const ', ''])}struct memory plain_memory",
                            "{plain_get, plain_put, NULL}")
    default = frame.pick(["plain_memory", "(struct memory){plain_get, plain_put, NULL}"])
    define("context_new", "struct context *{}(const struct memory *given)",
           f"struct memory memory = given ? *given : {default};",
           "struct context *c = memory.get(memory.data, sizeof *c);", "if (!c) abort();",
           "*c = (struct context){0, memory, NULL};", "return c;")
    define("context_feed", "u64 {}(u64 h, struct context *c)",
           "if (c->token) { MIX(c->token[c->length - 1]); c->memory.put(c->memory.data, c->token); }",
           f"c->length = 1 + {frame.number()} % {frame.pick([9, 100, 3000])};",
           "if (!(c->token = c->memory.get(c->memory.data, c->length))) abort();",
           "memset(c->token, h >> 40, c->length);", "return h;")
    define("context_free", "void {}(struct context *c)",
           "c->memory.put(c->memory.data, c->token);", "c->memory.put(c->memory.data, c);")


@rule(STATEMENTS, 2.5)
def allocate_through_context(frame: Frame) -> bool:
    """`late_put` keeps each block until its next call."""
    define_context(frame)
    name = frame.program.fresh_name("context")
    put = frame.pick(["tally_put", "late_put", from_unknown_code("tally_put"), from_unknown_code("late_put")])
    frame.emit(f"u64 {name}_tally = 0;", f"struct memory {name}_memory = {{tally_get, {put}, &{name}_tally}};")
    given = frame.pick(["NULL", "NULL", f"&{name}_memory", f"{frame.condition()} ? &{name}_memory : NULL"])
    frame.emit(f"struct context *{name} = context_new({given});", f"h = context_feed(h, {name});")

    def finish() -> None:
        frame.emit(f"context_free({name});", f"MIX({name}_tally);")

    if frame.chance(0.25):
        frame.emit(f"if ({frame.rare_condition()}) {name}->memory = {name}_memory;")
    with frame.scope() as scope:
        scope.cleanups.append(finish)
        if frame.chance(0.5):
            frame.statements(1)
        frame.emit(f"h = context_feed(h, {name});")
    return True


def flush_late_put(main: Frame) -> None:
    if "late_put" in main.program.definitions:
        main.emit("late_put(NULL, NULL);")
