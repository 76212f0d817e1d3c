# SPDX-License-Identifier: GPL-3.0-or-later
"""Rules for setjmp and longjmp. A frame that is left frees its blocks first, or hands one to the callee that jumps."""

from dataclasses import replace

import calls
from frame import CONSUMERS, STATEMENTS, Frame, Function, Parameter, Pointer, Signature, rule
from ownership import pick_leaf_kind


def catcher(frame: Frame) -> str:
    frame.program.headers.add("setjmp.h")
    frame.program.define_variable("thrown", "u64 thrown")
    return frame.program.define_variable("catcher", "jmp_buf *catcher")


def throw(frame: Frame, value: str = "h") -> None:
    frame.emit(f"thrown = {value}; longjmp(*{catcher(frame)}, 1);")


def always_jump(frame: Frame) -> bool:
    owners = [place for place in frame.changeable_places() if place.is_local]
    last = frame.pick(owners) if owners and frame.chance(0.6) else None
    frame.unwind(0, last)
    if last:
        signature = Signature((Parameter("gift", last.kind, last.nullable),), write_jump=always_jump)
        if frame.has_room() and calls.call(frame, None, last, signature):
            frame.emit("__builtin_unreachable();" if frame.chance(0.5) else "return h;")
            return True
        frame.release(last)
    throw(frame)
    return True


def sometimes_jump(frame: Frame) -> bool:
    with frame.braces(f"if ({frame.pick([frame.condition, frame.rare_condition])()})"):
        always_jump(frame)
    return False


def catching(frame: Frame, function: Function, may_own: bool = True) -> str:
    """The relay is a function of its own, so that no variable changes between its setjmp and the longjmp."""

    def write_body(body: Frame) -> None:
        owned = pick_leaf_kind(body).create(body) if may_own and body.chance(0.3) else None
        body.emit(f"jmp_buf here, *outer = {catcher(body)};", "catcher = &here;", "if (setjmp(here)) h = thrown;")
        body.emit(f"else h = {function.name}({', '.join(calls.parameter_names(function.signature))});")
        body.emit("catcher = outer;")
        if owned:
            body.read(owned)
            body.release(owned)
        body.emit("return h;")

    name = f"try_{function.name}"
    return frame.helper(name, calls.declaration(function.signature, name), write_body)


def call_and_catch(frame: Frame, gift: Pointer | None) -> bool:
    # A jump out of a recursion would leak the outer levels' blocks.
    signature = replace(calls.invent_signature(frame, None, gift), recursion_depth=0, write_jump=sometimes_jump)
    return calls.call(frame, None, gift, signature, catching) is not None


@rule(STATEMENTS, 2.5)
def call_that_may_jump(frame: Frame) -> bool:
    return call_and_catch(frame, None)


@rule(CONSUMERS, 0.4)
def give_to_callee_that_may_jump(frame: Frame, pointer: Pointer) -> bool:
    return call_and_catch(frame, pointer)
