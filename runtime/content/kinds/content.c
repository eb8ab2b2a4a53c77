#include "content/kinds/readers.h"
#include "content/schema/documents.h"
#include "content/schema/json.h"
#include <stdlib.h>

const ContentKind *const content_kinds[] = {&game_kind,
                                            &input_kind,
                                            &surface_kind,
                                            &level_kind,
                                            &character_kind,
                                            &object_kind,
                                            &weapon_kind,
                                            &weapon_montages_kind,
                                            &montage_kind,
                                            &skeleton_kind,
                                            &clip_kind,
                                            &prop_kind,
                                            NULL};

static int compare_sounds(const void *left, const void *right) {
    const Sound *a = left, *b = right;
    return a->name == b->name ? strcmp(a->source->path, b->source->path) : strcmp(a->name, b->name);
}

static void list_sounds(Loader *loader, const Sources *sources) {
    Sound *sounds = region_alloc(loader->region, (size_t)sources->count, sizeof *sounds);
    int count = 0;
    for (int i = 0; i < sources->count; i++) {
        const char *path = sources->items[i]->path;
        if (text_starts_with(path, "content/sounds/") && sources_role(path) == FILE_SOUND)
            sounds[count++] = (Sound){documents_stem(loader->names, path), sources->items[i]};
    }
    qsort(sounds, (size_t)count, sizeof *sounds, compare_sounds);
    for (int i = 1; i < count; i++)
        if (sounds[i].name == sounds[i - 1].name)
            documents_report_clash(loader, sounds[i - 1].source->path, sounds[i].source->path);
    loader->content->sounds.items = sounds;
    loader->content->sounds.count = count;
}

/* Models may keep their textures here too, so of two with one name the first is taken. */
static void list_images(Loader *loader, const Sources *sources) {
    static const char FOLDER[] = "content/images/";
    HudImage *images = region_alloc(loader->region, (size_t)sources->count, sizeof *images);
    int count = 0;
    for (int i = 0; i < sources->count; i++) {
        const char *path = sources->items[i]->path;
        if (!text_starts_with(path, FOLDER) || sources_role(path) != FILE_TEXTURE)
            continue;
        path += strlen(FOLDER);
        char *stem = text_copy_part(path, (size_t)(strrchr(path, '.') - path));
        images[count] = (HudImage){names_intern(loader->names, stem), sources->items[i]};
        count += count == 0 || images[count].name != images[count - 1].name;
        free(stem);
    }
    content_sort(images, count, sizeof *images);
    loader->content->images.items = images;
    loader->content->images.count = count;
}

static void list_files(Loader *loader) {
    ContentFile *files =
        region_alloc(loader->region, (size_t)loader->document_count, sizeof *files);
    for (int i = 0; i < loader->document_count; i++) {
        const Document *document = &loader->documents[i];
        const cJSON *json =
            document->json ? document->json : json_keep(loader->region, cJSON_CreateObject());
        files[i] = (ContentFile){document->name, json, document->path, document->sound,
                                 document->json != NULL};
    }
    loader->content->files.items = files;
    loader->content->files.count = loader->document_count;
}

/* Each kind refers only to those before it. */
static void read_kinds(Loader *loader) {
    surfaces_read(loader);
    loader_read_file(loader, &input_kind, &loader->content->controls);
    loader_read_kind(loader, &prop_kind);
    loader_read_kind(loader, &skeleton_kind);
    clips_read(loader);
    models_read(loader);
    loader_read_kind(loader, &montage_kind);
    weapons_read(loader);
    loader_read_kind(loader, &character_kind);
    if (objects_are_scripted(loader->sources))
        objects_read(loader);
    loader_read_kind(loader, &level_kind);
    loader_read_file(loader, &game_kind, &loader->content->game);
}

Loader content_loader(Content *content, Region *region, Problems *problems) {
    return (Loader){content->sources,
                    content->names,
                    content,
                    region,
                    problems,
                    &content->warnings,
                    .class_uses = &content->class_uses};
}

static Content *load(const Sources *sources, Names *names, bool anyway, Problems *problems) {
    Content *content = memory_alloc(sizeof *content);
    content->names = names;
    content->sources = sources;
    /* Held back until the format is known, since a newer one makes every other message noise. */
    Problems found = {0};
    Loader loader = content_loader(content, &content->region, &found);
    documents_load(&loader, content_kinds);
    bool readable = game_check_format(&loader, problems);
    if (readable) {
        read_kinds(&loader);
        list_sounds(&loader, sources);
        list_images(&loader, sources);
        list_files(&loader);
        for (int i = 0; i < found.count; i++)
            problems_add(problems, "%s", found.items[i]);
    }
    problems_clear(&found);
    if (readable && (anyway || loader.failures == 0))
        return content;
    content_destroy(content);
    return NULL;
}

Content *content_load(const Sources *sources, Names *names, Problems *problems) {
    return load(sources, names, false, problems);
}

Content *content_load_anyway(const Sources *sources, Names *names, Problems *problems) {
    return load(sources, names, true, problems);
}

Content *content_borrow(const Content *lender, const Sources *sources) {
    if (!sources_equal_under(sources, lender->sources, "content/") ||
        objects_are_scripted(sources) != objects_are_scripted(lender->sources))
        return NULL;
    Content *content = memory_alloc(sizeof *content);
    *content = *lender;
    content->sources = sources;
    content->is_borrowed = true;
    return content;
}

void content_destroy(Content *content) {
    if (content && !content->is_borrowed) {
        region_free(&content->region);
        problems_clear(&content->warnings);
        free(content->class_uses.items);
        free(content->every_rig.items);
    }
    free(content);
}
