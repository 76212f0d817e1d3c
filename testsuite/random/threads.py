# SPDX-License-Identifier: GPL-3.0-or-later
"""Rules for threads. Only one runs at a time, so any code may run in one without a race."""

from collections.abc import Callable

import calls
import heap
from frame import CONSUMERS, PRODUCERS, STATEMENTS, Frame, Function, Kind, Parameter, Pointer, rule

# Starting a thread takes about as long as this many statements.
THREAD_COST = 10


def job_relay(frame: Frame, function: Function, name: str, deliver: Callable[[Frame, str], None]) -> str:
    """A relay that packs the arguments into `*job`. DELIVER must see to it that the named function gets `job`."""
    result_type, parameters = calls.prototype(function.signature)
    names = calls.parameter_names(function.signature)
    job, runner = f"struct job_{function.name}", f"run_{function.name}"
    frame.program.define_type(f"{job} {{ {'; '.join(parameters)}; {result_type}result; }};")
    arguments = ", ".join(f"job->{name}" for name in names)
    lines = [f"{job} *job = data;", f"job->result = {function.name}({arguments});", "return job;"]
    frame.helper(runner, f"void *{runner}(void *data)", lambda body: body.emit(*lines))

    def write_body(body: Frame) -> None:
        is_allocated = body.chance(0.5)
        body.emit(f"{job} *job;" if is_allocated else f"{job} local, *job = &local;")
        if is_allocated:
            heap.allocate(body, "job", "sizeof *job")
        body.emit(" ".join(f"job->{name} = {name};" for name in names))
        deliver(body, runner)
        body.emit(f"{result_type}result = job->result;")
        if is_allocated:
            heap.free(body, "job")
        body.emit("return result;")

    return frame.helper(name, calls.declaration(function.signature, name), write_body)


def in_thread(frame: Frame, function: Function) -> str:
    def deliver(body: Frame, runner: str) -> None:
        body.emit("pthread_t thread;", f"if (pthread_create(&thread, NULL, {runner}, job)) abort();")
        through_result = "void *back; pthread_join(thread, &back); job = back;"
        body.emit(body.pick(["pthread_join(thread, NULL);", through_result]))

    frame.program.headers.add("pthread.h")
    return job_relay(frame, function, f"thread_{function.name}", deliver)


@rule(STATEMENTS, 1.2)
def call_in_thread(frame: Frame) -> bool:
    return frame.can_afford(THREAD_COST) and calls.call(frame, None, relay=in_thread) is not None


@rule(PRODUCERS, 0.2)
def construct_in_thread(frame: Frame, kind: Kind, nullable: bool) -> Pointer | None:
    if not frame.can_afford(THREAD_COST):
        return None
    outcome = calls.call(frame, Parameter("gift", kind, nullable), relay=in_thread)
    return outcome[0] if outcome else None


@rule(CONSUMERS, 0.2)
def give_to_thread(frame: Frame, pointer: Pointer) -> bool:
    return frame.can_afford(THREAD_COST) and calls.call(frame, None, pointer, relay=in_thread) is not None


def join_heir(frame: Frame) -> str:
    """Returns a statement that lets the waiting thread run, if there is one, and joins it."""
    program = frame.program
    program.headers |= {"pthread.h", "semaphore.h"}
    program.define_variable("heir", "pthread_t heir")
    program.define_variable("has_heir", "volatile int has_heir")
    program.define_variable("heir_gate", "sem_t heir_gate", "{0}")
    lines = ["void *result = NULL;", "if (has_heir) { sem_post(&heir_gate); pthread_join(heir, &result); }"]
    lines += ["has_heir = 0;", "return (u64)result;"]
    return f"MIX({frame.helper('join_heir', 'u64 join_heir(void)', lambda body: body.emit(*lines))}());"


def join_last_heir(main: Frame) -> None:
    if "heir" in main.program.definitions:
        main.emit(join_heir(main))


@rule(CONSUMERS, 0.4)
def leave_to_thread(frame: Frame, pointer: Pointer) -> bool:
    """The thread reads and frees the object only when the next one is due, long after this frame may have ended."""
    kind = pointer.kind
    if kind.has_length or not frame.can_afford(THREAD_COST):
        return False

    def write_body(body: Frame) -> None:
        body.emit("u64 h = 1;", "while (sem_wait(&heir_gate)) {}")
        inherited = body.variable(kind, True, ["data"])
        body.read(inherited)
        body.release(inherited)
        body.emit("return (void *)h;")

    name = f"inherit_{kind.name}"
    frame.emit(join_heir(frame), "sem_init(&heir_gate, 0, 0);", "has_heir = 1;")
    frame.helper(name, f"void *{name}(void *data)", write_body)
    frame.emit(f"if (pthread_create(&heir, NULL, {name}, {pointer})) abort();")
    return True
