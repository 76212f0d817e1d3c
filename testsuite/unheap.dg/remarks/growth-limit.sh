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
    remarks_of "${flags[@]}" -I"$top_srcdir/runtime" -S owners.c >&2 || return
    grep -c 'note: handled by so much code that the checks would cost too much size' remarks
}

flags=(-O1)
[ "$(refused)" = 0 ]
flags=(-Os)
(($(refused) > 60))
flags=(-O1 -fplugin-arg-unheap-max-growth=0)
[ "$(refused)" = 120 ]
flags=(-Os -fplugin-arg-unheap-max-growth=1000%)
[ "$(refused)" = 0 ]

flags=(-O1 -fplugin-arg-unheap-max-growth=5000)
without=$(refused)
((without > 10 && without < 110))
grep -q 'note: to change that: raise -fplugin-arg-unheap-max-growth' remarks
last=$(grep -B1 missed: remarks | grep -o 'owner[0-9]\+' | tail -n 1)

[ "$(refused 'UNHEAP_NO_HEAP int unrelated(int n) { return n + 1; }')" = "$without" ]
for assertion in UNHEAP_NO_HEAP UNHEAP_STACK_FIRST; do
    [ "$(refused "$assertion int covers(size_t n) { return $last(n) + 1; }")" = $((without - 1)) ]
done

echo 'An owner that a loop reaches through other functions comes first.'
flags=(-O1 -fplugin-arg-unheap-max-growth=100)
refused "__attribute__((noinline)) int via(int n) { return owner120(n) + 1; }
int often(int n) { int sum = 0; for (int i = 0; i < n; i++) sum += via(i); return sum; }"
grep -A1 "In function 'owner120'" remarks | grep -q optimized:
