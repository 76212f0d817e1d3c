# What the tests of CMake projects share.
requires cmake
cp "$top_srcdir"/testsuite/recipes/src/* "$top_srcdir/testsuite/recipes/mixed/throws.cc" "$here"/../flags/support/temporaries.h .

# project_is <TEXT: the project is in C and C++, and has found unheap.
project_is() {
    printf '%s\n' 'cmake_minimum_required(VERSION 3.13)' 'project(program C CXX)' 'find_package(unheap 0.1 REQUIRED)' >CMakeLists.txt
    cat >>CMakeLists.txt
}

# configure ARGUMENT...: with $CC and $CXX unless the arguments name others. The folder is `build`.
configure() {
    cmake -B build -Dunheap_DIR="${top_builddir:?}" -DCMAKE_BUILD_TYPE=Release -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@"
}

build() { cmake --build build --verbose; }

# counts TEXT PROGRAM: it succeeds, and its table of allocations has the text.
counts() { env -u LD_LIBRARY_PATH "$2" 2>table && grep -q -- "$1" table; }
