/* A JSON value together with the way to it, so that a problem can name its file and keys. A Node
   points at its parent, which must outlast it; both normally live on the stack. */
#pragma once
#include "content/schema/loader.h"

typedef struct Node {
    cJSON *json; /* NULL if there is no such value */
    Loader *loader;
    const Document *document;
    const struct Node *parent; /* NULL for a whole file */
    const char *key;           /* in the parent, or NULL if that is an array */
    int index;
} Node;

Node node_root(Loader *loader, const Document *document);

/* An object's value. `parent` may be absent or no object; the result is then absent. */
Node node_child(const Node *parent, const char *key);

/* An array's item. This counts from the start, so loop with NODE_EACH. */
Node node_item(const Node *parent, int index);

/* Loops over an array's items, or an object's values: NODE_EACH(item, &list) { ... } */
#define NODE_EACH(item, parent)                                                                    \
    for (Node item = node_first(parent); (item).json; node_advance(&(item)))

Node node_first(const Node *parent);
void node_advance(Node *node);

/* The number under a key that has been checked, or `fallback` if there is none. */
double node_number_or(const Node *parent, const char *key, double fallback);

/* Whether the value is absent, null or false. */
bool node_is_none(const Node *node);

/* Reports `path: key.path[2]: message`, naming the file that holds the value, which may be one
   that this file extends. The value may be absent. Always false. */
bool node_fail(const Node *node, const char *format, ...) PRINTF_LIKE(2, 3);

/* Reports `expected WHAT, but found ...`. Always false. */
bool node_expected(const Node *node, const char *what);

/* Whether an array or object has at most `most` entries; if not, a problem is reported. */
bool node_check_length(const Node *node, int most);

/* Counts a fault whose cause has been reported elsewhere. Always false. */
bool node_fail_quietly(const Node *node);

/* Like node_fail, for what loads but is probably a mistake. */
void node_warn(const Node *node, const char *format, ...) PRINTF_LIKE(2, 3);

/* Whether so much has been reported that a further message would be dropped. Ask before a costly
   search for a suggestion. */
bool node_is_muted(const Node *node);

/* `path: key.path[2]`, for the caller to free. */
char *node_place(const Node *node);

/* Interns text in the content's table. NULL gives NULL. */
Name node_intern(const Node *node, const char *text);

/* `count` zeroed items that last as long as the content. */
void *node_alloc(const Node *node, int count, size_t size) __attribute__((returns_nonnull));
