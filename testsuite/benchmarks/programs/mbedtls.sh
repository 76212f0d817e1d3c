# Signs and verifies with ECDSA on P-256.
# shellcheck shell=bash disable=SC2034
source_package=mbedtls
build() {
    compile -I"$SRC/include" -I"$SRC/library" \
        "$SRC"/library/{bignum,ecp,ecp_curves,ecdsa,asn1parse,asn1write}.c \
        "$SRC"/library/{hmac_drbg,md,md2,md4,md5,ripemd160,sha1,sha256,sha512}.c \
        "$SRC"/library/{platform,platform_util,constant_time,threading}.c "$HERE/mbedtls.c" -o program
}
run() { program; }
