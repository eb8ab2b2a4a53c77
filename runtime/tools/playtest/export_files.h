/* The files of an export, gathered before any is written. */
#pragma once
#include "base/sources/sources.h"

typedef struct {
    Sources files;         /* by their paths in the export */
    LIST(char *) borrowed; /* the real paths of those that are this machine's, to be credited */
    Problems *problems, *warnings;
} ExportFiles;

void export_add(ExportFiles *export, const char *path, const void *bytes, size_t size);

/* Adds `play`, this program, the libraries and fonts that `game` needs, and their licences. */
void export_add_runtime(ExportFiles *export, const Sources *game);
