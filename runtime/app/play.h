/* The frame loop: a fixed tick under a window, or under none. */
#pragma once
#include "app/test_show.h"

typedef struct {
    const char *folder, *level;
    uint64_t seed;
    int64_t last_tick; /* negative to play until the window closes */
    double speed;      /* a factor on real time; 0 is as fast as possible */
    bool windowed, first_person, profiles;
    const char *screenshot;  /* or NULL */
    const char *record_path; /* or NULL */
    bool has_bot;
    uint64_t bot_seed;
    const char *const *debug_channels;
    int debug_channel_count;
    /* What the window shows in place of new play; each may be NULL. */
    TestShow *tests;
    const Recording *replay;
    const char *replay_name;
    bool as_recorded;
} PlaySetup;

/* Returns the exit status. */
int play(PlaySetup setup);
