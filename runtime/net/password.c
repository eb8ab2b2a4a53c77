#include "net/password.h"
#include <sodium.h>
#include <stdlib.h>

static void start_sodium(void) {
    if (sodium_init() < 0)
        abort();
}

void password_challenge(uint8_t nonce[SECRET_SIZE]) {
    start_sodium();
    randombytes_buf(nonce, SECRET_SIZE);
}

void password_answer(const char *password, const uint8_t nonce[SECRET_SIZE],
                     uint8_t proof[SECRET_SIZE]) {
    start_sodium();
    crypto_generichash(proof, SECRET_SIZE, (const uint8_t *)password, strlen(password), nonce,
                       SECRET_SIZE);
}

bool password_accepts(const char *password, const uint8_t nonce[SECRET_SIZE],
                      const uint8_t proof[SECRET_SIZE]) {
    uint8_t right[SECRET_SIZE];
    password_answer(password, nonce, right);
    return sodium_memcmp(right, proof, SECRET_SIZE) == 0;
}
