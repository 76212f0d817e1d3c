# With the two drivers as its compilers, a CMake project that has one C++ file loses allocations, and counts.
# shellcheck source=support/cmake.sh
. "$here/support/cmake.sh"
cp "$here/../flags/support/main.c" alone.c
project_is <<'END'
add_library(stats STATIC stats.c)
add_executable(across main.c throws.cc)
target_link_libraries(across stats)
add_executable(alone alone.c throws.cc)
END
drivers=(-DCMAKE_C_COMPILER="$UNHEAP_GCC" -DCMAKE_CXX_COMPILER="$top_builddir/unheap-g++")
# libstdc++ takes a block when it starts.
echo 'void fail(const char *); int main(int count, char **words) { if (count > 1) fail(words[1]); }' >empty.cc
$CXX empty.cc throws.cc -o empty
own=$(allocations ./empty)

for lto in OFF ON; do
    configure "${drivers[@]}" -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=$lto -DCMAKE_{C,CXX}_FLAGS=-fchecking=2 \
        -DCMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed
    build
    allocates "$own" build/alone
    [ $lto = ON ] && left=1 || left=2
    allocates $((own + left)) build/across

    configure -DCMAKE_{C,CXX}_FLAGS=-fplugin-arg-unheap-count
    build
    counts 'main\.c:15' build/across
done
