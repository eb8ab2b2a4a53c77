/* Pages, and groups of them, count their holders, and one with a single holder is changed in
   place. An image has every page up to its size, and none past it. */
#include "base/arena_image.h"
#include "base/memory.h"
#include <assert.h>
#include <stdbool.h>
#include <stdlib.h>

typedef struct {
    size_t holders;
    _Alignas(16) char bytes[IMAGE_PAGE];
} ImagePage;

typedef struct PageGroup {
    size_t holders;
    ImagePage *pages[GROUP_PAGES];
} PageGroup;

static const PageGroup NO_PAGES;

static size_t page_count(size_t size) {
    return (size + IMAGE_PAGE - 1) / IMAGE_PAGE;
}

size_t arena_image_groups(size_t size) {
    return (page_count(size) + GROUP_PAGES - 1) / GROUP_PAGES;
}

static const PageGroup *group_at(const ArenaImage *image, size_t index) {
    return index < arena_image_groups(image->size) ? image->groups[index] : &NO_PAGES;
}

static void release_page(ImagePage *page) {
    if (page && --page->holders == 0)
        free(page);
}

static void release_group(PageGroup *group) {
    if (--group->holders > 0)
        return;
    for (int i = 0; i < GROUP_PAGES; i++)
        release_page(group->pages[i]);
    free(group);
}

void arena_image_free(ArenaImage *image) {
    for (size_t i = 0; i < arena_image_groups(image->size); i++)
        release_group(image->groups[i]);
    free(image->groups);
    *image = (ArenaImage){0};
}

size_t arena_image_bytes(const ArenaImage *image, const ArenaImage *other) {
    size_t count = arena_image_groups(image->size), bytes = count * sizeof(PageGroup *);
    for (size_t i = 0; i < count; i++) {
        const PageGroup *own = image->groups[i], *others = group_at(other, i);
        if (own == others)
            continue;
        bytes += sizeof *own;
        for (int j = 0; j < GROUP_PAGES; j++)
            bytes += own->pages[j] && own->pages[j] != others->pages[j] ? sizeof(ImagePage) : 0;
    }
    return bytes;
}

void arena_image_share(ArenaImage *copy, const ArenaImage *image) {
    assert(!copy->groups);
    size_t count = arena_image_groups(image->size);
    *copy = (ArenaImage){memory_resize(NULL, count * sizeof(PageGroup *)), image->size};
    for (size_t i = 0; i < count; i++) {
        copy->groups[i] = image->groups[i];
        copy->groups[i]->holders++;
    }
}

/* The place of a page, in a group that `image` alone holds. */
static ImagePage **own_place(ArenaImage *image, size_t page) {
    PageGroup **group = &image->groups[page / GROUP_PAGES];
    if ((*group)->holders > 1) {
        (*group)->holders--;
        *group = memcpy(memory_resize(NULL, sizeof **group), *group, sizeof **group);
        (*group)->holders = 1;
        for (int i = 0; i < GROUP_PAGES; i++) {
            if ((*group)->pages[i])
                (*group)->pages[i]->holders++;
        }
    }
    return &(*group)->pages[page % GROUP_PAGES];
}

/* Padding is compared too, which Valgrind remarks on; at worst a page is copied needlessly. */
static bool read_page(ArenaImage *image, const char *memory, size_t page) {
    const char *bytes = memory + page * IMAGE_PAGE;
    const ImagePage *old = image->groups[page / GROUP_PAGES]->pages[page % GROUP_PAGES];
    if (old && memcmp(old->bytes, bytes, IMAGE_PAGE) == 0)
        return false;
    ImagePage **place = own_place(image, page);
    if (!*place || (*place)->holders > 1) {
        release_page(*place);
        *place = memory_resize(NULL, sizeof **place);
        (*place)->holders = 1;
    }
    memcpy((*place)->bytes, bytes, IMAGE_PAGE);
    return true;
}

size_t arena_image_read(ArenaImage *mirror, const char *memory, size_t size,
                        const uint64_t *written) {
    assert(size >= mirror->size); /* only a restore makes an arena smaller */
    size_t replaced = 0;
    size_t old_pages = page_count(mirror->size), old_groups = arena_image_groups(mirror->size);
    for (size_t i = 0; i < old_groups; i++) {
        for (uint64_t bits = written[i]; bits; bits &= bits - 1) {
            size_t page = i * GROUP_PAGES + (size_t)__builtin_ctzll(bits);
            if (page < old_pages)
                replaced += read_page(mirror, memory, page);
        }
    }
    mirror->size = size;
    mirror->groups = memory_resize(mirror->groups, arena_image_groups(size) * sizeof(PageGroup *));
    for (size_t i = old_groups; i < arena_image_groups(size); i++) {
        mirror->groups[i] = memory_alloc(sizeof(PageGroup));
        mirror->groups[i]->holders = 1;
    }
    for (size_t page = old_pages; page < page_count(size); page++)
        replaced += read_page(mirror, memory, page);
    return replaced;
}

/* Compilers leave memmove to the C library, which copies a page sooner than their own memcpy. */
size_t arena_image_write(const ArenaImage *image, char *memory, const ArenaImage *mirror,
                         const uint64_t *written) {
    size_t replaced = 0;
    for (size_t i = 0; i < arena_image_groups(image->size); i++) {
        const PageGroup *wanted = image->groups[i], *known = group_at(mirror, i);
        if (wanted == known && !written[i])
            continue;
        for (size_t j = 0; j < GROUP_PAGES && wanted->pages[j]; j++) {
            replaced += wanted->pages[j] != known->pages[j];
            if (wanted->pages[j] != known->pages[j] || written[i] >> j & 1)
                memmove(memory + (i * GROUP_PAGES + j) * IMAGE_PAGE, wanted->pages[j]->bytes,
                        IMAGE_PAGE);
        }
    }
    return replaced;
}
