/* A game's files, in memory. Everything that loads a game reads these and never the disk, so a
   reload, a snapshot and a recording all mean one exact set of files. */
#pragma once
#include "base/hash.h"
#include "base/sources/problems.h"

/* Immutable, and shared by every set that holds it. */
typedef struct {
    const char *path;  /* within the game folder, with '/': "scripts/states/idle.lua" */
    const char *bytes; /* followed by a zero byte; text is valid UTF-8 with no BOM and LF ends */
    size_t size;
    Hash hash; /* of the bytes */
    int references;
    Hash stamp; /* of its size and times on disk, if they would show a change; else 0 */
} Source;

/* Sorted by path. All zero is empty. */
typedef LIST(Source *) Sources;

/* Adds or replaces one file, checked and cleaned as if read from disk. */
bool sources_put(Sources *sources, const char *path, const char *bytes, size_t size,
                 Problems *problems);

/* The same, but takes over `bytes`, which are followed by a zero and are within their limit. NULL
   if the file is refused. */
Source *sources_adopt(Sources *sources, const char *path, char *bytes, size_t size,
                      Problems *problems);

/* For a file that has been checked and cleaned already. Takes over `path` and `bytes`. */
Source *source_create(char *path, char *bytes, size_t size);

/* Adds or replaces one file, and takes over one of its references. */
void sources_insert(Sources *sources, Source *source);

/* Does nothing if there is no such file. */
void sources_remove(Sources *sources, const char *path);

/* NULL if there is no such file. */
const Source *sources_find(const Sources *sources, const char *path);

/* A second set that shares the files of the first. */
Sources sources_copy(const Sources *sources);

/* Whether both have the same paths and bytes. */
bool sources_equal(const Sources *a, const Sources *b);

/* The same, of the paths that start with `folder`, such as "content/". */
bool sources_equal_under(const Sources *a, const Sources *b, const char *folder);

/* Leaves the set empty. */
void sources_free(Sources *sources);

/* Whether sources_read, with tests, would read a file at this path within a game's folder. */
bool sources_is_game_file(const char *path);

/* FILE_MODEL_PART is what a model refers to and cannot do without: .bin and .mtl. */
typedef enum { FILE_TEXT, FILE_SOUND, FILE_MODEL, FILE_MODEL_PART, FILE_TEXTURE } FileRole;

/* What a file is, by its ending. Only text is checked and cleaned. */
FileRole sources_role(const char *path);

/* The limit on the size of a file with this path. */
size_t sources_most_bytes(const char *path);

/* False, with a problem added, if `size` is past that limit. */
bool sources_check_size(const char *path, size_t size, Problems *problems);
