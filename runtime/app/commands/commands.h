/* The commands. Each takes the arguments from its own name on, and returns the exit status. */
#pragma once
#include "app/options/options.h"

int command_check(int count, char **arguments);
int command_debug(int count, char **arguments);
int command_diff(int count, char **arguments);
int command_export(int count, char **arguments);
int command_frames(int count, char **arguments);
int command_inspect(int count, char **arguments);
int command_monkey(int count, char **arguments);
int command_new(int count, char **arguments);
int command_play(int count, char **arguments);
int command_replay(int count, char **arguments);
int command_serve(int count, char **arguments);
int command_sweep(int count, char **arguments);
int command_test(int count, char **arguments);

/* The `play` of the export in `folder`. */
int command_play_export(const char *folder, int count, char **arguments);
