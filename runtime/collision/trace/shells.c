/* Within a surface, each edge is cancelled by a neighbour's that runs the other way. The edges that
   are left form loops, called rims here, and a rim is an opening if it goes round some area. */
#include "collision/trace/shells.h"
#include "base/hash.h"
#include "base/memory.h"
#include <assert.h>
#include <stdlib.h>

#define WIDEST_CRACK 0.05 /* cm, on average along a rim */

/* A corner is numbered three times its triangle plus its turn, and so is the edge that leaves it.
 */
typedef struct {
    const MeshTriangle *triangles;
    int corner_count;
    int *places; /* for each corner, the first corner that is at the same place */
} Corners;

typedef struct {
    Vec3 area; /* doubled */
    double length;
} Rim;

typedef struct {
    int32_t parts[3];
} VertexKey;

/* For each key, the index of the first that equals it. The caller frees the result. */
static int *find_firsts(const VertexKey *keys, int count) {
    int *firsts = memory_alloc((size_t)count * sizeof *firsts);
    /* Open addressing: a slot holds one more than an index. */
    size_t room = (size_t)count + (size_t)count / 2 + 1;
    int *slots = memory_alloc(room * sizeof *slots);
    for (int i = 0; i < count; i++) {
        size_t slot = hash_bytes(0, &keys[i], sizeof *keys) % room;
        while (slots[slot] && memcmp(&keys[slots[slot] - 1], &keys[i], sizeof *keys) != 0)
            slot = slot + 1 < room ? slot + 1 : 0;
        if (!slots[slot])
            slots[slot] = i + 1;
        firsts[i] = slots[slot] - 1;
    }
    free(slots);
    return firsts;
}

/* Disjoint sets of the numbers below `count`, each in a set of its own. */
static int *sets_create(int count) {
    int *sets = memory_alloc((size_t)count * sizeof *sets);
    for (int i = 0; i < count; i++)
        sets[i] = i;
    return sets;
}

static int set_of(int *sets, int member) {
    while (sets[member] != member)
        member = sets[member] = sets[sets[member]];
    return member;
}

static void sets_join(int *sets, int a, int b) {
    int other = set_of(sets, b);
    sets[set_of(sets, a)] = other;
}

static Vec3 corner_at(const Corners *corners, int corner) {
    return vec3_from_floats(corners->triangles[corner / 3].corners[corner % 3]);
}

static int next_corner(int corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

static int *find_places(const Corners *corners, VertexKey *keys) {
    for (int corner = 0; corner < corners->corner_count; corner++) {
        const float *at = corners->triangles[corner / 3].corners[corner % 3];
        /* Adding zero turns -0 into 0. */
        memcpy(&keys[corner], (float[]){at[0] + 0.0F, at[1] + 0.0F, at[2] + 0.0F}, sizeof *keys);
    }
    return find_firsts(keys, corners->corner_count);
}

static void mark_repeats(const Corners *corners, VertexKey *keys, ShellPart *parts) {
    int count = corners->corner_count / 3;
    for (int i = 0; i < count; i++) {
        const int *at = &corners->places[(size_t)3 * i];
        int least = at[0] < at[1] && at[0] < at[2] ? 0 : at[1] < at[2] ? 1 : 2;
        keys[i] = (VertexKey){{at[least], at[(least + 1) % 3], at[(least + 2) % 3]}};
    }
    int *firsts = find_firsts(keys, count);
    for (int i = 0; i < count; i++)
        parts[i].repeated = firsts[i] != i;
    free(firsts);
}

/* For the first edge between each two places, how many more edges run its way than the other. */
static int *find_surpluses(const Corners *corners, VertexKey *keys, const ShellPart *parts) {
    const int *places = corners->places;
    for (int edge = 0; edge < corners->corner_count; edge++) {
        int from = places[edge], to = places[next_corner(edge)];
        keys[edge] = from < to ? (VertexKey){{from, to}} : (VertexKey){{to, from}};
    }
    int *firsts = find_firsts(keys, corners->corner_count);
    int *surpluses = memory_alloc((size_t)corners->corner_count * sizeof *surpluses);
    for (int edge = 0; edge < corners->corner_count; edge++)
        if (!parts[edge / 3].repeated)
            surpluses[firsts[edge]] += places[edge] == places[firsts[edge]] ? 1 : -1;
    free(firsts);
    return surpluses;
}

/* Clears `closed` on the triangle that stands for each shell with an opening. */
static void mark_openings(const Corners *corners, const int *surpluses, ShellPart *parts) {
    const int *places = corners->places;
    int *loops = sets_create(corners->corner_count);
    for (int edge = 0; edge < corners->corner_count; edge++)
        if (surpluses[edge])
            sets_join(loops, places[edge], places[next_corner(edge)]);
    Rim *rims = memory_alloc((size_t)corners->corner_count * sizeof *rims);
    for (int edge = 0; edge < corners->corner_count; edge++) {
        if (!surpluses[edge])
            continue;
        int loop = set_of(loops, places[edge]);
        assert(parts[loop / 3].shell == parts[edge / 3].shell);
        Vec3 from = vec3_sub(corner_at(corners, edge), corner_at(corners, loop));
        Vec3 to = vec3_sub(corner_at(corners, next_corner(edge)), corner_at(corners, loop));
        rims[loop].area = vec3_add_scaled(rims[loop].area, vec3_cross(from, to), surpluses[edge]);
        rims[loop].length += vec3_distance(from, to);
    }
    for (int edge = 0; edge < corners->corner_count; edge++) {
        const Rim *rim = surpluses[edge] ? &rims[set_of(loops, places[edge])] : NULL;
        if (rim && vec3_length(rim->area) > WIDEST_CRACK * rim->length)
            parts[parts[edge / 3].shell].closed = false;
    }
    free(rims);
    free(loops);
}

/* Returns the box around the closed shells. */
static Box mark_outermost(const Corners *corners, ShellPart *parts) {
    int count = corners->corner_count / 3;
    Box *boxes = memory_alloc((size_t)count * sizeof *boxes), all = BOX_EMPTY;
    for (int i = 0; i < count; i++)
        if (parts[i].shell == i)
            boxes[i] = BOX_EMPTY;
    for (int corner = 0; corner < corners->corner_count; corner++) {
        ShellPart part = parts[corner / 3];
        if (part.closed) {
            boxes[part.shell] = box_with(boxes[part.shell], corner_at(corners, corner));
            all = box_union(all, boxes[part.shell]);
        }
    }
    for (int i = 0; i < count; i++)
        parts[i].outermost = parts[i].closed && vec3_equal(boxes[parts[i].shell].low, all.low) &&
                             vec3_equal(boxes[parts[i].shell].high, all.high);
    free(boxes);
    return all;
}

Shells shells_find(const MeshTriangle *triangles, int count) {
    assert(count < 1 << 28);
    ShellPart *parts = memory_alloc((size_t)count * sizeof *parts);
    Corners corners = {triangles, 3 * count, NULL};
    VertexKey *keys = memory_alloc((size_t)corners.corner_count * sizeof *keys);
    corners.places = find_places(&corners, keys);
    int *shells = sets_create(count);
    for (int corner = 0; corner < corners.corner_count; corner++)
        sets_join(shells, corner / 3, corners.places[corner] / 3);
    for (int i = 0; i < count; i++)
        parts[i] = (ShellPart){set_of(shells, i), .closed = true};
    free(shells);
    mark_repeats(&corners, keys, parts);
    int *surpluses = find_surpluses(&corners, keys, parts);
    free(keys);
    mark_openings(&corners, surpluses, parts);
    for (int i = 0; i < count; i++)
        parts[i].closed = parts[parts[i].shell].closed;
    free(surpluses);
    Box closed_box = mark_outermost(&corners, parts);
    free(corners.places);
    return (Shells){parts, closed_box};
}
