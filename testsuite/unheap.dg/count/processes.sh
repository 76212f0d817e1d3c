# SPDX-License-Identifier: GPL-3.0-or-later
# Threads lose no count, and each process writes its own profile.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

counted_gcc -pthread forks.c -o forks
./forks 2>table
grep -E '^ +1000000 +8000000 +0 +- +work ' table
[ "$(grep -c '^unheap: in child process [0-9]*: 7 heap allocations' table)" = 5 ]

UNHEAP_PROFILE=%%.%p.profile ./forks &
wait $!
grep -P '\theap\t1000000\t8000000\t' "%.$!.profile"
report forks ./%.*.profile >text
grep '^1\. 1,000,035 allocations' text

UNHEAP_PROFILE=plain ./forks
children=(plain.*)
[ ${#children[@]} = 5 ]
counts_are "${children[0]}" work '7 56 1 0'
