/* The sounds that last: the music, and the loops. Effect scripts are not rewound, so this remembers
   the tick at which they asked for each change, and after a jump in time it has what was sounding
   then. It makes no sound itself. */
#pragma once
#include "script/presentation/fx.h"
#include "sim/world/world.h"

enum { MOST_LOOPS = 1024, MOST_CUES = 16384 };

/* An FX_MUSIC, a looping FX_SOUND or an FX_STOP_SOUND. */
typedef struct {
    int64_t tick;
    uint64_t voice;     /* the same for every cue of a loop, from its start to its stop */
    int64_t start_tick; /* the world's, so that a level load ends a loop */
    FxCommand command;  /* owns its `name`, and has no other text */
} SoundCue;

typedef LIST(SoundCue *) SoundCues;

/* All zero is empty. */
typedef struct {
    SoundCues cues;  /* by tick; after a rewind, some lie ahead */
    int played;      /* how many of them are in effect */
    SoundCues loops; /* those of them that are going on */
    const SoundCue *music;
    int64_t tick;
    uint64_t voice_count;
    bool jumps; /* for the caller to set: the next tick is not one that follows the last */
} Soundtrack;

/* A loop as it is to be heard now: `sound` is placed at its actor or object. */
typedef struct {
    uint64_t voice;
    FxCommand sound;
} SoundLoop;

/* Leaves it empty. */
void soundtrack_free(Soundtrack *track);

/* Call it after each tick, before that tick's calls are noted. */
void soundtrack_step(Soundtrack *track, const World *world);

/* False, doing nothing, if the command is no cue. */
bool soundtrack_note(Soundtrack *track, const World *world, const FxCommand *command);

/* Writes the loops that can be heard in this world, and returns how many. A pause has none. */
int soundtrack_loops(const Soundtrack *track, const World *world, SoundLoop loops[MOST_LOOPS]);

/* Puts an FX_SOUND at its actor or object, if it has one. False if that has gone. */
bool sound_place(FxCommand *sound, const World *world);
