# unheap_enable with the plain compilers, on each kind of target. Of the two allocations in main.c, the one
# through stats.c goes only if the plugin reaches the link.
# shellcheck source=support/cmake.sh
. "$here/support/cmake.sh"
cp "$here/../flags/support/main.c" alone.c
echo 'int in_library(void); int main(void) { return in_library(); }' >caller.c
project_is <<'END'
add_executable(program alone.c)
unheap_enable(program OPTIONS ${options})

add_library(shared SHARED alone.c)
target_compile_definitions(shared PRIVATE main=in_library)
target_compile_options(shared PRIVATE -w)
unheap_enable(shared OPTIONS ${options})
add_executable(uses-shared caller.c)
target_link_libraries(uses-shared shared)

add_library(static STATIC stats.c)
add_library(project::static ALIAS static)
unheap_enable(project::static OPTIONS ${options})
add_library(between STATIC main.c)
target_link_libraries(between PRIVATE static)
add_executable(uses-static throws.cc)
target_link_libraries(uses-static between)

add_library(objects OBJECT stats.c)
unheap_enable(objects OPTIONS ${options})
add_executable(uses-objects main.c)
target_link_libraries(uses-objects PRIVATE objects)

add_executable(own-options main.c)
target_link_libraries(own-options static)
unheap_enable(own-options OPTIONS analyze-only)

install(TARGETS static EXPORT targets DESTINATION lib)
export(EXPORT targets FILE in-build.cmake)
install(EXPORT targets DESTINATION lib)
END

configure -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=OFF -Doptions=
build
allocates 0 build/program
allocates 0 build/uses-shared
allocates 2 build/uses-objects

configure -Doptions=count
build
counts '3 requests served' build/program
counts '3 requests served' build/uses-shared
for program in uses-static uses-objects own-options; do counts 'stats\.c:10' build/$program; done

configure -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON -Doptions=
build
allocates 0 build/program
allocates 0 build/uses-shared
# libstdc++ takes a block if it is loaded.
allocates $((1 + $(readelf -d build/uses-static | grep -cF 'libstdc++' || true))) build/uses-static
allocates 1 build/uses-objects
allocates 2 build/own-options

configure -Doptions='count;symbolic-functions;max-slot=512'
build
counts '3 requests served' build/program
for program in uses-static uses-objects; do counts 'main\.c:15' build/$program; done
# A link takes its libraries' options unless it has its own, and never their promises.
grep -q max-slot=512 build/CMakeFiles/uses-static.dir/link.txt
not grep symbolic-functions build/CMakeFiles/uses-static.dir/link.txt
not grep max-slot build/CMakeFiles/own-options.dir/link.txt

# What the project installs does not name this build's files.
cmake --install build --prefix installed
not grep -r 'unheap' installed/lib/*.cmake
