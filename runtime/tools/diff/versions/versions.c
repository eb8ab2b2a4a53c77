#include "tools/diff/versions/versions.h"
#include "content/schema/json.h"
#include "tools/diff/versions/list_pairing.h"
#include <stdlib.h>

static bool have_same_bytes(const Source *a, const Source *b) {
    return a->size == b->size && memcmp(a->bytes, b->bytes, a->size) == 0;
}

static const cJSON *child_of(const cJSON *object, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

/* Unlike cJSON_Compare, it minds the order of keys. */
static bool is_written_alike(const cJSON *a, const cJSON *b) {
    char *first = cJSON_PrintUnformatted(a), *second = cJSON_PrintUnformatted(b);
    bool is_alike = first && second && strcmp(first, second) == 0;
    free(first);
    free(second);
    return is_alike;
}

/* NULL unless it is a JSON object. */
static cJSON *parse_object(const Source *source, Region *region) {
    Problems problems = {0};
    bool is_json = text_ends_with(source->path, ".json");
    cJSON *json = json_keep(region, is_json ? json_parse(source, &problems) : NULL);
    problems_clear(&problems);
    return cJSON_IsObject(json) ? json : NULL;
}

static Change step_into(Versions *versions, Change change, JsonStep step, const cJSON *old_value,
                        const cJSON *value) {
    JsonStep *steps = region_alloc(&versions->region, (size_t)change.depth + 1, sizeof *steps);
    for (int i = 0; i < change.depth; i++)
        steps[i] = change.steps[i];
    steps[change.depth] = step;
    return (Change){change.old, change.now, steps, change.depth + 1, old_value, value};
}

static Change step_to_key(Versions *versions, Change change, const char *key) {
    return step_into(versions, change, (JsonStep){.key = key}, child_of(change.old_value, key),
                     child_of(change.value, key));
}

static void add_keys(Versions *versions, Change change);

/* The report knows an actor's `data` for a copy of its file's, which it could not if items shifted.
 */
static void add_items(Versions *versions, Change change) {
    ItemPairs pairs = change.steps && strcmp(change.steps[0].key, "data") == 0
                          ? (ItemPairs){0}
                          : list_pair_items(change.old_value, change.value);
    JsonStep step = {0};
    for (int i = 0; i < pairs.count; i++) {
        ItemPair pair = pairs.items[i];
        add_keys(versions, step_into(versions, change, step, pair.old, pair.now));
        step.old_index += pair.old != NULL;
        step.index += pair.now != NULL;
    }
    free(pairs.items);
}

/* An object whose keys have only moved is one value, and so is a list whose items have no pairs. */
static void add_keys(Versions *versions, Change change) {
    if (is_written_alike(change.old_value, change.value))
        return;
    int before = versions->changes.count;
    if (cJSON_IsObject(change.old_value) && cJSON_IsObject(change.value)) {
        for (const cJSON *item = change.value->child; item; item = item->next)
            add_keys(versions, step_to_key(versions, change, item->string));
        for (const cJSON *item = change.old_value->child; item; item = item->next)
            if (!child_of(change.value, item->string))
                add_keys(versions, step_to_key(versions, change, item->string));
    } else if (cJSON_IsArray(change.old_value) && cJSON_IsArray(change.value)) {
        add_items(versions, change);
    }
    if (versions->changes.count == before)
        list_push(&versions->changes, change);
}

static void add_edits(Versions *versions, const Source *old, const Source *now) {
    Change change = {old, now, .old_value = parse_object(old, &versions->region),
                     .value = parse_object(now, &versions->region)};
    if (change.old_value && change.value)
        add_keys(versions, change);
    else
        list_push(&versions->changes, (Change){.old = old, .now = now});
}

/* Removes and returns a file with the same bytes, or NULL. */
static const Source *take_twin(Sources *removed, const Source *added) {
    for (int i = 0; i < removed->count; i++) {
        const Source *twin = removed->items[i];
        if (have_same_bytes(twin, added)) {
            list_remove(removed, i);
            return twin;
        }
    }
    return NULL;
}

static bool is_test(const Source *source) {
    return text_starts_with(source->path, "tests/");
}

Versions versions_compare(Sources old, Sources now) {
    Versions versions = {.old = old, .now = now};
    Sources removed = {0}; /* borrowed */
    for (int i = 0; i < old.count; i++)
        if (!sources_find(&now, old.items[i]->path))
            list_push(&removed, old.items[i]);
    for (int i = 0; i < now.count; i++) {
        const Source *file = now.items[i], *before = sources_find(&old, file->path);
        if (!before && !is_test(file))
            list_push(&versions.changes, (Change){.old = take_twin(&removed, file), .now = file});
        else if (before && !have_same_bytes(before, file))
            add_edits(&versions, before, file);
    }
    for (int i = 0; i < removed.count; i++)
        list_push(&versions.changes, (Change){.old = removed.items[i]});
    free(removed.items);
    return versions;
}

void versions_free(Versions *versions) {
    sources_free(&versions->old);
    sources_free(&versions->now);
    free(versions->changes.items);
    region_free(&versions->region);
}

static void share(Sources *sources, const Source *source) {
    ((Source *)source)->references++;
    sources_insert(sources, (Source *)source);
}

static bool shifts_items(const Change *change) {
    return change->depth && !change->steps[change->depth - 1].key &&
           !(change->old_value && change->value);
}

/* cJSON_InsertItemInArray refuses any place but the first in some releases. */
static void splice(cJSON *list, int index, bool removes, const cJSON *added) {
    if (removes)
        cJSON_DeleteItemFromArray(list, index);
    int behind = added ? cJSON_GetArraySize(list) - index : 0;
    if (added)
        cJSON_AddItemToArray(list, cJSON_Duplicate(added, true));
    while (behind-- > 0)
        cJSON_AddItemToArray(list, cJSON_DetachItemFromArray(list, index));
}

static void edit_key(Sources *sources, const Change *change) {
    Region region = {0};
    cJSON *root = parse_object(sources_find(sources, change->now->path), &region), *holder = root;
    const JsonStep *step = change->steps;
    for (; step < change->steps + change->depth - 1; step++)
        holder = step->key ? (cJSON *)child_of(holder, step->key)
                           : cJSON_GetArrayItem(holder, step->old_index);
    if (!step->key)
        splice(holder, step->old_index, change->old_value != NULL, change->value);
    else if (change->value)
        json_set(holder, step->key, cJSON_Duplicate(change->value, true));
    else
        cJSON_DeleteItemFromObjectCaseSensitive(holder, step->key);
    char *text = cJSON_PrintUnformatted(root);
    sources_insert(sources, source_create(text_copy(change->now->path), text, strlen(text)));
    region_free(&region);
}

static bool takes_whole_file(const Versions *versions, const bool *is_chosen, const Source *file) {
    for (int i = 0; i < versions->changes.count; i++)
        if (versions->changes.items[i].now == file && !is_chosen[i])
            return false;
    return true;
}

Sources versions_mix(const Versions *versions, const cJSON *chosen) {
    Sources sources = sources_copy(&versions->old);
    bool *is_chosen = memory_alloc((size_t)versions->changes.count + 1);
    for (const cJSON *number = chosen ? chosen->child : NULL; number; number = number->next)
        is_chosen[number->valueint - 1] = true;
    for (int i = 0; i < versions->changes.count; i++) {
        const Change *change = &versions->changes.items[i];
        if (!is_chosen[i])
            continue;
        if (change->depth && !takes_whole_file(versions, is_chosen, change->now)) {
            if (!shifts_items(change))
                edit_key(&sources, change);
            continue;
        }
        if (change->old)
            sources_remove(&sources, change->old->path);
        if (change->now)
            share(&sources, change->now);
    }
    /* Last and backwards, so that each finds its place by the old list's numbers. */
    for (int i = versions->changes.count - 1; i >= 0; i--) {
        const Change *change = &versions->changes.items[i];
        if (is_chosen[i] && shifts_items(change) &&
            !takes_whole_file(versions, is_chosen, change->now))
            edit_key(&sources, change);
    }
    for (int i = 0; i < versions->now.count; i++)
        if (is_test(versions->now.items[i]))
            share(&sources, versions->now.items[i]);
    free(is_chosen);
    return sources;
}

static cJSON *describe_side(const Change *change, const Source *file, const cJSON *value) {
    cJSON *side = cJSON_CreateObject();
    cJSON_AddStringToObject(side, "path", file->path);
    if (text_ends_with(file->path, ".lua"))
        cJSON_AddStringToObject(side, "text", file->bytes);
    if (change->depth && value)
        cJSON_AddItemToObject(side, "value",
                              cJSON_IsNull(value) ? cJSON_CreateString("null")
                                                  : cJSON_Duplicate(value, true));
    return side;
}

/* Such as "actors[2].yaw", by the new list's numbers; but "actors[old:2]" for one that has gone.
   NULL for a whole file. */
static char *key_text(const Change *change) {
    char *key = NULL;
    for (int i = 0; i < change->depth; i++) {
        const JsonStep *step = &change->steps[i];
        if (step->key)
            text_append(&key, "%s%s", i ? "." : "", step->key);
        else if (i == change->depth - 1 && !change->value)
            text_append(&key, "[old:%d]", step->old_index);
        else
            text_append(&key, "[%d]", step->index);
    }
    return key;
}

cJSON *versions_describe(const Versions *versions) {
    cJSON *list = cJSON_CreateArray();
    for (int i = 0; i < versions->changes.count; i++) {
        const Change *change = &versions->changes.items[i];
        cJSON *item = cJSON_CreateObject();
        if (change->old)
            cJSON_AddItemToObject(item, "old",
                                  describe_side(change, change->old, change->old_value));
        if (change->now)
            cJSON_AddItemToObject(item, "new", describe_side(change, change->now, change->value));
        char *key = key_text(change);
        if (key)
            cJSON_AddStringToObject(item, "key", key);
        free(key);
        cJSON_AddItemToArray(list, item);
    }
    return list;
}
