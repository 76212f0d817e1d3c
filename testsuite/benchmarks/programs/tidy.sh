# Cleans up sloppy pages, one document each.
# shellcheck shell=bash disable=SC2034
source_package=tidy-html5
build() {
    local sources=()
    for file in "$SRC"/src/*.c; do [[ $file == */sprtf.c ]] || sources+=("$file"); done
    compile -DSUPPORT_LOCALIZATIONS=0 -DLIBTIDY_VERSION='"5.6.0"' -DRELEASE_DATE='"2017/11/25"' \
        -I"$SRC/include" -I"$SRC/src" "${sources[@]}" "$HERE/tidy.c" -o program
}
run() { program; }
