# SPDX-License-Identifier: GPL-3.0-or-later
"""The model of ownership that keeps random programs free of undefined behaviour.

Every block has one owner, a *place*: a local, a field, an element, a global, or `*parameter`. Between
statements each place holds a whole, initialized object, or NULL if it is nullable. Any other pointer is a
*borrow*, which lasts for a scope and *holds* what it came from. A held local cannot change. Other places may
be aliased, so they are held by kind: no such place can change if that might free or move an object of the kind.

The modules that know statements register them here, so that any of them can nest inside any other.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TypeVar

from program import Program

Item = TypeVar("Item")

# How often one statement may run for each call of the outermost function.
MAX_REPEATS = 60
MAX_NESTING = 5


@dataclass(frozen=True)
class Pointer:
    """A place or a borrow. PARTS are C expressions: the address, then the length if the kind needs one."""

    kind: Kind
    parts: tuple[str, ...]
    nullable: bool = False
    is_local: bool = False
    container_holds: Holds = frozenset()
    own_holds: Holds = frozenset()

    def __str__(self) -> str:
        return self.parts[0]

    @property
    def holds(self) -> Holds:
        """What must not change while the object is in use."""
        return self.container_holds | self.own_holds

    def as_local(self) -> Pointer:
        return replace(self, is_local=True, own_holds=frozenset([str(self)]))

    def as_shared_place(self, container_holds: Holds = frozenset()) -> Pointer:
        return replace(self, container_holds=container_holds, own_holds=frozenset([self.kind]))


class Kind(ABC):
    """A type of heap object, and the code that makes, uses and destroys one."""

    name: str
    pointee: str
    has_length = False
    is_null_when_empty = False

    def part_types(self) -> list[str]:
        return [f"{self.pointee} *", "size_t "][: 1 + self.has_length]

    def part_names(self, name: str) -> tuple[str, ...]:
        return (name, f"{name}_n")[: 1 + self.has_length]

    def owned_kinds(self) -> set[Kind]:
        """This kind and all that its objects own."""
        return {self}

    def children(self, frame: Frame, pointer: Pointer) -> list[Pointer]:
        return []

    def view(self, frame: Frame, pointer: Pointer) -> Pointer | None:
        """Some run of numbers inside the object, as a borrowed array."""
        return None

    @abstractmethod
    def create(self, frame: Frame, on_failure: Callable[[], None] | None = None) -> Pointer:
        """Allocates and initializes an object. ON_FAILURE writes the code for running out of memory."""

    @abstractmethod
    def read(self, frame: Frame, pointer: Pointer) -> None:
        """Mixes some of the object into the hash."""

    @abstractmethod
    def write(self, frame: Frame, pointer: Pointer) -> None:
        """Changes numbers in the object, but no ownership."""

    @abstractmethod
    def reshape(self, frame: Frame, place: Pointer) -> None:
        """Grows, shrinks or relinks the object, which may move it."""

    @abstractmethod
    def destroy(self, frame: Frame, pointer: Pointer) -> None:
        """Frees the object and all it owns."""


Holds = frozenset[str | Kind]


@dataclass
class Scope:
    owners: list[Pointer] = field(default_factory=list)
    borrows: list[Pointer] = field(default_factory=list)
    cleanups: list[Callable[[], None]] = field(default_factory=list)
    holds: Holds = frozenset()


@dataclass(frozen=True)
class Exit:
    """A jump that leaves all scopes but the first DEPTH."""

    statement: str
    depth: int


# A rule writes nothing and returns False or None where it does not apply.
Statement = Callable[["Frame"], bool]
Producer = Callable[["Frame", Kind, bool], Pointer | None]
Consumer = Callable[["Frame", Pointer], bool]
STATEMENTS: dict[Statement, float] = {}
PRODUCERS: dict[Producer, float] = {}
CONSUMERS: dict[Consumer, float] = {}


def rule(table: dict[Item, float], weight: float) -> Callable[[Item], Item]:
    def register(function: Item) -> Item:
        table[function] = weight
        return function

    return register


@dataclass
class World:
    """What all the functions of one program share."""

    program: Program
    kinds: list[Kind] = field(default_factory=list)
    globals: dict[Kind, Pointer] = field(default_factory=dict)
    functions: list[Function] = field(default_factory=list)
    emphasis: dict[object, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Parameter:
    role: str  # borrow, place or gift
    kind: Kind
    nullable: bool


@dataclass(frozen=True)
class Signature:
    parameters: tuple[Parameter, ...]
    result: Parameter | None = None  # A borrow or a gift.
    uses_out_parameter: bool = False
    recursion_depth: int = 0
    cargo_words: int = 0  # The size of a struct that is passed by value.
    # Writes a longjmp before a return, and says whether it replaces the return. Only a catcher may call such code.
    write_jump: Callable[[Frame], bool] | None = None


@dataclass
class Function:
    name: str
    signature: Signature
    held_on_entry: Holds
    changed_kinds: set[Kind] = field(default_factory=set)
    repeats: int = 1
    self_calls_left: int = 0


class Frame:
    """One function's body while it is written. Without a FUNCTION it is a helper, which applies no rules."""

    def __init__(self, world: World, file: int, function: Function | None = None, repeats: int = 1) -> None:
        self.world = world
        self.program = world.program
        self.random = world.program.random
        self.chance = world.program.chance
        self.file = file
        self.function = function
        self.repeats_on_entry = self.repeats = repeats
        self.lines: list[str] = []
        self.indent = 0
        self.call_depth = 0
        self.lines_reserved = 0
        self.scopes = [Scope(holds=function.held_on_entry if function else frozenset())]
        self.outer_places: list[Pointer] = []
        self.exits: list[Exit] = []
        self.write_return: Callable[[], None] | None = None

    def emit(self, *lines: str) -> None:
        self.lines += ["    " * self.indent + line for line in lines]
        self.program.lines_left -= len(lines)

    @contextmanager
    def braces(self, opening: str = "", closing: str = "") -> Iterator[None]:
        self.emit(f"{opening} {{".lstrip())
        self.indent += 1
        yield
        self.indent -= 1
        self.emit(f"}} {closing}".rstrip())

    @contextmanager
    def unless_null(self, pointer: Pointer) -> Iterator[None]:
        if pointer.nullable and not pointer.kind.is_null_when_empty:
            with self.braces(f"if ({pointer})"):
                yield
        else:
            yield

    def helper(self, name: str, declaration: str, write_body: Callable[[Frame], None]) -> str:
        if name not in self.program.definitions:
            body = Frame(self.world, self.program.file_near(self.file))
            write_body(body)
            self.program.define_function(name, declaration, body.lines, body.file)
        return name

    def pick(self, items: Sequence[Item]) -> Item:
        return self.random.choice(items)

    def number(self) -> str:
        """An expression on the hash `h`, which every function has and the compiler cannot know."""
        return f"(h >> {self.random.randrange(16, 48)})"

    def operand(self) -> str:
        return self.number() if self.chance(0.8) else f"{self.random.randrange(300)}ul"

    def condition(self) -> str:
        return f"{self.number()} % {self.pick([2, 2, 3, 4])} {self.pick(['==', '!='])} 0"

    def rare_condition(self) -> str:
        test = f"{self.number()} % {self.pick([5, 8, 13])} == 0"
        return f"__builtin_expect({test}, 0)" if self.chance(0.5) else test

    def constant(self, expression: str) -> str:
        name = self.program.fresh_name("k")
        self.emit(f"const u64 {name} = {expression};")
        return name

    def variable(self, kind: Kind, nullable: bool, values: Sequence[str] = ()) -> Pointer:
        """Declares a pointer that no rule can see yet."""
        names = kind.part_names(self.program.fresh_name("p"))
        initializers = [f" = {value}" for value in values] or [""] * len(names)
        self.emit(" ".join(f"{t}{name}{value};" for t, name, value in zip(kind.part_types(), names, initializers)))
        return Pointer(kind, names, nullable)

    def copy(self, pointer: Pointer) -> Pointer:
        return self.variable(pointer.kind, pointer.nullable, pointer.parts)

    def assign(self, target: Pointer, source: Pointer | None) -> None:
        values = source.parts if source else ("NULL", "0")
        self.emit(" ".join(f"{part} = {value};" for part, value in zip(target.parts, values)))

    def held(self) -> Holds:
        return frozenset().union(*(scope.holds for scope in self.scopes))

    @contextmanager
    def holding(self, holds: Holds) -> Iterator[None]:
        scope = self.scopes[-1]
        before = scope.holds
        scope.holds |= holds
        yield
        scope.holds = before

    def can_change(self, place: Pointer) -> bool:
        held = self.held() | place.container_holds
        return str(place) not in held if place.is_local else held.isdisjoint(place.kind.owned_kinds())

    def note_change(self, place: Pointer) -> None:
        if self.function and not place.is_local:
            self.function.changed_kinds |= place.kind.owned_kinds()

    def global_place(self, kind: Kind) -> Pointer:
        if kind not in self.world.globals:
            names = kind.part_names(f"kept_{kind.name}")
            for part_type, name in zip(kind.part_types(), names):
                self.program.define_variable(name, part_type + name)
            self.world.globals[kind] = Pointer(kind, names, nullable=True).as_shared_place()
        return self.world.globals[kind]

    def places(self) -> list[Pointer]:
        found = [owner for scope in self.scopes for owner in scope.owners] + self.outer_places
        if self.chance(self.program.escape_rate):
            found += self.world.globals.values()
        parents = found + [borrow for scope in self.scopes for borrow in scope.borrows]
        while parents:
            parents = [c for parent in parents if not parent.nullable for c in parent.kind.children(self, parent)]
            found += parents
        return found

    def changeable_places(self, kind: Kind | None = None) -> list[Pointer]:
        return [place for place in self.places() if kind in (None, place.kind) and self.can_change(place)]

    def pointers(self, kind: Kind | None = None) -> list[Pointer]:
        """All that can be read. Borrows count twice, since they are made in order to be used."""
        found = self.places() + 2 * [borrow for scope in self.scopes for borrow in scope.borrows]
        return [pointer for pointer in found if kind in (None, pointer.kind)]

    def objects(self, kind: Kind | None = None) -> list[Pointer]:
        return [pointer for pointer in self.pointers(kind) if not pointer.nullable]

    def has_room(self) -> bool:
        return bool(self.function) and self.program.lines_left > self.lines_reserved and self.indent < MAX_NESTING

    def can_repeat(self, times: int) -> bool:
        return self.repeats * times <= MAX_REPEATS

    def note_repeats(self, times: int) -> None:
        if self.function:
            self.function.repeats = max(self.function.repeats, self.repeats * times // self.repeats_on_entry)

    @contextmanager
    def repeating(self, times: int) -> Iterator[None]:
        self.note_repeats(times)
        self.repeats *= times
        yield
        self.repeats //= times

    def can_afford(self, cost: int) -> bool:
        """Whether there is time here for something as slow as COST statements. If so, it is taken as written."""
        if affordable := self.can_repeat(cost):
            self.note_repeats(cost)
        return affordable

    def shuffled_rules(self, table: dict[Item, float]) -> list[Item]:
        """The rules in a weighted random order, or none once the program is long enough."""
        if not self.has_room():
            return []
        return sorted(table, key=lambda entry: self.random.expovariate(table[entry] * self.world.emphasis[entry]))

    def produce(self, kind: Kind, nullable: bool) -> Pointer:
        """Returns a variable that owns an object. The caller must find it a place or consume it."""
        for producer in self.shuffled_rules(PRODUCERS):
            if pointer := producer(self, kind, nullable):
                return replace(pointer, nullable=nullable)
        return replace(kind.create(self), nullable=nullable)

    def consume(self, pointer: Pointer) -> None:
        """Ends this function's ownership of an object that is no longer in any place."""
        if not any(consumer(self, pointer) for consumer in self.shuffled_rules(CONSUMERS)):
            self.read(pointer)
            self.release(pointer)

    def read(self, pointer: Pointer) -> None:
        with self.unless_null(pointer):
            pointer.kind.read(self, pointer)

    def release(self, pointer: Pointer) -> None:
        kind = pointer.kind
        if len(kind.owned_kinds()) == 1 and self.chance(0.7) or self.chance(0.2):
            with self.unless_null(pointer):
                kind.destroy(self, pointer)
            return
        parameter = Pointer(kind, kind.part_names("p"), nullable=True)

        def write_destructor(body: Frame) -> None:
            with body.unless_null(parameter):
                kind.destroy(body, parameter)

        name = f"delete_{kind.name}"
        parameters = ", ".join(t + part for t, part in zip(kind.part_types(), parameter.parts))
        self.helper(name, f"void {name}({parameters})", write_destructor)
        self.emit(f"{name}({', '.join(pointer.parts)});")

    def store(self, place: Pointer, pointer: Pointer) -> None:
        """Gives an object to a changeable place, freeing what was there."""
        self.note_change(place)
        self.release(place)
        self.assign(place, pointer)

    def own(self, pointer: Pointer) -> None:
        self.scopes[-1].owners.append(pointer.as_local())

    def statements(self, most: int = 3) -> None:
        for _ in range(self.random.randint(1, most)):
            if not any(statement(self) for statement in self.shuffled_rules(STATEMENTS)):
                # Out of room: still use the newest borrows, or they would have been made for nothing.
                for pointer in self.scopes[-1].borrows or self.objects()[:1]:
                    if not pointer.nullable and self.chance(0.5):
                        pointer.kind.write(self, pointer)
                    else:
                        self.read(pointer)
                return

    @contextmanager
    def scope(self, holds: Holds = frozenset(), borrows: Sequence[Pointer] = ()) -> Iterator[Scope]:
        scope = Scope(borrows=list(borrows), holds=holds)
        self.scopes.append(scope)
        yield scope
        while scope.owners:
            self.consume(scope.owners.pop(self.random.randrange(len(scope.owners))))
        for cleanup in reversed(scope.cleanups):
            cleanup()
        self.scopes.pop()

    def block(self, opening: str = "", closing: str = "") -> None:
        with self.braces(opening, closing), self.scope():
            self.statements()

    def unwind(self, depth: int, spared: Pointer | None = None) -> None:
        """Writes the clean-up for a jump out of all scopes but the first DEPTH."""
        for scope in reversed(self.scopes[depth:]):
            for owner in scope.owners:
                if owner != spared:
                    self.release(owner)
            for cleanup in reversed(scope.cleanups):
                cleanup()
