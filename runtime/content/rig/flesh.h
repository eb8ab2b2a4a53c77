/* Fits capsules to a humanoid's flesh: the meshes that show, or a skeleton's parts. */
#pragma once
#include "collision/trace/capsule.h"
#include "content/rig/humanoid.h"

enum { MOST_FLESH_CAPSULES = 32 };

typedef struct {
    const char *name; /* one of `role_names`, "neck", or "body" for flesh that has no role */
    int bone;
    Capsule capsule; /* in the bone's frame */
} FleshCapsule;

/* Returns how many it made, the head's first. If the rig is no humanoid that is 0, and `*lack`
   says why in a few words, for the caller to free. */
int flesh_fit(const Rig *rig, const Humanoid *humanoid, FleshCapsule capsules[MOST_FLESH_CAPSULES],
              char **lack);
