/* What gives a game's folder completion, hover and diagnostics in an editor: the API's annotations,
   JSON Schemas for content, and the settings that point to both. */
#pragma once
#include <stddef.h>

/* `path` is within the game's folder. */
typedef void EditorFileTaker(void *context, const char *path, const char *bytes, size_t size);

void editor_files_each(EditorFileTaker *take, void *context);
