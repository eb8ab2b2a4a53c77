/* What the readers of skeletons, props and clips share. */
#pragma once
#include "content/rig/rig.h"
#include "content/schema/fields.h"

/* The parts and sockets of a skeleton or, with a NULL rig, of a prop. Each gives the items, mirror
   images included, and their number through `count`. */
const Part *parts_read(const Node *list, const Rig *rig, int *count);
const Socket *sockets_read(const Node *list, const Rig *rig, int *count);
extern const Record part_record, socket_record;

/* Of a whole file: a Rig with no clips yet, and a Prop. */
extern const Record skeleton_record, prop_record;

/* The index of the bone called `text`; or -1, with a problem reported at `node`. */
int rig_require_bone(const Node *node, const Rig *rig, const char *text);

/* The twin of a name that ends in "_r" or "_l"; or NULL, with a problem reported at `node`. */
Name mirror_name(const Node *node, Name name);

/* Reflected from right to left. */
static inline Transform mirror_transform(Transform place) {
    Vec3 at = place.position;
    Quat turn = place.rotation;
    return (Transform){{at.x, -at.y, at.z}, {-turn.x, turn.y, -turn.z, turn.w}};
}
