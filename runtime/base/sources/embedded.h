/* Files built into the program by tools/embed.sh, so that it needs nothing beside it. */
#pragma once
#include <stddef.h>

/* `bytes` is followed by a zero byte that `size` does not count. */
typedef struct {
    const char *path;
    const char *bytes;
    size_t size;
} EmbeddedFile;

/* Each table is sorted by path and ends with a NULL path. */
extern const EmbeddedFile embedded_runtime[];  /* Lua and GLSL, by their path under runtime/ */
extern const EmbeddedFile embedded_starter[];  /* the starter game, by its path in a game folder */
extern const EmbeddedFile embedded_api[];      /* api/, likewise */
extern const EmbeddedFile embedded_examples[]; /* by their path under examples/ */
extern const EmbeddedFile embedded_licences[]; /* of what is linked in, as PACKAGE/copyright */

/* The program of launcher/play.c, which ends where the second starts. */
extern const char embedded_launcher[], embedded_launcher_end[];

/* The runtime's file at `path`, such as "script/bind/equipment.lua". It must exist. */
const EmbeddedFile *embedded_find(const char *path);
