/* The one frame loop: devices, saves, ticks, the picture, and a wait. */
#pragma once
#include "app/play/local_player.h"

typedef enum {
    PLAY_GOES_ON,
    PLAY_HURRIES, /* the next frame is not to wait */
    PLAY_ENDED,
    PLAY_FAILED, /* the reason has been printed */
} PlayProgress;

/* What differs between one way of playing and another. A frame calls these in order. */
typedef struct {
    void *context;
    /* NULL while there is none. */
    Game *(*game)(void *context);
    /* Takes in what the person has asked for or saved. */
    void (*attend)(void *context, ViewRequests requests);
    /* Plays the ticks that are due by now. While the window's swap is stuck it is called from
       another thread, so it uses neither the window nor OpenGL. */
    PlayProgress (*advance)(void *context);
    /* Called only if there is a window or a reporter. */
    ViewFrame (*picture)(void *context);
} FrameSource;

/* False if play fails, or is closed or interrupted short of its last tick. */
bool frame_loop_run(LocalPlayer *player, FrameSource source);
