# SPDX-License-Identifier: GPL-3.0-or-later
# Each case is a program that gets one kind of advice. Its source takes the advice where MENDED is defined.
# shellcheck shell=bash

# program [FILE]: the source is on standard input. Its main must return 0. In SCRATCH, p is an empty text.
program() {
    {
        printf '#include <%s.h>\n' stdarg stdint stdio stdlib string unheap
        echo '#define APART __attribute__((noinline))'
        echo '#define SCRATCH(use) { char *p = calloc(9, 1); p[argc] = 1; argc = use; free(p); return argc; }'
        cat
    } >"${1:-case.c}"
}

# Prints each cause that has advice, and that advice as a regular expression.
advice_patterns() {
    plain_gcc -E -P -xc '-DCAUSE(name, note, active, advice)=name advice' "$top_srcdir/plugin/core/facts/causes.def" |
        sed -nE '/ NULL$/d; s/\\"/./g; s/"//g; s/[][()*+?|]/./g; s/[@#$]/.+/g; /./p'
}

# A shared library holds main too.
build() {
    remarks_of -O2 -D_GNU_SOURCE -I"$top_srcdir/runtime" case.c "$@" -o case || return
    [[ $* != *-shared* ]] || { mv case libcase.so && plain_gcc "$PWD/libcase.so" -o case; }
}

has_advice() { grep -Eq "note: to change that: $(advice_patterns | sed -n "s/^$1 //p")\$" remarks; }

# advised CAUSE FLAG...: the program allocates, and a remark gives the advice of CAUSE.
advised() {
    build "${@:2}"
    has_advice "$1"
    (($(allocations ./case) > 0))
}

# refused CAUSE FLAG...: an assertion fails, with the advice of CAUSE.
refused() {
    not build "${@:2}"
    has_advice "$1"
}

# mended FLAG...: the program works, and allocates nothing.
mended() {
    build "$@"
    allocates 0 ./case
}
