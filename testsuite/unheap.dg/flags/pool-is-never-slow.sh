# In no pattern does a pool take over 1.15 times the instructions of glibc alone.
requires valgrind
source=$here/support/pool-patterns.c

instructions() {
    valgrind --tool=callgrind --callgrind-out-file=/dev/null "$@" 10000 2>&1 | awk '/Collected/ { print $NF }'
}

# compare PATTERNS FLAG...
compare() {
    plain_gcc "${@:2}" "$source" -o plain
    unheap_gcc "${@:2}" "${limits[@]}" "$source" -o pooled
    sed -n 's/^ *PATTERN("\([^"]*\)".*/\1/p' "$source" | grep -E "$1" | while read -r pattern; do
        (($(instructions ./pooled "$pattern") * 100 <= $(instructions ./plain "$pattern") * 115))
    done
}

limits=()
compare . -O2 -DWRAPPED
# Here the routines are called, not inlined.
compare 'full|mix|churn|grow-one' -Os -DWRAPPED
limits=(-fplugin-arg-unheap-max-slot=16384 -fplugin-arg-unheap-stack-budget=262144)
compare far -O2 -DWRAPPED
