# Compiles POSIX regular expressions, matches log lines with captures, and frees them.
# shellcheck shell=bash disable=SC2034
source_package=tre
needs='make'
build() {
    cp -a "$SRC" tree
    (cd tree && ./configure CC=gcc CFLAGS= --disable-nls --disable-shared --disable-agrep --disable-dependency-tracking)
    local sources=()
    for file in tree/lib/*.c; do [[ $file == */xmalloc.c ]] || sources+=("$file"); done
    compile -DHAVE_CONFIG_H -Itree -Itree/lib "${sources[@]}" "$HERE/tre.c" -o program
}
run() { program; }
