/* What scenario_file.c, which loads a file of tests, shares with scenario.c, which runs one. */
#pragma once
#include "tools/test/network/network_requests.h"
#include "tools/test/photographer.h"
#include "tools/test/scenario.h"
#include "tools/test/testing.h"

/* After BODY_FATAL the game must be restored. */
typedef enum { BODY_WAITS, BODY_PASSED, BODY_FAILED, BODY_FATAL } Progress;

/* What a run of a test can show. Each needs every tick before it to have been followed. */
typedef enum { SHOWS_NOTHING, SHOWS_CAMERA, SHOWS_PICTURES } TestView;

struct ScenarioFile {
    ScenarioSetup setup;
    Game *game;
    TestHost host;
    Viewer viewer;
    Stage stage; /* for the camera of t:hud */
    Snapshot start;
    LIST(char *) names;
    int seed;
    size_t level_bytes;

    /* Of the test that is running. */
    int index;
    char *answer;
    TestRequest request;
    NetworkRequests network;
    Measures measures;
    Progress progress;
    int64_t ticks_wanted, ticks_played;
    ScriptError error; /* why it failed */
    const Spectator *spectator;
    double start_time, start_processor_time;
    int64_t idle_requests; /* those that let no time pass */
    const char *cut_short; /* why the body is not to be resumed, or NULL */
    bool may_measure;
    TestView showing;
    TestView lacked; /* the last thing for want of which it was cut short */
    bool repeats;    /* it is going over ground that it has covered, or will cover again */
};

/* If it cannot, the run is cut short, and scenario_run starts one that can. */
bool scenario_can_show(ScenarioFile *file, TestView wanted);
