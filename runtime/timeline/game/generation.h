/* One exact set of a game's files, with the content loaded from them. It is immutable, and is kept
   for as long as any world or snapshot points into it. */
#pragma once
#include "content/kinds/content.h"

typedef struct Generation {
    Sources sources;
    Content *content;
    size_t bytes; /* about how much memory both take */
    int references;
    struct Generation *lender; /* whose content it has borrowed, or NULL */
} Generation;

/* Takes over `sources`, leaving it empty. NULL, with problems added, if the content is wrong.
   `names` must be the same for every generation of a game, and outlast them. */
Generation *generation_create(Sources *sources, Names *names, Problems *problems);

/* The same, for a save made while `earlier` was the newest. Content that it left alone is not
   loaded again. */
Generation *generation_follow(Generation *earlier, Sources *sources, Problems *problems);

/* As generation_create, from a game folder. */
Generation *generation_read(const char *folder, bool with_tests, Names *names, Problems *problems);

Generation *generation_retain(Generation *generation);

/* `generation` may be NULL. */
void generation_release(Generation *generation);
