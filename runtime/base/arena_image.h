/* A saved arena, kept in pages that it shares with the arena's other images wherever they are
   alike. An image may outlive its arena, but only one thread may use the images of one arena. */
#pragma once
#include <stddef.h>
#include <stdint.h>

enum { IMAGE_PAGE = 4096, GROUP_PAGES = 64 };

/* All zero is empty. */
typedef struct {
    struct PageGroup **groups;
    size_t size;
} ArenaImage;

/* Leaves it empty. */
void arena_image_free(ArenaImage *image);

/* The memory that `image` holds and does not share with `other`, which may be empty. */
size_t arena_image_bytes(const ArenaImage *image, const ArenaImage *other);

/* The rest is for arena.c. `memory` is whole pages. `written` has a word for each group and a bit
   for each page, which is set unless the page of `memory` is known to be as `mirror` has it. */

/* How many groups hold `size` bytes. */
size_t arena_image_groups(size_t size);

/* Makes `copy`, which is empty, share all of `image`. */
void arena_image_share(ArenaImage *copy, const ArenaImage *image);

/* Makes `mirror` an image of the first `size` bytes of `memory`. Gives how many of its pages are
   new. */
size_t arena_image_read(ArenaImage *mirror, const char *memory, size_t size,
                        const uint64_t *written);

/* Makes `memory` as `image` has it. Gives how many of its pages `mirror` does not share. */
size_t arena_image_write(const ArenaImage *image, char *memory, const ArenaImage *mirror,
                         const uint64_t *written);
