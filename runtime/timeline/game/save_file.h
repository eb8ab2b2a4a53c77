/* A save file: world.progress between runs (docs/guides/levels.md). */
#pragma once
#include "timeline/game/game.h"

enum { SAVE_FORMAT = 1 };

/* All zero is no file and no progress. */
typedef struct {
    char *path;
    char *progress; /* plain data: what was last read or saved; or NULL */
    char *notice;   /* for the player, if the file was damaged or is unread; or NULL */
    bool is_unread; /* it may hold progress that the game lacks, so it is never written */
} SaveFile;

/* A missing file is no progress. A damaged one is moved aside, which `notice` then says. So it
   does of one that cannot be read or moved, which is no progress unless it `is_required`. False,
   with a problem added and the file untouched, in that case or if its format is newer. */
bool save_file_open(SaveFile *save, const char *path, bool is_required, Problems *problems);

/* Straight after a tick that stands and is played for the first time: writes what it saved, if
   anything. False, with a problem added and the old file whole, if that fails. */
bool save_file_keep(SaveFile *save, const Game *game, Problems *problems);

void save_file_free(SaveFile *save);
