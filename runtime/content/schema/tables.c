#include "content/schema/tables.h"
#include <stdlib.h>
#include <string.h>

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const Name *)a, *(const Name *)b);
}

const void *content_search(const void *items, int count, size_t item_size, const char *text) {
    return text && count ? bsearch(&text, items, (size_t)count, item_size, compare_names) : NULL;
}

void content_offer_names(const void *items, int count, size_t item_size, Suggestion *suggestion) {
    for (int i = 0; i < count; i++)
        suggestion_offer(suggestion, *(const Name *)((const char *)items + i * item_size));
}

void content_sort(const void *items, int count, size_t item_size) {
    if (count > 1)
        qsort((void *)items, (size_t)count, item_size, compare_names);
}
