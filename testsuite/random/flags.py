# SPDX-License-Identifier: GPL-3.0-or-later
"""Draws a seed's compiler flags and plugin options."""

import random
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

OPTION = "-fplugin-arg-unheap-"


def each(pattern: str, words: str) -> list[str]:
    return [pattern.format(word) for word in words.split()]


# Each entry is one or more flags that go together.
OPTIMIZATION = [
    *each("-f{}", "ipa-pta ipa-pta unroll-loops tracer inline-functions conserve-stack no-toplevel-reorder"),
    *each("-fno-{}", "inline partial-inlining optimize-sibling-calls guess-branch-probability thread-jumps"),
    *each("-fno-ipa-{}", "cp sra icf modref pure-const ra reference"),
    *each("-fno-tree-{}", "ccp ch copy-prop dce dominator-opts dse forwprop fre loop-optimize pre pta sink sra vrp"),
    *each("-fstack-reuse={}", "none named_vars"),
    "-fno-delete-null-pointer-checks",
    "-ftree-vectorize",
    "-fno-allocation-dce",
]
CODE_GENERATION = [
    *each("-f{}", "no-omit-frame-pointer no-plt function-sections data-sections common visibility=hidden"),
    *each("-f{}", "split-stack instrument-functions patchable-function-entry=5 no-asynchronous-unwind-tables"),
    *each("-flive-patching={}", "inline-clone inline-only-static"),
    *each("-m{}", "cmodel=large cmodel=medium fpmath=387 asm=intel no-red-zone stackrealign accumulate-outgoing-args"),
    *each("-m{}", "avx2 arch=x86-64-v2 tune=znver2 call-ms2sysv-xlogues"),
    *each("-fPIC {}", "-fno-semantic-interposition -mtls-dialect=gnu2 -ftls-model=initial-exec"),
    "-ffixed-r12",
]
HARDENING = [
    *each("-U_FORTIFY_SOURCE -D_GNU_SOURCE -D_FORTIFY_SOURCE={}", "2 2 3 3"),
    *each("-fstack-{}", "protector protector-strong protector-all clash-protection check"),
    *each("-fcf-protection={}", "full branch"),
    *each("-ftrivial-auto-var-init={}", "zero pattern"),
    *each("-fzero-call-used-regs={}", "used-gpr all"),
    *each("-fcf-protection=none -mindirect-branch={0} -mfunction-return={0}", "thunk thunk-inline"),
    *each("-f{}", "harden-compares harden-conditional-branches harden-control-flow-redundancy trapv"),
    "-fhardened -D_GNU_SOURCE",
    "-mharden-sls=all",
    "-fsanitize=undefined -fsanitize-undefined-trap-on-error",
]
LANGUAGE = [
    *each("-std={} -D_GNU_SOURCE", "c99 c11 gnu11 c2x"),
    *each("-std={} -D_DEFAULT_SOURCE", "c11 c17"),
    *each("-std={}", "c11 gnu99 gnu2x"),
    *each("-fno-builtin-{}", "calloc calloc aligned_alloc realloc free strdup memcpy memset strlen snprintf abort"),
    *each("-f{}", "exceptions wrapv no-strict-aliasing no-strict-overflow unsigned-char signaling-nans openmp-simd"),
    "-fexceptions -fnon-call-exceptions",
    "-fstrict-flex-arrays=3",
]
# Only a link shows whether these work.
LINKING = [
    *each("-fuse-ld={}", "gold gold lld"),
    *each("-flto -flto-partition={}", "balanced 1to1 max none"),
    *each("-Wl,{}", "-z,now -z,relro -z,noexecstack -O1"),
    "-ffunction-sections -fdata-sections -Wl,--gc-sections",
    "-fsplit-stack -fuse-ld=gold",
    "-flto -ffat-lto-objects",
    "-fno-pie -no-pie",
    "-rdynamic",
    "-fopenmp",
    "-pg",
    "-pg -mfentry -fno-pie -no-pie",
    "-fprofile-arcs -frandom-seed=1",
]
GROUPS = [OPTIMIZATION, CODE_GENERATION, HARDENING, LANGUAGE, LINKING]


@dataclass(frozen=True)
class Flags:
    gcc: list[str]
    plugin: list[str]

    def __str__(self) -> str:
        return " ".join(self.gcc + [OPTION + option for option in self.plugin])


def is_accepted(cc: str, entries: list[str]) -> bool:
    stage = [] if any(entry in LINKING for entry in entries) else ["-S"]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "empty.c").write_text("int main(void) { return 0; }\n")
        command = [cc, "-Werror", *stage, *" ".join(entries).split(), "empty.c"]
        return subprocess.run(command, cwd=folder, capture_output=True).returncode == 0


def add_accepted(cc: str, usual: list[str], unusual: list[str]) -> list[str]:
    """Leaves out what this GCC lacks, and what conflicts with an earlier flag."""
    if not unusual or is_accepted(cc, usual + unusual):
        return usual + unusual
    for entry in unusual:
        if is_accepted(cc, [*usual, entry]):
            usual = [*usual, entry]
    return usual


def choose_flags(cc: str, seed: int, file_count: int, telling_flags: set[str]) -> Flags:
    chooser = random.Random(f"flags {seed}")

    def sometimes(probability: float, *choices: str) -> list[str]:
        return [chooser.choice(choices)] if chooser.random() < probability else []

    usual = [chooser.choice(["-O1", "-O1", "-O2", "-O2", "-O2", "-O2", "-O3", "-Os", "-Os"]), "-fchecking=2"]
    usual += sometimes(0.75 if file_count > 1 else 0.08, "-flto")
    usual += sometimes(0.12, "-fPIC") + sometimes(0.08, "-g") + sometimes(0.3, "-D_GNU_SOURCE")
    usual += sometimes(0.15, "-fno-early-inlining -fno-inline-small-functions -fno-inline-functions-called-once")
    unusual = [flag for telling in sorted(telling_flags) for flag in sometimes(0.5, telling)]
    unusual += [chooser.choice(chooser.choice(GROUPS)) for _ in range(chooser.choice([0, 0, 1, 2, 3, 6]))]
    plugin = sometimes(0.2, "max-slot=16", "max-slot=64", "max-slot=256", "max-slot=8192")
    plugin += sometimes(0.2, "stack-budget=256", "stack-budget=2500", "stack-budget=6000")
    plugin += sometimes(0.08, "max-scalars=1", "max-scalars=4")
    plugin += sometimes(0.25, "partial=always", "partial=always", "partial=never")
    plugin += sometimes(0.12, "count") + sometimes(0.05, "record")
    plugin += sometimes(0.4, *each("thread-cache={}", "0 1500 2500 8192 8192 100000"))
    plugin += sometimes(0.15, *each("max-growth={}", "0 200 1000 5% 1000%"))
    if "-flto" in usual and chooser.random() < 0.2:
        usual.append(chooser.choice(["-flto-partition=1to1", "-flto-partition=balanced --param=lto-min-partition=1"]))
        plugin.append(chooser.choice(each("max-bundle={}", "0 0 500")))
    return Flags(" ".join(add_accepted(cc, usual, unusual)).split(), plugin)
