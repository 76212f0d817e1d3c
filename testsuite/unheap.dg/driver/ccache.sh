# ccache replays objects and remarks, and never confuses them with those of plain GCC or other options.
requires ccache
unset CCACHE_DISABLE # runtest sets it.
export CCACHE_DIR=$PWD/cache
cp "$here"/../flags/support/{main.c,temporaries.h} .
touch -d '1 hour ago' main.c temporaries.h
hits() { ccache --print-stats | awk '/^(direct|preprocessed)_cache_hit\t/ { hits += $2 } END { print hits }'; }

# shellcheck disable=SC2086
ccache $CC -O2 -c main.c -o plain.o
for object in first.o second.o; do
    ccache "$UNHEAP_GCC" -O2 -fplugin-arg-unheap-remarks -c main.c -o "$object" 2>"$object.remarks"
done
[ "$(hits)" = 1 ]
cmp first.o second.o
grep -q optimized: second.o.remarks
plain_gcc second.o -o program
allocates 0 ./program

ccache "$UNHEAP_GCC" -O2 -fplugin-arg-unheap-analyze-only -c main.c
[ "$(hits)" = 1 ]

# ccache sees only the driver, so a new plugin must make a new driver.
grep -qF "$(cksum <"$UNHEAP_PLUGIN")" "$UNHEAP_GCC"
