#include "content/schema/fields.h"
#include <stdlib.h>

/* What the names of a kind's documents start with. For the caller to free. */
static char *name_prefix(const ContentKind *kind) {
    if (kind_is_folder(kind))
        return text_format("%s/", kind->path);
    return text_format("%.*s", (int)(strlen(kind->path) - strlen(".json")), kind->path);
}

Document *loader_document(const Loader *loader, const ContentKind *kind, const char *name) {
    char *full = name_prefix(kind);
    if (kind_is_folder(kind))
        text_append(&full, "%s", name);
    const Document *found =
        content_search(loader->documents, loader->document_count, sizeof(Document), full);
    free(full);
    return (Document *)found;
}

/* They are neighbours, since documents are sorted by name. */
static Document *documents_in_folder(const Loader *loader, const ContentKind *kind, int *count) {
    char *prefix = name_prefix(kind);
    int first = 0;
    while (first < loader->document_count &&
           !text_starts_with(loader->documents[first].name, prefix))
        first++;
    int end = first;
    while (end < loader->document_count && text_starts_with(loader->documents[end].name, prefix))
        end++;
    free(prefix);
    *count = end - first;
    return *count ? loader->documents + first : NULL;
}

bool loader_is_sound(const Loader *loader, const ContentKind *kind, const char *name) {
    if (name || !kind_is_folder(kind)) {
        const Document *document = loader_document(loader, kind, name);
        return !document || document->sound;
    }
    int count;
    const Document *documents = documents_in_folder(loader, kind, &count);
    for (int i = 0; i < count; i++)
        if (!documents[i].sound)
            return false;
    return true;
}

Items loader_table(const Loader *loader, const ContentKind *kind) {
    Items table;
    memcpy(&table, (char *)loader->content + kind->table, sizeof table);
    return table;
}

Items loader_name_kind(Loader *loader, const ContentKind *kind) {
    Items table;
    Document *documents = documents_in_folder(loader, kind, &table.count);
    size_t size = kind->record->size;
    char *items = table.items = region_alloc(loader->region, (size_t)table.count, size);
    for (int i = 0; i < table.count; i++)
        *(Name *)(items + i * size) =
            names_intern(loader->names, documents[i].name + strlen(kind->path) + 1);
    if (kind->table)
        memcpy((char *)loader->content + kind->table, &table, sizeof table);
    return table;
}

Items loader_read_kind(Loader *loader, const ContentKind *kind) {
    Items table = loader_name_kind(loader, kind);
    Document *documents = documents_in_folder(loader, kind, &table.count);
    size_t size = kind->record->size;
    char *items = table.items;
    for (int i = 0; i < table.count; i++) {
        Node root = node_root(loader, &documents[i]);
        if (root.json)
            documents[i].sound &= record_read(&root, kind->record, items + i * size);
    }
    return table;
}

void loader_read_file(Loader *loader, const ContentKind *kind, void *item) {
    Document *document = loader_document(loader, kind, NULL);
    Node root = node_root(loader, document);
    if (!root.json)
        return;
    if (kind->record) {
        document->sound &= record_read(&root, kind->record, item);
        return;
    }
    ContentField map = *kind->entries;
    map.offset = offsetof(Items, items);
    map.count_offset = offsetof(Items, count);
    document->sound &= field_read(&root, &map, item);
    const Items *entries = item;
    content_sort(entries->items, entries->count, map.record->size);
}
