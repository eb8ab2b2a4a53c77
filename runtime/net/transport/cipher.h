/* The keys of one connection, and the sealing of its packets. All of it is libsodium's:

   - Each end makes an X25519 key pair for this connection alone, and crypto_kx gives a secret for
     each direction.
   - Argon2id turns the password into a key. Keyed with that, BLAKE2b of a secret and the server's
     whole offer is a direction's key. So two ends agree only if they have the same password and saw
     the same offer, and one who only listens cannot test a guess.
   - ChaCha20-Poly1305 seals each packet. The nonce is the packet's number, and whether it is
     reliable, so a packet opens in one place only, and once.

   It is not a PAKE: one who poses as the server gets a sealed packet to test guesses against. */
#pragma once
#include "base/bytes.h"

enum { CIPHER_KEY_SIZE = 32, PASSWORD_SALT_SIZE = 16 };

/* The most that sealing adds to a packet: its number, and the tag. */
enum { SEAL_SIZE = 10 + 16 };

/* All zero is no password. */
typedef struct {
    uint8_t salt[PASSWORD_SALT_SIZE], key[CIPHER_KEY_SIZE];
} PasswordKey;

/* With a random salt if `salt` is NULL. It is slow on purpose, and takes 64 MB meanwhile. */
PasswordKey password_key(const char *password, const uint8_t *salt);

typedef struct {
    uint8_t public_key[CIPHER_KEY_SIZE], secret_key[CIPHER_KEY_SIZE];
    uint8_t sending_key[CIPHER_KEY_SIZE], receiving_key[CIPHER_KEY_SIZE];
    uint64_t sent[2], received[2]; /* the highest numbers: of unreliable packets, and of reliable */
    uint64_t recent;               /* a bit for each unreliable one opened, from the highest back */
} Cipher;

/* Overwrites it, with a new key pair. */
void cipher_begin(Cipher *cipher);

typedef struct {
    bool is_server;
    const uint8_t *their_public_key;
    const PasswordKey *password;
    const uint8_t *offer;
    size_t offer_size;
} Agreement;

/* Makes the two keys, and forgets the secret key. False if their key is not fit for use. */
bool cipher_agree(Cipher *cipher, Agreement agreement);

/* Adds to `sealed`. Reliable packets must be opened in the order of their sealing. */
void cipher_seal(Cipher *cipher, Bytes *sealed, const uint8_t *data, size_t size, bool reliable);

/* Overwrites `plain`. Safe on any data. False, with the cipher unchanged, for a packet that was
   altered, is repeated, or has been overtaken by 64 others. */
bool cipher_open(Cipher *cipher, Bytes *plain, const uint8_t *data, size_t size, bool reliable);

/* Wipes the keys. */
void cipher_end(Cipher *cipher);
