/* Which of an edited level's placements are the ones that it had before. Distance never decides.

   1. One with a name is the old one of that name.
   2. One that is alike and in the same place is that one.
   3. Of the unnamed rest that are alike, if there are as many as before, the first is the first,
   and so on. If there are not, nothing says which is which: the old ones go and the new ones come.


   Recordings of format 1 were played with the nearest in place of rule 3, and must replay so. */
#pragma once
#include "base/arena.h"
#include "content/kinds/level.h"

/* Each of `olds` and `news` holds the other side's index, or -1. They are in the arena, since a
   script that runs while they are held may never return. */
typedef struct {
    int *olds, *news;
    size_t size;
} Pairing;

Pairing pairing_of_actors(Arena *arena, const Level *old, const Level *level, bool by_distance);
Pairing pairing_of_objects(Arena *arena, const Level *old, const Level *level);
void pairing_free(Arena *arena, Pairing pairing);
