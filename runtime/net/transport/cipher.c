#include "net/transport/cipher.h"
#include "base/memory.h"
#include <sodium.h>
#include <stdlib.h>

enum {
    TAG_SIZE = crypto_aead_chacha20poly1305_ietf_ABYTES,
    NONCE_SIZE = crypto_aead_chacha20poly1305_ietf_NPUBBYTES,
    RECENT_PACKETS = 64,
};

_Static_assert(PASSWORD_SALT_SIZE == crypto_pwhash_SALTBYTES &&
                   CIPHER_KEY_SIZE == crypto_kx_PUBLICKEYBYTES,
               "the sizes are libsodium's");

static void insist(bool succeeded, const char *failure) {
    if (succeeded)
        return;
    fprintf(stderr, "riposte: %s\n", failure);
    exit(EXIT_FAILURE);
}

static void start_sodium(void) {
    insist(sodium_init() >= 0, "libsodium cannot start");
}

PasswordKey password_key(const char *password, const uint8_t *salt) {
    PasswordKey made;
    start_sodium();
    if (salt)
        memcpy(made.salt, salt, sizeof made.salt);
    else
        randombytes_buf(made.salt, sizeof made.salt);
    insist(crypto_pwhash(made.key, sizeof made.key, password, strlen(password), made.salt,
                         crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                         crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE,
                         crypto_pwhash_ALG_ARGON2ID13) == 0,
           "out of memory for the password's key");
    return made;
}

void cipher_begin(Cipher *cipher) {
    *cipher = (Cipher){0};
    start_sodium();
    crypto_kx_keypair(cipher->public_key, cipher->secret_key);
}

static void bind_key(uint8_t key[CIPHER_KEY_SIZE], const Agreement *agreement) {
    crypto_generichash_state state;
    crypto_generichash_init(&state, agreement->password->key, CIPHER_KEY_SIZE, CIPHER_KEY_SIZE);
    crypto_generichash_update(&state, key, CIPHER_KEY_SIZE);
    crypto_generichash_update(&state, agreement->offer, agreement->offer_size);
    crypto_generichash_final(&state, key, CIPHER_KEY_SIZE);
}

bool cipher_agree(Cipher *cipher, Agreement agreement) {
    int failure =
        (agreement.is_server ? crypto_kx_server_session_keys : crypto_kx_client_session_keys)(
            cipher->receiving_key, cipher->sending_key, cipher->public_key, cipher->secret_key,
            agreement.their_public_key);
    sodium_memzero(cipher->secret_key, sizeof cipher->secret_key);
    bind_key(cipher->receiving_key, &agreement);
    bind_key(cipher->sending_key, &agreement);
    return !failure;
}

static void make_nonce(uint8_t nonce[NONCE_SIZE], uint64_t number, bool reliable) {
    memset(nonce, 0, NONCE_SIZE);
    for (int i = 0; i < 8; i++)
        nonce[i] = (uint8_t)(number >> 8 * i);
    nonce[8] = reliable;
}

void cipher_seal(Cipher *cipher, Bytes *sealed, const uint8_t *data, size_t size, bool reliable) {
    uint8_t nonce[NONCE_SIZE];
    make_nonce(nonce, ++cipher->sent[reliable], reliable);
    if (!reliable)
        bytes_add_unsigned(sealed, cipher->sent[reliable]);
    crypto_aead_chacha20poly1305_ietf_encrypt(bytes_extend(sealed, size + TAG_SIZE), NULL, data,
                                              size, NULL, 0, NULL, nonce, cipher->sending_key);
}

static bool is_new(const Cipher *cipher, uint64_t number) {
    uint64_t back = cipher->received[false] - number;
    return number > cipher->received[false] ||
           (back < RECENT_PACKETS && !(cipher->recent >> back & 1));
}

static void note_opened(Cipher *cipher, uint64_t number) {
    uint64_t *highest = &cipher->received[false];
    if (number > *highest) {
        uint64_t ahead = number - *highest;
        cipher->recent = ahead < RECENT_PACKETS ? cipher->recent << ahead : 0;
        *highest = number;
    }
    cipher->recent |= 1ULL << (*highest - number);
}

bool cipher_open(Cipher *cipher, Bytes *plain, const uint8_t *data, size_t size, bool reliable) {
    ByteReader reader = {.data = data, .size = size};
    uint64_t number =
        reliable ? cipher->received[true] + 1 : bytes_read_unsigned(&reader, UINT64_MAX);
    size -= reader.at;
    if (reader.failed || size < TAG_SIZE || (!reliable && !is_new(cipher, number)))
        return false;
    uint8_t nonce[NONCE_SIZE];
    make_nonce(nonce, number, reliable);
    plain->size = 0;
    if (crypto_aead_chacha20poly1305_ietf_decrypt(bytes_extend(plain, size), NULL, NULL,
                                                  data + reader.at, size, NULL, 0, nonce,
                                                  cipher->receiving_key) != 0)
        return false;
    plain->size -= TAG_SIZE;
    if (reliable)
        cipher->received[true] = number;
    else
        note_opened(cipher, number);
    return true;
}

void cipher_end(Cipher *cipher) {
    sodium_memzero(cipher, sizeof *cipher);
}
