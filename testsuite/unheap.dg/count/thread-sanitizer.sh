# SPDX-License-Identifier: GPL-3.0-or-later
# Counting adds no report to a program under ThreadSanitizer.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

echo 'int main(void) { return 0; }' >empty.c
{ plain_gcc -fsanitize=thread empty.c -o empty && ./empty; } || unsupported "ThreadSanitizer does not work here"

counted_gcc -fsanitize=thread detached.c -o detached
./detached 2>table
UNHEAP_PROFILE=profile ./detached 2>>table
grep '^unheap: 2 heap allocations' table
not grep ThreadSanitizer table
counts_are profile work '1 8 1 0'
