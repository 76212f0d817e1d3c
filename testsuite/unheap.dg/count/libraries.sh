# SPDX-License-Identifier: GPL-3.0-or-later
# An executable and its shared libraries give one table or profile, also after dlclose.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

counted_gcc -fPIC -shared -DMAKE=make_loaded library.c -o loaded.so
cp library.c linked.c
counted_gcc -fPIC -shared -DMAKE=make_linked linked.c -o linked.so
counted_gcc -DLINKED loader.c ./linked.so -o loader

./loader 2>table
[ "$(grep -c '^unheap:' table)" = 1 ]
grep '^unheap: .* 3 still live' table
[ "$(awk '$4 == "-" && $5 ~ /^(main|make_)/ { count += $1; bytes += $2 } END { print count, bytes }' table)" = '5 101' ]

UNHEAP_PROFILE=profile ./loader
counts_are profile make_loaded '3 72 3 1'
report loader profile >text 2>warnings
[ "$(grep -c 'stays on the heap' text)" = 3 ]
[ ! -s warnings ]

plain_gcc -O2 loader.c -o uncounted-loader
UNHEAP_PROFILE=second ./uncounted-loader
counts_are second make_loaded '3 72 3 1'
