/* Playing a game, under a window or under none. */
#pragma once
#include "app/options/network_options.h"
#include "tools/live/highlight.h"
#include "tools/live/test_show.h"
#include "tools/playtest/reporter.h"

typedef struct {
    const char *folder, *level;
    uint64_t seed;
    int64_t last_tick; /* negative to play until the window closes */
    double speed;      /* a factor on real time; 0 is as fast as possible */
    bool windowed, first_person, profiles;
    const char *screenshot;    /* or NULL */
    const char *record_path;   /* or NULL */
    SaveFile *save;            /* or NULL */
    const char *settings_path; /* the player's, or NULL to keep none */
    const char *name;          /* the player's, or NULL */
    bool has_bot;
    uint64_t bot_seed;
    const char *const *debug_channels;
    int debug_channel_count;
    Reporter *reporter;        /* only for an exported game, which has it in place of the tools */
    struct Debugger *debugger; /* of an editor that has launched the game; or NULL */
    /* What the window shows in place of new play; each may be NULL. */
    TestShow *tests;
    const InputLog *replay;
    const char *replay_name;
    bool as_recorded;
    int player;                 /* whose view of the replay it is, from 0 */
    const Highlight *highlight; /* of the replay */
} PlaySetup;

/* Each returns the exit status. The second joins a server, or runs one and joins it like any other
   player. */
int play_offline(PlaySetup setup);
int play_online(PlaySetup setup, const NetworkChoice *network);
