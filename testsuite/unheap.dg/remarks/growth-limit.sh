# Past the growth limit, buffers stay on the heap with a remark. UNHEAP_NO_HEAP lifts the limit for what it covers,
# and for nothing else.

# Prints 120 functions that each have a buffer which surely fits, and then the arguments.
owners() {
    printf '#include <%s.h>\n' stdlib string unheap
    for i in {1..120}; do
        echo "__attribute__((noinline)) int owner$i(unsigned char n)"
        echo "{ char *p = calloc(n + 2, 1); p[n & 1] = $i; int r = strlen(p); free(p); return r; }"
    done
    echo "$@"
}

# Prints how many of them the limit refuses.
refused() {
    owners "$@" >owners.c
    remarks_of -O1 -I"$top_srcdir/runtime" -S owners.c >&2 || return
    grep -c 'note: handled by so much code that the checks would cost too much size' remarks
}

without=$(refused)
((without > 10 && without < 110))
grep -q 'note: to change that: build with -fplugin-arg-unheap-profile=FILE' remarks
last=$(grep -B1 missed: remarks | grep -o 'owner[0-9]\+' | tail -n 1)

[ "$(refused 'UNHEAP_NO_HEAP int unrelated(int n) { return n + 1; }')" = "$without" ]
[ "$(refused "UNHEAP_NO_HEAP int covers(size_t n) { return $last(n) + 1; }")" = $((without - 1)) ]
