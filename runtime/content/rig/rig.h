/* What things look like and how they bend: skeletons with their clips, and rigid props.
   All of it is immutable content, and sampling is repeatable, since hits depend on it. */
#pragma once
#include "base/maths/color.h"
#include "base/maths/transform.h"
#include "base/names.h"

enum { MOST_BONES = 256 };

typedef enum { PART_BOX, PART_SPHERE, PART_CAPSULE, PART_CYLINDER, PART_CONE } PartShape;

/* A plain shape that fills the box `size` about `place`. A sphere stretches to fit. The last three
   stand along their Z: a cone's point is at +Z, and a capsule's caps are as round as its X is
   wide. A box has slightly bevelled edges. */
typedef struct {
    PartShape shape;
    int bone;        /* 0 in a prop */
    Transform place; /* in the bone's frame, or the prop's */
    Vec3 size;
    Color color;
    bool tinted;  /* takes the character's colour in place of its own */
    double shine; /* 0 is matt and 1 is polished metal */
    double glow;  /* 0 is lit only by the scene and 1 shows its colour in the dark */
} Part;

typedef struct {
    Name name;
    int bone; /* 0 in a prop */
    Transform place;
} Socket;

/* What a bone is the end of. A limb is that bone, its parent and its grandparent; held straight
   ahead, an arm's elbow points down and a leg's knee points up. */
typedef enum { LIMB_NONE, LIMB_ARM, LIMB_LEG } Limb;

typedef struct {
    Name name;
    int parent;     /* an earlier bone, or -1 */
    Transform rest; /* in the parent's frame */
    double upper;   /* how much of the `upper` slot's pose it takes, from 0 to 1 */
    double aim;     /* its share of the aim's pitch; the shares add up to 1 or less */
    int twin;       /* the same bone on the other side, or itself */
    Limb limb;
    bool steady; /* takes the upper body's turn in the rig's frame, however the hips swing */
} Bone;

typedef struct {
    Name name;
    double seconds; /* its length, positive */
    bool loops;
    double speed;        /* for a gait, the ground speed at which its feet do not slide; else 0 */
    double aim;          /* how far the body follows the aim's pitch while it plays, 0 to 1 */
    const double *steps; /* when a foot lands, in rising seconds */
    int step_count;
    const struct ClipTracks *tracks;
} Clip;

/* A skeleton and all that goes with it. Its origin is at the feet, and it faces +X. */
typedef struct Rig {
    Name name;
    const Bone *bones;
    const Socket *sockets;
    const Part *parts;
    const Clip *clips;
    int bone_count, socket_count, part_count, clip_count;
    /* For one made from a model file: its meshes, the roles of its bones, and what lends it clips.
       Each may be NULL. */
    const struct Skin *skin;
    const struct Humanoid *humanoid;
    const struct Rig *lender;
} Rig;

/* A rigid thing: a weapon, an arrow. */
typedef struct {
    Name name;
    const Part *parts;
    const Socket *sockets;
    int part_count, socket_count;
    const struct Skin *skin; /* or NULL */
} Prop;

/* A place for each of a rig's bones: in its parent's frame, until pose_resolve. */
typedef struct {
    Transform bones[MOST_BONES];
    double let_through[MOST_BONES]; /* on the upper body, the share left to the pose underneath */
} Pose;

/* Each gives NULL when there is none, and for a NULL name. */
const Clip *rig_clip(const Rig *rig, Name name);
const Socket *rig_socket(const Rig *rig, Name name);
const Socket *prop_socket(const Prop *prop, Name name);

/* The clip at `seconds`, which wraps if it loops and is clamped if not. NULL is the rest pose. */
void pose_sample(Pose *pose, const Rig *rig, const Clip *clip, double seconds);

/* The same, but only the bones' positions are right. It is far quicker, as it solves no limb. */
void pose_sample_positions(Pose *pose, const Rig *rig, const Clip *clip, double seconds);

/* How far a model file's clip has carried its root by `seconds`, in the rig's frame. Poses leave
   this out. Zero for any other clip, and for NULL. */
Vec3 clip_travel(const Rig *rig, const Clip *clip, double seconds);

/* Where a bone is in the rig's frame, in a pose that is not resolved. -1 is the rig itself. */
Transform pose_place(const Pose *pose, const Rig *rig, int bone);

/* Moves `pose` toward `other` by `share`; with `upper_only`, by each bone's `upper` of that, less
   what `other` lets through. */
void pose_blend(Pose *pose, const Rig *rig, const Pose *other, double share, bool upper_only);

/* Turns places in parents' frames into places in the rig's, bending the aiming bones upward by
   `pitch` degrees in all. */
void pose_resolve(Pose *pose, const Rig *rig, double pitch);

/* Where a socket is in the rig's frame, in a resolved pose. */
Transform pose_socket(const Pose *pose, const Socket *socket);
