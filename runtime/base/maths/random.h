/* A seeded stream of random numbers (SplitMix64). `(Random){seed}` starts one. */
#pragma once
#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

static inline uint64_t random_bits(Random *random) {
    uint64_t bits = random->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

/* Within [0, 1). Draw once a statement: C does not fix the order of a call's arguments. */
static inline double random_unit(Random *random) {
    return (double)(random_bits(random) >> 11) * 0x1p-53;
}

/* Within [low, high). */
static inline double random_range(Random *random, double low, double high) {
    return low + (high - low) * random_unit(random);
}

/* From 0 to `count` - 1. */
static inline uint64_t random_below(Random *random, uint64_t count) {
    return (uint64_t)((unsigned __int128)random_bits(random) * count >> 64);
}
