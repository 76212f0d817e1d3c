# The control: a garbage-collected interpreter, where nothing may get worse.
# shellcheck shell=bash disable=SC2034
source_package=lua5.4
build() {
    local sources=()
    for file in "$SRC"/src/*.c; do [[ $file == */luac.c ]] || sources+=("$file"); done
    touch lua5.4-deb-multiarch.h
    compile -I. -DLUA_USE_POSIX -DDEB_HOST_MULTIARCH='""' "${sources[@]}" -lm -o program
}
run() { program "$HERE/lua.lua"; }
