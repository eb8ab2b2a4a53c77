/* `riposte diff`: what each change between two versions of a game does to recorded play. diff.lua
   leads the comparison, and has the work done as jobs; docs/guides/comparing.md is its manual. */
#pragma once
#include "tools/diff/jobs/moments.h"

typedef struct {
    const char *const *items;
    int count;
} DiffPaths;

typedef struct {
    const char *old; /* a folder, or else a git revision */
    const char *folder;
    DiffPaths recordings, accepted;
    int window_ticks, jobs;
    bool as_json;
    const char *html_path; /* or NULL */
    const char *shown;     /* or NULL: the cause whose moment is wanted, in place of a report */
    const char *command;   /* that makes the same comparison, to be followed by --show */
} DiffSetup;

/* Prints the report, or what is wrong. False if a cause that was not accepted changes play, or
   something could not be compared. With `shown`, it is whether `moment` has been made; free that
   either way. */
bool diff_run(DiffSetup setup, DiffMoment *moment);
