#include "content/schema/json.h"
#include <stdlib.h>

/* cJSON finds a key by walking the object, so whole objects are compared through sorted copies. */
typedef struct {
    const char *key;
    cJSON *json;
    int order;
} SortedMember;

static int compare_members(const void *left, const void *right) {
    const SortedMember *a = left, *b = right;
    int order = strcmp(a->key, b->key);
    return order ? order : a->order - b->order;
}

/* For the caller to free. */
static SortedMember *sorted_members(const cJSON *object, int *count) {
    SortedMember *members = memory_alloc((size_t)cJSON_GetArraySize(object) * sizeof *members);
    *count = 0;
    for (cJSON *json = object->child; json; json = json->next, ++*count)
        members[*count] = (SortedMember){json->string, json, *count};
    qsort(members, (size_t)*count, sizeof *members, compare_members);
    return members;
}

static void drop_repeated_keys(const Node *object) {
    int count;
    SortedMember *members = sorted_members(object->json, &count);
    for (int i = count - 1; i > 0; i--) {
        if (strcmp(members[i].key, members[i - 1].key) != 0)
            continue;
        Node repeat = {NULL, object->loader, object->document, object, members[i].key, 0};
        node_fail(&repeat, "duplicate key \"%s\"; keep one of them", repeat.key);
        cJSON_Delete(cJSON_DetachItemViaPointer(object->json, members[i].json));
    }
    free(members);
}

void json_check(const Node *node) {
    if (cJSON_IsNumber(node->json) && !isfinite(node->json->valuedouble))
        node_fail(node, isnan(node->json->valuedouble) ? "this is not a number"
                                                       : "this number is too large");
    if (cJSON_IsObject(node->json))
        drop_repeated_keys(node);
    NODE_EACH(child, node) {
        json_check(&child);
    }
}

static void replace_member(cJSON *object, cJSON *old, const cJSON *value) {
    /* The copy brings its key along. */
    cJSON_ReplaceItemViaPointer(object, old, cJSON_Duplicate(value, true));
}

void json_merge(cJSON *base, const cJSON *over) {
    int count;
    SortedMember *members = sorted_members(base, &count);
    cJSON **olds = memory_alloc((size_t)cJSON_GetArraySize(over) * sizeof *olds), **old = olds;
    /* Replacing frees a key that the search compares, so every search comes first. */
    for (const cJSON *value = over->child; value; value = value->next) {
        const SortedMember *member = content_search(members, count, sizeof *members, value->string);
        *old++ = member ? member->json : NULL;
    }
    old = olds;
    for (const cJSON *value = over->child; value; value = value->next, old++) {
        if (!*old)
            cJSON_AddItemToObject(base, value->string, cJSON_Duplicate(value, true));
        else if (cJSON_IsObject(*old) && cJSON_IsObject(value))
            json_merge(*old, value);
        else
            replace_member(base, *old, value);
    }
    free(olds);
    free(members);
}

size_t json_size(const cJSON *json) {
    size_t size = sizeof *json + (json->string ? strlen(json->string) : 0) +
                  (json->valuestring ? strlen(json->valuestring) : 0);
    for (const cJSON *child = json->child; child; child = child->next)
        size += json_size(child);
    return size;
}

void json_set(cJSON *object, const char *key, cJSON *value) {
    cJSON_DeleteItemFromObjectCaseSensitive(object, key);
    cJSON_AddItemToObject(object, key, value);
}

static void delete_json(void *json) {
    cJSON_Delete(json);
}

cJSON *json_keep(Region *region, cJSON *json) {
    return region_adopt(region, json, delete_json);
}
