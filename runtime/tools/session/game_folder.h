/* A game's folder while it is being played and edited. */
#pragma once
#include "platform/files/watch.h"
#include "timeline/game/generation.h"

/* The folder's files at one moment. Release it with save_free. */
typedef struct {
    Sources sources;
    Problems problems; /* in reading them, and then in using them */
    bool is_unchanged; /* from the files that are running */
    Region models;     /* holds those that were read ahead for it */
    size_t model_bytes;
} Save;

typedef struct {
    const char *path;
    bool with_tests;
    Names *names;            /* for every generation of its game */
    Watch *watch;            /* NULL if the system refused, which has been printed */
    struct Preload *preload; /* NULL unless `waiting` waits for its models */
    Save waiting;
} GameFolder;

GameFolder game_folder_open(const char *path, bool with_tests);
void game_folder_close(GameFolder *folder);

/* From now on, game_folder_poll finds none. */
void game_folder_ignore_saves(GameFolder *folder);

/* `running` is NULL while there is no game. */
Save game_folder_read(const GameFolder *folder, const Generation *running);

/* Gives the files once an editor has finished saving and their models have been read. False, with
 * nothing to release, until then. It never waits. */
bool game_folder_poll(GameFolder *folder, const Generation *running, Save *save);

/* STEM_N_test.lua, within the folder at `path`, with the first N that no file has. For the caller
   to free. */
char *game_folder_new_test(const char *path, const char *stem);

/* For the caller to release. NULL if the save has problems, or its content adds some. It may
   borrow the content of `running`, unless that is NULL. */
Generation *save_load(Save *save, Names *names, Generation *running);
void save_free(Save *save);

/* As user_data_path, for the game in a folder. Games that are being made often have one title, so
   it goes by where the folder is. */
char *game_folder_data_path(const char *folder, const char *file);
