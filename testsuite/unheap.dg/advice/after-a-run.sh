# The advice that unheap-report works out from a run makes the allocations go.
# shellcheck shell=bash source=/dev/null
. "$here/support/advice.sh"

counted=(-fplugin-arg-unheap-count -fplugin-arg-unheap-record)

# report FLAG...: builds, runs and reports. The head of the report, with its causes, goes to the file `ranking`.
report() {
    build "${counted[@]}" "$@"
    UNHEAP_PROFILE=run.profile ./case
    "$top_builddir/unheap-report" case run.profile | tee report | sed '/^1\. /,$d' >ranking
    cat report
    not grep -q 'analyze-only\|another build' report
}

# reported CAUSE FLAG...: the head gives the advice of CAUSE.
reported() {
    report "${@:2}"
    grep -Eq "Try: $(advice_patterns | sed -n "s/^$1 //p")\$" ranking
}

options_advised() { grep -m1 Try: ranking | grep -Eo -- '-fplugin-arg-unheap-[a-z-]+=[0-9]+'; }

echo 'A buffer that is too small.'
program <<'END'
int main(int argc, char **argv) { char *p = calloc(argc * SIZE, 1); p[argc] = 1; argc = strlen(p); free(p); return argc; }
END
report -DSIZE=3000
grep -q "100%, from 1 site: case.c:.*too much for the stack buffer of 2048 bytes in 'main'" ranking
grep -q 'Try: rebuild with -fplugin-arg-unheap-profile=FILE, or use' ranking
mapfile -t options < <(options_advised)
mended -DSIZE=3000 "${options[@]}"
cp run.profile first.profile
mended -DSIZE=3000 -fplugin-arg-unheap-profile=first.profile

echo 'A build with a profile is not told to use one.'
report -DSIZE=6000 -fplugin-arg-unheap-profile=first.profile
not grep -q 'profile=FILE' report
mapfile -t options < <(options_advised)
mended -DSIZE=6000 "${options[@]}"
mended -DSIZE=6000 "${options[@]}" -fplugin-arg-unheap-profile=run.profile

echo "A caller's region that is too small is one cause for all that it serves."
program <<'END'
struct node { struct node *next; char *name; };
APART static void push(struct node **list, const char *name, int count)
{
    for (; count; count--) {
        struct node *node = malloc(sizeof *node);
        *node = (struct node){*list, strdup(name)};
        *list = node;
    }
}
APART static int batch(int count)
{
    struct node *list = NULL, *next;
    for (push(&list, "name", count); list; list = next, count--)
        next = list->next, free(list->name), free(list);
    return count;
}
int main(int argc, char **argv) { for (int i = 0; i < BATCHES; i++) argc += batch(argc * EACH); return argc != 1; }
END
report -DBATCHES=1 -DEACH=1000
grep -q "100%, from 2 sites: case.c:.*too much for the stack region of [0-9]* bytes in 'batch'" ranking
not grep -q 'profile=FILE' report
mapfile -t options < <(options_advised)
mended -DBATCHES=1 -DEACH=1000 "${options[@]}"

report -DBATCHES=1 -DEACH=200000
grep -q 'Try: free these blocks sooner' ranking
mended -DBATCHES=10000 -DEACH=20

program <<'END'
APART static int down(int depth)
{
    char *p = calloc(1000, 1);
    p[depth] = 1;
    int result = (depth ? down(depth - 1) : 0) + strlen(p + 500);
    free(p);
    return result;
}
int main(int argc, char **argv) { return down(argc * 50); }
END
reported SLOT_REFUSED
mended -fplugin-arg-unheap-stack-budget=200000

echo 'A large block that grows by small steps leaves a pool that has room for it.'
program <<'END'
APART static char *grow(char *block, size_t size) { return memset(realloc(block, size), 1, size); }
int main(int argc, char **argv)
{
    char *large = grow(NULL, argc * 2100), *small = grow(NULL, 8);
    large = grow(large, argc * SIZE);
    argc = large[2100] - small[0];
    free(large);
    free(small);
    return argc;
}
END
roomy=(-fplugin-arg-unheap-max-slot=8192 -fplugin-arg-unheap-stack-budget=131072)
report -DSIZE=2200 "${roomy[@]}"
grep -A1 '100%, from 1 site: .*grows by less than half' ranking | grep 'Try: grow the block by at least half'
not grep -q 'too much for' report
mended -DSIZE=3200 "${roomy[@]}"

echo 'A result that the caller does not want.'
program <<'END'
APART static int divide(int n, char **rest)
{
    char *work = NULL;
    for (int i = 0; i < n; i++) {
        free(work);
        work = calloc(n + 9, 1);
    }
    n = strlen(work);
    if (rest) *rest = work;
    else free(work);
    return n;
}
int main(int argc, char **argv)
{
    char *first = NULL, *second = NULL;
    argc = divide(argc, &first) + divide(argc, SECOND);
    free(first);
    free(second);
    return argc;
}
END
reported UNCLAIMED -DSECOND=NULL
grep -q '^  100%, from 1 site: .*given no stack' ranking
not grep -q 'too much for' report
mended '-DSECOND=&second'

echo 'An escape on some paths. Where it is on all that run, the report says so, and names the escape.'
program <<'END'
long *kept;
APART static int count(int n)
{
    long *p = malloc(sizeof *p);
    if (!p) return -1;
    *p = n;
    if (__builtin_expect(n > LIMIT, 0)) { kept = p; return 0; }
    n = *p - 1;
    free(p);
    return n;
}
int main(int argc, char **argv) { return count(argc); }
END
report -DLIMIT=5
grep -q 'Try: .*rare paths.*use -fplugin-arg-unheap-partial=always' ranking
mended -DLIMIT=5 -fplugin-arg-unheap-partial=always
report -DLIMIT=0 -fplugin-arg-unheap-partial=always
grep -q '1 of 1 requests went to the heap: their object escaped' report
grep -q "100%, from 1 site: case.c:.*stored in the global 'kept'" ranking

echo 'What a library allocates in each call.'
program <<'END'
APART static int next_line(void)
{
    LIFETIME char *line = NULL;
    LIFETIME size_t size = 0;
    int is_read = getline(&line, &size, stdin) > 0;
    RELEASE;
    return is_read;
}
int main(void) { while (next_line()) continue; return 0; }
END
seq 100 >lines
report -DLIFETIME= '-DRELEASE=free(line)' <lines
grep -A1 "100%, from 1 site: case.c:.*'getline' allocates" ranking | grep 'Try: keep what it allocates'
build -DLIFETIME=static -DRELEASE=
allocates 2 ./case <lines

echo 'A profile of a collection that can never fit leaves the room to the buffer beside it.'
program <<'END'
struct node { struct node *next; char text[200]; };
int main(int argc, char **argv)
{
    struct node *list = NULL, *next;
    for (int i = 0; i < 5000; i++) {
        char *word = calloc(argc * 6000, 1);
        word[argc] = 1;
        next = calloc(1, sizeof *next);
        next->text[argc] = strlen(word);
        next->next = list;
        list = next;
        free(word);
    }
    for (; list; list = next)
        next = list->next, argc += list->text[1], free(list);
    return argc != 1;
}
END
report
build -fplugin-arg-unheap-profile=run.profile -fplugin-arg-unheap-stack-budget=36000
grep -q 'stack buffer of 8192 bytes' remarks
(($(allocations ./case) <= 5000))
