# SPDX-License-Identifier: GPL-3.0-or-later
# From source to report: remarks survive archives, LTO and stripping, and meet their counts.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

check_report() {
    UNHEAP_PROFILE=profile ./program
    report program profile >text 2>warnings
    cat text
    [ ! -s warnings ]
    grep '^program: 110 heap allocations (1,000,810 bytes), 1 still live' text
    grep '^unheap removed 190 of 300 ' text
    grep -A 3 '^1\. 100 allocations' text >first
    grep "explained.c:29:.*'struct node' (8 bytes) is GlobalEscape: stays on the heap" first
    grep "explained.c:31:.*'cache'" first
    grep '10 of 100 requests went to the heap' text
}

counted_gcc -c explained.c
ar rcs library.a explained.o
counted_gcc -s -Wl,--gc-sections library.a -o program
check_report
for file in explained.o library.a; do
    report $file >text
    grep '3 allocation sites: 1 on the heap, 2 optimized' text
done

counted_gcc -flto explained.c -o program
check_report
report program profile --html page.html
grep -qF 'cache = node;' page.html

counted_gcc -fplugin-arg-unheap-analyze-only explained.c -o before
UNHEAP_PROFILE=before.profile ./before
report program profile --compare before.profile >text
grep 'heap allocations 300 -> 110' text

counted_gcc simple.c -o simple
fails_with 'profile: foreign profile' report simple profile
