# Neither scalars nor a move take over 1.15 times the instructions of plain GCC's code.
requires valgrind
source=$here/support/slow-rewrites.c

for flags in -O2 -Os '-O2 -flto'; do
    read -ra flags <<<"$flags"
    plain_gcc "${flags[@]}" "$source" -o plain
    unheap_gcc "${flags[@]}" "$source" -o tried
    for pattern in swap copy send-large send-any-size send-small send-or-discard; do
        before=$(instructions ./plain $pattern 20000)
        after=$(instructions ./tried $pattern 20000)
        ((after * 100 <= before * 115))
    done
    # These still lose their allocations.
    allocates 0 ./tried swap 10
    allocates 0 ./tried copy 10
done
