/* Arrays of items that each start with a Name, sorted by its text. */
#pragma once
#include "base/names.h"
#include "base/text.h"

#define CONTENT_TABLE(Type)                                                                        \
    struct {                                                                                       \
        const Type *items;                                                                         \
        int count;                                                                                 \
    }

/* The item of a table with this name, which is any text; NULL if there is none. */
#define content_find(table, text)                                                                  \
    ((__typeof__((table).items))content_search((table).items, (table).count,                       \
                                               sizeof *(table).items, text))

/* Offers every name in a table to a Suggestion. */
#define content_offer(table, suggestion)                                                           \
    content_offer_names((table).items, (table).count, sizeof *(table).items, suggestion)

/* For the two macros. Every item starts with its Name. */
const void *content_search(const void *items, int count, size_t item_size, const char *text);
void content_offer_names(const void *items, int count, size_t item_size, Suggestion *suggestion);

/* While loading: puts items that start with distinct Names into a table's order. */
void content_sort(const void *items, int count, size_t item_size);
