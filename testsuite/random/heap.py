# SPDX-License-Identifier: GPL-3.0-or-later
"""The ways to call the allocator: directly, through wrappers, hooks or a described library. All are compatible."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from frame import STATEMENTS, Frame, rule

METHODS = {"malloc": 24, "calloc": 6, "memset": 2, "realloc": 2, "reallocarray": 1, "aligned": 2, "posix": 0.5}

# Result, parameters and arguments.
PROTOTYPES = {
    "malloc": ("void *", "size_t n", "n"),
    "realloc": ("void *", "void *p, size_t n", "p, n"),
    "free": ("void ", "void *p", "p"),
}


def counter(frame: Frame) -> str:
    """Side effects of wrappers and hooks, which end up in the checksum."""
    return frame.program.define_variable("allocator_calls", "u64 allocator_calls")


def wrapper(frame: Frame, function: str) -> str:
    result, parameters, arguments = PROTOTYPES[function]

    def write_body(body: Frame) -> None:
        if body.chance(0.4):
            body.emit(f"{counter(body)}++;")
        if function == "free":
            body.emit(body.pick(["free(p);", "if (p) free(p);"]))
            return
        call = f"{function}({arguments})"
        if function == "realloc" and body.chance(0.4):
            call = "p ? realloc(p, n) : malloc(n)"
        body.emit(f"void *block = {call};", body.pick(["if (!block) abort();", ";"]), "return block;")

    return frame.helper(f"x{function}", f"{result}x{function}({parameters})", write_body)


def hook(frame: Frame, function: str) -> str:
    program = frame.program
    if "hooks" not in program.definitions and "hook_table" not in program.definitions:
        members = " ".join(f"{result}(*{name})({types});" for name, (result, types, _) in PROTOTYPES.items())
        program.types.append(f"struct hooks {{ {members} }};")
        if frame.chance(0.75):
            program.define_variable("hooks", "struct hooks hooks", "{malloc, realloc, free}")
        else:
            program.define_variable("hook_table", "struct hooks hook_table", "{malloc, realloc, free}")
            program.define_variable("current_hooks", "struct hooks *current_hooks", "&hook_table")
    return f"hooks.{function}" if "hooks" in program.definitions else f"current_hooks->{function}"


def spelling(frame: Frame, function: str) -> str:
    allocator = frame.pick(frame.program.allocators)
    if allocator == "libc":
        return function
    if allocator == "described":
        return f"described_{function}"
    return wrapper(frame, function) if allocator == "wrapper" else hook(frame, function)


@contextmanager
def only_libc(frame: Frame) -> Iterator[None]:
    """No wrappers, which may abort, and no hooks."""
    allocators, frame.program.allocators = frame.program.allocators, ["libc"]
    yield
    frame.program.allocators = allocators


def factors(frame: Frame, size: str) -> str:
    """A count and a size whose product is at least SIZE."""
    return frame.pick([f"{size}, 1", f"1, {size}", f"({size} + 7) / 8, 8", f"3, ({size} + 2) / 3"])


def check(frame: Frame, variable: str, on_failure: Callable[[], None] | None = None) -> None:
    if on_failure:
        with frame.braces(f"if (!{variable})"):
            on_failure()
    elif frame.chance(0.6):
        frame.emit(f"if (!{variable}) abort();")


def allocate(frame: Frame, variable: str, size: str, on_failure: Callable[[], None] | None = None) -> bool:
    """Points VARIABLE at SIZE new bytes. Returns whether they are zero."""
    method = frame.random.choices(list(METHODS), list(METHODS.values()))[0]
    alignment = frame.pick([16, 16, 32, 64])
    is_described = "described" in frame.program.allocators and frame.chance(0.7)
    if method == "calloc" and is_described:
        frame.emit(f"{variable} = library_zeroed(0, {size});")
    elif method == "malloc" and is_described and not on_failure and frame.chance(0.5):
        frame.emit(f"{variable} = library_insist({factors(frame, size)});")
    elif method == "calloc":
        frame.emit(f"{variable} = calloc(1, {size});")
    elif method == "realloc":
        frame.emit(f"{variable} = {spelling(frame, 'realloc')}(NULL, {size});")
    elif method == "reallocarray":
        frame.emit(f"{variable} = reallocarray(NULL, {factors(frame, size)});")
    elif method == "aligned":
        frame.emit(f"{variable} = aligned_alloc({alignment}, ({size} + {alignment - 1}) & -{alignment}ul);")
    elif method == "posix":
        frame.emit(f"{{ void *b; {variable} = posix_memalign(&b, {alignment}, {size}) ? NULL : b; }}")
    else:
        frame.emit(f"{variable} = {spelling(frame, 'malloc')}({size});")
    check(frame, variable, on_failure)
    if frame.chance(frame.program.escape_rate / 4):
        frame.emit(f"MIX((u64){variable} % {alignment if method in ('aligned', 'posix') else 16});")
    if method == "memset":
        frame.emit(f"memset({variable}, 0, {size});")
    return method in ("calloc", "memset")


def reallocate(frame: Frame, place: str, size: str) -> None:
    if frame.chance(0.25):
        call = f"reallocarray({place}, {factors(frame, size)})"
    else:
        call = f"{spelling(frame, 'realloc')}({place}, {size})"
    if frame.chance(0.5):
        frame.emit(f"{place} = {call};")
        check(frame, place)
    else:
        frame.emit(f"{{ void *moved = {call}; if (!moved) abort(); {place} = moved; }}")


def free(frame: Frame, address: str) -> None:
    function = "checker_free" if frame.chance(frame.program.escape_rate / 8) else spelling(frame, "free")
    frame.emit(f"{function}({address});")


def write_hook_replacement(frame: Frame) -> None:
    """Blocks may be live, so one hook allocates what another frees."""
    function = frame.pick(list(PROTOTYPES))
    result, parameters, arguments = PROTOTYPES[function]
    call = f"{'' if function == 'free' else 'return '}{function}({arguments});"
    name = f"counting_{function}"
    frame.helper(name, f"{result}{name}({parameters})", lambda body: body.emit(f"{counter(body)} += 1000;", call))
    frame.emit(f"{hook(frame, function)} = {frame.condition()} ? {name} : {function};")


@rule(STATEMENTS, 3)
def replace_hook(frame: Frame) -> bool:
    if frame.program.replaces_hooks:
        write_hook_replacement(frame)
    return frame.program.replaces_hooks
