# Code to be embedded that cannot be recorded fails the build, rather than being recorded wrongly.
record() {
    plain_gcc -O2 -fchecking=2 -fplugin="$top_builddir/plugin/recorder.so" -fplugin-arg-recorder-output=tables.cc \
        -S -x c - -o /dev/null <<<"$1"
}

record '_Thread_local struct { void *head; int count; } lists[8]; int f(int i) { return lists[i].count++; }'
grep -q THREAD_LOCAL tables.cc
fails_with 'neither a pointer nor an integer' record 'double f(double x) { return x * 2; }'
fails_with 'lives in memory' record 'void g(int *); void f(void) { int x; g(&x); }'
fails_with 'an address in it' record 'int x, *p = &x;'
fails_with assembly record 'void f(void) { __asm__("nop"); }'
