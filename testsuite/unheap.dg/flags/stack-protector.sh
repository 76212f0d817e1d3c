# The stack protector guards unheap's slots.
for size in 64 run_time_size; do
    unheap_gcc -O2 -U_FORTIFY_SOURCE -fstack-protector-strong -DSIZE="$size" -S "$here/support/overflow.c"
    grep -q __stack_chk_fail overflow.s
done
unheap_gcc -O2 -U_FORTIFY_SOURCE -fstack-protector-strong "$here/support/overflow.c" -o program
allocates 0 ./program 64
fails_with 'stack smashing detected' ./program 200
