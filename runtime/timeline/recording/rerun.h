/* Between a game and its input log: beginning a log, and making the game again from one. */
#pragma once
#include "timeline/game/game.h"
#include "timeline/log/input_log.h"

/* How long a tick that has already passed on a server may take to play again. */
enum { REPLAY_SECONDS = 30 };

/* The ENTRY_START from which the game's world began: at its last level load, if it has had one. It
   borrows from the world. */
LogStart rerun_last_start(const Game *game, bool survives_errors);

/* Writes the opening of an empty log, for a game that has just begun. */
void rerun_begin_log(InputLog *log, const Game *game, bool survives_errors);

/* A game at its start from a log's opening, with `*cursor` just past that; the seed is the log's.
   NULL, with problems added, if it does not load. `names` must outlast the game. */
Game *rerun_start(const InputLog *log, LogCursor *cursor, GameSetup setup, Names *names,
                  Problems *problems);

/* The same, for a caller that has the log's first files loaded already. */
Game *rerun_start_on(const InputLog *log, LogCursor *cursor, GameSetup setup,
                     Generation *generation, Problems *problems);

/* Does what an entry of `log` says. After SCRIPT_FAULT the game is sound: a hook was abandoned, or
   a reload or console line changed nothing. After SCRIPT_FATAL it must be restored. */
ScriptOutcome rerun_entry(Game *game, const InputLog *log, const LogEntry *entry,
                          ScriptError *error);

/* The same start and play as `log`, with `generation` as its only files. */
InputLog rerun_on_files(const InputLog *log, const Generation *generation);

/* A whole log of its own, of what `log` has from the last level load of a game that has played some
   of it. */
InputLog rerun_from_last_load(const InputLog *log, const Game *game);

/* Runs a console line between ticks, and gives its results, or its error, in `*answer` for the
   caller to free. False, with nothing changed, if it fails or runs for too long. */
bool rerun_console(Game *game, const ConsoleLine *line, char **answer);
