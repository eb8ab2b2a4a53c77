/* Turns the "keys" of a clip's file into its tracks. */
#pragma once
#include "content/rig/clip_curve.h"
#include "content/schema/fields.h"

/* A clip while it is being read. */
typedef struct {
    Clip clip;
    const Rig *rig;
    double frames, frame_rate;
    bool symmetric;
} ClipFile;

/* Of one key, less its bones. */
extern const Record clip_key_record;

/* Fills in the curves of `tracks`, which has one for each bone. The rest of `file` is sound. */
void clip_read_keys(const Node *keys, const ClipFile *file, Track *tracks);

/* Whether a frame lies within the clip; if not, a problem is reported at `node`. */
bool clip_check_frame(const Node *node, const ClipFile *file, double frame);
