# SPDX-License-Identifier: GPL-3.0-or-later
# What uncounted code allocates counts under the call in counted code that led to it.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

plain_gcc -O2 -fPIC -shared foreign.c -o foreign.so

for flags in -O2 -O0 '-flto -D_FORTIFY_SOURCE=2' '-fno-pie -no-pie --param=ggc-min-expand=0 --param=ggc-min-heapsize=0'; do
    # shellcheck disable=SC2086
    totals_agree -g $flags calls.c ./foreign.so
    while read -r count function callee; do
        [ "$(call_count profile "$function" "$callee")" = "$count" ]
    done <<'END'
1 reads_lines fopen
6 reads_lines getline
1 aligns memalign
1 aligns valloc
0 aligns strdup
2 by_pointer
3 ends_in_tail_call churn
200 is_called_back churn_around
100 comes_back churn_around
200 around_a_jump churn_around
4 handles_signal churn
200 around_a_signal churn_around
6 in_thread churn
END
    grep -P '^outside\t11000\t110000$' profile
    grep "calls.c:27:.* in 'reads_lines': 'getline' allocates" text
done

./program 2>table
grep "^unheap: $(allocations ./plain) heap allocations" table
grep -E '^ +11000 +110000 +- +- +outside counted code$' table
grep -E '^ +6 +[0-9]+ +- +getline\(\) +reads_lines +calls.c:27 ' table
not grep 'Not counted' table

# The calls are no sites, and so not stale ones.
unheap_gcc -O2 -Werror -fplugin-arg-unheap-profile=profile -c calls.c 2>messages
[ ! -s messages ]

# A library that has been closed keeps its calls.
echo 'void churn(int); void work(void) { churn(7); }' >plugin.c
cat >opener.c <<'END'
#include <dlfcn.h>
int main(void)
{
    void *plugin = dlopen("./plugin.so", RTLD_NOW);
    ((void (*)(void))dlsym(plugin, "work"))();
    return dlclose(plugin);
}
END
counted_gcc -fPIC -shared plugin.c ./foreign.so -o plugin.so
counted_gcc opener.c -o opener
UNHEAP_PROFILE=profile ./opener
[ "$(call_count profile work churn)" = 7 ]
[ "$(call_count profile main dlopen)" -gt 10000 ]
