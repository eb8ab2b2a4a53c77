/* Says what is wrong with one tick of a walker among solids that move and turn. It knows only
   distances, from support/triangle_oracle.h, and makes no trace. */
#pragma once
#include "collision/mover/mover.h"
#include "support/triangle_oracle.h"

#define RIDE_VERDICTS(X)                                                                           \
    X(FINE, "fine")                                                                                \
    X(THROWN, "thrown")     /* it went further than it and the solids near it could take it */     \
    X(SUNK, "sunk")         /* it overlaps a solid */                                              \
    X(PASSED, "passed")     /* it and a solid went through each other */                           \
    X(FROZEN, "frozen")     /* it stayed where it was on its floor, though the way was clear */    \
    X(HANGING, "hanging")   /* it is in the air, and does not fall */                              \
    X(FLOATING, "floating") /* it is said to be on the ground, and touches nothing */              \
    X(SLIPPED, "slipped")   /* it stood still on a solid, and lost its place on that */            \
    X(DROPPED, "dropped")   /* it left the ground without a jump, though that is still there */    \
    X(STUBBORN, "stubborn") /* it stopped a solid, though it could plainly have been pushed clear  \
                             */

#define RIDE_CONSTANT(constant, name) RIDE_##constant,
typedef enum { RIDE_VERDICTS(RIDE_CONSTANT) RIDE_VERDICT_COUNT } RideVerdict;

extern const char *const RIDE_VERDICT_NAMES[RIDE_VERDICT_COUNT];

typedef struct {
    Vec3 position;
    double yaw;
} Whereabouts;

typedef struct {
    TriangleMap *map; /* in its own frame */
    Whereabouts was, is;
} JudgedSolid;

enum { MOST_JUDGED_SOLIDS = 24 };

typedef struct {
    JudgedSolid solids[MOST_JUDGED_SOLIDS];
    int count;
    long rides, pushes; /* how often it has seen each */
} RideJudge;

typedef struct {
    Mover before, after;
    double turned;  /* degrees */
    double seconds; /* of its own time; 0 if that stood still */
    double speed;   /* the most that it may have had of its own */
    bool wishes, jumps;
    bool is_crowded; /* another walker may have been in its way */
    double nudged;   /* how far those came, in all; a solid may have pushed them into it */
} RideTick;

RideVerdict ride_judge_tick(RideJudge *judge, const RideTick *tick);

/* For a solid that could not go to `wanted` because of this walker. Every solid's `is` must be
   where it was at that moment. */
RideVerdict ride_judge_blocker(RideJudge *judge, const JudgedSolid *solid, Whereabouts wanted,
                               const Mover *blocker);
