/* One load of a game's content: its parsed files, and where results and problems go. */
#pragma once
#include "base/sources/sources.h"
#include "content/schema/class_use.h"
#include "content/schema/tables.h"
#include <cjson/cJSON.h>

/* A kind of content: a folder of files that are each one item, or a single file. */
typedef struct ContentKind {
    const char *path;            /* under content/: "weapons", or "game.json" for a single file */
    const char *noun;            /* for messages: "weapon" */
    const char *doc;             /* a paragraph of Markdown for the reference */
    const struct Record *record; /* of one item, which starts with its Name */
    const struct ContentField
        *entries;  /* in place of that, for a single file that is one FIELD_MAP */
    size_t table;  /* the offset of its CONTENT_TABLE in Content, or 0 if it has none */
    bool required; /* a single file that every game has */
} ContentKind;

/* A JSON file. */
typedef struct Document {
    Name name;        /* "weapons/sword", even from a subfolder of weapons/; or "parkour" */
    const char *path; /* "content/weapons/melee/sword.json" */
    cJSON *json;      /* after `extends`; NULL if that could not be had, which has been reported */
    bool sound;       /* nothing has been found wrong with it */
    /* With `extends`: the file that it starts from, and what it says itself. */
    const struct Document *base;
    const cJSON *own;
} Document;

typedef struct {
    const Sources *sources;
    Names *names;
    struct Content *content; /* where the kinds' tables go */
    Region *region;
    Problems *problems, *warnings;
    ClassUses *class_uses;
    int failures;        /* counts every fault, even one that adds no new line to `problems` */
    bool from_script;    /* the JSON was a Lua table; `content` is finished and takes no more */
    Document *documents; /* sorted by name */
    int document_count;
    struct ModelFile *models; /* those opened so far */
    size_t extended_bytes;    /* that `extends` has copied */
    bool lacks_a_rig; /* a model was wrong, so nothing else is to blame for a missing clip */
    void *context; /* for whoever is reading a kind, to reach its `finish` and `read` functions */
} Loader;

typedef struct {
    void *items;
    int count;
} Items;

/* Gives a kind a table of items that have only their names, so that a kind that is read earlier can
   name them. Reading the kind replaces it. */
Items loader_name_kind(Loader *loader, const ContentKind *kind);

/* Reads every file in a kind's folder, in order of name, and fills in its table if it has one.
   A file that is wrong still has its item, so that references to it raise no further problems. */
Items loader_read_kind(Loader *loader, const ContentKind *kind);

/* Reads a single file into `item`: the struct of its record, or Items for its `entries`, which are
   then sorted by name. */
void loader_read_file(Loader *loader, const ContentKind *kind, void *item);

/* The file of an item, or NULL. For a single file, `name` is NULL. */
Document *loader_document(const Loader *loader, const ContentKind *kind, const char *name);

/* Whether an item was read without fault; with a NULL name, whether the whole kind was. Ask
   before blaming something else for what an item lacks. */
bool loader_is_sound(const Loader *loader, const ContentKind *kind, const char *name);

/* The table of a kind that has one. */
Items loader_table(const Loader *loader, const ContentKind *kind);

static inline bool kind_is_folder(const ContentKind *kind) {
    return !text_ends_with(kind->path, ".json");
}
