# clangd and clang-tidy find unheap.h from compile_commands.json, and have nothing to say of unheap's flags.
requires clangd
requires clang-tidy
requires bear
# shellcheck source=support/cmake.sh
. "$here/support/cmake.sh"
printf '#include <unheap.h>\nUNHEAP_BORROWS(1) void show(char *text);\n' | tee shows.cc >shows.c

# are_quiet FOLDER FILE...
are_quiet() {
    local file
    for file in "${@:2}"; do
        clang-tidy --config='{Checks: "clang-diagnostic-*,clang-analyzer-*"}' -p "$1" "$file" >said 2>&1
        not grep . said
        clangd --compile-commands-dir="$1" --check="$file" 2>said
        grep -q 'Compile command from CDB' said
        grep -q 'All checks completed, 0 errors' said
    done
}

project_is <<'END'
add_library(shows shows.c shows.cc)
target_compile_options(shows PRIVATE -Wall -Werror)
unheap_enable(shows OPTIONS count remarks=missed)
END
drivers=(-DCMAKE_C_COMPILER="$UNHEAP_GCC" -DCMAKE_CXX_COMPILER="$top_builddir/unheap-g++")
configure
build
are_quiet build shows.c shows.cc
rm -r build
configure "${drivers[@]}"
build
are_quiet build shows.c shows.cc

# GCC has nothing to say of the flag for clang-tidy, as it would after another warning.
echo '#warning on purpose' >>shows.c
not build 2>messages
grep -q 'on purpose' messages
not grep -i unrecognized messages
sed -i '$d' shows.c

# The drivers' own include folder is not in the commands, so it has to be named.
flags="-I'$top_srcdir/runtime' -fplugin-arg-unheap-count"
project_is <<<'add_library(shows shows.c shows.cc)'
configure -DCMAKE_{C,CXX}_FLAGS="$flags"
are_quiet build shows.c shows.cc

PATH=$top_builddir:$PATH bear -- make -f /dev/null CC=unheap-gcc CPPFLAGS="$flags" shows.o
are_quiet . shows.c
