# A garbage-collected JavaScript interpreter runs a script of strings, regular expressions and JSON.
# shellcheck shell=bash disable=SC2034
source_package=mujs
build() { compile "$SRC/one.c" "$SRC/main.c" -lm -o program; }
run() { program "$HERE/mujs.js"; }
