# Modular arithmetic on 256-bit numbers.
# shellcheck shell=bash disable=SC2034
source_package=libtommath
build() { compile -I"$SRC" "$SRC"/bn_*.c "$HERE/libtommath.c" -o program; }
run() { program; }
