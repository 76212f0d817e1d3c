# SPDX-License-Identifier: GPL-3.0-or-later
"""A random program's top-level definitions, and their layout in files."""

import random
import re
from dataclasses import dataclass

HEADER_NAME = "program.h"

# The C library's headers take about as long to compile as the program, so only flags that concern them bring them in.
PRELUDE = """\
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long u64;
typedef __SIZE_TYPE__ size_t;
#define MIX(value) (h = (h ^ (u64)(value)) * 0x9e3779b97f4a7c15u + 1)
#if defined _GNU_SOURCE || defined _DEFAULT_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#else
#define NULL ((void *)0)
void *malloc(size_t), *calloc(size_t, size_t), *realloc(void *, size_t), *aligned_alloc(size_t, size_t);
void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t), *memchr(const void *, int, size_t);
char *strdup(const char *), *strndup(const char *, size_t), *strchr(const char *, int);
char *strcpy(char *, const char *), *strcat(char *, const char *);
int posix_memalign(void **, size_t, size_t), snprintf(char *, size_t, const char *, ...);
int strcmp(const char *, const char *), vsnprintf(char *, size_t, const char *, __builtin_va_list);
size_t strlen(const char *);
u64 strtoul(const char *, char **, int);
void free(void *), abort(void), exit(int), *reallocarray(void *, size_t, size_t);
#endif
#ifndef _GNU_SOURCE
int asprintf(char **, const char *, ...);
char *strsep(char **, const char *);
#endif
u64 checker_start(void), checker_hash(const void *, size_t), checker_starve(u64 (*)(u64), u64);
void checker_finish(u64), checker_scribble(void), checker_free(void *), *checker_launder(void *), checker_lap(void);
int checker_may_fork(void);
void *library_take(size_t), *library_insist(size_t, size_t), *library_zeroed(int, size_t);
void *library_resize(size_t, void *), library_drop(int, void *);
char *library_text(const char *), *library_prefix(const char *, size_t);
#define described_malloc library_take
#define described_realloc(block, size) library_resize(size, block)
#define described_free(block) library_drop(0, block)
"""


@dataclass
class Definition:
    """A function or a global variable."""

    name: str
    declaration: str
    rest: str
    file: int
    is_function: bool


class Program:
    """What has been written so far, and the habits that make this seed's program unlike the others."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.file_count = self.random.choice([1, 1, 1, 2, 2, 3])
        self.noinline_rate = self.random.choice([0, 0.2, 0.5, 0.9])
        self.escape_rate = self.random.choice([0.02, 0.05, 0.1, 0.3])
        self.allocators = self.random.choice(
            5 * [["libc"]] + [["described"], ["libc", "described"]]
            + [["libc", "wrapper"], ["wrapper"], ["wrapper"], ["hook"], ["libc", "wrapper", "hook"]]
        )
        self.replaces_hooks = "hook" in self.allocators and self.chance(0.6)
        self.headers: set[str] = set()
        self.telling_flags: set[str] = set()  # Flags under which one of its constructs is most likely to go wrong.
        self.exposed: set[str] = set()  # Variables that GCC must take for used by unseen code.
        self.types: list[str] = []
        self.definitions: dict[str, Definition] = {}
        self.lines_left = 0
        self.names_made = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def fresh_name(self, stem: str) -> str:
        self.names_made += 1
        return f"{stem}{self.names_made}"

    def file_near(self, file: int) -> int:
        return file if self.chance(0.6) else self.random.randrange(self.file_count)

    def define_type(self, definition: str) -> None:
        if definition not in self.types:
            self.types.append(definition)

    def define_variable(self, name: str, declaration: str, initializer: str = "0") -> str:
        if name not in self.definitions:
            self.definitions[name] = Definition(name, declaration, f" = {initializer};", self.file_near(0), False)
        return name

    def define_function(self, name: str, declaration: str, body: list[str], file: int) -> str:
        if name not in self.definitions:
            if name != "main" and self.chance(self.noinline_rate):
                declaration = f"__attribute__(({'noipa' if self.chance(0.05) else 'noinline'})) {declaration}"
            text = "".join(f"    {line}\n" for line in body)
            self.definitions[name] = Definition(name, declaration, f"\n{{\n{text}}}", file, True)
        return name

    def render(self) -> dict[str, str]:
        """Returns the text of each file by name. Most of what only one file mentions becomes static."""
        mentioned: list[set[str]] = [set() for _ in range(self.file_count)]
        for definition in self.definitions.values():
            mentioned[definition.file].update(re.findall(r"\w+", definition.declaration + definition.rest))
        includes = [f"#include <{name}>" for name in sorted(self.headers)]
        header = ["#ifndef PROGRAM_H", "#define PROGRAM_H", PRELUDE, *includes, *self.types]
        declarations = [[f'#include "{HEADER_NAME}"'] for _ in mentioned]
        bodies: list[list[str]] = [[] for _ in mentioned]
        for definition in self.definitions.values():
            is_shared = sum(definition.name in names for names in mentioned) > 1
            # glibc calls raise a leaf, so GCC itself would assume that no handler touches a private variable.
            is_exposed = definition.name in self.exposed or "signal.h" in self.headers and not definition.is_function
            text = "__attribute__((used)) " * is_exposed + definition.declaration + definition.rest
            if is_shared or definition.name == "main" or self.chance(0.1):
                header.append(f"{'' if definition.is_function else 'extern '}{definition.declaration};")
                bodies[definition.file].append(text)
            else:
                declarations[definition.file].append(f"static {definition.declaration};")
                bodies[definition.file].append(f"static {text}")
        files = {HEADER_NAME: "\n".join(header) + "\n#endif\n"}
        for file, body in enumerate(bodies):
            if body:
                files[f"part{file}.c"] = "\n\n".join(["\n".join(declarations[file]), *body]) + "\n"
        return files
