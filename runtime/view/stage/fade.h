/* Cross-fades between clips. A Fade holds only names and numbers, so moving it on by a tick is
   cheap, and poses are sampled only for a frame that is drawn. */
#pragma once
#include "content/rig/rig.h"
#include <stdint.h>

enum { MOST_FADING = 4 };

/* A value at the tick before, and at the last tick. */
typedef struct {
    double before, now;
} Tween;

static inline double tween_at(Tween tween, double blend) {
    return lerp(tween.before, tween.now, blend);
}

static inline void tween_move(Tween *tween, double value) {
    *tween = (Tween){tween->now, value};
}

/* The share of the way left that is covered in `pace` ticks, if one tick covers `ease`. */
static inline double ease_over(double ease, double pace) {
    return pace == 1 ? ease : 1 - pow(1 - ease, pace);
}

/* What should be showing. */
typedef struct {
    Name clip;      /* NULL, or one that the rig lacks, shows the pose underneath */
    uint64_t take;  /* a change starts the same clip again */
    double phase;   /* in lengths of the clip */
    bool repeats;   /* whether `phase` goes round, or stops at 1 */
    double seconds; /* to fade in */
} Showing;

typedef struct {
    Showing showing;
    Tween phase, share;
} FadeEntry;

/* All zero shows the pose underneath. */
typedef struct {
    FadeEntry entries[MOST_FADING]; /* each fades in over those before it */
    int count;
} Fade;

/* A pose that is not yet resolved, and how far it follows the aim's pitch. */
typedef struct {
    Pose pose;
    double aim;
} Posture;

typedef enum { HEADING_FORWARD, HEADING_RIGHT, HEADING_BACK, HEADING_LEFT, HEADING_COUNT } Heading;

typedef struct {
    const Rig *rig;
    double blend; /* from the tick before, 0, to the last tick, 1 */
    bool upper_only;
    /* Optional: a weight for each Heading, which mixes in a clip's _right, _back and _left. */
    const double *headings;
} FadeSampling;

/* Moves on by a tick that is `pace` ticks of the actor's own time. The first call shows `showing`
   at once. */
void fade_step(Fade *fade, Showing showing, double pace);

/* A tick in which nothing moves. */
void fade_hold(Fade *fade);

/* Lays what is showing over `posture`. */
void fade_apply(const Fade *fade, FadeSampling sampling, Posture *posture);
