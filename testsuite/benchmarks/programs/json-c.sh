# Parses a request, reads its fields, and builds and prints a reply.
# shellcheck shell=bash disable=SC2034
source_package=json-c
needs='cmake make'
build() {
    cmake -S "$SRC" -B tree -DCMAKE_C_COMPILER=gcc -DCMAKE_POLICY_VERSION_MINIMUM=3.5 \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF
    local sources=()
    for file in "$SRC"/*.c; do [[ $file == */libjson.c ]] || sources+=("$file"); done
    compile -D_GNU_SOURCE -Itree -I"$SRC" "${sources[@]}" "$HERE/json-c.c" -lm -o program
}
run() { program; }
