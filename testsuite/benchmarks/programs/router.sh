# A small HTTP server's request path: header lists, a hash map, a string builder, counted buffers and handlers.
# shellcheck shell=bash
build() {
    compile -D_GNU_SOURCE "$HERE"/router/*.c -o program
    awk -f "$HERE/router.awk" >requests
}
run() { program <requests; }
