#include "content/schema/documents.h"
#include "content/schema/json.h"
#include <stdlib.h>

typedef LIST(Document) DocumentList;

static Name intern_start(Names *names, const char *text, size_t length) {
    char *start = text_format("%.*s", (int)length, text);
    Name name = names_intern(names, start);
    free(start);
    return name;
}

Name documents_stem(Names *names, const char *path) {
    const char *file = strrchr(path, '/') + 1;
    return intern_start(names, file, (size_t)(strrchr(file, '.') - file));
}

void documents_report_clash(Loader *loader, const char *first, const char *second) {
    problems_add(loader->problems, "%s: the name \"%s\" is taken by %s; rename one of them", second,
                 documents_stem(loader->names, second), first);
    loader->failures++;
}

static Name name_of(Names *names, const ContentKind *const *kinds, const char *path) {
    const char *within = path + strlen("content/");
    for (const ContentKind *const *kind = kinds; *kind; kind++) {
        if (!text_starts_with(within, (*kind)->path) || within[strlen((*kind)->path)] != '/')
            continue;
        char *text = text_format("%s/%s", (*kind)->path, documents_stem(names, path));
        Name name = names_intern(names, text);
        free(text);
        return name;
    }
    return intern_start(names, within, strlen(within) - strlen(".json"));
}

static Document parse(Loader *loader, const ContentKind *const *kinds, const Source *source) {
    Document document = {.name = name_of(loader->names, kinds, source->path),
                         .path = source->path,
                         .json = json_keep(loader->region, json_parse(source, loader->problems))};
    int failures = loader->failures;
    Node root = node_root(loader, &document);
    if (root.json)
        json_check(&root);
    else
        loader->failures++;
    if (cJSON_IsObject(root.json))
        cJSON_DeleteItemFromObjectCaseSensitive(root.json, "$schema");
    document.sound = loader->failures == failures;
    return document;
}

static void add_absent_files(Loader *loader, const ContentKind *const *kinds, DocumentList *list) {
    for (const ContentKind *const *kind = kinds; *kind; kind++) {
        char *path = region_adopt(loader->region, text_format("content/%s", (*kind)->path), free);
        if (kind_is_folder(*kind) || sources_find(loader->sources, path))
            continue;
        Document document = {.name = name_of(loader->names, kinds, path), .path = path};
        document.sound = !(*kind)->required;
        if (document.sound) {
            document.json = json_keep(loader->region, cJSON_CreateObject());
        } else {
            problems_add(loader->problems, "%s: this file is missing; every game has one", path);
            loader->failures++;
        }
        list_push(list, document);
    }
}

static int compare_documents(const void *left, const void *right) {
    const Document *a = left, *b = right;
    return a->name == b->name ? strcmp(a->path, b->path) : strcmp(a->name, b->name);
}

/* A file on the way from the one that was asked for to its furthest base. */
typedef struct Link {
    const Document *document;
    const struct Link *extender;
} Link;

static Document *find_base(Loader *loader, const Node *extends) {
    const char *wanted = cJSON_GetStringValue(extends->json), *name = extends->document->name;
    if (!wanted) {
        node_expected(extends, "the name of a file, without .json");
        return NULL;
    }
    int folder_length = (int)(text_after_last(name, "/") - name);
    char *full = text_format("%.*s%s", folder_length, name, wanted);
    const Document *base =
        content_search(loader->documents, loader->document_count, sizeof *base, full);
    free(full);
    if (base && !strchr(wanted, '/'))
        return (Document *)base;
    Suggestion suggestion = {.wanted = wanted};
    for (int i = 0; i < loader->document_count && !node_is_muted(extends); i++) {
        const char *other = loader->documents[i].name;
        if (other != name && strncmp(other, name, (size_t)folder_length) == 0 &&
            !strchr(other + folder_length, '/'))
            suggestion_offer(&suggestion, other + folder_length);
    }
    node_fail(extends, "no file \"%s\" in content/%.*s%s", wanted, folder_length, name,
              suggestion_text(&suggestion));
    return NULL;
}

/* False, having said so, if `base` is already on the way. */
static bool check_no_circle(const Node *extends, const Document *base, const Link *last) {
    const Link *first = last;
    while (first && first->document != base)
        first = first->extender;
    if (!first)
        return true;
    char *circle = text_copy(base->name);
    for (const Link *link = last; link != first->extender; link = link->extender) {
        char *longer = text_format("%s -> %s", link->document->name, circle);
        free(circle);
        circle = longer;
    }
    node_fail(extends, "these files extend each other in a cycle: %s", circle);
    free(circle);
    return false;
}

static int count_bases(const Document *document) {
    return document->base ? 1 + count_bases(document->base) : 0;
}

static void resolve(Loader *loader, Document *document, const Link *extender, int depth);

static bool has_room_for(Loader *loader, const cJSON *base) {
    size_t most = (size_t)MOST_EXTENDED_MEGABYTES << 20;
    if (loader->extended_bytes <= most)
        loader->extended_bytes += json_size(base);
    return loader->extended_bytes <= most;
}

/* The base, ready to copy; or NULL. */
static Document *resolve_base(Loader *loader, const Node *extends, const Link *link, int depth) {
    Document *base = find_base(loader, extends);
    if (!base || !check_no_circle(extends, base, link))
        return NULL;
    if (depth < MOST_EXTENDS)
        resolve(loader, base, link, depth + 1);
    if (depth >= MOST_EXTENDS || count_bases(base) >= MOST_EXTENDS)
        node_fail(extends, "a chain of extends is longer than the limit of %d", MOST_EXTENDS);
    else if (base->json && !cJSON_IsObject(base->json))
        node_fail(extends, "%s is not an object, so it cannot be extended", base->path);
    else if (base->json && !has_room_for(loader, base->json))
        node_fail(extends, "the copies that extends makes have passed their limit of %d MB",
                  MOST_EXTENDED_MEGABYTES);
    else if (base->json)
        return base;
    return NULL;
}

/* Does nothing the second time, since "extends" is then gone. */
static void resolve(Loader *loader, Document *document, const Link *extender, int depth) {
    Node root = node_root(loader, document), extends = node_child(&root, "extends");
    if (!extends.json)
        return;
    bool has_base = !node_is_none(&extends);
    Document *base =
        has_base ? resolve_base(loader, &extends, &(Link){document, extender}, depth) : NULL;
    cJSON_DeleteItemFromObjectCaseSensitive(root.json, "extends");
    if (!has_base)
        return;
    if (!base) {
        document->json = NULL;
        document->sound = false;
        return;
    }
    if (!base->own)
        base->own = base->json;
    document->base = base;
    document->own = root.json;
    document->json = json_keep(loader->region, cJSON_Duplicate(base->json, true));
    json_merge(document->json, document->own);
}

void documents_load(Loader *loader, const ContentKind *const *kinds) {
    const Sources *sources = loader->sources;
    DocumentList list = {0};
    for (int i = 0; i < sources->count; i++) {
        const Source *source = sources->items[i];
        if (text_starts_with(source->path, "content/") && text_ends_with(source->path, ".json"))
            list_push(&list, parse(loader, kinds, source));
    }
    add_absent_files(loader, kinds, &list);
    if (!list.items)
        return;
    qsort(list.items, (size_t)list.count, sizeof *list.items, compare_documents);
    loader->documents = region_adopt(loader->region, list.items, free);
    int kept = 0;
    for (int i = 0; i < list.count; i++) {
        if (kept > 0 && list.items[kept - 1].name == list.items[i].name)
            documents_report_clash(loader, list.items[kept - 1].path, list.items[i].path);
        else
            list.items[kept++] = list.items[i];
    }
    loader->document_count = kept;
    for (int i = 0; i < kept; i++)
        resolve(loader, &list.items[i], NULL, 0);
}
