# SPDX-License-Identifier: GPL-3.0-or-later
"""C files of any size, each aimed at one of the plugin's walks."""

from collections.abc import Callable
from dataclasses import dataclass

PRELUDE = """\
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#define NOINLINE __attribute__((noinline))
struct node { struct node *link; long value; };
struct node *kept;
long next(long);
static NOINLINE long follow(struct node *p) { return p->link ? p->link->value++ : 0; }
#define NEW(p) struct node *p = malloc(sizeof *p); if (!p) abort(); p->link = 0; p->value = x;
"""


@dataclass(frozen=True)
class Shape:
    write: Callable[[int], str]
    sizes: tuple[int, ...] = (100, 1000, 10000)
    # Of its sites. Lower where the blocks escape, or where the stack budget or the growth limit must refuse some.
    least_rewritten: float = 1.0
    options: tuple[str, ...] = ()


def repeat(count: int, line: Callable[[int], str]) -> str:
    return "".join(line(index) + "\n" for index in range(count))


def linked_pair(use: str) -> str:
    return f"{{ NEW(p) NEW(c) p->link = c; {use} x = p->value ^ p->link->value; free(p->link); free(p); }}"


def many_sites(count: int) -> str:
    return f"long run(long x) {{\n{repeat(count, lambda _: linked_pair('p->value += next(x);'))}return x; }}\n"


def many_slots(count: int) -> str:
    body = repeat(count, lambda _: linked_pair("p->value += follow(p);"))
    return f"long run(long x) {{ while (x > 0) {{\n{body}}} return x; }}\n"


def many_cases(count: int) -> str:
    cases = repeat(count, lambda index: f"case {index}: {linked_pair('p->value += next(x);')} break;")
    return f"long run(long x) {{ while (x > 0) switch (next(x)) {{\n{cases}}} return x; }}\n"


def rare_escapes(count: int) -> str:
    line = "{ NEW(p) if (__builtin_expect(x == %d, 0)) { kept = p; return 0; } x = p->value * 3; free(p); next(x); }"
    return f"long run(long x) {{\n{repeat(count, lambda index: line % index)}return x; }}\n"


def functions(count: int, last: str, attribute: str = "") -> str:
    """A linked pair is passed down through all of them, and every tenth makes a pair of its own."""

    def define(index: int) -> str:
        def call(argument: str) -> str:
            return f"f{index + 1}({argument}, x - 1)" if index + 1 < count else last

        body = linked_pair(f"p->value += {call('p')};") if index % 10 == 0 else f"x = {call('q')} * 3;"
        return f"static long f{index}(struct node *q, long x) {{ if (!x) return follow(q); {body} return x + 1; }}"

    declared = repeat(count, lambda index: f"static NOINLINE {attribute} long f{index}(struct node *, long);")
    return declared + repeat(count, define) + f"long run(long x) {{ {linked_pair('f0(p, x);')} return x; }}\n"


def deep_escape(count: int) -> str:
    """Each site's reason runs through all the functions beneath it."""
    return "NOINLINE void f0(struct node *q, long x) { kept = q; }\n" + repeat(
        count,
        lambda i: f"NOINLINE void f{i + 1}(struct node *q, long x) {{ NEW(p) f{i}(q, x); f{i}(p, x + 1); }}",
    )


def deep_constructor(count: int) -> str:
    made = repeat(count, lambda i: f"NOINLINE struct node *f{i + 1}(long x) {{ NEW(c) c->link = f{i}(x); return c; }}")
    first = "NOINLINE struct node *f0(long x) { NEW(p) return p; }\n"
    return f"{first}{made}void run(long x) {{ kept = f{count}(x); }}\n"


def assertions(count: int) -> str:
    head = "__attribute__((unheap_no_heap)) long"
    return "long f0(long x) { return x; }\n" + repeat(
        count, lambda i: f"{head} f{i + 1}(long x) {{ {linked_pair(f'x = f{i}(x);')} return x; }}"
    )


def struct_copies(count: int) -> str:
    cases = repeat(count, lambda index: f"case {index}: *c = presets[{index * 7}]; c->id += {index}; break;")
    return f"""struct config {{ int id; char text[1996]; }}; extern struct config presets[], out;
int run(int k) {{ struct config *c = calloc(1, sizeof *c); if (!c) return -1;
switch (k) {{\n{cases}}} out = *c; k = c->id; free(c); return k; }}\n"""


def long_failure(count: int) -> str:
    """Many sites share one long NULL branch."""
    site = "{ long *p = malloc(16); if (!p) goto fail; p[0] = p[1] = x; x = next(p[0]) + p[1]; free(p); }"
    return f"long run(long x) {{\n{repeat(count, lambda _: site)}return x;\nfail:\n{'next(0);' * count} abort(); }}\n"


def printf_wrappers(count: int) -> str:
    wrappers = repeat(
        count, lambda i: f"static NOINLINE void f{i + 1}(const char *f, va_list l) {{ f{i}(f, l); vprintf(f, l); }}"
    )
    return f"""static NOINLINE void f0(const char *f, va_list l) {{ vprintf(f, l); }}\n{wrappers}
static void say(const char *f, ...) {{ va_list l; va_start(l, f); f{count}(f, l); va_end(l); }}
void run(long x) {{ char *p = calloc(1, 8); say("%s", p); say("%s!", p); free(p); }}\n"""


def counters(count: int) -> str:
    body = repeat(count, lambda index: f"c{index} += next(c{index} > x);")
    declared = repeat(count, lambda index: f"static long c{index};")
    return f"{declared}long run(long x) {{\n{body}{linked_pair('p->value += next(x);')} return x; }}\n"


# Single functions stop at the size at which GCC's own points-to analysis takes a quarter of a minute.
SHAPES = {
    "sites": Shape(many_sites, (20, 200, 2000)),
    "slots": Shape(many_slots, (10, 100, 1000), least_rewritten=0.25),
    "switch": Shape(many_cases, (15, 150, 1500)),
    "escapes": Shape(rare_escapes, (30, 300, 3000)),
    "chain": Shape(lambda count: functions(count, "x")),
    "cycle": Shape(lambda count: functions(count, "f0(q, x - 1)")),
    "borrows": Shape(lambda count: functions(count, "x", "__attribute__((unheap_borrows(1)))")),
    "dump": Shape(lambda count: functions(count, "x"), options=("dump",)),
    "reasons": Shape(deep_escape, least_rewritten=0),
    "returns": Shape(deep_constructor, least_rewritten=0),
    "asserts": Shape(assertions),
    "copies": Shape(struct_copies, (30, 300, 3000)),
    "failure": Shape(long_failure, (30, 300, 3000)),
    "counters": Shape(counters, (50, 500, 5000)),
    "formats": Shape(printf_wrappers),
}
