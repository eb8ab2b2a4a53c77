/* Recast, as C: from columns of solid cells to convex polygons. Everything here is in whole cells.
   Only those of Recast's results are used that it works out in whole numbers, since a compiler may
   fuse its floats' multiplications on one processor and not on another. */
#pragma once
#include <stdbool.h>

enum { RECAST_HIGHEST = 8191, RECAST_MOST_CORNERS = 6 };

typedef enum { GROUND_STEEP, GROUND_SLOPED, GROUND_GENTLE, GROUND_LEVEL } GroundKind;

typedef struct {
    int width, border; /* of the square; the width includes both borders */
    int radius, height;
    int step;       /* the most that it climbs between level cells */
    int bump;       /* the most that it rolls over, whatever the shape */
    int slope_rise; /* the most that a walkable slope rises from one cell to the next */
    int band;       /* no polygon covers a greater range of heights */
    int band_start;
} RecastSetup;

typedef struct {
    int count;
    int corners[RECAST_MOST_CORNERS][3]; /* x and y from within the border, and height */
    int neighbours[RECAST_MOST_CORNERS]; /* past the side from each corner, or -1 */
} RecastPolygon;

typedef struct RecastField RecastField;

RecastField *recast_create(RecastSetup setup);

/* Fills part of a column. What is steep must be added after all that is not. */
void recast_fill(RecastField *field, int x, int y, int low, int high, GroundKind top);

/* Marks the points to keep of a region's closed outline. Each is Recast's: x, height, y, and what
   is past the side that ends at it. */
typedef void RecastThinning(const int (*points)[4], int count, bool *kept);

/* Destroys the field, and gives its polygons for the caller to free. The count is -1 if they are
   more than Recast can number. */
RecastPolygon *recast_finish(RecastField *field, RecastThinning *thin, int *count);
