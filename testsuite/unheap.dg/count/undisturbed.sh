# SPDX-License-Identifier: GPL-3.0-or-later
# The runtime never calls the allocator for itself, and the program goes on if the runtime has no memory.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

sed -i 's/return 3/return 0/' simple.c
counted_gcc simple.c -o simple
allocates 101 ./simple
UNHEAP_PROFILE=profile allocates 101 ./simple
counts_are profile busy '100 1600 4 3'
UNHEAP_PROFILE=absent/profile allocates 101 ./simple

counted_gcc starved.c -o starved
./starved 2>table
grep 'the counts are incomplete' table
