# Limits and reserved registers other than those of frame-limits.sh. Each build is silent with plain GCC.
cat >frames.c <<'END'
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

GLOBAL;
int unknown(void);

#define PRINT(allocation) { char *copy = allocation; if (!copy) abort(); strcpy(copy, text); CALL; puts(copy); free(copy); }

void print(const char *text, int which)
{
    if (which & 1)
        PRINT(ALLOCATION)
    if (which & 2)
        PRINT(ALLOCATION)
}
END

# gets REMARK FLAG...
gets() {
    local flags=(-O2 -Werror -c frames.c "${@:2}")
    [[ $* == *-DGLOBAL* ]] || flags+=('-DGLOBAL=extern int unused')
    [[ $* == *-DCALL* ]] || flags+=('-DCALL=unknown()')
    [[ $* == *-DALLOCATION* ]] || flags+=('-DALLOCATION=malloc(500)')
    plain_gcc "${flags[@]}"
    remarks_of "${flags[@]}"
    grep -q -- "$1" remarks
}

gets 'moved to the stack' -Wstack-usage=2000
gets 'moved to the stack' -Wstack-usage=1500 -DCALL= '-DALLOCATION=aligned_alloc(512, 512)'
gets 'past .*-Walloc-size-larger-than' -Walloc-size-larger-than=1000
gets 'what -fstack-check=generic allows' -fstack-check=generic -DCALL= '-DALLOCATION=malloc(2048)'
gets 'its registers' '-DGLOBAL=register long *reserved __asm__("rbp")'
gets 'its registers' '-DCALL=unknown(); __asm__ volatile("" ::: "rbp")'
gets 'its registers' -ffixed-rbp
gets 'mforce-indirect-call' -fPIC -mforce-indirect-call
gets 'its registers' -pg -mcmodel=large
