#include <stdio.h>
#include <stdlib.h>
#include "mini-gmp.h"
#include "mini-mpq.h"

static unsigned long hash;

static void print(const mpz_t n)
{
    char *digits = mpz_get_str(NULL, 10, n);
    for (char *c = digits; *c; c++)
        hash = hash * 31 + *c;
    free(digits);
}

static void harmonic(unsigned long first, int terms)
{
    mpq_t sum, term;
    mpq_init(sum);
    mpq_init(term);
    for (int i = 0; i < terms; i++) {
        mpq_set_ui(term, 1, first + i);
        mpq_add(sum, sum, term);
    }
    print(mpq_numref(sum));
    mpq_clear(term);
    mpq_clear(sum);
}

static void inverse_power(unsigned long n, const mpz_t modulus)
{
    mpz_t x;
    mpz_init_set_ui(x, n);
    mpz_powm_ui(x, x, 65537, modulus);
    if (mpz_invert(x, x, modulus))
        print(x);
    mpz_clear(x);
}

int main(void)
{
    mpz_t modulus;
    mpz_init_set_str(modulus, "7fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffed", 16);
    for (int i = 2; i < 4000; i++) {
        harmonic(i, 30);
        inverse_power(i, modulus);
    }
    mpz_clear(modulus);
    printf("%lx\n", hash);
}
