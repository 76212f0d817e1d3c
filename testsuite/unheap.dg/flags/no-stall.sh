# Inputs that cost GCC a moment, and a walk without a budget minutes or years. The limit only ends a hang.
ulimit -t 30
set +x

# repeat FIRST LAST TEXT: prints the text for each number, with it for @, and the one before for ^.
repeat() {
    awk -v text="$3" "BEGIN { for (i = $1; i <= $2; i++) { line = text; gsub(/@/, i, line); gsub(/\\^/, i - 1, line); print line } }"
}

# compiles REMARK: the standard input, with and without LTO.
compiles() {
    { printf '#include <%s.h>\n' stdio stdlib unheap && cat; } >input.c
    for lto in -flto -fno-lto; do
        remarks_of -O2 -I"$top_srcdir/runtime" -fPIC -fno-semantic-interposition -shared $lto input.c -o input.so
        grep -q "$1" remarks
    done
}

code_size() { size "$1" | awk 'NR == 2 { print $1 }'; }

echo 'Each copy of a large struct would be hundreds of scalars.'
{
    echo 'struct config { int id; char text[1996]; } presets[600], out;'
    echo 'int pick(int key) { struct config *c = calloc(1, sizeof *c); if (!c) return -1; switch (key) {'
    repeat 0 599 'case @: *c = presets[@ * 7 % 600]; c->id += @; break;'
    echo '} out = *c; int id = c->id; free(c); return id; }'
} | compiles 'moved to the stack'
plain_gcc -O2 -I"$top_srcdir/runtime" -fPIC -fno-semantic-interposition -shared input.c -o plain.so
(($(code_size input.so) <= 2 * $(code_size plain.so)))

for nest in 'union u@ { union u^ a, b; };' 'union u@ { struct { union u^ a[1]; } s; union u^ b, c; };'; do
    echo 'The search for a hook in a type meets each part in exponentially many ways.'
    {
        echo 'union u0 { long a; char b; };'
        repeat 1 32 "$nest"
        echo 'void *(*hook)(size_t) = malloc; struct wide { union u32 u; char padding[100]; };'
        echo 'void *copy(struct wide *a, struct wide *b) { *a = *b; return hook(8); }'
    } | compiles 'stays on the heap'
done

echo 'So does the walk beneath a NULL branch.'
{
    echo '__attribute__((noinline)) static void level0(void) { puts("a"); }'
    repeat 1 4 "__attribute__((noinline)) static void level@(void) { $(printf 'level^();%.0s' {1..100}) }"
    echo '__attribute__((noinline, noreturn)) static void die(void) { level4(); exit(1); }'
    echo 'int work(int size) { char *p = calloc(size, 1); if (!p) die(); puts(p); free(p); return 0; }'
} | compiles 'uses a stack buffer'

echo 'Each UNHEAP_BORROWS is checked once, and not again for every caller. The compile step of LTO does little else.'
{
    echo '#include <unheap.h>'
    echo 'char *kept; UNHEAP_BORROWS(1) int f0(char *p) { return *p; }'
    repeat 1 5000 '__attribute__((noinline)) UNHEAP_BORROWS(1) int f@(char *p) { return f^(p) + f0(p) + p[@]; }'
    echo 'UNHEAP_BORROWS(1) int liar(char *p) { return f5000(kept = p); }'
} >borrows.c
fails_with liar unheap_gcc -fno-checking -O2 -flto -I"$top_srcdir/runtime" -c borrows.c
[ "$(grep -c error: messages)" = 1 ]
