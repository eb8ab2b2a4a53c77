/* All that crosses from one world into the next. With the game's files, a seed, a level and who is
   present it is a starting point: plain data from which any process makes the same world. */
#pragma once
#include "sim/data/value.h"
#include "timeline/log/input_codec.h"

/* All zero is a new game's. It borrows its text, any of which may be NULL. */
typedef struct {
    int64_t tick;
    const char *marker;   /* where the players start, in place of the level's start */
    const char *progress; /* plain data */
    const char *names[MOST_PLAYERS];
    TickInput input; /* of the tick that has ended; what it held is not pressed again */
    EntityId last_entity;
    uint32_t last_projectile;
    Hash event_digest;
    double play_time;
} Carryover;

bool carryover_is_empty(const Carryover *carried);

void carryover_encode(Bytes *bytes, const Carryover *carried);

/* Fails the reader unless it is sound. */
Carryover carryover_decode(ByteReader *reader);
