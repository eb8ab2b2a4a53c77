/* Every version of a game's scripts that the debugger has met: in the game, now or in its past, and
   on the disk. The editor shows only the last, so lines are carried from one to another. */
#pragma once
#include "base/sources/sources.h"

typedef struct {
    int first, last; /* lines */
    char *name;      /* as it is written, or "" */
} FunctionSpan;

/* It lasts as long as its FileVersions. */
typedef struct {
    int number; /* from 1 */
    char *path, *text;
    Hash hash;
    /* Known once `is_analysed`. A file that does not compile has neither. */
    bool is_analysed;
    LIST(FunctionSpan) functions;
    LIST(int) stops; /* by line */
} FileVersion;

/* Start from `{folder}`, which is absolute. */
typedef struct {
    char *folder;
    LIST(FileVersion *) list;
    struct lua_State *lua;
} FileVersions;

void file_versions_free(FileVersions *versions);

FileVersion *file_versions_add(FileVersions *versions, const Source *source);

/* What is on the disk now. NULL if it is no script of the game's. */
FileVersion *file_versions_read(FileVersions *versions, const char *path);

/* The path within the game of a file that the editor names, for the caller to free; or NULL. */
char *file_versions_path(const FileVersions *versions, const char *file);

/* The line at which a breakpoint on this one stops; 0 if it is in no function. */
int file_version_stop(FileVersions *versions, FileVersion *version, int line);

/* Where a line of one version is in another; 0 if it is not. */
int file_version_follow(FileVersions *versions, const FileVersion *from, const FileVersion *to,
                        int line);

/* NULL if no function has just these lines. */
const FunctionSpan *file_version_function(FileVersions *versions, FileVersion *version, int first,
                                          int last);

/* A task that waits goes on in the code with which it began. Gives `loaded` if that has such a
   function, and otherwise the latest version that does; NULL if none is known to. */
FileVersion *file_version_of_function(FileVersions *versions, FileVersion *loaded, int first,
                                      int last);
