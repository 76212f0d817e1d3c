# SPDX-License-Identifier: GPL-3.0-or-later
# Loaded before each shell test, which ends at its first failing command.
# shellcheck shell=bash

: "${CC:?}" "${UNHEAP_GCC:?}" "${top_builddir:?}"

# shellcheck disable=SC2086 # CC may hold flags.
plain_gcc() { $CC "$@"; }
unheap_gcc() { "$UNHEAP_GCC" -fchecking=2 "$@"; }

unsupported() {
    set +x
    echo "$*"
    exit 77
}

requires() { command -v "$1" >/dev/null || unsupported "$1 is not installed"; }

# `! COMMAND` never ends a script, whatever its status; this does.
not() { ! "$@"; }

# fails_with TEXT COMMAND...: the command fails with a message that has TEXT in it, and does not crash.
fails_with() {
    local text=$1
    shift
    not "$@" 2>messages
    cat messages
    grep -qF -- "$text" messages
    not grep -q 'internal compiler error' messages
}

# allocations PROGRAM...: runs it, and prints how often it called the allocator.
allocations() {
    LD_LIBRARY_PATH=$top_builddir/testsuite LD_PRELOAD=count-allocations.so "$@" >output 2>heap-use || return
    sed -n 's/^heap: \([0-9]*\) allocations.*/\1/p' heap-use
}

# allocates COUNT PROGRAM...: it succeeds, with exactly that many allocations.
allocates() { [ "$(allocations "${@:2}")" -eq "$1" ]; }

# instructions PROGRAM...: runs it, and prints how many it took. The test must say `requires valgrind`.
instructions() {
    valgrind --tool=callgrind --callgrind-out-file=/dev/null --log-file=callgrind "$@" >output || return
    awk '/Collected/ { print $NF }' callgrind
}

# remarks_of ARGUMENT...: compiles, and leaves the remarks in the file `remarks` and in the log.
remarks_of() {
    local status=0
    unheap_gcc -fplugin-arg-unheap-remarks -fdiagnostics-plain-output "$@" 2>remarks || status=$?
    cat remarks
    return $status
}

# The trace goes to the log, not into the messages that a test captures.
exec {BASH_XTRACEFD}>&2
set -euxo pipefail
