/* Lines of Lua typed between ticks. A line is an expression or statements. It sees the game's
   globals, `me` (a player's actor) and `it` (the inspected one), and a variable that it assigns
   stays for later lines. Use these inside script_run. */
#pragma once
#include "script/bind/script.h"

enum { LONGEST_CONSOLE_ANSWER = 4096 };

/* Writes the line's results into `answer`. An error is recorded as the fault, and what the line did
   before it is not undone. */
void console_run(Script *script, const char *text, int player, ActorId inspected,
                 char answer[LONGEST_CONSOLE_ANSWER]);
