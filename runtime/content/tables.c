#include "content/content.h"
#include <stdlib.h>

static Name name_at(const void *items, int index, size_t item_size) {
    return *(const Name *)((const char *)items + index * item_size);
}

const void *content_search(const void *items, int count, size_t item_size, const char *text) {
    int low = 0, high = text ? count : 0;
    while (low < high) {
        int middle = (low + high) / 2;
        int order = strcmp(name_at(items, middle, item_size), text);
        if (order == 0)
            return (const char *)items + middle * item_size;
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

void content_offer_names(const void *items, int count, size_t item_size, Suggestion *suggestion) {
    for (int i = 0; i < count; i++)
        suggestion_offer(suggestion, name_at(items, i, item_size));
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const Name *)a, *(const Name *)b);
}

void content_sort(const void *items, int count, size_t item_size) {
    if (count > 1)
        qsort((void *)items, (size_t)count, item_size, compare_names);
}
