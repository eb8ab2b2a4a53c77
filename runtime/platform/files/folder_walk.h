/* Visits what a folder holds, at any depth, following links. */
#pragma once
#include "base/hash.h"
#include <stdbool.h>

typedef struct {
    const char *path, *name; /* the path starts with the folder as it was given */
    int depth;               /* the folder itself has 0 */
    int error;               /* an errno if it cannot be listed or leads in a circle; else 0 */
    bool is_folder, is_link;
    size_t size;
    Hash stamp; /* differs once the file has been written again; 0 if that is not certain */
} FolderEntry;

typedef enum { WALK_ON, WALK_PAST_FOLDER, WALK_NO_FURTHER } WalkChoice;

/* A folder comes before what it holds, and that comes in the order of its names' bytes. An entry
   lasts only for its visit. False, with errno set, if the walk cannot start. */
bool folder_walk(const char *folder, WalkChoice (*visit)(void *context, const FolderEntry *entry),
                 void *context);
