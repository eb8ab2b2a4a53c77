/* Reads a game's folder into memory. */
#pragma once
#include "base/sources/sources.h"

/* Reads the .lua files under scripts/ (and tests/, if `with_tests`) and the JSON, sounds, models
   and textures under content/ into the empty `sources`. Hidden files and editors' swap and backup
   files are passed over. False, with problems added, if a file cannot be read, is not UTF-8, is
   larger than its limit or is a link that leaves the folder, or if `folder` is not a game. */
bool sources_read(Sources *sources, const char *folder, bool with_tests, Problems *problems);

/* The same, but shares each file of `earlier` that has not been touched since, so that those cost
   a save neither time nor memory. `earlier` may be NULL. */
bool sources_reread(Sources *sources, const Sources *earlier, const char *folder, bool with_tests,
                    Problems *problems);

/* Whether `path`, which need not exist, is in a part of `folder` that holds the game's files. */
bool sources_would_take(const char *folder, const char *path);
