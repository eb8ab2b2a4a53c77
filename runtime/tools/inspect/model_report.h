/* Describes a model file for a designer. */
#pragma once
#include "content/import/asset.h"

/* Prints its size, meshes, materials, bones and clips, and then JSON that uses it. `path` is the
   model's among `sources`, and `file` is what that JSON is to call it. */
void inspection_print(FILE *stream, const Asset *asset, const Sources *sources, const char *path,
                      const char *file);
