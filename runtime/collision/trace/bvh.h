/* A bounding volume hierarchy over numbered boxes, eight children to a node. It only culls: its
   float arithmetic always errs toward visiting, so no result depends on it. */
#pragma once
#include "collision/trace/sweep.h"

#define BVH_WIDTH 8
#define BVH_DEPTH 40 /* no tree is deeper */

typedef struct {
    float low[3], high[3];
} Bounds;

typedef struct {
    /* By side (low, high), axis and child. An unused child has its low above its high. */
    _Alignas(32) float planes[2][3][BVH_WIDTH];
    int32_t children[BVH_WIDTH]; /* a node's index, or the complement of an item's */
} BvhNode;

typedef struct {
    BvhNode *nodes; /* the root is first */
    void *memory;
    bool vectorized; /* whether to use the processor's vector instructions */
} Bvh;

/* Rounded outward. */
Bounds bounds_around(Vec3 center, Vec3 half);

Bvh bvh_build(const Bounds *items, int count);
void bvh_free(Bvh *bvh);

typedef void BvhVisit(const void *context, int item, const Sweep *sweep);

/* Visits, roughly nearest first, each item that the sweep may meet by its nearest hit so far. */
void bvh_sweep(const Bvh *bvh, const Sweep *sweep, BvhVisit *visit, const void *context);
