# _FORTIFY_SOURCE knows the size of a block that has moved to the stack.
fortified=(-O2 -w -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3 "$here/support/overflow.c")
for size in 64 run_time_size; do
    unheap_gcc "${fortified[@]}" -DSIZE="$size" -o program
    allocates 0 ./program 64
    # Before GCC 12, plain GCC knows no run-time sizes either.
    plain_gcc "${fortified[@]}" -DSIZE="$size" -o plain
    if [ "$size" = 64 ] || ! ./plain 65; then
        fails_with 'buffer overflow detected' ./program 65
    fi
done

unheap_gcc "${fortified[@]}" -DALIGNED -o program
allocates 0 ./program 64
fails_with 'buffer overflow detected' ./program 65
