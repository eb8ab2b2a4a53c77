/* Opens the model files that content names. What a reload has not changed comes from the cache. */
#pragma once
#include "collision/trace/mesh.h"
#include "content/rig/skin.h"
#include "content/schema/fields.h"

/* The model that the text at `file` names, as a path within content/. NULL, with a problem
   reported, if there is none or it cannot be read. */
const Asset *asset_read(const Node *file);

/* The model of the object's "file" key, less the meshes in its "hide" list, at a scale of 1. NULL
   if it names none, or with a problem reported. */
Skin *skin_read(const Node *object);

/* The triangles that show, for traces; each reports its material's index. */
const Mesh *skin_mesh(const Node *node, const Skin *skin);

#define LEAST_SCALE 0.0001
#define MOST_SCALE 10000.0

/* Rows for its keys. */
#define SKIN_FILE_FIELD(text)                                                                      \
    { "file", FIELD_NAME, NOT_STORED, .doc = (text) }
#define SKIN_HIDE_FIELD                                                                            \
    {                                                                                              \
        "hide", FIELD_LIST, NOT_STORED, .item = &skin_mesh_name, .item_size = sizeof(Name),        \
                                        .doc = "The names of meshes in `file` to leave out."       \
    }
#define SKIN_WARN_FIELD                                                                            \
    {                                                                                              \
        "warn_passed_over", FIELD_BOOL, NOT_STORED,                                                \
            .doc = "`false` stops the warning that lists what in `file` has no effect."            \
    }
extern const ContentField skin_mesh_name;
