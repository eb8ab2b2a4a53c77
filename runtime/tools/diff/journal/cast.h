/* Names for a play's entities that do not depend on their ids, which one more spawn would shift: an
   actor's character or an object's label, and its turn among those: "dummy", "dummy#2". */
#pragma once
#include "sim/world/world.h"

typedef struct {
    EntityId id;
    Name kind, name;
} Role;

/* All zero is empty. Its names are the game's Names. */
typedef LIST(Role) Cast;

/* Names those that have come since the last call. */
void cast_update(Cast *cast, const World *world);

/* One that came and went between two updates is "someone". */
const char *cast_name(const Cast *cast, EntityId id);

/* 0 if there is none. */
EntityId cast_find(const Cast *cast, const char *name);

/* Free it with free(copy.items). */
Cast cast_copy(const Cast *cast);
