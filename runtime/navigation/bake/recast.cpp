extern "C" {
#include "navigation/bake/recast.h"
#include "base/memory.h"
}
#include <recastnavigation/Recast.h>
#include <stdlib.h>

enum { RISER = GROUND_LEVEL + 1, RISER_CELLS = 2 };

struct RecastField {
    RecastSetup setup;
    rcContext context;
    rcHeightfield solid;
};

/* Where a stage fails for no other reason than that memory has run out. */
static void must(bool succeeded) {
    static char something;
    memory_granted(succeeded ? &something : nullptr);
}

RecastField *recast_create(RecastSetup setup) {
    RecastField *field = new RecastField{setup, rcContext(false), {}};
    const float low[3] = {0, 0, 0};
    const float high[3] = {(float)setup.width, RECAST_HIGHEST, (float)setup.width};
    must(rcCreateHeightfield(&field->context, field->solid, setup.width, setup.width, low, high, 1,
                             1));
    return field;
}

void recast_fill(RecastField *field, int x, int y, int low, int high, GroundKind top) {
    must(rcAddSpan(&field->context, field->solid, x, y, (unsigned short)low, (unsigned short)high,
                   (unsigned char)top, 1));
}

/* Whether the top of a steep span is on the way from flat ground to more that is at most a step
   higher, or is so low that a capsule rolls over it. The mover crosses nothing else, not even a low
   fin. */
static bool is_riser(const rcHeightfield &solid, const RecastSetup &setup, int x, int y, int top) {
    int below = -RECAST_HIGHEST, above = 2 * RECAST_HIGHEST;
    for (int j = rcMax(y - RISER_CELLS, 0); j <= rcMin(y + RISER_CELLS, solid.width - 1); j++)
        for (int i = rcMax(x - RISER_CELLS, 0); i <= rcMin(x + RISER_CELLS, solid.width - 1); i++)
            for (const rcSpan *span = solid.spans[i + j * solid.width];
                 span && (int)span->smax <= top + setup.step; span = span->next) {
                int height = span->smax;
                if (span->area != GROUND_LEVEL && span->area != GROUND_GENTLE)
                    continue;
                below = height <= top ? rcMax(below, height) : below;
                above = height >= top - setup.bump ? rcMin(above, height) : above;
            }
    return top - below <= setup.step && above - below <= setup.step;
}

static void accept_risers(rcHeightfield &solid, const RecastSetup &setup) {
    for (int cell = 0; cell < solid.width * solid.width; cell++)
        for (rcSpan *span = solid.spans[cell]; span; span = span->next)
            if (span->area == GROUND_STEEP &&
                (!span->next || span->next->smin - span->smax >= setup.height) &&
                is_riser(solid, setup, cell % solid.width, cell / solid.width, span->smax))
                span->area = RISER;
}

/* Recast has one limit for steps and slopes, which is too much for one who takes only low steps. */
static void cut_steps(rcCompactHeightfield &open, int step) {
    for (int cell = 0; cell < open.width * open.height; cell++)
        for (unsigned i = open.cells[cell].index, n = open.cells[cell].count; n-- > 0; i++)
            for (int way = 0; way < 4; way++) {
                int layer = rcGetCon(open.spans[i], way);
                if (layer == RC_NOT_CONNECTED || open.areas[i] != GROUND_LEVEL)
                    continue;
                int beside = cell + rcGetDirOffsetX(way) + rcGetDirOffsetY(way) * open.width;
                int other = (int)open.cells[beside].index + layer;
                if (open.areas[other] == GROUND_LEVEL &&
                    abs(open.spans[i].y - open.spans[other].y) > step)
                    rcSetCon(open.spans[i], way, RC_NOT_CONNECTED);
            }
}

static void find_open_ground(RecastField *field, rcCompactHeightfield &open) {
    const RecastSetup &setup = field->setup;
    rcContext *context = &field->context;
    accept_risers(field->solid, setup);
    rcFilterLedgeSpans(context, setup.height, rcMax(setup.step, 2 * setup.slope_rise),
                       field->solid);
    rcFilterWalkableLowHeightSpans(context, setup.height, field->solid);
    must(rcBuildCompactHeightfield(context, setup.height, rcMax(setup.step, setup.slope_rise),
                                   field->solid, open));
    if (setup.step < setup.slope_rise)
        cut_steps(open, setup.step);
    must(rcErodeWalkableArea(context, setup.radius, open));
    /* A region keeps to one area, so these hold each within its band of heights. */
    for (int i = 0; i < open.spanCount; i++)
        if (open.areas[i] != RC_NULL_AREA)
            open.areas[i] = (unsigned char)(1 + (open.spans[i].y + setup.band_start) / setup.band %
                                                    RC_WALKABLE_AREA);
}

/* The raw outline is thinned where it lies, and takes the place of Recast's simplified one. */
static void simplify(rcContour &contour, RecastThinning *thin) {
    int(*points)[4] = (int(*)[4])contour.rverts;
    bool *kept = (bool *)memory_alloc((size_t)contour.nrverts);
    thin(points, contour.nrverts, kept);
    auto is_same = [&](int a, int b) {
        return points[a][0] == points[b][0] && points[a][2] == points[b][2];
    };
    int count = 0;
    for (int i = 0; i < contour.nrverts; i++)
        if (kept[i] && (count == 0 || !is_same(count - 1, i)))
            memmove(points[count++], points[i], sizeof *points);
    rcSwap(contour.verts, contour.rverts);
    contour.nverts = count - (count > 1 && is_same(0, count - 1));
    free(kept);
}

/* Recast's go round the other way. */
static RecastPolygon polygon_at(const rcPolyMesh &mesh, int index) {
    const unsigned short *corners = &mesh.polys[(size_t)index * 2 * RECAST_MOST_CORNERS];
    RecastPolygon polygon = {};
    while (polygon.count < RECAST_MOST_CORNERS && corners[polygon.count] != RC_MESH_NULL_IDX)
        polygon.count++;
    for (int i = 0, last = polygon.count - 1; i <= last; i++) {
        const unsigned short *corner = &mesh.verts[(size_t)corners[last - i] * 3];
        polygon.corners[i][0] = corner[0];
        polygon.corners[i][1] = corner[2];
        polygon.corners[i][2] = corner[1];
        int beyond = corners[RECAST_MOST_CORNERS + (i == last ? last : last - i - 1)];
        polygon.neighbours[i] = beyond & 0x8000 ? -1 : beyond;
    }
    return polygon;
}

RecastPolygon *recast_finish(RecastField *field, RecastThinning *thin, int *count) {
    rcContext *context = &field->context;
    rcCompactHeightfield open;
    rcContourSet outlines;
    rcPolyMesh mesh;
    find_open_ground(field, open);
    /* Monotone regions have no holes, so each has one outline. With so small an error, which of the
       outlines Recast keeps does not hang on rounding. */
    bool is_made = rcBuildRegionsMonotone(context, open, field->setup.border, 0, 0) &&
                   rcBuildContours(context, open, 0.01F, 0, outlines, RC_CONTOUR_TESS_WALL_EDGES);
    for (int i = 0; is_made && i < outlines.nconts; i++)
        simplify(outlines.conts[i], thin);
    is_made = is_made && outlines.nconts > 0 &&
              rcBuildPolyMesh(context, outlines, RECAST_MOST_CORNERS, mesh);
    *count = is_made ? mesh.npolys : outlines.nconts > 0 ? -1 : 0;
    RecastPolygon *polygons =
        (RecastPolygon *)memory_alloc(((size_t)mesh.npolys + 1) * sizeof *polygons);
    for (int i = 0; i < *count; i++)
        polygons[i] = polygon_at(mesh, i);
    delete field;
    return polygons;
}
