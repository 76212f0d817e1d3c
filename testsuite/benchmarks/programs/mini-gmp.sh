# Sums exact fractions, takes modular powers and prints the results.
# shellcheck shell=bash disable=SC2034
source_package=gmp
build() {
    compile '-DGMP_LIMB_MAX=((mp_limb_t) ~ (mp_limb_t) 0)' -I"$SRC/mini-gmp" \
        "$SRC"/mini-gmp/mini-{gmp,mpq}.c "$HERE/mini-gmp.c" -o program
}
run() { program; }
