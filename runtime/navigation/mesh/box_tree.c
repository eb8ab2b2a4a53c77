#include "navigation/mesh/box_tree.h"
#include "base/memory.h"
#include <stdlib.h>

BoxTree box_tree_create(int count) {
    BoxTree tree = {.first = 1};
    while (tree.first < count)
        tree.first *= 2;
    tree.boxes = memory_alloc(2 * (size_t)tree.first * sizeof *tree.boxes);
    for (int node = 0; node < 2 * tree.first; node++)
        tree.boxes[node] = BOX_EMPTY;
    return tree;
}

void box_tree_finish(BoxTree *tree) {
    for (size_t node = (size_t)tree->first - 1; node > 0; node--)
        tree->boxes[node] = box_union(tree->boxes[2 * node], tree->boxes[2 * node + 1]);
}

void box_tree_free(BoxTree *tree) {
    free(tree->boxes);
    *tree = (BoxTree){0};
}

/* The node that follows all those below this one, or 0 at the end. */
static int past(int node) {
    while (node & 1)
        node /= 2;
    return node ? node + 1 : 0;
}

int box_tree_next(const BoxTree *tree, Box box, int after) {
    for (int node = after < 0 ? 1 : past(tree->first + after); node;) {
        if (!box_meets(tree->boxes[node], box))
            node = past(node);
        else if (node < tree->first)
            node *= 2;
        else
            return node - tree->first;
    }
    return -1;
}
