ulimit -c 0
for flags in -O2 '-O2 -fPIC'; do
    read -ra options <<<"$flags"
    unheap_gcc "${options[@]}" -w "$here/support/misuse.c" -o misuse
    for size in 40 500 5000; do
        ./misuse none $size
        for mistake in twice twice-apart; do
            fails_with "double free detected in unheap's thread cache" ./misuse $mistake $size
        done
        fails_with 'double free' ./misuse glibc-then-cache $size
        fails_with 'free(): invalid pointer' ./misuse misaligned-free $size
        for mistake in cache-then-glibc cache-then-full-glibc joined-by-glibc two-threads misaligned-link \
            write-after-free; do
            fails_with "corrupted block in unheap's thread cache" ./misuse $mistake $size
        done
    done
done
