# SPDX-License-Identifier: GPL-3.0-or-later
# shellcheck shell=bash
# Loaded by each test of counting. The programs are copied, so that their sites have short names.
cp "${here:?}"/programs/*.c .
unset UNHEAP_PROFILE

counted_gcc() { unheap_gcc -O2 -fplugin-arg-unheap-count -fplugin-arg-unheap-record "$@"; }
report() { "${top_builddir:?}/unheap-report" "$@"; }

# counts_are PROFILE FUNCTION 'ALLOCATIONS BYTES PEAK LIVE': for the one site in that function.
counts_are() {
    [ "$(awk -F '\t' -v name="$2" '$1 == "site" && $15 == name { print $4, $5, $9, $10 }' "$1")" = "$3" ]
}

# call_count PROFILE FUNCTION CALLEE: prints what uncounted code allocated beneath those calls.
call_count() {
    awk -F '\t' -v name="$2" -v callee="$3" '$1 == "call" && $4 == name && $3 == callee { sum += $8 }
        END { print sum + 0 }' "$1"
}

# totals_agree ARGUMENT...: the report's before and after are exactly what a preloaded counter sees of the plain
# and the optimized build. Leaves `program` and `profile`.
totals_agree() {
    local before after
    plain_gcc -O2 "$@" -o plain
    unheap_gcc -O2 "$@" -o optimized
    counted_gcc "$@" -o program
    before=$(allocations ./plain)
    after=$(allocations ./optimized)
    UNHEAP_PROFILE=profile ./program >output
    report program profile | tr -d , >text
    grep "^program: $after heap allocations\? " text
    grep "^unheap removed $((before - after)) of $before " text
}
