# Parses a 2 MB configuration file into events.
# shellcheck shell=bash disable=SC2034
source_package=libyaml
build() {
    compile -I"$SRC/include" -DYAML_VERSION_MAJOR=0 -DYAML_VERSION_MINOR=2 -DYAML_VERSION_PATCH=5 \
        -DYAML_VERSION_STRING='"0.2.5"' "$SRC"/src/*.c "$HERE/libyaml.c" -o program
}
run() { program; }
