/* Douglas and Peucker's simplification, in place of Recast's own, which is in floats. */
#include "navigation/bake/baking.h"

enum { REGION_BITS = 0xffff }; /* 0 for a wall or a brink */

#define TOLERANCE 1.2 /* cells */

typedef struct {
    const int (*points)[4];
    int count;
    bool *kept;
} Thinning;

static double gap_squared(const int *point, const int *from, const int *to) {
    double x = point[0] - from[0], y = point[2] - from[2];
    double run = to[0] - from[0], rise = to[2] - from[2];
    double along = x * run + y * rise, whole = run * run + rise * rise, across = x * rise - y * run;
    if (along <= 0)
        return x * x + y * y;
    if (along >= whole)
        return (x - run) * (x - run) + (y - rise) * (y - rise);
    return across * across / whole;
}

/* `to` is past `from`, and may have gone round. */
static void refine(const Thinning *outline, int from, int to) {
    int count = outline->count, worst = -1;
    double widest = TOLERANCE * TOLERANCE;
    for (int i = from + 1; i < to; i++) {
        double gap = gap_squared(outline->points[i % count], outline->points[from % count],
                                 outline->points[to % count]);
        if (gap > widest) {
            widest = gap;
            worst = i;
        }
    }
    if (worst < 0)
        return;
    outline->kept[worst % count] = true;
    refine(outline, from, worst);
    refine(outline, worst, to);
}

void outline_simplify(const int (*points)[4], int count, bool *kept) {
    int first = -1, least = 0;
    for (int i = count - 1; i >= 0; i--) {
        kept[i] = (points[i][3] ^ points[(i + 1) % count][3]) & REGION_BITS;
        first = kept[i] ? i : first;
        if (points[i][0] + points[i][2] < points[least][0] + points[least][2])
            least = i;
    }
    first = first < 0 ? least : first;
    kept[first] = true;
    /* A side that two regions share stays straight, so that it is the same for both. */
    for (int from = first, to = first + 1; to <= first + count; to++) {
        if (!kept[to % count])
            continue;
        if (!(points[to % count][3] & REGION_BITS))
            refine(&(Thinning){points, count, kept}, from, to);
        from = to;
    }
}
