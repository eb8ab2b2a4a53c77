/* The file that keeps a player's settings between runs. Trouble with it is printed, and play goes
   on. */
#pragma once
#include "script/presentation/player_settings.h"

/* Reads over `*settings`, if there is a file. False, with them unchanged, if it is damaged or of a
   newer format: it is then not to be written either. */
bool settings_file_read(const char *path, PlayerSettings *settings);

/* Replaces the file only when the new one is whole. */
bool settings_file_write(const char *path, const PlayerSettings *settings);
