#include "content/schema/node.h"
#include <stdlib.h>

enum { LONGEST_QUOTED = 60 };

Node node_root(Loader *loader, const Document *document) {
    return (Node){.json = document->json, .loader = loader, .document = document};
}

static cJSON *member(const cJSON *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

Node node_child(const Node *parent, const char *key) {
    return (Node){member(parent->json, key), parent->loader, parent->document, parent, key, 0};
}

Node node_item(const Node *parent, int index) {
    cJSON *item = cJSON_IsArray(parent->json) ? cJSON_GetArrayItem(parent->json, index) : NULL;
    return (Node){item, parent->loader, parent->document, parent, NULL, index};
}

Node node_first(const Node *parent) {
    Node first = {NULL, parent->loader, parent->document, parent, NULL, 0};
    first.json = parent->json ? parent->json->child : NULL;
    first.key = first.json && cJSON_IsObject(parent->json) ? first.json->string : NULL;
    return first;
}

void node_advance(Node *node) {
    node->json = node->json->next;
    node->key = node->json && node->key ? node->json->string : NULL;
    node->index++;
}

double node_number_or(const Node *parent, const char *key, double fallback) {
    const cJSON *json = member(parent->json, key);
    return cJSON_IsNumber(json) ? json->valuedouble : fallback;
}

bool node_is_none(const Node *node) {
    return !node->json || cJSON_IsNull(node->json) || cJSON_IsFalse(node->json);
}

/* What `own`, the text of one file, puts at the node's place: the value, or whatever holds it and
   is replaced whole. NULL if the file leaves it to its base. */
static const cJSON *said_by(const cJSON *own, const Node *node) {
    if (!node->parent)
        return own;
    const cJSON *holder = said_by(own, node->parent);
    return cJSON_IsObject(holder) && node->key ? member(holder, node->key) : holder;
}

/* A value that no file gives is blamed on the file being read. */
static const Document *holder_of(const Node *node) {
    for (const Document *document = node->document; document; document = document->base)
        if (said_by(document->own, node))
            return document;
    return node->document;
}

static void append_keys(char **text, const Node *node) {
    if (!node->parent)
        return;
    append_keys(text, node->parent);
    bool outermost = !node->parent->parent;
    if (node->key)
        text_append(text, "%s%s", outermost ? ": " : ".", node->key);
    else
        text_append(text, "%s[%d]", outermost ? ": " : "", node->index);
}

char *node_place(const Node *node) {
    char *place = text_copy(holder_of(node)->path);
    append_keys(&place, node);
    return place;
}

PRINTF_LIKE(3, 0)
static void report(Problems *problems, const Node *node, const char *format, va_list arguments) {
    if (problems_are_full(problems))
        return;
    char *place = node_place(node), *message = text_vformat(format, arguments);
    problems_add(problems, "%s: %s", place, message);
    free(place);
    free(message);
}

bool node_fail(const Node *node, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(node->loader->problems, node, format, arguments);
    va_end(arguments);
    return node_fail_quietly(node);
}

bool node_fail_quietly(const Node *node) {
    node->loader->failures++;
    return false;
}

void node_warn(const Node *node, const char *format, ...) {
    if (node->loader->from_script)
        return;
    va_list arguments;
    va_start(arguments, format);
    report(node->loader->warnings, node, format, arguments);
    va_end(arguments);
}

bool node_expected(const Node *node, const char *what) {
    const cJSON *json = node->json;
    if (cJSON_IsString(json) && strlen(json->valuestring) <= LONGEST_QUOTED)
        return node_fail(node, "expected %s, but found the text \"%s\"", what, json->valuestring);
    if (cJSON_IsNumber(json))
        return node_fail(node, "expected %s, but found %.15g", what, json->valuedouble);
    if (cJSON_IsArray(json))
        return node_fail(node, "expected %s, but found a list of %d", what,
                         cJSON_GetArraySize(json));
    const char *found = cJSON_IsObject(json)   ? "an object"
                        : cJSON_IsString(json) ? "text"
                        : cJSON_IsTrue(json)   ? "true"
                        : cJSON_IsFalse(json)  ? "false"
                        : json                 ? "null"
                                               : "nothing";
    return node_fail(node, "expected %s, but found %s", what, found);
}

bool node_check_length(const Node *node, int most) {
    int length = cJSON_GetArraySize(node->json);
    return length <= most || node_fail(node, "has %d entries, but the limit is %d", length, most);
}

bool node_is_muted(const Node *node) {
    return problems_are_full(node->loader->problems);
}

Name node_intern(const Node *node, const char *text) {
    return names_intern(node->loader->names, text);
}

void *node_alloc(const Node *node, int count, size_t size) {
    return region_alloc(node->loader->region, (size_t)count, size);
}
