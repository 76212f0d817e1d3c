# Traces a speckled page into curves, as it would a scan.
# shellcheck shell=bash disable=SC2034
source_package=potrace
build() {
    compile -DVERSION='"1.16"' -DHAVE_INTTYPES_H -I"$SRC/src" \
        "$SRC"/src/{potracelib,curve,trace,decompose}.c "$HERE/potrace.c" -lm -o program
}
run() { program; }
