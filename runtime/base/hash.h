/* Running 64-bit hashes of logical values, the same in every process. Start from 0. */
#pragma once
#include "base/maths/vec3.h"
#include <stddef.h>
#include <stdint.h>

typedef uint64_t Hash;

Hash hash_bytes(Hash hash, const void *bytes, size_t size);
Hash hash_integer(Hash hash, int64_t value);

/* Both zeros hash alike, as do all NaNs. */
Hash hash_number(Hash hash, double value);
Hash hash_vec3(Hash hash, Vec3 value);

/* `text` may be NULL, which differs from "". */
Hash hash_text(Hash hash, const char *text);
