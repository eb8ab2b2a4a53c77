/* What went wrong in a script. It needs no Lua, so that the layers above need none. */
#pragma once

/* The processor time after which running scripts are taken to be in an endless loop. */
enum { SCRIPT_SECONDS = 2 };

/* It is copied out of the arena so that it survives a restore. */
typedef struct {
    char message[1024];   /* "scripts/states/idle.lua:12: ...", with the whole path */
    char traceback[3072]; /* the game's frames, innermost first, each on an indented line */
    char path[256];       /* the game's file at fault, or "" */
    int line;
} ScriptError;
