#include "base/hash.h"
#include <string.h>
#include <xxhash.h>

Hash hash_bytes(Hash hash, const void *bytes, size_t size) {
    return XXH3_64bits_withSeed(bytes, size, hash);
}

Hash hash_integer(Hash hash, int64_t value) {
    return hash_bytes(hash, &value, sizeof value);
}

static double canonical(double value) {
    return isnan(value) ? (double)NAN : value + 0.0;
}

Hash hash_number(Hash hash, double value) {
    value = canonical(value);
    return hash_bytes(hash, &value, sizeof value);
}

Hash hash_vec3(Hash hash, Vec3 value) {
    double parts[] = {canonical(value.x), canonical(value.y), canonical(value.z)};
    return hash_bytes(hash, parts, sizeof parts);
}

Hash hash_text(Hash hash, const char *text) {
    return hash_bytes(hash, text, text ? strlen(text) + 1 : 0);
}
