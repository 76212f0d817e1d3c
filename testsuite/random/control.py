# SPDX-License-Identifier: GPL-3.0-or-later
"""Rules for branches, loops and jumps."""

from collections.abc import Iterator
from contextlib import contextmanager

from frame import STATEMENTS, Exit, Frame, rule
from ownership import pick_kind


@contextmanager
def exits(frame: Frame, *statements: str) -> Iterator[None]:
    """Offers jumps that leave the scopes opened from here on."""
    outer = frame.exits
    keywords = [jump for jump in statements if not jump.startswith("goto")]
    frame.exits = [jump for jump in outer if jump.statement not in keywords]
    frame.exits += [Exit(statement, len(frame.scopes)) for statement in statements]
    yield
    frame.exits = outer


def leave(frame: Frame) -> None:
    if frame.exits and frame.chance(0.75):
        jump = frame.pick(frame.exits)
        frame.unwind(jump.depth)
        frame.emit(f"{jump.statement};")
    elif frame.write_return:
        frame.write_return()


@rule(STATEMENTS, 5)
def branch(frame: Frame) -> bool:
    frame.block(f"if ({frame.condition() if frame.chance(0.8) else frame.rare_condition()})")
    if frame.chance(0.4):
        frame.block("else")
    return True


@rule(STATEMENTS, 1)
def switch(frame: Frame) -> bool:
    with frame.braces(f"switch ({frame.number()} % 4)"), exits(frame, "break"):
        for label in ("case 0:", "case 2:", "default:"):
            frame.block(label, frame.pick(["break;", "break;", ""]))
    return True


@rule(STATEMENTS, 7)
def loop(frame: Frame) -> bool:
    most = frame.pick([2, 3, 5, 12])
    if not frame.can_repeat(most):
        return False
    count = frame.program.fresh_name("i")
    trips = frame.pick([str(most), f"{frame.number()} % {most + 1}"])
    with frame.repeating(most), exits(frame, "break", "continue"):
        with frame.braces(f"for (u64 {count} = {trips}; {count}; {count}--)"), frame.scope():
            frame.emit(f"MIX({count});")
            frame.statements()
    return True


@rule(STATEMENTS, 1.5)
def irreducible_loop(frame: Frame) -> bool:
    if not frame.can_repeat(3):
        return False
    count, top, middle = (frame.program.fresh_name(stem) for stem in ("i", "top", "middle"))
    frame.emit(f"int {count} = 3;", f"if ({frame.condition()}) goto {middle};")
    with frame.repeating(3):
        frame.block(f"{top}:")
        frame.block(f"{middle}:")
    frame.emit(f"MIX({count});", f"if (--{count}) goto {top};")
    return True


@rule(STATEMENTS, 3)
def early_exit(frame: Frame) -> bool:
    with frame.braces(f"if ({frame.rare_condition()})"):
        leave(frame)
    return True


@rule(STATEMENTS, 1.5)
def declare_or_leave(frame: Frame) -> bool:
    """Handles running out of memory."""
    kind, _ = pick_kind(frame)
    frame.own(kind.create(frame, lambda: leave(frame)))
    return True


@rule(STATEMENTS, 2.5)
def goto_ladder(frame: Frame) -> bool:
    """Each failure jumps to the label that frees what is already there."""

    def rung(remaining: int, failed: str) -> None:
        kind, _ = pick_kind(frame)
        undo = frame.program.fresh_name("undo")
        with frame.scope():
            frame.own(kind.create(frame, lambda: frame.emit(f"goto {failed};")))
            frame.emit(f"if ({frame.rare_condition()}) goto {undo};")
            if remaining and frame.has_room():
                rung(remaining - 1, undo)
            else:
                with exits(frame, f"goto {undo}"):
                    frame.block()
            frame.emit(f"{undo}:;")

    done = frame.program.fresh_name("done")
    rung(frame.random.randint(0, 2), done)
    frame.emit(f"{done}:;")
    return True
