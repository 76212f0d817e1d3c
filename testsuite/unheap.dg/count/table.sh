# SPDX-License-Identifier: GPL-3.0-or-later
# The table at exit, however the program is built and linked.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

check_table() {
    local status=0
    ./simple 2>table || status=$?
    [ $status = 3 ]
    sed '/^Not counted/d; s/^ *//; s/  */ /g; s/^\(1 100 0\) .* quiet/\1 quiet/' table | diff - <(cat <<'END'
unheap: 101 heap allocations (1700 bytes) at 2 sites, 3 still live; 0 requests served without the heap
allocations bytes still live type function file:line
100 1600 3 struct node busy simple.c:7
1 100 0 quiet simple.c:8
END
    )
}

for flags in -O2 -O0 -flto -static '-fno-pie -no-pie' -Wl,--gc-sections; do
    # shellcheck disable=SC2086
    counted_gcc $flags simple.c -o simple
    check_table
done
plain_gcc -O2 -fplugin="${UNHEAP_PLUGIN:?}" -fplugin-arg-unheap-count simple.c \
    -L"${top_builddir:?}" -Wl,-rpath,"$top_builddir" -lunheap -o simple
check_table

echo 'int main(void) { return 0; }' >empty.c
counted_gcc empty.c -o empty
./empty 2>table
grep '^unheap: 0 heap allocations' table
