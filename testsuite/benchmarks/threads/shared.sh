# The workload is in a shared library, where thread-local variables cost more to reach.
# shellcheck shell=bash
build() {
    compile -pthread -fPIC -shared "$HERE/$WORKLOAD.c" -o libworkload.so
    compile -pthread "$HERE/main.c" -L. -lworkload -Wl,-rpath,\$ORIGIN -o program
}
run() { program; }
