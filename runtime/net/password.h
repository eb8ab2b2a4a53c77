/* Showing that one knows a password without sending it: the answer to a random challenge. */
#pragma once
#include "net/protocol.h"

void password_challenge(uint8_t nonce[SECRET_SIZE]);
void password_answer(const char *password, const uint8_t nonce[SECRET_SIZE],
                     uint8_t proof[SECRET_SIZE]);
bool password_accepts(const char *password, const uint8_t nonce[SECRET_SIZE],
                      const uint8_t proof[SECRET_SIZE]);
