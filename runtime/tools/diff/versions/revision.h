/* A game as it was in a revision of the git repository that holds its folder. */
#pragma once
#include "base/sources/sources.h"

/* Reads its scripts and content into the empty `sources`. `now` is the folder as it stands, whose
   unchanged files are shared. False, with problems added, if git cannot give them all. */
bool revision_read(Sources *sources, const char *revision, const char *folder, const Sources *now,
                   Problems *problems);

/* Whether git knows of it. */
bool revision_exists(const char *revision, const char *folder);
