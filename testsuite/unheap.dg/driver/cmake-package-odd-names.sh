# Odd characters in unheap's folder, the project's and an option stay text, with Make and with Ninja.
requires ninja
mkdir 'é (unheap)' 'é project'
cp "$top_builddir"/{unheap.so,unheap.specs,libunheap.so*,unheap-config-version.cmake} "$top_srcdir/runtime/unheap.h" 'é (unheap)'
copy="$PWD/é (unheap)"
"$top_srcdir/scripts/fill-in" {plugindir,libdir,includedir}="$copy" GCC_VERSION="$(plain_gcc -dumpfullversion)" \
    <"$top_srcdir/plugin/driver/unheap-config.cmake.in" >"$copy/unheap-config.cmake"
cd 'é project' || exit
# shellcheck source=support/cmake.sh
. "$here/support/cmake.sh"
echo '#include <unheap.h>' | tee -a stats.c >>main.c
project_is <<'END'
add_library(stats STATIC stats.c)
unheap_enable(stats OPTIONS count ${options})
add_executable(program main.c)
target_link_libraries(program stats)
END

# Not with -flto=auto, which makes GCC itself trip over a quote.
# shellcheck disable=SC2016
profile='it'\''s $HOME, a>b & `c`'
for generator in 'Unix Makefiles' Ninja; do
    rm -rf build "$profile"
    configure -G "$generator" -Dunheap_DIR="$copy" -DCMAKE_C_FLAGS=-flto
    build
    UNHEAP_PROFILE=$profile env -u LD_LIBRARY_PATH build/program
    configure -Dunheap_DIR="$copy" -Doptions="profile=$profile"
    build
    counts 'main\.c:15' build/program
done

# A new plugin builds everything again.
echo >>"$copy/unheap.so"
build | grep -- '-c .*stats\.c'
