# unheap-g++ is that GCC's g++, with the plugin at work in it.
gxx() { "$top_builddir/unheap-g++" -fchecking=2 -Wall -Wextra -Werror "$@"; }
"$top_builddir/unheap-g++" --help | grep '^Usage: unheap-g++'
[ "$(gxx -print-prog-name=cc1plus)" = "$($CXX -print-prog-name=cc1plus)" ]
fails_with 'no input files' gxx -fplugin-arg-unheap-count

source=$here/support/owners.cc
$CXX -O2 -I"$top_srcdir/runtime" "$source" -o plain
before=$(allocations ./plain)
for flags in -O1 '-O2 -g -fcompare-debug' '-O3 -std=c++20' '-O2 -flto -g' '-Os -fnon-call-exceptions'; do
    read -ra options <<<"$flags"
    gxx "${options[@]}" "$source" -o program
    [ "$(allocations ./program)" -le $((before - 101)) ]
done

gxx -O2 -fplugin-arg-unheap-remarks -c "$source" 2>remarks
grep 'optimized: .*\[unheap\]' remarks
gxx -O2 -fplugin-arg-unheap-count -fplugin-arg-unheap-analyze-only "$source" -o program
env -u LD_LIBRARY_PATH ./program 2>table
grep -q 'owners\.cc:51' table

# A precompiled header.
printf '#include <cstdlib>\n#include <memory>\n' >common.h
gxx -O2 -x c++-header common.h
gxx -O2 -Winvalid-pch -H -include common.h "$source" -o program 2>headers
[ "$(allocations ./program)" -le $((before - 101)) ]
