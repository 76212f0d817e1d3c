# Parses log records into trees, and looks fields up by path.
# shellcheck shell=bash disable=SC2034
source_package=yajl
build() {
    mkdir yajl && cp "$SRC"/src/api/*.h yajl
    sed 's/.{YAJL_MAJOR}/2/; s/.{YAJL_MINOR}/1/; s/.{YAJL_MICRO}/0/' \
        "$SRC/src/api/yajl_version.h.cmake" >yajl/yajl_version.h
    compile -I. "$SRC"/src/*.c "$HERE/yajl.c" -o program
}
run() { program; }
