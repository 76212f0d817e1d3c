# GNU bc, built by its own configure script, counts primes and takes square roots.
# shellcheck shell=bash disable=SC2034
source_package='bc'
needs='autoconf automake bison ed flex'
build() {
    cp -a "$SRC" tree
    (cd tree && autoreconf -fi && ./configure CC="$CC" CFLAGS= && make -C lib && make -C bc)
    cp tree/bc/bc program
}
run() { program -q "$HERE/bc.bc" </dev/null; }
