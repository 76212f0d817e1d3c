# SPDX-License-Identifier: GPL-3.0-or-later
# C++'s allocations count under the user's own line, also after an exception.
# shellcheck shell=bash source-path=SCRIPTDIR
. "${here:?}/programs/common.sh"

cat >new.cc <<'END'
#include <vector>

extern "C" void churn_around(void (*)());
int *volatile kept;

__attribute__((noipa)) static void makes() { delete (kept = new int); }

__attribute__((noipa)) static void grows()
{
    std::vector<int> numbers;
    for (int i = 0; i < 8; i++)
        numbers.push_back(i);
    kept = numbers.data();
}

static void throws() { throw 1; }

__attribute__((noipa)) static void catches()
{
    try {
        churn_around(throws);
    } catch (int) {
    }
}

int main()
{
    makes();
    grows();
    churn_around(catches);
}
END
plain_gcc -O2 -fexceptions -c foreign.c
plain_gcc new.cc foreign.o -lstdc++ -o plain || unsupported "there is no C++ compiler"
for flags in -O2 -O0; do
    totals_agree -g $flags new.cc foreign.o -lstdc++
    [ "$(call_count profile makes 'operator new')" = 1 ]
    [ "$(call_count profile grows push_back)" = 4 ]
    [ "$(call_count profile catches churn_around)" = 100 ]
    [ "$(call_count profile main churn_around)" = 200 ]
done
