# unheap_enable names what is wrong.
# shellcheck source=support/cmake.sh
. "$here/support/cmake.sh"
refuses() {
    not configure "${@:2}" 2>wrapped
    tr -s ' \n' ' ' <wrapped | grep -F -- "$1"
}

project_is <<<'unheap_enable(absent)'
refuses "there is no target 'absent'"
project_is <<<$'add_library(headers INTERFACE)\nunheap_enable(headers)'
refuses "compiles nothing for the target 'headers'"
project_is <<<$'add_library(stats stats.c)\nunheap_enable(stats count)'
refuses "expected OPTIONS before 'count'"
project_is <<<'find_package(unheap 99 REQUIRED)'
refuses 'compatible with requested version "99"'

project_is <<<$'add_library(stats stats.c)\nunheap_enable(stats OPTIONS cuont)'
# shellcheck disable=SC2119 # It needs no arguments.
configure
fails_with cuont build

own=$(plain_gcc -dumpfullversion)
for other in gcc-{11..16}; do
    version=$("$other" -dumpfullversion) || continue
    [ "$version" != "$own" ] || continue
    rm -r build
    refuses "runs only in GCC $own, but the C compiler, $(command -v "$other"), is GNU $version" -DCMAKE_C_COMPILER="$other"
    break
done
