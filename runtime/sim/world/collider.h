/* The part of an entity that traces and other entities meet. */
#pragma once
#include "collision/trace/trace.h"

typedef struct {
    bool solid;
    Body *body;     /* an actor's: among the world's bodies if it is solid, or else its ghosts */
    bool is_ghost;  /* which of those */
    Volume *volume; /* an object's solid, or NULL while there is none to meet */
} Collider;
