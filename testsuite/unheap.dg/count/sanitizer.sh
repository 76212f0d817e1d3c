# SPDX-License-Identifier: GPL-3.0-or-later
# Counting goes on under AddressSanitizer, which keeps its power.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

echo 'int main(void) { return 0; }' >empty.c
{ plain_gcc -fsanitize=address empty.c -o empty && ./empty; } || unsupported "AddressSanitizer does not work here"

plain_gcc -O2 -c uncounted.c
counted_gcc -fsanitize=address -DMAKE=make hand-over.c library.c uncounted.o -o program
UNHEAP_PROFILE=profile ./program
counts_are profile make '100 2400 100 1'

sed -i 's/return 3/return kept->key/' simple.c
counted_gcc -fsanitize=address simple.c -o simple
fails_with heap-use-after-free ./simple
