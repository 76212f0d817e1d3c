# Reads a small configuration through a flex and bison parser, and looks settings up.
# shellcheck shell=bash disable=SC2034
source_package=libconfig
build() {
    compile -D_GNU_SOURCE -DHAVE_USELOCALE -DHAVE_NEWLOCALE -DHAVE_FREELOCALE -I"$SRC/lib" \
        "$SRC"/lib/*.c "$HERE/libconfig.c" -o program
}
run() { program; }
