# A block that the C library keeps, or hands back to be kept, stays on the heap.
source=$here/support/kept.c
sites=$(grep -c '\b\(NEW\|TEXT\)(' "$source")

for flags in '' '-D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64 -flto'; do
    # shellcheck disable=SC2086 # Several flags.
    remarks_of -O2 -D_GNU_SOURCE $flags "$source" -o program -pthread
    not grep 'optimized:' remarks
    [ "$(grep -c 'missed: .* is GlobalEscape' remarks)" -eq "$sites" ]
    ./program
done
