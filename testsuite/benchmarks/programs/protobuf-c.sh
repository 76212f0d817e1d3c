# Packs orders and unpacks them again.
# shellcheck shell=bash disable=SC2034
source_package=protobuf-c
needs=protobuf-c-compiler
build() {
    protoc-c --c_out=. -I"$HERE" "$HERE/protobuf-c.proto"
    compile -I. -I"$SRC" "$SRC/protobuf-c/protobuf-c.c" protobuf-c.pb-c.c "$HERE/protobuf-c.c" -o program
}
run() { program; }
