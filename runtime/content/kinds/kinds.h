/* Every kind of content file. */
#pragma once
#include "content/kinds/content.h"
#include "content/schema/fields.h"

extern const ContentKind game_kind, input_kind, surface_kind, level_kind, character_kind,
    weapon_kind, weapon_montages_kind, montage_kind, object_kind;

/* Their tables are Content's `rigs` and `props`. */
extern const ContentKind skeleton_kind, prop_kind;

/* It has no table: clips_read, called once the skeletons are read, gives each Rig its clips. */
extern const ContentKind clip_kind;
void clips_read(Loader *loader);

/* In the order of the reference page, ending with NULL. */
extern const ContentKind *const content_kinds[];
