/* An index over a list of boxes in which neighbours in the list tend to be neighbours in space. */
#pragma once
#include "base/maths/box.h"

typedef struct {
    /* Node n has the children 2n and 2n + 1. The root is 1, and item i is `first` + i. */
    Box *boxes;
    int first;
} BoxTree;

/* Every item starts empty. Fill them in with box_tree_item, and then call box_tree_finish. */
BoxTree box_tree_create(int count);
void box_tree_finish(BoxTree *tree);
void box_tree_free(BoxTree *tree);

static inline Box *box_tree_item(const BoxTree *tree, int item) {
    return &tree->boxes[tree->first + item];
}

/* The first item after `after` that meets the box, or -1. Start with -1. */
int box_tree_next(const BoxTree *tree, Box box, int after);

#define BOX_TREE_EACH(item, tree, box)                                                             \
    for (int(item) = box_tree_next(tree, box, -1); (item) >= 0;                                    \
         (item) = box_tree_next(tree, box, item))

/* The square of the distance from the point to the box; infinite for an empty one. */
static inline double box_gap_squared(Box box, Vec3 point) {
    Vec3 gap = {greater(greater(box.low.x - point.x, point.x - box.high.x), 0),
                greater(greater(box.low.y - point.y, point.y - box.high.y), 0),
                greater(greater(box.low.z - point.z, point.z - box.high.z), 0)};
    return vec3_dot(gap, gap);
}
