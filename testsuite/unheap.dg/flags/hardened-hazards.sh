# The hazards that stress the stack hold under all the hardening flags of a distribution.
ulimit -S -s 8192
for name in deep-recursion deep-recursion-via-function-pointer small-thread-stack million-iteration-loop \
    allocation-outlives-vla-scope realloc-crosses-every-size over-aligned-allocation queue-churn-stays-bounded \
    flexible-array-beyond-sizeof callee-reallocs-through-struct; do
    unheap_gcc -O2 -w -pthread -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3 -fstack-protector-strong \
        -fstack-clash-protection -fexceptions "$here/../hazards/$name.c" -o "$name"
    "./$name"
done
