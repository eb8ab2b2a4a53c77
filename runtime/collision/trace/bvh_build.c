/* Builds the hierarchy from the top, by the surface area heuristic over bins. */
#include "base/memory.h"
#include "collision/trace/bvh.h"
#include <float.h>
#include <stdlib.h>

#define BINS 16

/* Below this depth groups are only halved, which ends any tree within BVH_DEPTH. */
#define HEURISTIC_DEPTH (BVH_DEPTH - 16)

typedef struct {
    Bounds bounds;
    int index;
} Item;

typedef struct {
    Item *items;
    int count;
    Bounds bounds;
} ItemGroup;

/* Items whose bin along `axis` is below `bin` go to one side. */
typedef struct {
    int axis, bin;
    float origin, scale, cost;
} BvhCut;

typedef struct {
    BvhNode *nodes;
    int count;
} BvhBuilder;

static const Bounds EMPTY = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

Bounds bounds_around(Vec3 center, Vec3 half) {
    const double centers[] = {center.x, center.y, center.z}, halves[] = {half.x, half.y, half.z};
    Bounds bounds;
    for (int axis = 0; axis < 3; axis++) {
        double reach = halves[axis] + (fabs(centers[axis]) + halves[axis]) * FLT_EPSILON;
        bounds.low[axis] = (float)(centers[axis] - reach);
        bounds.high[axis] = (float)(centers[axis] + reach);
    }
    return bounds;
}

static inline void enclose(Bounds *bounds, const Bounds *other) {
    for (int axis = 0; axis < 3; axis++) {
        float low = other->low[axis], high = other->high[axis];
        bounds->low[axis] = low < bounds->low[axis] ? low : bounds->low[axis];
        bounds->high[axis] = high > bounds->high[axis] ? high : bounds->high[axis];
    }
}

static float half_area(const Bounds *bounds) {
    float x = bounds->high[0] - bounds->low[0], y = bounds->high[1] - bounds->low[1];
    return x * y + (x + y) * (bounds->high[2] - bounds->low[2]);
}

static ItemGroup group_of(Item *items, int count) {
    ItemGroup group = {items, count, EMPTY};
    for (int i = 0; i < count; i++)
        enclose(&group.bounds, &items[i].bounds);
    return group;
}

static float place_of(const Item *item, int axis) {
    return item->bounds.low[axis] + item->bounds.high[axis];
}

static int bin_of(const Item *item, const BvhCut *cut) {
    int bin = (int)((place_of(item, cut->axis) - cut->origin) * cut->scale);
    return bin < BINS ? bin : BINS - 1;
}

/* Its cost is infinite when the items cannot be told apart along the axis. */
static BvhCut cheapest_cut(const ItemGroup *group, int axis) {
    BvhCut cut = {.axis = axis, .origin = FLT_MAX, .cost = INFINITY};
    float last = -FLT_MAX;
    for (int i = 0; i < group->count; i++) {
        float place = place_of(&group->items[i], axis);
        cut.origin = place < cut.origin ? place : cut.origin;
        last = place > last ? place : last;
    }
    if (!(last - cut.origin > 1e-3F))
        return cut;
    cut.scale = BINS / (last - cut.origin);

    Bounds bins[BINS], side = EMPTY;
    int counts[BINS] = {0}, count = 0;
    for (int bin = 0; bin < BINS; bin++)
        bins[bin] = EMPTY;
    for (int i = 0; i < group->count; i++) {
        int bin = bin_of(&group->items[i], &cut);
        enclose(&bins[bin], &group->items[i].bounds);
        counts[bin]++;
    }
    float upper_costs[BINS];
    for (int bin = BINS - 1; bin > 0; bin--) {
        enclose(&side, &bins[bin]);
        count += counts[bin];
        upper_costs[bin] = half_area(&side) * (float)count;
    }
    side = EMPTY;
    count = 0;
    for (int bin = 1; bin < BINS; bin++) {
        enclose(&side, &bins[bin - 1]);
        count += counts[bin - 1];
        float cost = half_area(&side) * (float)count + upper_costs[bin];
        if (cost < cut.cost) {
            cut.cost = cost;
            cut.bin = bin;
        }
    }
    return cut;
}

/* Reorders the group's items, and returns how many go to the first side. */
static int partition(const ItemGroup *group) {
    BvhCut best = {.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++) {
        BvhCut cut = cheapest_cut(group, axis);
        best = cut.cost < best.cost ? cut : best;
    }
    if (best.cost == INFINITY)
        return group->count / 2;
    int lower = 0;
    for (int i = 0; i < group->count; i++) {
        Item item = group->items[i];
        if (bin_of(&item, &best) < best.bin) {
            group->items[i] = group->items[lower];
            group->items[lower++] = item;
        }
    }
    return lower;
}

/* The group most worth splitting, or -1. One that fills a node of its own is split only if its
   items all fit in this one, since half-empty nodes waste the vector test. */
static int group_to_split(const ItemGroup *groups, int count, bool by_area) {
    int best = -1;
    float most = -1;
    for (int i = 0; i < count; i++) {
        int size = groups[i].count;
        if (size < 2 || (size <= BVH_WIDTH && count + size - 1 > BVH_WIDTH))
            continue;
        float worth = by_area ? half_area(&groups[i].bounds) : (float)size;
        if (worth > most) {
            most = worth;
            best = i;
        }
    }
    return best;
}

static int divide(ItemGroup whole, bool by_area, ItemGroup groups[BVH_WIDTH]) {
    if (whole.count <= BVH_WIDTH) {
        for (int i = 0; i < whole.count; i++)
            groups[i] = group_of(whole.items + i, 1);
        return whole.count;
    }
    int count = 1;
    groups[0] = whole;
    while (count < BVH_WIDTH) {
        int chosen = group_to_split(groups, count, by_area);
        if (chosen < 0)
            break;
        ItemGroup group = groups[chosen];
        int lower = by_area ? partition(&group) : group.count / 2;
        groups[chosen] = group_of(group.items, lower);
        groups[count++] = group_of(group.items + lower, group.count - lower);
    }
    return count;
}

static int build_node(BvhBuilder *builder, ItemGroup whole, int depth) {
    ItemGroup groups[BVH_WIDTH];
    int count = divide(whole, depth < HEURISTIC_DEPTH, groups);
    int index = builder->count++;
    BvhNode *node = &builder->nodes[index];
    for (int child = 0; child < BVH_WIDTH; child++) {
        const Bounds *bounds = child < count ? &groups[child].bounds : &EMPTY;
        for (int axis = 0; axis < 3; axis++) {
            node->planes[0][axis][child] = bounds->low[axis];
            node->planes[1][axis][child] = bounds->high[axis];
        }
    }
    for (int child = 0; child < count; child++)
        node->children[child] = groups[child].count == 1
                                    ? ~groups[child].items->index
                                    : build_node(builder, groups[child], depth + 1);
    return index;
}

Bvh bvh_build(const Bounds *bounds, int count) {
    Item *items = memory_alloc(((size_t)count + 1) * sizeof *items);
    for (int i = 0; i < count; i++)
        items[i] = (Item){bounds[i], i};
    /* Room for the worst tree and for alignment. Pages that are never written cost nothing. */
    char *memory = memory_alloc(((size_t)count + 2) * sizeof(BvhNode));
    BvhBuilder builder = {(BvhNode *)(memory + -(uintptr_t)memory % _Alignof(BvhNode)), 0};
    build_node(&builder, group_of(items, count), 0);
    free(items);
    return (Bvh){builder.nodes, memory, true};
}

void bvh_free(Bvh *bvh) {
    free(bvh->memory);
}
