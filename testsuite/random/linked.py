# SPDX-License-Identifier: GPL-3.0-or-later
"""Lists and search trees. One pointer owns all the nodes, and NULL is the empty one."""

from abc import abstractmethod
from collections.abc import Callable

import heap
from frame import Frame, Kind, Pointer


class Linked(Kind):
    is_null_when_empty = True
    links: tuple[str, ...]

    def __init__(self, name: str, payload: Kind | None, padding: int) -> None:
        self.name = name
        self.pointee = f"struct {name}"
        self.payload = payload
        self.padding = padding

    def definition(self) -> str:
        members = ["u32 key;", f"u8 padding[{self.padding}];", *(f"{self.pointee} *{link};" for link in self.links)]
        if self.payload:
            members += [f"{t}{name};" for t, name in zip(self.payload.part_types(), self.payload.part_names("load"))]
        return f"{self.pointee} {{ {' '.join(members)} }};"

    def owned_kinds(self) -> set[Kind]:
        return {self} | (self.payload.owned_kinds() if self.payload else set())

    def loads(self, node: object) -> list[Pointer]:
        return [Pointer(self.payload, self.payload.part_names(f"{node}->load"))] if self.payload else []

    def new_node(self, frame: Frame) -> Pointer:
        def write_node(body: Frame) -> Pointer:
            node = body.variable(self, False)
            if not heap.allocate(body, str(node), f"sizeof *{node}"):
                body.emit(" ".join(f"{node}->{link} = NULL;" for link in self.links))
            body.emit(f"{node}->key = h >> 40;")
            for load in self.loads(node):
                body.assign(load, load.kind.create(body))
            return node

        if not self.payload and frame.chance(0.5):
            return write_node(frame)
        name = f"new_{self.name}"
        frame.helper(name, f"{self.pointee} *{name}(u64 h)", lambda body: body.emit(f"return {write_node(body)};"))
        return frame.variable(self, False, [f"{name}(h)"])

    def free_node(self, frame: Frame, node: object) -> None:
        for load in self.loads(node):
            frame.release(load)
        heap.free(frame, str(node))

    def read_node(self, frame: Frame, node: str) -> None:
        frame.emit(f"MIX({node}->key);")
        for load in self.loads(node):
            frame.read(load)

    @abstractmethod
    def insert(self, frame: Frame, place: Pointer) -> None:
        """Adds one node."""

    @abstractmethod
    def detach(self, frame: Frame, place: Pointer) -> Pointer:
        """Takes one node out of a structure that is not empty, and clears its links."""

    def repeat(self, frame: Frame, action: Callable[[], None]) -> None:
        most = next(most for most in (frame.pick([5, 20, 200]), 5, 2) if most == 2 or frame.can_repeat(most // 4))
        count = frame.program.fresh_name("i")
        with frame.braces(f"for (u64 {count} = {frame.number()} % {most + 1}; {count}; {count}--)"):
            frame.emit(f"MIX({count});")
            action()
        frame.note_repeats(most // 4)

    def create(self, frame: Frame, on_failure: Callable[[], None] | None = None) -> Pointer:
        pointer = frame.variable(self, True, ["NULL"])
        self.repeat(frame, lambda: self.insert(frame, pointer))
        return pointer

    def write(self, frame: Frame, pointer: Pointer) -> None:
        frame.emit(f"if ({pointer}) {pointer}->key ^= {frame.operand()};")

    def remove(self, frame: Frame, place: Pointer) -> None:
        """Frees one node, or now and then lets it outlive the rest."""
        with frame.braces(f"if ({place})"):
            node = self.detach(frame, place)
            may_outlive = frame.function and frame.chance(0.1 + frame.program.escape_rate)
            if not may_outlive or not frame.can_change(frame.global_place(self)):
                self.free_node(frame, node)
                return
            with frame.braces(f"if ({frame.rare_condition()})"):
                frame.store(frame.global_place(self), node)
            with frame.braces("else"):
                self.free_node(frame, node)

    def reshape(self, frame: Frame, place: Pointer) -> None:
        def churn() -> None:
            self.insert(frame, place)
            self.remove(frame, place)

        if frame.chance(0.5):
            self.repeat(frame, churn)
        else:
            frame.pick([self.insert, self.remove])(frame, place)


class List(Linked):
    links = ("next",)

    def insert(self, frame: Frame, place: Pointer) -> None:
        node = self.new_node(frame)
        if frame.chance(0.6):
            frame.emit(f"{node}->next = {place}; {place} = {node};")
            return
        with frame.braces():
            frame.emit(f"{self.pointee} **link = &{place};")
            frame.emit(f"while (*link && (*link)->key < {node}->key) link = &(*link)->next;")
            frame.emit(f"{node}->next = *link; *link = {node};")

    def detach(self, frame: Frame, place: Pointer) -> Pointer:
        if frame.chance(0.3):
            frame.emit(f"{self.pointee} *reversed = NULL;")
            with frame.braces(f"for ({self.pointee} *at = {place}, *next; at; at = next)"):
                frame.emit("next = at->next; at->next = reversed; reversed = at;")
            frame.emit(f"{place} = reversed;")
        node = frame.copy(place)
        frame.emit(f"{place} = {node}->next; {node}->next = NULL;")
        return node

    def read(self, frame: Frame, pointer: Pointer) -> None:
        node = frame.program.fresh_name("n")
        with frame.braces(f"for ({self.pointee} *{node} = {pointer}; {node}; {node} = {node}->next)"):
            self.read_node(frame, node)

    def destroy(self, frame: Frame, pointer: Pointer) -> None:
        node = frame.program.fresh_name("n")
        with frame.braces(f"for ({self.pointee} *{node} = {pointer}, *next; {node}; {node} = next)"):
            frame.emit(f"next = {node}->next;")
            self.free_node(frame, node)


class Tree(Linked):
    links = ("left", "right")

    def insert(self, frame: Frame, place: Pointer) -> None:
        name = f"insert_{self.name}"

        def write_body(body: Frame) -> None:
            with body.braces("if (!tree)"):
                body.emit(f"return {self.new_node(body)};")
            body.emit(
                f"if (h >> 40 < tree->key) tree->left = {name}(h, tree->left);",
                f"else tree->right = {name}(h * 3, tree->right);",
                "return tree;",
            )

        frame.helper(name, f"{self.pointee} *{name}(u64 h, {self.pointee} *tree)", write_body)
        frame.emit(f"{place} = {name}(h, {place});")

    def detach(self, frame: Frame, place: Pointer) -> Pointer:
        frame.emit(f"{self.pointee} **link = &{place};", "while ((*link)->left) link = &(*link)->left;")
        node = frame.variable(self, False, ["*link"])
        frame.emit(f"*link = {node}->right; {node}->right = NULL;")
        return node

    def read(self, frame: Frame, pointer: Pointer) -> None:
        name = f"walk_{self.name}"

        def write_body(body: Frame) -> None:
            body.emit("if (!tree) return h;", f"h = {name}(h, tree->left);")
            self.read_node(body, "tree")
            body.emit(f"return {name}(h, tree->right);")

        frame.helper(name, f"u64 {name}(u64 h, {self.pointee} *tree)", write_body)
        frame.emit(f"h = {name}(h, {pointer});")

    def destroy(self, frame: Frame, pointer: Pointer) -> None:
        name = f"fell_{self.name}"

        def write_body(body: Frame) -> None:
            body.emit("if (!tree) return;", f"{name}(tree->left);", f"{name}(tree->right);")
            self.free_node(body, "tree")

        frame.helper(name, f"void {name}({self.pointee} *tree)", write_body)
        frame.emit(f"{name}({pointer});")
