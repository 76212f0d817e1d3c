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
