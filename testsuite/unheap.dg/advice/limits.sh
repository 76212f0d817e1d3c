# The advice on limits and options makes the allocation go.
# shellcheck shell=bash source=/dev/null
. "$here/support/advice.sh"

program <<'END'
int main(int argc, char **argv) { char *p = calloc(SIZE, 1); p[argc] = 1; argc = strlen(p); free(p); return argc; }
END
advised TOO_LARGE -DSIZE=50000
mapfile -t options < <(grep -Eo -- '-fplugin-arg-unheap-[a-z-]+=[0-9]+' remarks)
mended -DSIZE=50000 "${options[@]}"
build -DSIZE=9000000
not grep -q 'to change that' remarks

advised BUDGET -DSIZE=30000 -fplugin-arg-unheap-max-slot=30000
mended -DSIZE=30000 -fplugin-arg-unheap-max-slot=30000 -fplugin-arg-unheap-stack-budget=65536

advised FRAME_LIMIT -DSIZE=2000 -Wframe-larger-than=1000
mended -DSIZE=2000 -Wframe-larger-than=4000

advised STACK_CHECK -DSIZE=8000 -fplugin-arg-unheap-max-slot=8000 -fstack-check=generic
mended -DSIZE=8000 -fplugin-arg-unheap-max-slot=8000 -fstack-clash-protection

advised ANALYZE_ONLY -DSIZE=9 -fplugin-arg-unheap-analyze-only
advised UNOPTIMIZED -DSIZE=9 -O0
mended -DSIZE=9 -O1

program <<'END'
APART static int down(int depth)
{
    char *p = calloc(1000, 1);
    p[depth] = 1;
    int result = (depth ? down(depth - 1) : 0) + strlen(p + 5);
    free(p);
    return result;
}
int main(int argc, char **argv) { return down(argc + 1); }
END
advised VLA_LIMIT -Wvla-larger-than=100
mended -Wvla-larger-than=10000

program <<'END'
int main(int argc, char **argv)
{
#ifdef MENDED
    char *p = aligned_alloc(32, 64);
#else
    char *p;
    if (posix_memalign((void **)&p, 32, 64)) abort();
#endif
    memset(p, 0, 64);
    p[argc] = 1;
    argc = strlen(p);
    free(p);
    return argc;
}
END
advised ALLOCATOR
mended -DMENDED

program <<'END'
#include <setjmp.h>
static jmp_buf again;
APART static int work(int argc) SCRATCH(strlen(p))
int main(int argc, char **argv)
{
    if (setjmp(again)) return 1;
#ifdef MENDED
    return work(argc);
#else
    SCRATCH(strlen(p))
#endif
}
END
advised JUMPS
mended -DMENDED

# Prints PARTS functions, in each of which any of EACH blocks may point at any other.
tangles() {
    for ((part = 0; part < $1; part++)); do
        echo "APART static int tangle$part(int a, int b) { void **all[$2];"
        for ((i = 0; i < $2; i++)); do echo "all[$i] = calloc(1, sizeof(void *));"; done
        echo "*all[a] = all[b]; int same = *(void **)*all[a] == all[a];"
        echo "for (int i = 0; i < $2; i++) free(all[i]); return same; }"
    done
    echo 'int main(int argc, char **argv) { return !(1'
    for ((part = 0; part < $1; part++)); do echo "&& tangle$part(argc, argc)"; done
    echo '); }'
}
tangles 1 300 | program
advised WORK -O1
tangles 15 20 | program
mended -O1

echo 'Two owners, and room in max-growth for one. GCC expects the wrong one to be busy.'
program <<'END'
#define OWNER(name, byte) APART static int name(int n) { char *p = calloc(n + 2, 1); p[n] = byte; n = strlen(p); free(p); return n; }
OWNER(idle, 1)
OWNER(busy, 2)
int main(int argc, char **argv)
{
    int sum = busy(argc);
    for (int i = 1; i < argc + IDLE_TURNS; i++) sum += idle(i) + idle(i + 1);
    return sum;
}
END
tight=-fplugin-arg-unheap-max-growth=64
advised GROWTH -DIDLE_TURNS=0 $tight -fplugin-arg-unheap-count
UNHEAP_PROFILE=run.profile ./case
mended -DIDLE_TURNS=0 -fplugin-arg-unheap-max-growth=1000
mended -DIDLE_TURNS=0 $tight -fplugin-arg-unheap-profile=run.profile

advised GROWTH_BY_PROFILE -DIDLE_TURNS=1 $tight -fplugin-arg-unheap-profile=run.profile
not grep -q 'profile=FILE' remarks
mended -DIDLE_TURNS=1 -fplugin-arg-unheap-max-growth=1000 -fplugin-arg-unheap-profile=run.profile
