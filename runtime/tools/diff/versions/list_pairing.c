#include "tools/diff/versions/list_pairing.h"
#include "base/hash.h"
#include "base/maths/maths.h"
#include <stdlib.h>

/* Each change is played by itself, so a list that was made anew must not become hundreds. */
enum { MOST_CHANGED_ITEMS = 16 };

/* Pairing is done again in every worker, and must stay quick. */
enum { MOST_WEIGHINGS = 4000000, MOST_MEMBERS = 32 };

/* Two items that are the same outweigh any likeness among the rest. */
#define SAME 1e6

typedef struct {
    const cJSON *json;
    LIST(Hash) members; /* of each key with its value */
} ListItem;

typedef LIST(ListItem) ListItems;

static ListItem read_item(const cJSON *json) {
    ListItem item = {.json = json};
    for (const cJSON *member = json->child; member; member = member->next) {
        char *text = memory_granted(cJSON_PrintUnformatted(member));
        list_push(&item.members, hash_text(hash_text(0, member->string), text));
        free(text);
    }
    return item;
}

static bool read_objects(const cJSON *list, ListItems *items) {
    for (const cJSON *json = list->child; json; json = json->next) {
        if (!cJSON_IsObject(json) || cJSON_GetArraySize(json) > MOST_MEMBERS)
            return false;
        list_push(items, read_item(json));
    }
    return true;
}

static void free_items(ListItems *items) {
    for (int i = 0; i < items->count; i++)
        free(items->items[i].members.items);
    free(items->items);
}

static double likeness(const ListItem *old, const ListItem *now) {
    int shared = 0;
    for (int i = 0; i < old->members.count; i++)
        for (int j = 0; j < now->members.count; j++)
            shared += old->members.items[i] == now->members.items[j];
    return shared == old->members.count && shared == now->members.count ? SAME : 1 + 4 * shared;
}

/* Those of the items that are not the same in both lists. */
typedef struct {
    LIST(const ListItem *) old, now;
    int count;
} ChangedItems;

static void add_pair(const ListItem *old, const ListItem *now, ItemPairs *pairs,
                     ChangedItems *changed) {
    list_push(pairs, (ItemPair){old ? old->json : NULL, now ? now->json : NULL});
    if (old && now && likeness(old, now) == SAME)
        return;
    changed->count++;
    if (old)
        list_push(&changed->old, old);
    if (now)
        list_push(&changed->now, now);
}

/* The pairing that has the most likeness in all. */
static void pair_best(const ListItems *before, const ListItems *after, ItemPairs *pairs,
                      ChangedItems *changed) {
    const ListItem *old = before->items, *now = after->items;
    size_t rows = (size_t)before->count, columns = (size_t)after->count, width = columns + 1;
    double *best = memory_alloc((rows + 1) * width * sizeof *best); /* from those two items on */
    for (size_t i = rows; i-- > 0;) {
        for (size_t j = columns; j-- > 0;) {
            double *at = &best[i * width + j];
            *at = greater(likeness(&old[i], &now[j]) + at[width + 1], greater(at[1], at[width]));
        }
    }
    for (size_t i = 0, j = 0; i < rows || j < columns;) {
        const double *at = &best[i * width + j];
        if (i < rows && j < columns && *at == likeness(&old[i], &now[j]) + at[width + 1])
            add_pair(&old[i++], &now[j++], pairs, changed);
        else if (i < rows && *at == at[width])
            add_pair(&old[i++], NULL, pairs, changed);
        else
            add_pair(NULL, &now[j++], pairs, changed);
    }
    free(best);
}

static bool has_moved_item(const ChangedItems *changed) {
    for (int i = 0; i < changed->old.count; i++)
        for (int j = 0; j < changed->now.count; j++)
            if (likeness(changed->old.items[i], changed->now.items[j]) == SAME)
                return true;
    return false;
}

ItemPairs list_pair_items(const cJSON *old, const cJSON *now) {
    ListItems before = {0}, after = {0};
    ItemPairs pairs = {0};
    ChangedItems changed = {0};
    if (read_objects(old, &before) && read_objects(now, &after) &&
        (double)before.count * after.count <= MOST_WEIGHINGS)
        pair_best(&before, &after, &pairs, &changed);
    if (changed.count > MOST_CHANGED_ITEMS || has_moved_item(&changed))
        pairs.count = 0;
    free(changed.old.items);
    free(changed.now.items);
    free_items(&before);
    free_items(&after);
    return pairs;
}
