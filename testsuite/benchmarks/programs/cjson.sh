# Parses, reads and deletes small documents within one function. cJSON allocates through hooks.
# shellcheck shell=bash disable=SC2034
source_package=cjson
outside_means=yes
build() { compile -I"$SRC" "$SRC/cJSON.c" "$HERE/cjson.c" -lm -o program; }
run() { program; }
