#include <mbedtls/ecdsa.h>
#include <mbedtls/hmac_drbg.h>
#include <mbedtls/sha256.h>
#include <stdio.h>

int main(void)
{
    unsigned long hash = 0;
    mbedtls_hmac_drbg_context random;
    mbedtls_ecdsa_context key;
    mbedtls_hmac_drbg_init(&random);
    mbedtls_ecdsa_init(&key);
    if (mbedtls_hmac_drbg_seed_buf(&random, mbedtls_md_info_from_type(MBEDTLS_MD_SHA256),
                                   (const unsigned char *)"seed", 4) ||
        mbedtls_ecdsa_genkey(&key, MBEDTLS_ECP_DP_SECP256R1, mbedtls_hmac_drbg_random, &random))
        return 1;
    for (int i = 0; i < 80; i++) {
        unsigned char digest[32], signature[MBEDTLS_ECDSA_MAX_LEN];
        size_t length;
        if (mbedtls_sha256_ret((const unsigned char *)&i, sizeof i, digest, 0) ||
            mbedtls_ecdsa_write_signature(&key, MBEDTLS_MD_SHA256, digest, sizeof digest, signature, &length,
                                          mbedtls_hmac_drbg_random, &random) ||
            mbedtls_ecdsa_read_signature(&key, digest, sizeof digest, signature, length))
            return 1;
        for (size_t j = 0; j < length; j++)
            hash = hash * 31 + signature[j];
    }
    mbedtls_ecdsa_free(&key);
    mbedtls_hmac_drbg_free(&random);
    printf("%lx\n", hash);
}
