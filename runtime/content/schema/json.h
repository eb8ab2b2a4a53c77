/* JSON as designers write it: with comments and trailing commas, and with mistakes. */
#pragma once
#include "content/schema/node.h"

enum { MOST_NESTING = 100 };

/* The tree, for the caller to cJSON_Delete; or NULL, with `path:line: message` added. */
cJSON *json_parse(const Source *source, Problems *problems);

/* Reports what cJSON lets through: a key given twice, whose later values are then dropped, and a
   number that is not finite. */
void json_check(const Node *node);

/* Lays `over` on `base`: objects merge key by key, and anything else replaces. Both are objects. */
void json_merge(cJSON *base, const cJSON *over);

/* About the memory that a copy takes. */
size_t json_size(const cJSON *json);

/* Adds or replaces a key, and takes over `value`. */
void json_set(cJSON *object, const char *key, cJSON *value);

/* Deletes the tree when the region is freed. Returns `json`, which may be NULL. */
cJSON *json_keep(Region *region, cJSON *json);
