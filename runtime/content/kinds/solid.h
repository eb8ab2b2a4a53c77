/* A box, a ramp or a mesh, of a level or of an object. */
#pragma once
#include "base/hash.h"
#include "base/maths/color.h"
#include "base/names.h"
#include "collision/trace/geometry.h"

struct cJSON;

typedef struct {
    Name name; /* or NULL */
    Name surface;
    SolidForm form;
    Color color; /* in place of the surface's, unless its alpha is 0 */
    /* For a mesh: what it is drawn with, and the surface of each material. */
    const struct Skin *skin;
    const Name *surfaces;
} Solid;

/* The surface of a solid where a hit reports `material`. */
static inline Name solid_surface(const Solid *solid, int material) {
    return solid->surfaces ? solid->surfaces[material] : solid->surface;
}

/* Of what there is to collide with, when the solid is placed as `form`. */
Hash solid_shape_hash(Hash hash, const Solid *solid, SolidForm form);
