/* What a player chooses for their own machine. None of it reaches the simulation. */
#pragma once
#include <stdbool.h>

#define LEAST_SENSITIVITY 0.05
#define MOST_SENSITIVITY 20.0

typedef struct {
    double volume;      /* from 0 to 1 */
    double sensitivity; /* a factor on that of the game's controls */
    bool invert_aim;    /* the other way from the game's `invert_pitch` */
    bool full_screen;
    bool is_unsaved; /* a script or F11 has changed them */
    bool quits;      /* the player has chosen to leave; it is never saved */
} PlayerSettings;

#define DEFAULT_SETTINGS ((PlayerSettings){.volume = 1, .sensitivity = 1})
