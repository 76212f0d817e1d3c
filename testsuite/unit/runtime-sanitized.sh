# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=bash
# The sanitized tests are built here, not by make, because a compiler may lack a sanitizer's library.
set -euo pipefail
: "${top_srcdir:?run this through make check}" "${CC:?}"
export ASAN_OPTIONS=allocator_may_return_null=1 TSAN_OPTIONS=allocator_may_return_null=1

# run_sanitized SANITIZERS TEST...
run_sanitized() {
    local compile test source sources=()
    read -ra compile <<<"$CC -std=c11 -O1 -g -fsanitize=$1 -fno-sanitize-recover=all ${CUNIT_CFLAGS:-} ${GMP_CFLAGS:-}"
    if ! { echo 'int main(void) { return 0; }' | "${compile[@]}" -x c - -o probe && ./probe; }; then
        echo "-fsanitize=$1 does not work with $CC on this machine"
        exit 77
    fi
    for source in "$top_srcdir"/runtime/count/*.c; do
        [[ $source == */@(interpose|redirect|benchmark).c ]] || sources+=("$source")
    done
    "${compile[@]}" -c "${sources[@]}" "$top_srcdir/plugin/core/facts/profile.c"
    for test in "${@:2}"; do
        # shellcheck disable=SC2086 # CUNIT_LIBS is a list.
        "${compile[@]}" -I"$top_srcdir"/{runtime{,/count},plugin/core} "$top_srcdir/testsuite/unit/$test.c" \
            ./*.o ${CUNIT_LIBS:--lcunit} -o "$test"
        "./$test"
    done | awk '{ print } /^[0-9]+ passed, / { passed += $1; failed += $3 }
        END { print passed + 0 " passed, " failed + 0 " failed" }'
}
