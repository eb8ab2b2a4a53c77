/* The part of an entity that traces and other entities meet. */
#pragma once
#include "collision/trace/trace.h"

typedef struct {
    bool solid;
    Body *body; /* NULL unless it is solid */
} Collider;
