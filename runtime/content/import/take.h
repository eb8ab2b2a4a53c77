/* One of a scene's clips while it is imported: what its keys give at any time, and the times at
   which to record it so that straight lines between them follow it. */
#pragma once
#include "content/import/importer.h"

typedef struct {
    const SceneClip *clip;
    bool moves[MOST_ASSET_BONES + 1];                          /* by bone: whether it has a track */
    SceneTrack tracks[MOST_ASSET_BONES + 1][TRACK_PATH_COUNT]; /* any may have no keys */
    double start;                                              /* the tick of the first key */
} Take;

/* Sets the clip's times and the take's start. Fails if a key is not a number. */
void take_choose_times(const Importer *importer, Take *take, AssetClip *clip);

/* In the scene's axes and unit, `seconds` after the start. */
Vec3 take_vector(const Take *take, const SceneTrack *track, double seconds);
Quat take_rotation(const Take *take, const SceneTrack *track, double seconds);
