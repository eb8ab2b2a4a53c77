/* How a model file is made into a character's Rig.

   The rig has the file's bones, at the character's `height`. Whatever the character does not map
   comes from a skeleton of the game's own, the lender: its clips are bent onto the model as they
   are sampled, and its sockets are put in the like places. So nothing is baked, a reload costs
   little, and an edit to the lender's clip shows on every model that borrows it. */
#pragma once
#include "content/rig/humanoid.h"
#include "content/rig/skin.h"
#include "content/schema/fields.h"

/* One skeleton at rest. */
typedef struct {
    const Rig *rig;
    Humanoid humanoid;
    Pose rest;               /* resolved */
    Vec3 hinges[LIMB_COUNT]; /* what each elbow and knee bends about */
} Frame;

typedef struct {
    const Skin *skin;
    Frame own, lender;           /* the lender's rig may be NULL */
    bool retargets;              /* both have arms that are recognised */
    double size;                 /* its height over the lender's */
    Transform grips[SIDE_COUNT]; /* the middle of each fist, in the frame of its hand */
    int likes[MOST_BONES];       /* the lender's bone for the same part of the body, or -1 */
    Quat clenched[MOST_BONES];   /* rotations at rest, but with the fingers closed */
    /* A model that cannot take the lender's clips gets a bone for each hand socket that it does not
       map. These float where the lender's hands are, so that its weapons still swing. */
    int floating[SIDE_COUNT]; /* -1 for none */
    const Socket *floats_at[SIDE_COUNT];
} Fitting;

/* What a clip of a fitted rig plays. */
typedef struct Motion {
    const Fitting *fitting;
    const Clip *lent; /* the lender's clip of the same name, or NULL */
    bool borrowed;    /* the character did not map it */
    /* Unless it is retargeted, a clip of this file or another. With none it stands at rest. */
    const Asset *asset;
    const AssetClip *clip;
    const int *sources; /* for another file: each bone's namesake there, or -1 */
    double from, to;    /* the seconds of it that are used */
    double pace;        /* its seconds in one of the rig's clip */
    double lead;        /* where a loop starts, after `from` */
    /* The bone whose travel from `start` is taken out of the pose, to be root motion; or -1. */
    int carrier;
    bool carries_level; /* only its level travel: these are hips, which also bob */
    Vec3 start;         /* where it is as the file's clip begins */
    Vec3 skipped;       /* its travel before `from` */
} Motion;

/* For pose_sample, which has set the rest pose and brought `seconds` within the clip. */
void motion_sample(Pose *pose, const Rig *rig, const Clip *clip, double seconds);

/* Sets the carrier, if the clip goes anywhere. */
void motion_find_carrier(Motion *motion, const Rig *rig);

/* Sets a frame's `rest` and `hinges`. */
void retarget_measure(Frame *frame);

/* The length of the model's limb over the lender's. */
double retarget_ratio(const Fitting *fitting, int limb);

/* Poses the model, which is at rest, as the lender is in its clip; a NULL clip is its rest. */
void retarget_pose(Pose *pose, const Fitting *fitting, const Clip *lent, double seconds);

/* Reads a character's "model", whose keys have been checked. NULL if it is wrong. `tint` is its
 * Skin's. */
const Rig *fitting_read(const Node *model, Name name, const Rig *lender, Color tint);

/* The parts of that, in order. `rig` is the fitting's own. */
void fitting_read_sockets(const Node *model, Fitting *fitting, Rig *rig);
void fitting_read_clips(const Node *model, const Fitting *fitting, Rig *rig);

/* The bone that the text at `node` names; or -1, with a problem reported. */
int fitting_read_bone(const Node *node, const Asset *asset);

/* Warns that the things in `names`, which this frees, are not mapped under `key`. */
void fitting_warn(const Node *model, const char *key, const char *outcome, char *names);

/* A rig with the bones of a file and nothing else, which lasts as long as `region`. */
Rig fitting_bare_rig(const Asset *asset, Names *names, double scale, Region *region);

/* The bone that holds a weapon in this hand: one made for that, or the hand itself. */
int fitting_find_grip(const Rig *rig, const Humanoid *humanoid, Side side);
